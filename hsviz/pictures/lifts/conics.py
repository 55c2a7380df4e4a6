"""The quadratic lift: any conic, at the price of many more weights."""

from functools import partial
from typing import Any

import numpy as np

from hsviz.checks import one_of
from hsviz.geometry.classifier import through
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import LIFTS
from hsviz.geometry.scaling import Scaling
from hsviz.pictures.blocks import Button, Choice, Row, Slider, Table, Text
from hsviz.pictures.boundaries import boundary_marks
from hsviz.pictures.events import moving
from hsviz.pictures.marks import Handle
from hsviz.pictures.picture import Change, Picture
from hsviz.pictures.space import score_space
from hsviz.pictures.topics import Topic
from hsviz.pictures.units import score_formula
from hsviz.pictures.words import case_name, describe
from hsviz.scene import Scene
from hsviz.settings import DEFAULTS
from hsviz.view import View

FRAME = Frame()
EXAMPLES = {
    "Ellipse": DEFAULTS.conic,
    "Parabola": ((-0.8, 0.78), (-0.4, -0.18), (0, -0.5), (0.4, -0.18), (0.8, 0.78)),
    "Hyperbola": ((0.2, 0.8), (0.4, 0.4), (0.8, 0.2), (-0.4, -0.4), (-0.8, -0.2)),
}


def weight_counts(inputs: int) -> dict[str, int]:
    """With the bias."""
    return {"N + 1": inputs + 1, "N + 2": inputs + 2, "N(N + 3)/2 + 1": inputs * (inputs + 3) // 2 + 1}


def picture(scene: Scene, view: View) -> Picture:
    s, lift = scene.settings, LIFTS["quadratic"]
    places, empty = np.array(s.conic), Scene(scene.rows[:0])
    conic = through(places, lift, Scaling.identity())
    if conic.weights[2] + conic.weights[4] > 0:  # an ellipse then has its inside positive
        conic = conic.with_weights(-conic.weights + 0.0)
    counts = zip(LIFTS.values(), weight_counts(s.inputs).items(), strict=True)
    return Picture(
        f"{describe(conic.region)} Five points fix a conic: drag them.",
        region=conic.region.kind,
        marks=[
            *boundary_marks(conic, view.of(FRAME).window),
            *(Handle(f"conic{i}", at, f"Point {i + 1}") for i, at in enumerate(places)),
        ],
        points=False,
        frame=FRAME,
        space=partial(score_space, empty, FRAME, conic.field, np.empty(0)),
        strip=[score_formula(empty, conic)],
        side=[
            Choice("conic_example", "", case_name(conic.region), {name: name for name in EXAMPLES}),
            Text(
                "Give the unit x², √2xy and y² separately, and it can draw *any conic*. The √2 keeps margins "
                "the same when the points are turned."
            ),
            Text("The price grows with the square of the number of inputs, N. The sphere lift adds one."),
            Slider("inputs", "N", s.inputs, 1, 100, "The number of inputs.", step=1),
            Table(["Lift", "Weights", ""], [Row([each.label, rule, f"{n:,}"]) for each, (rule, n) in counts]),
            Button("train_conic", "Train it in the lab"),
        ],
    )


def _example(scene: Scene, view: View, value: Any) -> Change:
    return Change(scene.changed(conic=EXAMPLES[one_of(EXAMPLES)("The conic", value)]))


TOPIC = Topic(
    "Conics",
    picture,
    {
        "conic_example": _example,
        "train_conic": lambda scene, view, value: Change(scene.changed(lift="quadratic"), go="lab"),
        **moving("conic", 5),
    },
)
