"""Every page that the stage can show, by the name of its script in pages/."""

from pathlib import Path

from hsviz.lessons import page as lessons
from hsviz.models.model import RunStep
from hsviz.picture.filters import as_figure, with_controls, without_answer
from hsviz.picture.picture import Picture
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, ViewSettings
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.page import Page

PAGES: dict[str, Page] = SUBJECTS | {"lessons": lessons.PAGE}
TITLES = {
    "lab": "Lab",
    "lessons": "Lessons",
    "five_cases": "Five cases",
    "lifts": "Lifts",
    "perceptron": "Perceptron",
    "svm": "SVM",
    "networks": "Networks",
}


def path_of(page: str) -> str:
    return "" if page == "lab" else page.replace("_", "-")


def prose_of(page: str) -> str:
    """The Markdown that stands under a page's stage."""
    place = {"lab": "topics/lab.md", "lessons": "lessons/about.md"}.get(page, f"topics/{page}/about.md")
    return (Path(__file__).parent / place).read_text("utf-8")


def picture_of(page: str, scene: Scene, view: View) -> Picture:
    """A page's picture, less whatever the scene and the address ask to hide."""
    made = PAGES[page].picture(scene, view)
    if made.plane.points is True:
        made.plane.names = scene[DataSettings].names
    if view.without:
        made = with_controls(made, lambda name: name not in view.without)
    made = (without_answer(made) if scene[ViewSettings].hidden else made).changed(question=None)
    return made if view.figure is None else as_figure(made, view.figure)


def fit_of(page: str, scene: Scene, view: View) -> RunStep | None:
    """The step of a run that a page's picture shows, if it shows one."""
    return None if scene[ViewSettings].hidden else PAGES[page].fit(scene, view)
