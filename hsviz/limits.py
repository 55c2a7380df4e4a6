"""Every limit on what the app accepts, and the error that reports one. See docs/formats.md."""

from collections.abc import Iterator
from contextlib import contextmanager

MAX_POINTS = 50_000
MAX_COORDINATE = 1e20
MAX_WEIGHT = 1e100
NEGLIGIBLE = 1e-100  # a scene computes with smaller coordinates and weights as zero, lest it overflow
MIN_SPAN = 1e-20  # the smallest half-width of a view, and the smallest unit of a scaling
MAX_UPDATES = 1_000_000
MAX_PERCEPTRON_WORK = 20_000_000_000  # updates times points, in the command
MAX_KERNEL_ITERATIONS = 200_000
MAX_KERNEL_WORK = 1_000_000_000  # iterations times points
MAX_KERNEL_PIVOTS = 120_000  # changes of role that make a fit exact; one among many free points counts more
MAX_STUDY_POINTS = 1_000  # in each trial of a study, for training and for testing
MAX_EPOCHS = 50_000
MAX_BALLS = 300
MAX_PRESET_POINTS = 2_000
MAX_SCRIPT_POINTS = 2_000
MAX_EXPORTED_FRAMES = 300
MAX_PRINTED_STEPS = 100  # of a longer run, evenly spread steps are printed
MAX_PRINTED_POINTS = 500_000  # steps times points, in one file
MAX_NAMED_POINTS = 60
PNG_PIXELS, GIF_PIXELS = 2_400, 1_000  # along the long side
MIN_FIGURE_CM, MAX_FIGURE_CM = 5, 50
MAX_EXPORTED_BYTES = 40_000_000  # of a run's pictures, before they are compressed

# Thinning for display. It never changes a fit, and the picture says when it is thinned.
MAX_POINTS_IN_3D = 1_000  # besides the support vectors and witnesses
MAX_PLANES_IN_3D = 16
MAX_HULL_CORNERS = 400
MAX_SLACKS_DRAWN = 300
MAX_TABLE_ROWS = 24

MAX_UNDO = 200
MAX_STORED_POINTS = 10_000  # in the history that outlives a reload

MAX_FILE_BYTES = 50_000_000  # for a workbook, unpacked
MAX_ROWS = 2_000_000  # in any table; the app takes only MAX_POINTS of them
MAX_COLUMNS = 2_000
MAX_SHEET_CELLS = 20_000_000  # in the rectangle from A1 to the last cell in use
MAX_CLASSES = 50
MAX_NAME_CHARACTERS = 200
MAX_LESSON_BYTES = 500_000
MAX_IMAGE_BYTES = 2_000_000  # in a lesson
MAX_LATEX_CHARACTERS = 2_000  # in one formula

MAX_ID_CHARACTERS = 60
MAX_ANSWER_POINTS = 500  # in one answer of a homework
MAX_HAND_IN_BYTES = 1_000_000
MAX_HAND_INS = 5_000  # files, in a folder or a zip
MAX_UNPACKED_HAND_INS_BYTES = 200_000_000
MAX_LINK_CHARACTERS = 8_000
MAX_UNPACKED_LINK_BYTES = 1_000_000
MAX_MESSAGE_BYTES = 4_000_000
MAX_MESSAGES_PER_SECOND = 500  # on one socket
MAX_STEPS_AHEAD = 30
MAX_FILE_REQUESTS = 4  # imports and exports that are being received or worked on; the others wait in turn

CACHE_BYTES = 200_000_000
SITE_CACHE_BYTES = 25_000_000  # in a browser, which never takes memory back from Python
MAX_JOBS = 512  # a drag leaves one behind at each frame
HISTORY_BYTES = 19_000_000  # of one network's run
SLICE_SECONDS = 0.01
WORKER_SECONDS = 60
FIT_WORKERS = 4  # processes, of which all but one are started only when fits have to wait
FILE_WORKERS = 2


class Refusal(ValueError):
    """Input that cannot be used. The message is written for the user and names the cause."""


@contextmanager
def needs_installed_app(what: str) -> Iterator[None]:
    """Goes round the import of a library that has no build for the browser."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise Refusal(f"{what} needs the installed app. It cannot run on this site.") from error
