"""SVMs with polynomial and RBF kernels. scikit-learn finds α, and the score is evaluated here."""

import math
import warnings
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.frame import Frame
from hsviz.limits import MAX_KERNEL_ITERATIONS, MAX_KERNEL_WORK, Refusal


@dataclass(frozen=True)
class Kernel:
    """The kernel rbf is exp(−γ‖x − x′‖²), and poly is (1 + x·x′)^degree."""

    name: str
    gamma: float
    degree: int


@dataclass(frozen=True, eq=False)
class KernelFit:
    """f(x) = Σαt·K(xᵢ, x) + b."""

    kernel: Kernel
    support: Indices
    centers: Floats  # the support vectors
    signed: Floats  # their αt
    b: float
    scores: Floats  # f at every training point
    capped: int  # the number of iterations, if the solver was stopped there, or else 0

    def field(self, frame: Frame, side: int) -> Floats:
        """Both kernels are sums of products g(x)·h(y), so a whole grid costs one product of matrices."""
        (x, y), (u, v), d = frame.ticks(side)[..., None], self.centers.T, self.kernel.degree
        if self.kernel.name == "rbf":
            across, up = (np.exp(-np.minimum(self.kernel.gamma * gap**2, 200)) for gap in (x - u, y - v))
            return (up * self.signed) @ across.T + self.b
        powers = np.arange(d + 1)
        ways = [[math.comb(d, j) * math.comb(d - j, i) for i in powers] for j in powers]
        terms = (v[:, None] ** powers).T * self.signed @ u[:, None] ** powers * ways
        return y**powers @ terms @ (x**powers).T + self.b


def fit_kernel(points: Floats, labels: Floats, kernel: Kernel, C: float) -> KernelFit:
    from sklearn.svm import SVC

    cap = min(MAX_KERNEL_ITERATIONS, MAX_KERNEL_WORK // len(points))
    gamma = kernel.gamma if kernel.name == "rbf" else 1.0
    model = SVC(
        kernel=kernel.name, gamma=gamma, degree=kernel.degree, coef0=1, C=C, max_iter=cap, cache_size=100
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            model.fit(points, labels)
    except ValueError as error:
        raise Refusal("These coordinates are too large for this kernel. Switch scaling on.") from error
    return KernelFit(
        kernel,
        model.support_.astype(np.intp),
        model.support_vectors_,
        model.dual_coef_[0],
        float(model.intercept_[0]),
        model.decision_function(points),
        cap * int(model.fit_status_),
    )
