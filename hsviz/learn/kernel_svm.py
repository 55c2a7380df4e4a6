"""The SVM with a kernel: a quick guess at its multipliers, which the active-set method makes exact."""

import warnings
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.frame import Frame
from hsviz.learn.active_set import SATISFIED, Effort, Stuck, optimum
from hsviz.learn.kernels import Gram, Kernel
from hsviz.limits import MAX_KERNEL_ITERATIONS, MAX_KERNEL_PIVOTS, MAX_KERNEL_WORK, Refusal

FEW = 100  # points: so few are always fitted afresh
EASY = 100.0  # scikit-learn slows down as C grows, so a larger one is reached in stages
MANY = 2_500  # points: more are first fitted on a quarter of them
INTRICATE = 100  # free support vectors: with more, scikit-learn's guess is the quicker
VISIBLE = 0.02  # an error in t·f
EDITED = 50  # points: a fit that differs in no more is a good guess


@dataclass(frozen=True, eq=False)
class KernelFit:
    """f(x) = Σαt·K(xᵢ, x) + b."""

    kernel: Kernel
    C: float
    points: Floats
    signed: Floats  # the αt of each point
    b: float
    scores: Floats  # f at each point
    capped: int = 0  # the number of iterations, if the solver was stopped there
    sound: bool = True  # whether it meets the optimality conditions, nearly enough to look optimal

    @property
    def support(self) -> Indices:
        return np.flatnonzero(self.signed)

    def at_penalty(self, C: float) -> Floats:
        """The multipliers in proportion to another C. Those at a bound stay exactly there."""
        return self.signed / self.C * C

    @property
    def is_constant(self) -> bool:
        """Whether w = 0. It is a sum of the lifted points, so it vanishes if f is the same at them all."""
        return self.sound and bool((self.scores == self.b).all())

    @cached_property
    def _terms(self) -> tuple[Floats, Floats]:
        """The places in the sum, and their αt. Where opposite points coincide, those cancel exactly."""
        support = self.support[:0] if self.is_constant else self.support
        places, which = np.unique(self.points[support] @ [1, 1j], return_inverse=True)
        return np.column_stack([places.real, places.imag]), np.bincount(which, self.signed[support])

    def field(self, frame: Frame, side: int) -> Floats:
        return self.kernel.field(*self._terms, frame, side) + self.b

    def score(self, points: Floats) -> Floats:
        scores = self.kernel.sums(*self._terms, points) + self.b
        return np.where(np.abs(scores) <= _dust(self.signed), 0.0, scores)


def _dust(signed: Floats) -> float:
    """A score this small is zero, as far as the solver can tell. A tiny C makes every score small."""
    return SATISFIED / 100 * min(1.0, float(np.abs(signed).max()))


def _exact(
    gram: Gram,
    labels: Floats,
    C: float,
    guess: Floats,
    effort: Effort,
    doubt: Floats | None = None,
    importance: Floats | None = None,
) -> KernelFit:
    with np.errstate(all="ignore"):
        signed, b, scores = optimum(
            gram, labels, C if importance is None else C * importance, guess, effort, doubt
        )
    dust = _dust(signed) + gram.rounding(signed)
    constant = bool((np.abs(scores - b) <= 100 * _dust(signed) + dust).all())
    b = round(b, 6) + 0.0 if constant else b if abs(b) > 100 * _dust(signed) else 0.0
    scores = np.full(len(labels), b) if constant else np.where(np.abs(scores) <= dust, 0.0, scores)
    return KernelFit(gram.kernel, C, gram.points, signed, b, scores)


def _by_scikit_learn(gram: Gram, labels: Floats, C: float, importance: Floats | None = None) -> KernelFit:
    """It keeps the kernel in single precision, so large coordinates can spoil its answer unnoticed."""
    from sklearn.svm import SVC

    kernel, cap = gram.kernel, min(MAX_KERNEL_ITERATIONS, MAX_KERNEL_WORK // len(labels))
    gamma = kernel.gamma if kernel.name == "rbf" else 1.0
    model = SVC(
        kernel=kernel.name, gamma=gamma, degree=kernel.degree, coef0=1, C=C, max_iter=cap, cache_size=100
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            model.fit(gram.points, labels, importance)
    except ValueError as error:
        raise Refusal("These coordinates are too large for this kernel. Switch scaling on.") from error
    signed, b = np.zeros(len(labels)), float(model.intercept_[0])
    signed[model.support_] = model.dual_coef_[0]
    with np.errstate(all="ignore"):
        scores, alpha = gram.times(signed) + b, signed * labels
        shortfall = 1 - labels * scores
        most = C if importance is None else C * importance
        worst = np.maximum(
            np.where(alpha < most, shortfall, -np.inf), np.where(alpha > 0, -shortfall, -np.inf)
        )
        sound = (worst + gram.rounding(signed) < VISIBLE).all()
    return KernelFit(kernel, C, gram.points, signed, b, scores, cap * int(model.fit_status_), bool(sound))


def _by_stages(gram: Gram, labels: Floats, C: float, effort: Effort) -> KernelFit:
    """The answer to an easier problem, with a lower C or fewer points, is the guess for this one."""
    if C > EASY:
        easier = _by_stages(gram, labels, max(EASY, C / 4), effort)
        return _exact(gram, labels, C, easier.at_penalty(C), effort)
    if len(labels) > MANY:
        sides = [np.flatnonzero(labels == t) for t in (1, -1)]
        sample = np.concatenate([np.random.default_rng(0).permutation(side)[::4] for side in sides])
        coarse = _by_stages(Gram(gram.kernel, gram.points[sample]), labels[sample], C, effort)
        if np.count_nonzero(np.abs(coarse.signed[coarse.support]) < C) < INTRICATE:
            guess = np.zeros(len(labels))
            guess[sample] = coarse.signed
            margins = labels * (gram.times(guess) + coarse.b)
            # Σα is four times as large, and is given to the worst points of each class alike.
            bound, guess[:] = min(int(2 * np.abs(guess).sum() / C), *map(len, sides)), 0
            worst = np.concatenate([side[margins[side].argsort()[:bound]] for side in sides])
            guess[worst] = C * labels[worst]
            return _exact(gram, labels, C, guess, effort, -np.abs(margins - 1))
    return _exact(gram, labels, C, _by_scikit_learn(gram, labels, C).signed, effort)


def fit_kernel(
    points: Floats, labels: Floats, kernel: Kernel, C: float, importance: Floats | None = None
) -> KernelFit:
    """Both classes must be present. Where no exact answer is within reach, it is scikit-learn's."""
    gram = Gram(kernel, points)
    with suppress(Stuck):
        if importance is None:
            return _by_stages(gram, labels, C, Effort(MAX_KERNEL_PIVOTS))
        guess = _by_scikit_learn(gram, labels, C, importance).signed
        return _exact(gram, labels, C, guess, Effort(MAX_KERNEL_PIVOTS), importance=importance)
    return _by_scikit_learn(gram, labels, C, importance)


def _carried(earlier: KernelFit, points: Floats, kernel: Kernel, C: float) -> Floats | None:
    """An earlier fit's multipliers, if its problem is this one but for a small edit or a slider's step."""
    was, old = earlier.kernel, earlier.points
    if (was.name, was.degree) != (kernel.name, kernel.degree) or not 0.5 < was.gamma / kernel.gamma < 2:
        return None
    signed = earlier.at_penalty(C)
    if not 0.1 < earlier.C / C < 10 or abs(len(old) - len(points)) > EDITED:
        return None
    if len(old) == len(points):
        return signed if np.count_nonzero(old != points) <= 2 * EDITED else None
    common = min(len(old), len(points))
    head = int(np.append((old[:common] != points[:common]).any(axis=1), True).argmax())
    tail = int(
        np.append((old[::-1][: common - head] != points[::-1][: common - head]).any(axis=1), True).argmax()
    )
    if common - head - tail > EDITED:
        return None
    return np.concatenate([signed[:head], np.zeros(len(points) - head - tail), signed[len(old) - tail :]])


_RECENT: deque[KernelFit] = deque(maxlen=8)


def refit_kernel(points: Floats, labels: Floats, kernel: Kernel, C: float) -> KernelFit:
    """`fit_kernel`, but started from a recent fit if there is a like one, as there is during a drag."""
    if len(labels) <= FEW:
        return fit_kernel(points, labels, kernel, C)
    fit = None
    for earlier in _RECENT:
        if (guess := _carried(earlier, points, kernel, C)) is not None:
            _RECENT.remove(earlier)
            with suppress(Stuck):
                fit = _exact(Gram(kernel, points), labels, C, guess, Effort(MAX_KERNEL_PIVOTS / 5))
            break
    _RECENT.appendleft(fit := fit or fit_kernel(points, labels, kernel, C))
    return fit
