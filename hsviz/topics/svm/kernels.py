"""The lift as a kernel, and then kernels whose lifts are too large to write down."""

from typing import Any

from hsviz.geometry.lifts import SPHERE
from hsviz.models.kernel import KERNEL_SVM, KERNELS, KernelSettings, kernel_sliders
from hsviz.models.model import RunStep
from hsviz.models.svm import SVM
from hsviz.picture.blocks import Button, Choice, Formula, Readouts, Text
from hsviz.picture.formatting import number, vector
from hsviz.picture.formulas import formula
from hsviz.picture.picture import Blocks, Change, Picture, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.examples import RING
from hsviz.topics.svm.answer import as_set, margin_controls
from hsviz.topics.svm.settings import SvmTopics
from hsviz.topics.topic import Topic, trainable
from hsviz.views import controls
from hsviz.views.units import named

LIFT = "K(p, p′) = p·p′ + ‖p‖²‖p′‖²"
ABOUT = {
    "poly": ("K(p, p′) = (1 + p·p′)ᵈ", "Its lift holds every product of up to d coordinates."),
    "rbf": (
        'K(p, p′) = "exp"(−γ‖p − p′‖²)',
        "Its lift has infinitely many coordinates, and none is computed.",
    ),
}
SCORE = ' ",     " f(p) = ΣαᵢtᵢK(pᵢ, p) + b'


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


def _solid(scene: Scene) -> Scene:
    return scene.changed(lift=SPHERE.name, space=True, margin_planes=True)


def _fit(scene: Scene, view: View) -> RunStep:
    return (as_set if scene[SvmTopics].lift_as_kernel else KERNEL_SVM.at)(_solid(scene), view)


def _curves(scene: Scene, region: str) -> str:
    curves = "concentric circles" if scene.scaling.stretch == 1 else "concentric ellipses"
    return "parallel lines" if region == "half-space" else curves


def _blocks(scene: Scene) -> Blocks:
    """The controls, and the kernel's formula."""
    lifted, kernel = scene[SvmTopics].lift_as_kernel, scene[KernelSettings].kernel
    choice = Choice("which_kernel", "", "lift" if lifted else kernel, {"lift": "Bowl"} | KERNELS)
    return Blocks(
        bar=controls.data_controls(scene),
        side=[choice, *(margin_controls(scene) if lifted else kernel_sliders(scene))],
        strip=[formula((LIFT if lifted else ABOUT[kernel][0]) + SCORE)],
    )


def picture(scene: Scene, view: View) -> Picture:
    lifted, blocks = scene[SvmTopics].lift_as_kernel, _blocks(scene)
    step, solid = trainable(_fit)(scene, view), _solid(scene)
    made = step.picture() if step else (SVM if lifted else KERNEL_SVM).picture(solid, view)
    made = made.changed(blocks=blocks, timeline=None)
    if not lifted:
        numbers = [Readouts(step.readouts()), *step.details()] if step else []
        return made.changed(side=[*blocks.side, Text(ABOUT[scene[KernelSettings].kernel][1]), *numbers])
    text = Text(
        "The dual uses the points only through dot products. Replace each by K, and the SVM works on "
        f"the bowl. *Three parallel planes* above are *three {_curves(scene, made.plane.region)}* below."
    )
    actions = [Button("margin", "Use the soft margin", "soft")] if made.status.alarm else []
    if len(scene.rows) < 5:  # so few give circles too close to tell apart
        actions.append(Button("preset", "Try it on Rings", "rings"))
    if not made.status.alarm and step:
        made = made.changed(
            sentence="The kernel K gives the same SVM as the bowl, without lifting any point."
        )
    return made.changed(actions=actions, side=[*blocks.side, text], strip=[_checked(solid)])


def question(scene: Scene, view: View) -> Picture:
    return Picture(Status("What shape of boundary will this kernel give?"), blocks=_blocks(scene))


def _choose(scene: Scene, view: View, value: Any) -> Change:
    return Change(
        scene.changed(lift_as_kernel=True)
        if value == "lift"
        else scene.changed(lift_as_kernel=False, kernel=value)
    )


TOPIC = Topic("Kernels", picture, question, {"which_kernel": _choose}, fit=trainable(_fit), example=RING)
