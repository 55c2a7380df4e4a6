"""An augmented layer as an RBF network and as an RCE network, and how any MLP is converted."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import region_of
from hsviz.models.network import NetworkStep, network_step
from hsviz.models.rce import RCE_NETWORK, RceStep
from hsviz.models.split import NetworkSettings, Split
from hsviz.picture.blocks import Axis, Block, Chart, Choice, Code, Key, Text
from hsviz.picture.charts import series
from hsviz.picture.formatting import CASE_NAMES, count
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Lines
from hsviz.picture.palette import GOOD, PLANE, POSITIVE
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.networks.controls import (
    NetworkTopics,
    more_controls,
    network_topic,
    seed_slider,
    unit_slider,
    units_slider,
)
from hsviz.topics.networks.space import planes_space
from hsviz.views.boundaries import level_marks

CHECKED = 60  # points along each side of the grid on which the two networks are compared
SNIPPET = """\
import numpy as np
from sklearn.datasets import make_circles
from sklearn.neural_network import MLPClassifier

X, y = make_circles(300, noise=0.05, factor=0.5, random_state=0)
lifted = np.c_[X, (X**2).sum(axis=1)]  # the only change

for inputs in X, lifted:
    mlp = MLPClassifier((1,), "tanh", solver="lbfgs", random_state=0)
    print(mlp.fit(inputs, y).score(inputs, y))"""


def _augmented(split: Split, view: View) -> NetworkStep:
    return network_step(split.scene.changed(model="augmented", layers=1), replace(view, step=None))


def _controls(split: Split) -> list[Block]:
    scene = split.scene
    return [units_slider(scene), seed_slider(scene), more_controls(scene, "augmented", besides=["layers"])]


def profiles(q: float, squared_radius: float) -> tuple[Floats, Floats, Floats]:
    """Distances from a unit's centre, its bump from 0 to 1, and the Gaussian as high and as wide."""
    peak = (1 + math.tanh(abs(q) * squared_radius)) / 2
    # The bump is the logistic function of 2|q|(r² − ρ²). It is at half its peak where ρ² is:
    half = np.logaddexp(math.log(2), 2 * abs(q) * squared_radius) / (2 * abs(q))
    rho = np.linspace(0, 2.6 * math.sqrt(half), 100)
    return rho, (1 + np.tanh(abs(q) * (squared_radius - rho**2))) / 2, peak * 2 ** (-(rho**2) / half)


def _like_rbf(split: Split, view: View) -> Picture:
    shown, s = _augmented(split, view), split.scene[NetworkSettings]
    index = min(split.scene[NetworkTopics].unit, s.units) - 1 if shown.focus is None else shown.focus
    *a, q, bias = shown.network.planes[index].tolist()
    panel: list[Block] = [formula('"tanh"(w₁x + w₂y + w₃‖p‖² + b) = "tanh " w₃(‖p − c‖² − r²)')]
    sentence = f"Unit {index + 1} has w₃ = 0: it is a ridge, and the only kind that is not radial."
    if abs(q) > 1e-9:
        rho, bump, gaussian = profiles(q, (np.dot(a, a) / (4 * q) - bias) / q)
        rho, kind = rho * split.scaling.unit, region_of(shown.planes[index], split.scene.scaling).kind
        along = "" if split.scaling.stretch == 1 else ", along x"
        marks = [series(rho, gaussian, GOOD, dashed=True), series(rho, bump, PLANE, 3)]
        dip = " It is a dip, shown here upside down." if q > 0 else ""
        sentence = f"Unit {index + 1} depends only on the distance from its centre, as an RBF unit does.{dip}"
        panel += [
            Chart(
                "profile",
                f"Output of the unit ({CASE_NAMES[kind].lower()}), from 0 to 1",
                Axis((0, rho[-1]), f"distance from its centre{along}"),
                Axis((0, 1.05)),
                marks,
            ),
            Key([("line", PLANE, "the unit"), ("dashes", GOOD, "a Gaussian as high and as wide")]),
        ]
    panel.append(
        Text(
            "So one augmented layer *is* an RBF network, with this bump. "
            "The output's bias and signs absorb a dip."
        )
    )
    return Picture(
        Status(sentence),
        Plane(marks=shown.marks(focus=index)),
        Blocks(panel=panel, side=[unit_slider(split.scene, s.units), *_controls(split)]),
        pending=shown.pending,
    )


def _like_rce(split: Split, view: View) -> Picture:
    shown = cast(RceStep, RCE_NETWORK.at(split.scene, view))
    network = shown.balls
    (positive,) = np.nonzero(network.labels > 0)
    planes = network.planes[positive]

    def any_unit(frame: Frame, side: int) -> Floats:
        """The OR of the hard units is on where the largest of their scores is at least 0."""
        scores = planes[:, :-1] @ SPHERE(split.grid(frame, side)).T + planes[:, -1:]
        return scores.max(axis=0, initial=-1).reshape(side, side)

    in_a_ball = network.depths(split.grid(view.frame, CHECKED))[0] >= 0
    agreeing = np.count_nonzero(in_a_ball == (any_unit(view.frame, CHECKED).ravel() >= 0))
    balls = [
        mark
        for mark in shown.region_marks(view.window, True)
        if isinstance(mark, Lines) and mark.colour is POSITIVE
    ]
    return Picture(
        Status(
            f"An OR of {count(len(planes), 'hard unit')} and the RCE network's blue discs "
            f"agree at {agreeing:,} of {CHECKED**2:,} places in view."
        ),
        Plane(marks=[*balls, *level_marks(Contours(any_unit, view.window, 140))]),
        Blocks(
            side=[
                Text("Each blue disc of the RCE network is one plane through the bowl, with w = (2c, −1)."),
                Text(
                    "Make those units hard, 0 or 1, "
                    "and wire them to an output with weights 1 and threshold ½. "
                    "That is an *OR*."
                ),
                Text("Its region, outlined in bold, is the union of the discs."),
            ]
        ),
        space=partial(planes_space, shown, len(positive), positive.tolist()),
        timeline=shown.timeline,
        pending=shown.pending,
    )


def _one_column(split: Split, view: View) -> Picture:
    shown = _augmented(split, view)
    return Picture(
        Status("Any MLP becomes an augmented one when its input gains one column."),
        Plane(marks=shown.marks()),
        Blocks(
            panel=[
                Text(
                    "This runs as it stands, and prints the accuracy of *one* hidden unit before and after."
                ),
                Code(SNIPPET, [5]),
            ],
            side=_controls(split),
        ),
        pending=shown.pending,
    )


PARTS: dict[str, tuple[str, Callable[[Split, View], Picture]]] = {
    "rbf": ("RBF", _like_rbf),
    "rce": ("RCE", _like_rce),
    "column": ("Any MLP", _one_column),
}


def _choice(scene: Scene) -> list[Block]:
    labels = {name: label for name, (label, _) in PARTS.items()}
    return [Choice("equivalence", "", scene[NetworkTopics].equivalence, labels)]


def picture(split: Split, view: View) -> Picture:
    part = split.scene[NetworkTopics].equivalence
    made = PARTS[part][1](split, view)
    return made.changed(region="curved", side=[*_choice(split.scene), *made.blocks.side])


QUESTION = "How is a network of planes through the bowl like a network of bumps, or of discs?"
TOPIC = network_topic("Equivalences", picture, QUESTION, _choice)
