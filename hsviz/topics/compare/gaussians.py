"""Why circles? The best possible boundary between two round Gaussians is one, and a learner approaches it."""

import math
from functools import partial
from typing import Any

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier, errors
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.scaling import Scaling
from hsviz.geometry.sections import unit_vectors
from hsviz.learn.gaussians import bayes_plane, drawn_from
from hsviz.models.logistic import LOGISTIC, LogisticStep
from hsviz.picture.blocks import Block, Button, Readout, Readouts, Slider, Text
from hsviz.picture.formatting import percent
from hsviz.picture.marks import Area, Handle, Lines, Mark
from hsviz.picture.palette import GOOD, INK, NEGATIVE, POSITIVE
from hsviz.picture.picture import Blocks, Change, Handler, Picture, Plane, Status
from hsviz.state.checks import number
from hsviz.state.scene import Scene
from hsviz.state.settings import place
from hsviz.state.view import View
from hsviz.topics.compare.settings import CompareTopics
from hsviz.topics.topic import Topic
from hsviz.views.boundaries import Levels

FRAME, TESTED = Frame(0, 0, 1.7), 10_000
CLASSES = (("Blue", POSITIVE, 1), ("Orange", NEGATIVE, -1))  # and the side on which the spread's handle is
CIRCLE = unit_vectors(np.linspace(0, 2 * np.pi, 65))
MAGNET = 0.02  # how near the spreads must come to be made equal


def _sample(scene: Scene) -> Scene:
    s = scene[CompareTopics]
    return Scene(drawn_from(np.array(s.gaussians[0]), np.array(s.gaussians[1]), s.drawn, s.gaussian_seed))


def _fit(scene: Scene, view: View) -> LogisticStep:
    return LOGISTIC.at(_sample(scene), View(FRAME, aspect=view.aspect))


def _given(scene: Scene, marks: list[Mark]) -> Plane:
    for k, ((x, y, spread), (name, colour, side)) in enumerate(
        zip(scene[CompareTopics].gaussians, CLASSES, strict=True)
    ):
        marks += [
            Lines([(x, y) + spread * CIRCLE], colour, 1.5, dashed=True, means=f"{name.lower()} spread"),
            Handle(f"mean{k}", np.array([x, y]), f"{name} mean", colour),
            Handle(f"spread{k}", np.array([x + side * spread, y]), f"{name} spread", colour),
        ]
    return Plane(marks=marks, points=_sample(scene).rows, point_size=0.8, frame=FRAME)


def _controls(scene: Scene) -> list[Block]:
    s = scene[CompareTopics]
    return [
        Slider(
            "sample_size", "Points", s.drawn, 4, 2000, "How many the learner is given.", step=0.02, log=True
        ),
        Button("gaussian_seed", "Another sample", (s.gaussian_seed + 1) % 1_000_000),
    ]


def _sentence(best: Classifier, apart: float, count: int) -> str:
    if not best.weights.any():
        return "The two classes are the same, so no boundary does better than a guess."
    shape = (
        "With equal spreads the best possible boundary is a line."
        if not best.weights[2]
        else "The best possible boundary is a circle."
    )
    return f"{shape} From {count:,} points, the learner disagrees with it on {percent(apart)} of new ones."


def picture(scene: Scene, view: View) -> Picture:
    blue, orange = np.array(scene[CompareTopics].gaussians)
    best, learned = (
        Classifier(SPHERE, Scaling.identity(), bayes_plane(blue, orange)),
        _fit(scene, view).classifier,
    )
    assert learned is not None
    test, window = drawn_from(blue, orange, TESTED, 10**6), view.of(FRAME).window
    ideal, mine = (each.score(test[:, :2]) for each in (best, learned))
    help = f"Measured on {TESTED:,} new points."
    rows = [
        Readout(label, percent(errors(scores, test[:, 2]).mean()), help)
        for label, scores in (("Least possible error", ideal), ("The learner's error", mine))
    ]
    marks: list[Mark] = [
        Area(Levels(best, window).area(), POSITIVE, 0.1, "blue is likelier"),
        Lines(Levels(best, window).curves(), GOOD, 4, means="best possible"),
        Lines(Levels(learned, window).curves(), INK, 2.5, means="learned"),
    ]
    why = Text(
        "The logarithm of a round Gaussian's density is a weighted sum of x, y and x² + y². So the "
        "place where two are equal is a plane through the bowl. The learner is logistic regression."
    )
    apart = float(np.mean((ideal >= 0) != (mine >= 0)))
    made = Picture(Status(_sentence(best, apart, scene[CompareTopics].drawn)), _given(scene, marks))
    return made.changed(region=best.region.kind, side=[*_controls(scene), Readouts(rows), why])


def question(scene: Scene, view: View) -> Picture:
    sentence = "Each colour comes from a round Gaussian. What shape is the best possible boundary?"
    return Picture(Status(sentence), _given(scene, []), Blocks(side=_controls(scene)))


def _with(scene: Scene, index: int, gaussian: Floats) -> Change:
    both = np.array(scene[CompareTopics].gaussians)
    both[index] = gaussian
    return Change(scene.changed(gaussians=both.tolist()))


def _mean(index: int, scene: Scene, view: View, value: Any) -> Change:
    mean = np.clip(place("The mean", value), -FRAME.half, FRAME.half)
    return _with(scene, index, np.append(mean, scene[CompareTopics].gaussians[index][2]))


def _spread(index: int, scene: Scene, view: View, value: Any) -> Change:
    (*mean, _), (*_, other) = (scene[CompareTopics].gaussians[k] for k in (index, 1 - index))
    spread = round(min(1.5, max(0.12, math.dist(mean, place("The spread", value)))), 2)
    return _with(scene, index, np.array([*mean, other if abs(spread - other) <= MAGNET else spread]))


EVENTS: dict[str, Handler] = {
    "sample_size": lambda scene, view, value: Change(
        scene.changed(drawn=round(number(2, 2000)("Points", value)))
    ),
    **{f"mean{k}": partial(_mean, k) for k in range(2)},
    **{f"spread{k}": partial(_spread, k) for k in range(2)},
}
TOPIC = Topic("Why circles?", picture, question, EVENTS, fit=_fit)
