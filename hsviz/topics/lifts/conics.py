"""The quadratic lift: any conic, at the price of many more weights."""

from functools import partial
from typing import Any

import numpy as np

from hsviz.geometry.classifier import through
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import FLAT_LIFT, QUADRATIC, SPHERE
from hsviz.geometry.scaling import Scaling
from hsviz.picture.blocks import Button, Choice, Row, Slider, Table, Text
from hsviz.picture.formatting import case_name, describe
from hsviz.picture.marks import Handle, Mark
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status
from hsviz.state.checks import one_of
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic
from hsviz.views.boundaries import boundary_marks
from hsviz.views.events import chosen, moving
from hsviz.views.space import score_space
from hsviz.views.units import score_formula

FRAME = Frame()
EXAMPLES = {
    "Ellipse": LiftTopics().conic,
    "Parabola": ((-0.8, 0.78), (-0.4, -0.18), (0, -0.5), (0.4, -0.18), (0.8, 0.78)),
    "Hyperbola": ((0.2, 0.8), (0.4, 0.4), (0.8, 0.2), (-0.4, -0.4), (-0.8, -0.2)),
}


def weight_counts(inputs: int) -> dict[str, int]:
    """With the bias."""
    return {"N + 1": inputs + 1, "N + 2": inputs + 2, "N(N + 3)/2 + 1": inputs * (inputs + 3) // 2 + 1}


def _handles(scene: Scene) -> list[Mark]:
    return [
        Handle(f"conic{i}", np.array(at), f"Point {i + 1}") for i, at in enumerate(scene[LiftTopics].conic)
    ]


def question(scene: Scene, view: View) -> Picture:
    sentence = "One conic passes through these five points. Is it an ellipse, a parabola or a hyperbola?"
    return Picture(Status(sentence), Plane(marks=_handles(scene), points=False, frame=FRAME))


def picture(scene: Scene, view: View) -> Picture:
    s, lift = scene[LiftTopics], QUADRATIC
    places, empty = np.array(s.conic), Scene(scene.rows[:0])
    conic = through(places, lift, Scaling.identity())
    if conic.weights[2] + conic.weights[4] > 0:  # an ellipse then has its inside positive
        conic = conic.with_weights(-conic.weights + 0.0)
    counts = zip((FLAT_LIFT, SPHERE, QUADRATIC), weight_counts(s.inputs).items(), strict=True)
    return Picture(
        Status(f"{describe(conic.region)} Five points fix a conic: drag them."),
        Plane(
            region=conic.region.kind,
            marks=[*boundary_marks(conic, view.of(FRAME).window), *_handles(scene)],
            points=False,
            frame=FRAME,
        ),
        Blocks(
            strip=[score_formula(empty, conic)],
            side=[
                Choice("conic_example", "", case_name(conic.region), {name: name for name in EXAMPLES}),
                Text(
                    "Give the unit x², √2xy and y² separately, and it can draw *any "
                    "conic*. The √2 keeps margins "
                    "the same when the points are turned."
                ),
                Text("The price grows with the square of the number of inputs, N. The bowl adds only one."),
                Slider("inputs", "N", s.inputs, 1, 100, "The number of inputs.", step=1),
                Table(
                    ["Lift", "Weights", ""], [Row([each.label, rule, f"{n:,}"]) for each, (rule, n) in counts]
                ),
                Button("train_conic", "Train it in the lab"),
            ],
        ),
        space=partial(score_space, empty, FRAME, conic.field, np.empty(0)),
    )


def _example(scene: Scene, view: View, value: Any) -> Change:
    return Change(scene.changed(conic=EXAMPLES[one_of(EXAMPLES)("The conic", value)]))


TOPIC = Topic(
    "Conics",
    picture,
    question,
    {
        "conic_example": _example,
        "train_conic": lambda scene, view, value: Change(chosen(scene).changed(lift="quadratic"), go="lab"),
        **moving("conic", 5),
    },
)
