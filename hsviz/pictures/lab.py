"""The lab: any learner, on any points."""

from dataclasses import replace
from typing import Any

from hsviz.geometry.classifier import as_plane
from hsviz.limits import Refusal
from hsviz.pictures import controls
from hsviz.pictures.blocks import Block, Button, Choice, Text
from hsviz.pictures.five_cases.handles import with_plane
from hsviz.pictures.kernels import KERNELS, kernel_picture, kernel_sliders
from hsviz.pictures.moments import moment_key, moment_picture
from hsviz.pictures.picture import Change, Page, Picture, Timeline
from hsviz.pictures.readouts import moment_readouts
from hsviz.pictures.runs import Moment
from hsviz.scene import Scene
from hsviz.settings import DEFAULTS
from hsviz.view import View

GREETING: list[Button | Text] = [
    Text("New here? *Drag a ringed point*, or", quiet=True),
    Button("go", "Take the lessons"),
]


def picture(scene: Scene, view: View) -> Picture:
    s = scene.settings
    bar = [*controls.data_controls(scene), controls.learner_choice(scene)]
    side: list[Block] = [controls.space_toggle(scene), *[controls.rise_slider(scene)] * s.space]
    if s.learner == "kernel":
        made = kernel_picture(scene, view)
        bar.append(Choice("kernel", "Kernel", s.kernel, KERNELS))
        return replace(
            made, bar=bar, side=[*side, *kernel_sliders(scene), *made.side], timeline=Timeline(0, 0)
        )

    bar.append(controls.lift_choice(scene))
    if s.learner == "perceptron":
        side.append(controls.perceptron_options(scene))
    else:
        bar.append(controls.margin_choice(scene))
        side += [controls.penalty_slider(scene)] * (s.margin == "soft")
    if moment := Moment.of(scene, view):
        side += [moment_readouts(moment), moment_key(moment)]
        if moment.classifier and s.lift != "quadratic":
            side.append(Button("tilt", "Tilt this plane by hand", help="Open this step in Five cases."))
    made, untouched = moment_picture(scene, view, moment), s == DEFAULTS and controls.is_preset(scene)
    return replace(made, actions=GREETING if untouched else made.actions, bar=bar, side=side)


def _tilt(scene: Scene, view: View, value: Any) -> Change:
    moment = Moment.of(scene, view)
    plane = as_plane(moment.classifier.weights, scene.lift) if moment and moment.classifier else None
    if plane is None:
        raise Refusal("This step has no plane through the bowl.")
    return Change(with_plane(scene, plane).changed(show_points=True), go="five_cases")


PAGE = Page(picture, {"tilt": _tilt, "go": lambda scene, view, value: Change(scene, go="lessons")})
