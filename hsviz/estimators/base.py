"""What all the estimators share: checking input, and predicting from a score."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from hsviz.geometry import Floats, Indices
from hsviz.geometry.scaling import Scaling
from hsviz.models.model import Sample


def require_choice(name: str, value: Any, options: Iterable[str]) -> str:
    if value not in list(options):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")
    return value


def require_count(name: str, value: Any, least: int = 1) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number from {least}, not {value!r}.")
    return int(value)


def require_positive(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise ValueError(f"{name} must be positive, not {value!r}.")
    return float(value)


@dataclass(frozen=True, eq=False)
class Training:
    """The rows of X that count, which are those with a weight above zero."""

    points: Floats
    labels: Floats  # ±1
    rows: Indices
    count: int  # of all the rows of X
    repeats: Floats | None = None  # sample_weight
    importance: Floats | None = None  # that, times class_weight
    imposed: Scaling | None = None

    def scaling(self, wanted: bool = True) -> Scaling:
        return self.imposed or (
            Scaling.of(self.points, weights=self.repeats)
            if wanted
            else Scaling.identity(self.points.shape[1])
        )

    def sample(self, scaling: Scaling) -> Sample:
        return Sample(scaling.apply(self.points), self.labels, self.importance)

    def for_each_row(self, values: Floats) -> Floats:
        """Zero at the rows that do not count."""
        return np.bincount(self.rows, values, self.count).astype(float)


class TwoClasses(ClassifierMixin, BaseEstimator):
    _scaling: Scaling  # set by a fit that succeeds
    _imposed: Scaling | None = None  # a scene's own, while a fit of the app is being repeated
    _learned = ("_scaling", "_classifier", "_history", "_network", "_fit")

    def _score(self, points: Floats) -> Floats:
        raise NotImplementedError

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_scaling")

    def _forget(self) -> None:
        """A fit that fails must not leave parts of the one before it."""
        for name in [name for name in vars(self) if name.endswith("_") or name in self._learned]:
            delattr(self, name)

    def _training(self, X: Any, y: Any, sample_weight: Any = None, class_weight: Any = None) -> Training:
        points, labels = self._checked(X, y)
        if sample_weight is None and class_weight is None:
            return Training(points, labels, np.arange(len(labels)), len(labels), imposed=self._imposed)
        repeats = np.asarray(1.0 if sample_weight is None else sample_weight, float)
        if repeats.shape not in ((), labels.shape) or not (np.isfinite(repeats) & (repeats >= 0)).all():
            raise ValueError(f"sample_weight must be {len(labels):,} finite numbers, none of them negative.")
        classes, repeats = (labels > 0).astype(int), np.broadcast_to(repeats, labels.shape)
        of_class = compute_class_weight(class_weight, classes=self.classes_, y=self.classes_[classes])
        if not (np.isfinite(of_class) & (of_class >= 0)).all():
            raise ValueError(f"class_weight must be finite and not negative, not {class_weight!r}.")
        (rows,) = np.nonzero(importance := repeats * of_class[classes])
        if len(set(labels[rows].tolist())) < 2:
            raise ValueError("The weights of a whole class are zero. Each class needs a weight above zero.")
        return Training(
            np.asfortranarray(points[rows]), labels[rows], rows, len(labels), repeats[rows], importance[rows]
        )

    def _checked(self, X: Any, y: Any) -> tuple[Floats, Floats]:
        """The points, and their labels as ±1."""
        self._forget()
        # scikit-learn's checks take longer than a small fit, and plain finite arrays cannot fail them.
        plain = type(X) is type(y) is np.ndarray and X.dtype == float and y.dtype.kind in "bif"
        if plain and X.ndim == 2 and X.size and y.shape == X.shape[:1] and math.isfinite(X.sum() + y.sum()):
            self.n_features_in_, ends = X.shape[1], [y.argmin(), y.argmax()]
        else:
            X, y = validate_data(self, X, y, dtype=np.float64)
            ends = np.unique(y, return_index=True)[1][[0, -1]].tolist()
        self.classes_ = y[ends]
        positive = y == self.classes_[1]
        if np.count_nonzero(positive) + np.count_nonzero(y == self.classes_[0]) != len(y):
            check_classification_targets(y)
            found = "one class" if positive.all() else f"{len(np.unique(y))} classes"
            raise ValueError(
                f"Only binary classification is supported, and y has {found}. "
                "Give points of two classes, or wrap the estimator in OneVsRestClassifier for more."
            )
        return np.asfortranarray(X), 2.0 * positive - 1

    def _queries(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)

    def decision_function(self, X: ArrayLike) -> Floats:
        """The score f of each row of X. It is computed on scaled coordinates, so large offsets are safe."""
        return self._score(self._queries(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """`classes_[1]` where f ≥ 0, and `classes_[0]` elsewhere."""
        positive = self.decision_function(X) >= 0
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
