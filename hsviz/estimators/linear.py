"""The perceptron, the SVM and logistic regression."""

import math
import warnings
from copy import copy
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from hsviz.estimators.base import Training, TwoClasses, require_choice, require_count, require_positive
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.lifts import LIFTS
from hsviz.geometry.quadrics import Quadric
from hsviz.geometry.regions import Region
from hsviz.learn.logistic import probability
from hsviz.learn.witness import NotSeparableError
from hsviz.limits import MAX_UPDATES
from hsviz.models import MODELS

TRUSTED_GAP = 1e-6  # a relative duality gap above this is reported


class _LiftedClassifier(TwoClasses):
    """What the three learners share: reading the weights."""

    lift: str

    def _run(self, model: str, data: Training, standardize: bool, **options: Any) -> Any:
        scaling = data.scaling(standardize)
        run = MODELS[model].fit(data.sample(scaling), lift=self.lift, **options)
        if run.answer is not None:
            self._classifier = Classifier(LIFTS[self.lift], scaling, run.answer.copy())
            self._scaling, self._history = scaling, run.weights
        return run

    @property
    def history_(self) -> Floats:
        return self._unscaled(self._history)

    def at_step(self, step: int) -> Self:
        """A copy that predicts with the weights of one step of training, counted from 0."""
        earlier = copy(self)
        earlier._classifier = self._classifier.with_weights(self._history[step])
        return earlier

    @property
    def coef_(self) -> Floats:
        return self._unscaled(self._classifier.weights)[:-1]

    @property
    def feature_importances_(self) -> Floats:
        """One for each column of X, unlike `coef_`: the summed squares of the weights of its terms."""
        lift, ones = self._classifier.lift, np.ones((self.n_features_in_,) * 2)
        return (lift(ones) != lift(ones - np.eye(len(ones)))) @ self._classifier.weights[:-1] ** 2

    @property
    def intercept_(self) -> float:
        return float(self._unscaled(self._classifier.weights)[-1])

    def _unscaled(self, weights: Floats) -> Floats:
        if (
            self._scaling.stretch != 1
            and self._classifier.lift.space == "bowl"
            and not self._classifier.lift.is_flat
        ):
            raise AttributeError("Each column has its own scale, so x² + y² has no one weight. See region_.")
        return self._classifier.lift.unscale(weights.copy(), self._classifier.scaling)

    @property
    def region_(self) -> Region | Quadric:
        return self._classifier.region

    def _score(self, points: Floats) -> Floats:
        return self._classifier.score(points)


class Perceptron(_LiftedClassifier):
    """The perceptron on lifted points, visited in order.

    `start` is the weights and then the intercept, on the features that it trains on. It is zero if not given.

    It stops when every point is right, when the classes are proved inseparable (it then keeps the best
    weights it saw), or after `max_updates`, with a warning.

    After `fit`: `coef_` (d,), `intercept_` and `region_`, in the units of X; `n_updates_`;
    `converged_`; `witness_`, the rows that prove the classes inseparable, or None; and
    `history_` (n_updates_ + 1, d + 1), the weights and intercept at every step.

    >>> model = Perceptron(lift="none", standardize=False).fit([[1, 1], [2, 1], [3, 3]], [0, 0, 1])
    >>> model.n_updates_, model.coef_.tolist(), model.intercept_
    (13, [-1.0, 3.0], -5.0)
    """

    def __init__(
        self,
        lift: str = "sphere",
        standardize: bool = True,
        max_updates: int = MAX_UPDATES,
        rate: float = 1.0,
        start: ArrayLike | None = None,
        class_weight: Any = None,
    ) -> None:
        self.class_weight = class_weight
        self.lift = lift
        self.standardize = standardize
        self.max_updates = max_updates
        self.rate = rate
        self.start = start

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on X of shape (n, N) and y of shape (n,). A point's weight multiplies its updates."""
        require_choice("lift", self.lift, LIFTS)
        budget = require_count("max_updates", self.max_updates)
        start = None if self.start is None else np.asarray_chkfinite(self.start, float)
        rate = require_positive("rate", self.rate)
        data = self._training(X, y, sample_weight, self.class_weight)
        run = self._run("perceptron", data, self.standardize, max_updates=budget, rate=rate, start=start)
        if run.ending == "out of budget":
            warnings.warn(
                f"The classes are separable, but {run.steps:,} updates were not enough. "
                "Raise max_updates, or use standardize=True.",
                ConvergenceWarning,
                stacklevel=2,
            )
        self.n_updates_, self.converged_ = run.steps, run.ending == "separated"
        self.witness_ = data.rows[run.witness.indices] if run.witness else None
        return self


class SVM(_LiftedClassifier):
    """The support vector machine on lifted points. `C=math.inf` is the hard margin.

    With `lift="none"` the points are never scaled, so C means what it means in `sklearn.svm.SVC`.

    After `fit`: `coef_` (d,), `intercept_` and `region_`, in the units of X; `margin_`, which is
    1/‖w‖ in the space that was trained in; `alpha_` (n,); `support_`, the rows with α > 0; and
    `duality_gap_`, relative to the objective.

    >>> model = SVM(lift="none", C=math.inf).fit([[1, 1], [2, 1], [3, 3]], [0, 0, 1])
    >>> model.coef_.round(6).tolist(), model.support_.tolist()
    ([0.4, 0.8], [1, 2])
    """

    def __init__(
        self,
        lift: str = "sphere",
        C: float = 1.0,
        standardize: bool = True,
        class_weight: Any = None,
    ) -> None:
        self.class_weight = class_weight
        self.lift = lift
        self.C = C
        self.standardize = standardize

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on X of shape (n, N) and y of shape (n,). A point's weight multiplies its C.

        A hard margin may raise NotSeparableError.
        """
        if not isinstance(self.C, Real) or not 0 < float(self.C) <= math.inf:
            raise ValueError(f"C must be positive (math.inf for the hard margin), not {self.C!r}.")
        lift = require_choice("lift", self.lift, LIFTS)
        data = self._training(X, y, sample_weight, self.class_weight)
        run = self._run("svm", data, self.standardize and not LIFTS[lift].is_flat, C=float(self.C))
        if run.witness:
            raise NotSeparableError(data.rows[run.witness.indices])
        solution = run.solution
        assert solution is not None
        self.margin_, self.duality_gap_ = solution.margin, solution.gap
        self.alpha_, self.support_ = data.for_each_row(solution.alpha), data.rows[solution.support]
        self.support_vectors_ = data.points[solution.support]
        if solution.gap > TRUSTED_GAP:
            warnings.warn(
                f"Rounding left a relative duality gap of {solution.gap:.1g}. Scale the points, or lower C.",
                ConvergenceWarning,
                stacklevel=2,
            )
        return self


class LogisticRegression(_LiftedClassifier):
    """Logistic regression on lifted points: it minimises ½‖w‖² + CΣ log(1 + exp(−t·f)).

    With `lift="none"` the points are never scaled, so C is that of scikit-learn's `LogisticRegression`.
    `C=math.inf` is no penalty. Separable points then have no best weights, and the fit warns.

    After `fit`: `coef_` (d,), `intercept_` and `region_`, in the units of X; `n_iter_`, the number of
    Newton steps; and `history_` (n_iter_ + 1, d + 1).

    >>> model = LogisticRegression(lift="none").fit([[0], [1], [2], [3]], [0, 0, 1, 1])
    >>> model.predict_proba([[1.5], [3]]).round(3).tolist()
    [[0.5, 0.5], [0.192, 0.808]]
    """

    def __init__(
        self, lift: str = "sphere", C: float = 1.0, standardize: bool = True, class_weight: Any = None
    ) -> None:
        self.class_weight = class_weight
        self.lift = lift
        self.C = C
        self.standardize = standardize

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on X of shape (n, N) and y of shape (n,). A point's weight multiplies its loss."""
        if not isinstance(self.C, Real) or not 0 < float(self.C) <= math.inf:
            raise ValueError(f"C must be positive (math.inf for no penalty), not {self.C!r}.")
        lift = require_choice("lift", self.lift, LIFTS)
        data = self._training(X, y, sample_weight, self.class_weight)
        run = self._run("logistic", data, self.standardize and not LIFTS[lift].is_flat, C=float(self.C))
        self.n_iter_ = run.steps
        if run.ending != "optimal":
            cause = "The classes are separable, so the weights grow for ever. Use a finite C."
            cause = cause if run.ending == "unbounded" else "The weights have not settled. Scale the points."
            warnings.warn(cause, ConvergenceWarning, stacklevel=2)
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Shape (n, 2), with the classes in the order of `classes_`."""
        return probability(np.outer(self.decision_function(X), [-1, 1]))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        return -np.logaddexp(0, np.outer(self.decision_function(X), [1, -1]))
