"""Rough answers to the kernel SVM, as β = αt, for the active-set method to start from."""

import warnings
from importlib.util import find_spec

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.kernels import Gram
from hsviz.learn.soft_margin import Programme, interior_points
from hsviz.learn.work import Work

ROUGH = 1e-3  # by how much t·f may break an optimality condition; the relative duality gap; a feature's size
CROWDED = 200  # support vectors: with more, a rough lift gives too many of them the wrong role
NEAR = 1.5  # t·f, below which a point may turn out to be a support vector
HAS_SCIKIT_LEARN = find_spec("sklearn") is not None


def _linear(features: Floats, labels: Floats, C: Floats) -> Work[tuple[Floats, Floats]]:
    """β and t·f for the linear SVM on these features."""
    rows, alpha = (np.vstack([features, np.ones(len(labels))]) * labels).T, np.zeros(len(labels))
    for now in interior_points(Programme(rows, C), thrifty=True):
        yield
        if now.gap < ROUGH:
            break
    alpha[now.among] = np.where(now.outside, 0, np.where(now.bound, C[now.among], now.alpha))
    return alpha * labels, rows @ now.v


def by_lifting(gram: Gram, labels: Floats, C: Floats) -> Work[Floats | None]:
    """A smooth kernel is nearly a lift with a few dozen features. None if this one is not."""
    if (features := gram.features(ROUGH)) is None:
        return None
    try:
        signed, margins = yield from _linear(features, labels, C)
        if np.count_nonzero(signed) > CROWDED and gram.kernel.name == "rbf":
            (near,) = np.nonzero((margins < NEAR) | (signed != 0))
            finer = Gram(gram.kernel, gram.points[near]).features(
                min(max(1 / float(C[near].sum()), 1e-12), ROUGH)
            )
            if finer is None:
                return None
            signed[near] = (yield from _linear(finer, labels[near], C[near]))[0]
    except np.linalg.LinAlgError:
        return None
    return signed if np.isfinite(signed).all() else None


def by_pairs(gram: Gram, labels: Floats, C: Floats, cap: int) -> Work[tuple[Floats, float, bool]]:
    """Sequential minimal optimisation. It gives β, b, and whether the `cap` on iterations was reached."""
    if HAS_SCIKIT_LEARN:
        return _by_scikit_learn(gram, labels, C, cap)
    low, high = np.minimum(C * labels, 0), np.maximum(C * labels, 0)
    signed, pull, own = np.zeros(len(labels)), labels.copy(), gram.diagonal  # the pull is t − f, without b
    for _ in range(cap):
        # One point is pulled up the hardest. Its partner is the one with which the objective gains most.
        i = np.where(signed < high, pull, -np.inf).argmax()
        gaps = np.where(signed > low, pull[i] - pull, -np.inf)
        b = float(pull[i] - gaps.max() / 2)
        if not gaps.max() > ROUGH:
            return signed, b, False
        row = gram.row(i)
        curvatures = np.maximum(own[i] + own - 2 * row, 1e-12)
        j = (gaps / np.sqrt(curvatures)).argmax()
        step = min(gaps[j] / curvatures[j], high[i] - signed[i], signed[j] - low[j])
        signed[i], signed[j] = min(signed[i] + step, high[i]), max(signed[j] - step, low[j])
        pull -= step * (row - gram.row(j))
        yield
    return signed, b, True


def _by_scikit_learn(gram: Gram, labels: Floats, C: Floats, cap: int) -> tuple[Floats, float, bool]:
    """The same method, compiled. Its kernel has single precision, which large coordinates can spoil."""
    from sklearn.svm import SVC

    kernel, signed = gram.kernel, np.zeros(len(labels))
    gamma = kernel.gamma if kernel.name == "rbf" else 1.0
    model = SVC(kernel=kernel.name, gamma=gamma, degree=kernel.degree, coef0=1, max_iter=cap, cache_size=100)
    try:
        with warnings.catch_warnings(action="ignore"):
            model.fit(gram.points, labels, C)
    except ValueError:  # it overflowed
        return signed, np.nan, False
    signed[model.support_] = model.dual_coef_[0]
    return signed, float(model.intercept_[0]), bool(model.fit_status_)
