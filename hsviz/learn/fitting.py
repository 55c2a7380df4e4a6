"""Fitting a learner to points in the caller's units, for the estimators and the command."""

from dataclasses import dataclass

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.lifts import LIFTS, Lift
from hsviz.geometry.scaling import Scaling
from hsviz.learn.hard_margin import HardRun
from hsviz.learn.perceptron import PerceptronRun, train_perceptron
from hsviz.learn.run import Run
from hsviz.learn.soft_margin import SoftRun
from hsviz.learn.svm import train_svm
from hsviz.limits import MAX_UPDATES

DEFAULT_LIFT = "sphere"
DEFAULT_C = 1.0


@dataclass(frozen=True, eq=False)
class Fit[R: Run]:
    lift: Lift
    scaling: Scaling
    run: R

    @property
    def classifier(self) -> Classifier | None:
        """None if a hard margin was asked for and there is none."""
        weights = self.run.answer
        return None if weights is None else Classifier(self.lift, self.scaling, weights.copy())


def fit_perceptron(
    points: Floats,
    labels: Floats,
    lift: str,
    scaling: Scaling,
    budget: int = MAX_UPDATES,
    rate: float = 1.0,
    start: Floats | None = None,
    importance: Floats | None = None,
) -> Fit[PerceptronRun]:
    features = LIFTS[lift](scaling.apply(points))
    if start is not None and start.shape != (features.shape[1] + 1,):
        raise ValueError(f"start must list {features.shape[1]} weights and then the intercept.")
    *_, run = train_perceptron(
        features, labels, budget, rate=rate, start=start, importance=importance, pauses=False
    )
    return Fit(LIFTS[lift], scaling, run)


def fit_svm(
    points: Floats, labels: Floats, lift: str, scaling: Scaling, C: float, importance: Floats | None = None
) -> Fit[HardRun | SoftRun]:
    return Fit(LIFTS[lift], scaling, train_svm(LIFTS[lift](scaling.apply(points)), labels, C, importance))
