"""The pictures that a site shows before Python has loaded. web/hosts/prepared.js reads them."""

from collections.abc import Iterator
from dataclasses import replace

from hsviz.catalogue import PAGES
from hsviz.exchange.opening import STEP, opened
from hsviz.exchange.standalone import finished
from hsviz.lessons.course import course
from hsviz.lessons.page import enter
from hsviz.picture.blocks import Text
from hsviz.picture.picture import Blocks, Picture, Plane, Status, encode
from hsviz.state.jsontext import dumps
from hsviz.state.scene import Scene
from hsviz.state.view import WIDEST, View


def _file(page: str, scene: Scene, view: View) -> bytes:
    wide = replace(view, aspect=WIDEST)
    picture, figure = (finished(page, scene, each) for each in (wide, replace(wide, figure=())))
    change = scene.to_data() | view.to_data()
    return dumps({"change": change, "picture": encode(picture), "figure": encode(figure)})


def first_pictures() -> Iterator[tuple[str, bytes]]:
    """For each page by its name, and for each step of a lesson by its link."""
    for page in PAGES:
        yield page, _file(page, *opened(page, None))
    yield STEP, _file("lessons", *enter(""))
    for lesson in course().lessons.values():
        for step in lesson.steps:
            yield STEP + step.address, _file("lessons", *enter(step.address))


def waiting_pictures() -> dict[str, str]:
    """For any other scene: only its points."""
    side = Blocks(side=[Text("The controls appear when Python has loaded.", quiet=True)])
    status = Status("Python is loading. The picture will follow.")
    return {
        "page": encode(Picture(status, blocks=side)),
        "lessons": encode(Picture(status, Plane(locked=True), side)),
        "figure": encode(Picture(Status("Touch the figure to start it."))),
    }
