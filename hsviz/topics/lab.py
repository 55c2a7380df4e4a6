"""The lab: any learner, on any points."""

from dataclasses import replace
from typing import Any

from hsviz.limits import Refusal
from hsviz.models import MODELS
from hsviz.models.enclosing import enclosing_picture
from hsviz.models.model import LEARNERS, RunStep
from hsviz.picture.blocks import Button, Choice, Group, Readouts
from hsviz.picture.picture import Change, Handler, Picture
from hsviz.state.checks import flag, one_of
from hsviz.state.scene import Scene
from hsviz.state.settings import SettingsGroup, ViewSettings, setting
from hsviz.state.view import View
from hsviz.topics.examples import RING, is_example, opened_on
from hsviz.topics.five_cases.handles import with_plane
from hsviz.topics.page import Page
from hsviz.views import controls

IDEA = "No line separates these points. Lift them onto a bowl, and a plane does. Its cut gives a circle."
ENCLOSE = Button("enclose", "Find their smallest circle", True)
GREETING = [Button("story", "Watch the story", primary=True)]


class LabSettings(SettingsGroup):
    learner: str = setting("svm", one_of(LEARNERS))
    enclose: bool = setting(False, flag, attached=True)  # points of one colour get their smallest circle


def _fit(scene: Scene, view: View) -> RunStep | None:
    return MODELS[scene[LabSettings].learner].at(scene, view) if scene.has_both_classes else None


def _with_controls(made: Picture, scene: Scene, step: RunStep | None) -> Picture:
    model = MODELS[scene[LabSettings].learner]
    help = "The perceptron stops at any boundary that works. The SVM finds the widest margin."
    learner = Choice("learner", "", model.name, {name: each.label for name, each in LEARNERS.items()}, help)
    own, more = model.controls(scene), [*model.more_controls(scene), controls.space_toggle(scene)]
    if scene[ViewSettings].space:
        more.append(controls.rise_slider(scene))
    numbers = [Readouts(step.readouts())] if step else []
    return made.changed(
        bar=[*controls.data_controls(scene), learner, *own.bar],
        side=[
            *own.side,
            *made.blocks.side,
            *numbers,
            Group([*more, *(step.details() if step else [])], "More"),
        ],
        timeline=made.timeline and replace(made.timeline, folded=model.solves),
        brief=True,
    )


def picture(scene: Scene, view: View) -> Picture:
    step = _fit(scene, view)
    made = step.picture() if step else MODELS[scene[LabSettings].learner].picture(scene, view)
    if not step and len(scene.rows):
        made = made.changed(actions=[ENCLOSE])
        made = enclosing_picture(scene, view, scene.labels[0]) if scene[LabSettings].enclose else made
    if is_example(scene) and scene.settings.to_data().keys() <= {"example", "topic"} and view.step is None:
        made = made.changed(sentence=IDEA, actions=GREETING)
    return _with_controls(made, scene, step)


def question(scene: Scene, view: View) -> Picture:
    model = MODELS[scene[LabSettings].learner]
    sentence = f"Where will {model.subject[0].lower()}{model.subject[1:]} put its boundary?"
    return _with_controls(model.untrained(scene, view, sentence), scene, None)


def _tilt(scene: Scene, view: View, value: Any) -> Change:
    step = _fit(scene, view)
    if step is None or (plane := step.plane) is None:
        raise Refusal("This step has no plane through the bowl.")
    return Change(with_plane(scene, plane).changed(show_points=True), go="five_cases")


EVENTS: dict[str, Handler] = {
    "tilt": _tilt,
    "story": lambda scene, view, value: Change(scene.changed(topic="story"), go="lifts"),
    "arrive": lambda scene, view, value: opened_on(RING, scene, None),
}
PAGE = Page(picture, question, EVENTS, _fit)
