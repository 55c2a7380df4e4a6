"""The run that a scene asks for, and the state of that run at one step."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier, errors, linear_scores
from hsviz.learn.hard_margin import HardRun
from hsviz.learn.perceptron import PerceptronRun, train_perceptron
from hsviz.learn.run import Run
from hsviz.learn.soft_margin import SoftRun
from hsviz.learn.solution import Solution
from hsviz.learn.svm import train_svm
from hsviz.learn.validation import Tally
from hsviz.learn.witness import Witness
from hsviz.pictures.jobs import JOBS, remembered
from hsviz.scene import Scene
from hsviz.view import View


def svm_run(scene: Scene, C: float) -> HardRun | SoftRun:
    return remembered(("svm", scene.problem, C), partial(train_svm, scene.features, scene.labels, C))


def start_of(scene: Scene) -> Floats:
    size = len(scene.lift.terms) + 1
    return np.array(scene.settings.start) if len(scene.settings.start) == size else np.zeros(size)


def train_on(scene: Scene, seed: int | None) -> Iterator[PerceptronRun]:
    """In an order shuffled by the seed, if there is one."""
    s = scene.settings
    order = None if seed is None else np.random.default_rng(seed).permutation(len(scene.rows))
    yield from train_perceptron(
        scene.features, scene.labels, s.budget, rate=s.rate, start=start_of(scene), order=order
    )


def perceptron_key(scene: Scene) -> Hashable:
    s = scene.settings
    return "perceptron", scene.problem, s.budget, s.rate, s.start, s.shuffled, s.order_seed


def perceptron_run(scene: Scene) -> PerceptronRun:
    seed = scene.settings.order_seed if scene.settings.shuffled else None
    return JOBS.advance(perceptron_key(scene), partial(train_on, scene, seed), scene.size)[0]


def penalty(scene: Scene) -> float:
    return math.inf if scene.settings.margin == "hard" else scene.settings.C


def run_of(scene: Scene) -> Run | None:
    """None until there are points of both classes."""
    if not scene.has_both_classes:
        return None
    return perceptron_run(scene) if scene.settings.learner == "perceptron" else svm_run(scene, penalty(scene))


def scores_of(scene: Scene, weights: Floats) -> Floats:
    """t·f at each point."""
    return scene.labels * linear_scores(scene.features, weights) + 0.0


def wrong_points(scene: Scene, weights: Floats) -> Indices:
    """The errors. A blue point on the boundary is none, though the perceptron would correct for it."""
    return np.flatnonzero(errors(linear_scores(scene.features, weights), scene.labels))


def tally_of(scene: Scene, weights: Floats) -> Tally:
    return Tally.of(linear_scores(scene.features, weights), scene.labels)


def mistakes(scene: Scene, weights: Floats) -> Indices:
    """The points with t·f ≤ 0."""
    return np.flatnonzero(scores_of(scene, weights) <= 0)


def margin_of(scene: Scene, weights: Floats) -> float:
    """The least t·f/‖w‖. It is negative if a point is on the wrong side."""
    return float(scores_of(scene, weights).min()) / (math.hypot(*weights[:-1]) or 1.0)


@dataclass(frozen=True, eq=False)
class Moment:
    """One step of a run. The last step shows the verdict."""

    scene: Scene
    run: Run
    step: int

    @staticmethod
    def of(scene: Scene, view: View) -> Moment | None:
        run = run_of(scene)
        return Moment(scene, run, view.step_of(run.steps)) if run else None

    @property
    def at_end(self) -> bool:
        return self.step == self.run.steps

    @cached_property
    def classifier(self) -> Classifier | None:
        weights = self.run.answer if self.at_end else self.run.weights[self.step]
        return None if weights is None else self._with(weights)

    @property
    def previous(self) -> Classifier | None:
        return self._with(self.run.weights[self.step - 1]) if self.step else None

    @property
    def solution(self) -> Solution | None:
        return self.run.solution if self.at_end and isinstance(self.run, HardRun | SoftRun) else None

    @property
    def witness(self) -> Witness | None:
        return self.run.witness if self.at_end else None

    @cached_property
    def tally(self) -> Tally:
        return (
            tally_of(self.scene, self.classifier.weights) if self.classifier else Tally(np.empty(0, np.intp))
        )

    @property
    def wrong(self) -> Indices:
        return self.tally.wrong

    def _with(self, weights: Floats) -> Classifier:
        return Classifier(self.scene.lift, self.scene.scaling, weights)
