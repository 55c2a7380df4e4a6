"""Every page that the stage can show, by the name of its script in pages/."""

from hsviz.lessons import page as lessons
from hsviz.pictures.catalogue import SUBJECTS
from hsviz.pictures.picture import Page, Picture
from hsviz.pictures.trimming import with_controls, without_answer
from hsviz.scene import Scene
from hsviz.view import View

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


def picture_of(page: str, scene: Scene, view: View) -> Picture:
    """A page's picture, less whatever the scene and the address ask to hide."""
    made = PAGES[page].picture(scene, view)
    if made.points is True:
        made.names = scene.settings.names
    if view.without:
        made = with_controls(made, lambda name: name not in view.without)
    return without_answer(made) if scene.settings.hidden else made
