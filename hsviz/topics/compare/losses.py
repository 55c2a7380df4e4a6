"""The five losses against t·f, with the user's points on the chosen one."""

import math

import numpy as np

from hsviz.geometry.classifier import Classifier
from hsviz.learn.losses import LOSSES
from hsviz.picture.blocks import Axis, Block, Chart, Choice, Key, Slider
from hsviz.picture.charts import series
from hsviz.picture.formatting import count, number
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Mark, classes, error_marks
from hsviz.picture.palette import ALARM, GOOD, INK, MUTED, PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.compare.settings import CompareTopics
from hsviz.topics.working import worked
from hsviz.views.boundaries import boundary_marks
from hsviz.views.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.views.scores import scores_of, wrong_points

COLOURS = dict(zip(LOSSES, (MUTED, PLANE, INK, GOOD, ALARM), strict=True))
USERS = {
    "perceptron": "The perceptron",
    "hinge": "The SVM",
    "logistic": "Logistic regression",
    "squared": "Least squares",
}
MOST_DOTS = 400
OVERLAP = {"preset": "overlap", "count": 30, "lift": "none"}


def _classifier(scene: Scene) -> Classifier:
    """The boundary placed by hand, with weights of the size that spreads its scores as far as is asked."""
    mine = hand_classifier(scene)
    spread = math.sqrt(np.mean(scores_of(scene, mine.weights) ** 2)) or 1.0
    return mine.with_weights(mine.weights * (scene[CompareTopics].steepness / spread))


def _controls(scene: Scene) -> tuple[Block, Block]:
    s, help = scene[CompareTopics], "It multiplies w and b, and leaves the boundary where it is."
    return (
        Choice("loss", "", s.loss, {name: loss.label for name, loss in LOSSES.items()}),
        Slider("steepness", "Size of f", s.steepness, 0.1, 4, help, step=0.05),
    )


def picture(scene: Scene, view: View) -> Picture:
    name, mine = scene[CompareTopics].loss, _classifier(scene)
    loss, scores, (choice, slider) = LOSSES[name], scores_of(scene, mine.weights), _controls(scene)
    costs, reach = loss.value(scores), max(3, math.ceil(np.abs(scores).max()))
    along = np.union1d(np.linspace(-reach, reach, 81), [0, 1e-9, 1])
    marks: list[Mark] = [
        series(along, each.value(along), COLOURS[key], 4 if key == name else 1.25)
        for key, each in LOSSES.items()
    ]
    some = slice(None, None, 1 + len(scores) // MOST_DOTS)
    marks += classes(np.column_stack([scores, costs])[some], scene.labels[some], 5.5)
    chart = Chart(
        "losses",
        "Loss of one point",
        Axis((-reach, reach), "t·f"),
        Axis((-0.15, max(3, math.ceil(costs.max())) + 0.15)),
        marks,
        13,
    )
    user = f"{USERS[name]} tries to make it small." if name in USERS else "It has no slope to follow."
    paying = f"{count(int(np.count_nonzero(costs)), 'point')} of {len(costs):,}"
    return Picture(
        Status(
            f"The mean {loss.label.lower()} loss is {number(float(costs.mean()), 3)}, from {paying}. {user}"
        ),
        Plane(
            mine.region.kind,
            [
                *boundary_marks(mine, view.window, margins=True),
                error_marks(wrong_points(scene, mine.weights)),
                *hand_marks(scene),
            ],
        ),
        Blocks(
            panel=[
                choice,
                formula(f'"loss " = {loss.rule}'),
                chart,
                Key([("line", COLOURS[key], each.label) for key, each in LOSSES.items()]),
                slider,
            ]
        ),
    )


def question(scene: Scene, view: View) -> Picture:
    rule = formula(f'"loss " = {LOSSES[scene[CompareTopics].loss].rule}')
    return Picture(
        Status("Which points cost nothing under this loss, and which one costs the most?"),
        Plane(marks=[*boundary_marks(_classifier(scene), view.window, margins=True), *hand_marks(scene)]),
        Blocks(panel=[_controls(scene)[0], rule]),
    )


TOPIC = worked("Losses", picture, question, HAND_EVENTS, example=OVERLAP)
