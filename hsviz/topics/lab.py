"""The lab: any learner, on any points."""

from typing import Any

from hsviz.limits import Refusal
from hsviz.models import MODELS
from hsviz.models.model import LEARNERS, RunStep
from hsviz.picture.blocks import Block, Button, Choice, Text
from hsviz.picture.picture import Change, Picture
from hsviz.state.checks import one_of
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS, SettingsGroup, ViewSettings, setting
from hsviz.state.view import View
from hsviz.topics.five_cases.handles import with_plane
from hsviz.topics.page import Page
from hsviz.views import controls

GREETING: list[Button | Text] = [
    Text("New here? *Drag a ringed point*, or", quiet=True),
    Button("go", "Take the lessons"),
]


class LabSettings(SettingsGroup):
    learner: str = setting("svm", one_of(LEARNERS))


def _fit(scene: Scene, view: View) -> RunStep | None:
    return MODELS[scene[LabSettings].learner].at(scene, view) if scene.has_both_classes else None


def picture(scene: Scene, view: View) -> Picture:
    model, step = MODELS[scene[LabSettings].learner], _fit(scene, view)
    help = "The perceptron stops at any boundary that works. The SVM finds the widest margin."
    learner = Choice("learner", "", model.name, {name: each.label for name, each in LEARNERS.items()}, help)
    own, made = model.controls(scene), step.picture() if step else model.picture(scene, view)
    side: list[Block] = [controls.space_toggle(scene)]
    if scene[ViewSettings].space:
        side.append(controls.rise_slider(scene))
    if scene.settings == DEFAULTS and controls.is_preset(scene):
        made = made.changed(actions=GREETING)
    return made.changed(
        bar=[*controls.data_controls(scene), learner, *own.bar],
        side=[*side, *own.side, *(step.readouts() if step else [])],
    )


def _tilt(scene: Scene, view: View, value: Any) -> Change:
    step = _fit(scene, view)
    if step is None or (plane := step.plane) is None:
        raise Refusal("This step has no plane through the bowl.")
    return Change(with_plane(scene, plane).changed(show_points=True), go="five_cases")


PAGE = Page(picture, {"tilt": _tilt, "go": lambda scene, view, value: Change(scene, go="lessons")}, _fit)
