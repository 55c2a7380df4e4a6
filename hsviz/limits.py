"""Every limit on what the app accepts, and the error that reports one. See docs/formats.md."""

MAX_POINTS = 50_000
MAX_COORDINATE = 1e12
MAX_WEIGHT = 1e100
MIN_SPAN = 1e-12  # the smallest half-width of a view, and the smallest unit of a scaling
MAX_UPDATES = 1_000_000
MAX_EPOCHS = 50_000
MAX_BALLS = 300
MAX_PRESET_POINTS = 2_000
MAX_SCRIPT_POINTS = 2_000

MAX_NAME_CHARACTERS = 200
MAX_LESSON_BYTES = 500_000

MAX_LINK_CHARACTERS = 8_000
MAX_UNPACKED_LINK_BYTES = 1_000_000
MAX_MESSAGE_BYTES = 4_000_000
MAX_STEPS_AHEAD = 30

CACHE_BYTES = 200_000_000
HISTORY_BYTES = 19_000_000  # of one network's run
SLICE_SECONDS = 0.01
WORKER_SECONDS = 60


class Refusal(ValueError):
    """Input that cannot be used. The message is written for the user and names the cause."""
