"""Test error against margin, for many runs of the perceptron and for the SVM."""

import math
from collections.abc import Iterator

import numpy as np

from hsviz.compute.jobs import JOBS, remembered
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier, linear_scores
from hsviz.learn.hard_margin import train_hard
from hsviz.models.perceptron import PERCEPTRON
from hsviz.picture.blocks import Button, Chart, Key, Progress, Text
from hsviz.picture.charts import spanning
from hsviz.picture.formatting import count, percent
from hsviz.picture.marks import Dots, Lines, Mark
from hsviz.picture.palette import INK, PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.compare.trial import Trial, error_rate
from hsviz.views.boundaries import Levels
from hsviz.views.units import named

RUNS, DRAWN = 40, 12
BUDGET = 5_000  # updates in each run


def _measured(scene: Scene, trial: Trial, weights: Floats) -> Floats:
    """The margin, the test error, and then the weights."""
    training, test = (
        linear_scores(scene.lift(each.points), weights) for each in (trial.training, trial.test)
    )
    margin = (trial.training.labels * training).min() / math.hypot(*weights[:-1])
    return np.array([margin, error_rate(test, trial.test), *weights])


def _runs(scene: Scene, trial: Trial) -> Iterator[tuple[int, list[Floats]]]:
    """How many runs have been made, and the measures of those that ended."""
    found: list[Floats] = []
    for seed in range(RUNS):
        yield seed, found
        run = PERCEPTRON.fit(
            trial.training, lift=scene.lift.name, max_updates=BUDGET, rate=1, start=None, shuffle=seed
        )
        if run.ending == "separated":
            found = [*found, _measured(scene, trial, run.weights[-1])]
    yield RUNS, found


def _verdict(svm: float, others: Floats) -> str:
    if not len(others):
        return f"The SVM has a test error of {percent(svm)}. No perceptron stopped within {BUDGET:,} updates."
    worse, better = np.count_nonzero(others > svm), np.count_nonzero(others < svm)
    tally = f"Of {count(len(others), 'perceptron')}, {worse} did worse and {better} did better."
    return f"The SVM has a test error of {percent(svm)}. {tally}"


def picture(scene: Scene, view: View, trial: Trial) -> Picture:
    key = (trial.key, scene.lift.name)
    best = remembered(
        ("widest", key), lambda: train_hard(scene.lift(trial.training.points), trial.training.labels)
    )
    if best.answer is None:
        sentence = (
            f"No {scene.lift.boundary} separates the training points, so there is no margin to compare."
        )
        return Picture(
            Status(sentence, [Button("study", "Try the soft margin", "C")]), Plane(marks=trial.marks(scene))
        )
    (made, found), done = JOBS.advance(("many runs", key), lambda: _runs(scene, trial), scene.size, first=0.3)
    svm = _measured(scene, trial, best.answer)
    runs = np.reshape(found, (-1, len(svm)))

    def curves(weights: Floats) -> list[Floats]:
        return Levels(Classifier(scene.lift, scene.scaling, weights), view.window).curves()

    marks: list[Mark] = [
        Lines(
            [curve for run in runs[:DRAWN] for curve in curves(run[2:])],
            PLANE,
            1.5,
            opacity=0.5,
            means="some perceptrons",
        ),
        Lines(curves(svm[2:]), INK, 3, means="SVM"),
    ]
    dots: list[Mark] = [
        Dots(runs[:, :2] * (1, 100), "disc", PLANE, 5, 0.6),
        Dots(svm[None, :2] * (1, 100), "diamond", INK, 7),
    ]
    x, y = spanning(svm[0], label=named(scene, "margin")), spanning(100 * runs[:, 1], 100 * svm[1], 1)
    stopped = (
        f" {count(RUNS - len(runs), 'run')} did not stop within {BUDGET:,} updates."
        if len(runs) < RUNS
        else ""
    )
    return Picture(
        Status(_verdict(svm[1], runs[:, 1]) if done else "The perceptron is trained in many orders…"),
        Plane("several", [*marks, *trial.marks(scene)]),
        Blocks(
            panel=[
                Chart("margins and errors", "Test error, in percent", x, y, dots, 13),
                Key([("disc", PLANE, "one order of the perceptron"), ("diamond", INK, "SVM")]),
                Text(trial.description + stopped, quiet=True) if done else Progress("Training", made / RUNS),
            ]
        ),
        pending=not done,
    )
