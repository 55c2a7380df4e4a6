"""The difference neuron is the augmented perceptron with a₃ = −1."""

import math
from functools import partial
from typing import Any

import numpy as np

from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import plane_of
from hsviz.geometry.scaling import Scaling
from hsviz.picture.blocks import Readout, Readouts, Text
from hsviz.picture.formatting import linear_form, number, shifted, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Handle, Label, Lines
from hsviz.picture.palette import PLANE
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import place
from hsviz.state.view import View
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic
from hsviz.views.boundaries import boundary_marks
from hsviz.views.space import bowl_space

FRAME = Frame(0, 0, 1.3)


def picture(scene: Scene, view: View) -> Picture:
    x, y, radius = scene[LiftTopics].ball
    center, lift = np.array([x, y]), SPHERE
    plane = plane_of(center, radius, -1)
    rim = center + (radius if x <= 0 else -radius, 0)
    unit = Classifier(lift, Scaling.identity(), plane)
    distance = f"{shifted('x', x)}² + {shifted('y', y)}² ≤ {number(radius)}²"
    return Picture(
        Status(
            f"A unit that fires within {number(radius, 3)} of {vector(center, 3)} is "
            f"a perceptron on the bowl."
        ),
        Plane(
            region=unit.region.kind,
            marks=[
                *boundary_marks(unit, view.of(FRAME).window),
                Lines([np.array([center, rim])], PLANE, 1.5, dashed=True),
                Label(center, "c", PLANE, (0, 14)),
                Label((center + rim) / 2, "r", PLANE, (0, 4)),
                Handle("ball_centre", center, "Centre"),
                Handle("ball_rim", rim, "Radius"),
            ],
            points=False,
            frame=FRAME,
        ),
        Blocks(
            strip=[formula(f"{distance} ⇔ {linear_form(plane[:3], lift.terms)} ≥ {number(-plane[3])}")],
            side=[
                Text("The *difference neuron*, which the paper cites, measures a distance:"),
                formula("‖x − c‖² ≤ r²"),
                Text("Multiplied out, it is a weighted sum of x, y and x² + y², set against a threshold:"),
                formula("2c·x − ‖x‖² ≥ ‖c‖² − r²"),
                Readouts(
                    [Readout("a = (2c, −1)", vector(plane[:3])), Readout("θ = ‖c‖² − r²", number(-plane[3]))]
                ),
                Text(
                    "It is the same unit. But it is linear in a and θ, so the "
                    "perceptron's rule can learn them."
                ),
            ],
        ),
        space=partial(bowl_space, Scene(scene.rows[:0]), FRAME, plane),
    )


def _centre(scene: Scene, view: View, value: Any) -> Change:
    return Change(scene.changed(ball=(*place("The centre", value), scene[LiftTopics].ball[2])))


def _rim(scene: Scene, view: View, value: Any) -> Change:
    center = scene[LiftTopics].ball[:2]
    return Change(scene.changed(ball=(*center, round(math.dist(center, place("The rim", value)), 3))))


TOPIC = Topic("Difference neuron", picture, {"ball_centre": _centre, "ball_rim": _rim})
