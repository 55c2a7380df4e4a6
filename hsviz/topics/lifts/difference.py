"""The difference neuron is the augmented perceptron with w₃ = −1."""

import math
from functools import partial
from typing import Any

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import plane_of
from hsviz.geometry.scaling import Scaling
from hsviz.picture.blocks import Block, Readout, Readouts, Text
from hsviz.picture.formatting import linear_form, number, shifted, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Handle, Label, Lines, Mark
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


def _unit(scene: Scene, view: View) -> tuple[Floats, Plane, str]:
    """Its plane, its disc with the handles, and its rule as a distance."""
    x, y, radius = scene[LiftTopics].ball
    center = np.array([x, y])
    plane, rim = plane_of(center, radius, -1), center + (radius if x <= 0 else -radius, 0)
    unit = Classifier(SPHERE, Scaling.identity(), plane)
    marks: list[Mark] = [
        *boundary_marks(unit, view.of(FRAME).window),
        Lines([np.array([center, rim])], PLANE, 1.5, dashed=True, means="radius r"),
        Label(center, "c", PLANE, (0, 14)),
        Handle("ball_centre", center, "Centre"),
        Handle("ball_rim", rim, "Radius"),
    ]
    rule = f"{shifted('x', x)}² + {shifted('y', y)}² ≤ {number(radius)}²"
    return plane, Plane(unit.region.kind, marks, points=False, frame=FRAME), rule


def picture(scene: Scene, view: View) -> Picture:
    (plane, disc, rule), (*center, radius) = _unit(scene, view), scene[LiftTopics].ball
    side: list[Block] = [
        Text("A *difference neuron* measures the distance of a point p from its centre:"),
        formula("‖p − c‖² ≤ r²"),
        Text("Multiplied out, that is a weighted sum of x, y and x² + y², with a bias:"),
        formula("2c·p − ‖p‖² + r² − ‖c‖² ≥ 0"),
        Readouts([Readout("w = (2c, −1)", vector(plane[:3])), Readout("b = r² − ‖c‖²", number(plane[3]))]),
        Text("It is the same unit. But it is linear in w and b, so the perceptron's rule can learn them."),
    ]
    return Picture(
        Status(
            f"A unit that fires within {number(radius, 3)} of {vector(center, 3)} "
            "is a perceptron on the bowl."
        ),
        disc,
        Blocks(strip=[formula(f"{rule} ⇔ {linear_form(plane, [*SPHERE.terms, ''])} ≥ 0")], side=side),
        space=partial(bowl_space, Scene(scene.rows[:0]), FRAME, plane),
    )


def question(scene: Scene, view: View) -> Picture:
    _, disc, rule = _unit(scene, view)
    sentence = "Which weights w and bias b give a perceptron on the bowl this very disc?"
    return Picture(Status(sentence), disc, Blocks(strip=[formula(rule)]))


def _centre(scene: Scene, view: View, value: Any) -> Change:
    return Change(scene.changed(ball=(*place("The centre", value), scene[LiftTopics].ball[2])))


def _rim(scene: Scene, view: View, value: Any) -> Change:
    center = scene[LiftTopics].ball[:2]
    return Change(scene.changed(ball=(*center, round(math.dist(center, place("The rim", value)), 3))))


TOPIC = Topic("Difference neuron", picture, question, {"ball_centre": _centre, "ball_rim": _rim})
