"""What all the estimators share: checking input, and predicting from a score."""

import math
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from hsviz.geometry import Floats
from hsviz.geometry.scaling import Scaling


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


class TwoClasses(ClassifierMixin, BaseEstimator):
    _scaling: Scaling  # set by a fit that succeeds

    def _score(self, points: Floats) -> Floats:
        raise NotImplementedError

    def _checked(self, X: Any, y: Any) -> tuple[Floats, Floats]:
        """The points, and their labels as ±1."""
        # scikit-learn's checks take longer than a small fit, and plain finite arrays cannot fail them.
        plain = type(X) is type(y) is np.ndarray and X.dtype == float and y.dtype.kind in "bif"
        if plain and X.ndim == 2 and X.size and y.shape == X.shape[:1] and math.isfinite(X.sum() + y.sum()):
            self.__dict__.pop("feature_names_in_", None)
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
        check_is_fitted(self, "_scaling")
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
