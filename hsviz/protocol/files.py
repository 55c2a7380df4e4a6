"""File requests: those that are too large or too slow for the live socket.

A request is a line of JSON, which is a question as on the socket with `options`, and then a file's bytes.
"""

from collections.abc import Callable
from contextlib import closing

from hsviz.catalogue import PAGES
from hsviz.compute.executor import Executor, Visitor, guarded
from hsviz.exchange.importing import imported
from hsviz.exchange.printing.figures import steps, still
from hsviz.exchange.printing.style import Style
from hsviz.exchange.scene_file import write_scene
from hsviz.exchange.script import script
from hsviz.exchange.sharing import shared
from hsviz.exchange.sheets import history_csv, points_csv
from hsviz.exchange.standalone import finished_fit, standalone
from hsviz.lessons.course import image
from hsviz.lessons.page import borrowed, hand_in
from hsviz.limits import Refusal
from hsviz.picture.picture import encode
from hsviz.protocol.connection import parse
from hsviz.state.checks import mapping, one_of, text
from hsviz.state.scene import Scene
from hsviz.state.view import View

EXPORTS: dict[str, Callable[[str, Scene, View, bool], bytes]] = {
    "scene.json": lambda page, scene, view, dark: write_scene(
        *(borrowed(scene) if page == "lessons" else (page, scene)), view
    ),
    "points.csv": lambda page, scene, view, dark: points_csv(scene),
    "history.csv": lambda page, scene, view, dark: history_csv(finished_fit(page, scene, view)),
    "fit.py": lambda page, scene, view, dark: script(finished_fit(page, scene, view)),
    "hand-in.json": lambda page, scene, view, dark: hand_in(scene, view),
    "run.html": standalone,
}


FIGURES, STEPS = ("figure.svg", "figure.pdf", "figure.png"), ("steps.pdf", "steps.gif")
QUICK = ("share", "image", "hand-in.json", *FIGURES)


def at_once(executor: Executor, name: str, request: bytes) -> bytes | Refusal:
    """For the process that made the picture, and has it in its cache. An unfinished fit is not waited for."""
    visitor = Visitor(executor)
    with closing(visitor), visitor.asking():
        return guarded(run, name, request)


def run(name: str, request: bytes) -> bytes:
    line, _, data = request.partition(b"\n")
    question = parse(line)
    page, scene = one_of(PAGES)("The page", question.get("page")), Scene.from_data(question)
    view, dark = View.from_data(question.get("view", {})), question.get("dark") is True
    options = mapping("The options", question.get("options", {}))
    if name == "image":
        return image(text("The image", options.get("name"))).encode()
    if name == "import":
        return encode(imported(data, options, scene), dark).encode()
    if name == "share":
        return encode(shared(page, scene, view, options), dark).encode()
    if name in FIGURES + STEPS:
        return (still if name in FIGURES else steps)(
            page, scene, view, Style.of(options), name.partition(".")[2]
        )
    export = EXPORTS[one_of(EXPORTS)("The export", name)]
    return export(page, scene, view, dark)
