"""The SVM with a kernel."""

import warnings
from typing import Any, Self

from numpy.typing import ArrayLike
from sklearn.exceptions import ConvergenceWarning

from hsviz.estimators.base import TwoClasses, require_choice, require_count, require_positive
from hsviz.geometry import Floats
from hsviz.models import MODELS
from hsviz.models.kernel import KERNELS


class KernelSVM(TwoClasses):
    """The soft-margin SVM with the kernel "rbf", exp(−γ‖x − x′‖²), or "poly", (1 + x·x′)^degree.

    It is the app's solver, for X of shape (n, 2). It works in double precision and checks its answer, so it
    stays right on large coordinates, where `sklearn.svm.SVC` does not. It never scales.

    After `fit`: `alpha_` (n,); `support_`, the rows with α > 0; and `intercept_`.

    >>> X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, 0, 0]
    >>> KernelSVM("poly", degree=2).fit(X, y).alpha_.round(6).tolist()
    [0.125, 0.125, 0.125, 0.125]
    """

    def __init__(
        self,
        kernel: str = "rbf",
        gamma: float = 1.0,
        degree: int = 3,
        C: float = 1.0,
        class_weight: Any = None,
    ) -> None:
        self.class_weight = class_weight
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.C = C

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on X of shape (n, 2) and y of shape (n,). A point's weight multiplies its C."""
        options = {
            "kernel": require_choice("kernel", self.kernel, KERNELS),
            "gamma": require_positive("gamma", self.gamma),
            "degree": require_count("degree", self.degree),
            "C": require_positive("C", self.C),
        }
        data = self._training(X, y, sample_weight, self.class_weight)
        points, labels = data.points, data.labels
        if points.shape[1] != 2:
            raise ValueError(f"X must have 2 columns, not {points.shape[1]}. Use sklearn.svm.SVC for more.")
        scaling = data.scaling(False)
        fit = MODELS["kernel"].fit(data.sample(scaling), **options)
        if not fit.sound:
            warnings.warn("The optimum was not reached. Scale the points, or lower C.", ConvergenceWarning, 2)
        self._scaling, self._fit = scaling, fit
        self.alpha_, self.support_ = data.for_each_row(fit.signed * labels), data.rows[fit.support]
        self.support_vectors_, self.intercept_ = points[fit.support], fit.b
        return self

    def _score(self, points: Floats) -> Floats:
        return self._fit.score(self._scaling.apply(points))
