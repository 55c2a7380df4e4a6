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


def _lifted(points: Floats, lift: str, standardize: bool) -> tuple[Floats, Scaling]:
    scaling = Scaling.of(points) if standardize else Scaling.identity(points.shape[1])
    return LIFTS[lift](scaling.apply(points)), scaling


def fit_perceptron(
    points: Floats,
    labels: Floats,
    lift: str,
    standardize: bool = True,
    budget: int = MAX_UPDATES,
    rate: float = 1.0,
    start: Floats | None = None,
) -> Fit[PerceptronRun]:
    features, scaling = _lifted(points, lift, standardize)
    if start is not None and start.shape != (features.shape[1] + 1,):
        raise ValueError(f"start must list {features.shape[1]} weights and then the intercept.")
    *_, run = train_perceptron(features, labels, budget, rate=rate, start=start, pauses=False)
    return Fit(LIFTS[lift], scaling, run)


def fit_svm(
    points: Floats, labels: Floats, lift: str, C: float, standardize: bool = True
) -> Fit[HardRun | SoftRun]:
    """With no lift the points are never scaled, so that C has its textbook meaning."""
    features, scaling = _lifted(points, lift, standardize and lift != "none")
    return Fit(LIFTS[lift], scaling, train_svm(features, labels, C))
