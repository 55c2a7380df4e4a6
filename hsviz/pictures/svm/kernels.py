"""The lift as a kernel, and then kernels whose lifts are too large to write down."""

from dataclasses import replace
from typing import Any

from hsviz.pictures import controls
from hsviz.pictures.blocks import Block, Button, Choice, Formula, Text
from hsviz.pictures.formulas import formula
from hsviz.pictures.kernels import KERNELS, kernel_picture, kernel_sliders
from hsviz.pictures.moments import moment_key, moment_picture
from hsviz.pictures.picture import Change, Picture
from hsviz.pictures.runs import Moment
from hsviz.pictures.svm.answer import margin_controls
from hsviz.pictures.topics import Topic
from hsviz.pictures.units import named
from hsviz.pictures.words import number, vector
from hsviz.scene import Scene
from hsviz.view import View

LIFT = "K(x, x′) = x·x′ + ‖x‖²‖x′‖²"
ABOUT = {
    "poly": ("K(x, x′) = (1 + x·x′)ᵈ", "Its lift holds every product of up to d coordinates."),
    "rbf": (
        'K(x, x′) = "exp"(−γ‖x − x′‖²)',
        "Its lift has infinitely many coordinates, and none is computed.",
    ),
}
SCORE = ' ",     " f(x) = ΣαᵢtᵢK(xᵢ, x) + b'


def _checked(scene: Scene) -> Formula:
    """The kernel of two of the user's points, beside the dot product of their lifts."""
    if len(scene.rows) < 2:
        return formula(LIFT)
    (x, other), (lifted, other_lifted) = scene.scaling.apply(scene.points[:2]), scene.features[:2]
    terms = f"{number(x @ other)} + {number(x @ x)} × {number(other @ other)}"
    product = f"{vector(lifted, 3)}·{vector(other_lifted, 3)} = {number(lifted @ other_lifted)}"
    return formula(
        LIFT + SCORE,
        f'"{named(scene, "For your first two points")},  " '
        f"K = {terms} = {number(x @ other + (x @ x) * (other @ other))} "
        f'",  and once lifted  " {product}',
    )


def picture(scene: Scene, view: View) -> Picture:
    s = scene.settings
    chosen = "lift" if s.lift_as_kernel else s.kernel
    side: list[Block] = [
        *controls.data_controls(scene),
        Choice("which_kernel", "", chosen, {"lift": "Lift"} | KERNELS),
    ]
    if s.lift_as_kernel:
        lifted, end = scene.changed(lift="sphere", learner="svm", space=True), replace(view, step=None)
        moment = Moment.of(lifted, end)
        text = Text(
            "The dual uses the points only through dot products. Replace each by K, and the SVM works on "
            "the bowl. *Three parallel planes* above are *three concentric circles* below."
        )
        side += [*margin_controls(scene), text, *([moment_key(moment)] if moment else [])]
        made = moment_picture(lifted, end, moment)
        actions = [Button("margin", "Use the soft margin", "soft")] if made.alarm else []
        if len(scene.rows) < 5:  # so few give circles too close to tell apart
            actions.append(Button("preset", "Try it on Rings", "rings"))
        return replace(made, actions=actions, timeline=None, side=side, strip=[_checked(lifted)])
    made, (rule, about) = kernel_picture(scene.changed(space=True), view), ABOUT[s.kernel]
    return replace(
        made, side=[*side, *kernel_sliders(scene), Text(about), *made.side], strip=[formula(rule + SCORE)]
    )


def _choose(scene: Scene, view: View, value: Any) -> Change:
    return Change(
        scene.changed(lift_as_kernel=True)
        if value == "lift"
        else scene.changed(lift_as_kernel=False, kernel=value)
    )


TOPIC = Topic("Kernels", picture, {"which_kernel": _choose})
