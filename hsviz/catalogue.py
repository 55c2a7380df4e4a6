"""Every page that the stage can show, by the name of its script in pages/."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from hsviz.lessons import page as lessons
from hsviz.models.model import RunStep
from hsviz.picture.filters import as_figure, as_hidden, with_controls
from hsviz.picture.marks import key_of
from hsviz.picture.picture import Change, Picture
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, ViewSettings
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.page import Page, handle
from hsviz.views.framing import fitted

PAGES: dict[str, Page] = SUBJECTS | {"lessons": lessons.PAGE}
JUMPS = ("arrive", "topic", "preset", "fit", "case", "flip")  # events that may leave things out of view
TITLES = {
    "lab": "Lab",
    "lessons": "Lessons",
    "five_cases": "Five cases",
    "lifts": "Lifts",
    "perceptron": "Perceptron",
    "svm": "SVM",
    "compare": "Compare",
    "networks": "Networks",
}


def path_of(page: str) -> str:
    return "" if page == "lab" else page.replace("_", "-")


def prose_of(page: str) -> str:
    """The Markdown that stands under a page's stage."""
    place = {"lab": "topics/lab.md", "lessons": "lessons/about.md"}.get(page, f"topics/{page}/about.md")
    return (Path(__file__).parent / place).read_text("utf-8")


def picture_of(page: str, scene: Scene, view: View) -> Picture:
    """A page's picture or its question, less whatever the address asks to hide."""
    made = PAGES[page].shown(scene, view)
    made.plane.key = key_of(made.plane.marks)
    if made.plane.points is True:
        made.plane.names = scene[DataSettings].names
    if view.without:
        made = with_controls(made, lambda name: name not in view.without)
    if scene[ViewSettings].hidden and not made.blocks.sheet:
        made = as_hidden(made)
    return made if view.figure is None else as_figure(made, view.figure)


def change_of(page: str, scene: Scene, view: View, name: str, value: Any, typed: bool = False) -> Change:
    """What an event does. After a jump, as opposed to a drag, the points and the handles are in view."""
    change = handle(PAGES[page], scene, view, name, value)
    if typed or name in JUMPS:
        frame = change.frame or view.frame
        plane = PAGES[page].shown(change.scene, replace(view, frame=frame, step=change.step)).plane
        change.frame = fitted(plane, change.scene, frame, always=name == "fit") or change.frame
    return change


def fit_of(page: str, scene: Scene, view: View) -> RunStep | None:
    """The step of a run that a page's picture shows, if it shows one."""
    return None if scene[ViewSettings].hidden else PAGES[page].fit(scene, view)
