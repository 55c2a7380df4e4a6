"""The SVM with a kernel: a quick guess at its multipliers, which the active-set method makes exact."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.frame import Frame
from hsviz.learn.active_set import SATISFIED, Effort, Stuck, optimum
from hsviz.learn.kernel_guesses import by_lifting, by_pairs
from hsviz.learn.kernels import Gram, Kernel
from hsviz.learn.work import Work
from hsviz.limits import MAX_KERNEL_ITERATIONS, MAX_KERNEL_PIVOTS, MAX_KERNEL_WORK, Refusal

FEW = 100  # points: so few are always fitted from zero, which gives the same α in every host
EASY = 100.0  # the method of pairs slows down as C grows, so a larger one is reached in stages
MANY = 2_500  # points: more are first fitted on a quarter of them
INTRICATE = 100  # free support vectors: with more, the method of pairs is the quicker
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
    importance: Floats | float = 1.0,
) -> Work[KernelFit]:
    signed, b, scores = yield from optimum(gram, labels, C * importance, guess, effort, doubt)
    dust = _dust(signed) + gram.rounding(signed)
    constant = bool((np.abs(scores - b) <= 100 * _dust(signed) + dust).all())
    b = round(b, 6) + 0.0 if constant else b if abs(b) > 100 * _dust(signed) else 0.0
    scores = np.full(len(labels), b) if constant else np.where(np.abs(scores) <= dust, 0.0, scores)
    return KernelFit(gram.kernel, C, gram.points, signed, b, scores)


def _rough(gram: Gram, labels: Floats, C: float, importance: Floats | float = 1.0) -> Work[KernelFit]:
    cap, most = (
        min(MAX_KERNEL_ITERATIONS, MAX_KERNEL_WORK // len(labels)),
        np.full(len(labels), C) * importance,
    )
    signed, b, capped = yield from by_pairs(gram, labels, most, cap)
    if not np.isfinite(b):
        raise Refusal("These coordinates are too large for this kernel. Switch scaling on.")
    scores, alpha = (yield from gram.product(signed)) + b, signed * labels
    shortfall = 1 - labels * scores
    worst = np.maximum(np.where(alpha < most, shortfall, -np.inf), np.where(alpha > 0, -shortfall, -np.inf))
    sound = (worst + gram.rounding(signed) < VISIBLE).all()
    return KernelFit(gram.kernel, C, gram.points, signed, b, scores, cap * capped, bool(sound))


def _by_stages(gram: Gram, labels: Floats, C: float, effort: Effort) -> Work[KernelFit]:
    """The answer to an easier problem, with a lower C or fewer points, is the guess for this one."""
    if C > EASY:
        easier = yield from _by_stages(gram, labels, max(EASY, C / 4), effort)
        return (yield from _exact(gram, labels, C, easier.at_penalty(C), effort))
    if len(labels) > MANY:
        sides = [np.flatnonzero(labels == t) for t in (1, -1)]
        sample = np.concatenate([np.random.default_rng(0).permutation(side)[::4] for side in sides])
        coarse = yield from _by_stages(Gram(gram.kernel, gram.points[sample]), labels[sample], C, effort)
        if np.count_nonzero(np.abs(coarse.signed[coarse.support]) < C) < INTRICATE:
            guess = np.zeros(len(labels))
            guess[sample] = coarse.signed
            margins = labels * ((yield from gram.product(guess)) + coarse.b)
            # Σα is four times as large, and is given to the worst points of each class alike.
            bound, guess[:] = min(int(2 * np.abs(guess).sum() / C), *map(len, sides)), 0
            worst = np.concatenate([side[margins[side].argsort()[:bound]] for side in sides])
            guess[worst] = C * labels[worst]
            return (yield from _exact(gram, labels, C, guess, effort, -np.abs(margins - 1)))
    rough = yield from _rough(gram, labels, C)
    return (yield from _exact(gram, labels, C, rough.signed, effort))


def fit_kernel(
    points: Floats, labels: Floats, kernel: Kernel, C: float, importance: Floats | None = None
) -> Work[KernelFit]:
    """Both classes must be present. Where no exact answer is within reach, it is a rough one."""
    gram, effort = Gram(kernel, points), Effort(MAX_KERNEL_PIVOTS)
    weights = np.ones(len(labels)) if importance is None else importance
    guess = (
        np.zeros(len(labels)) if len(labels) <= FEW else (yield from by_lifting(gram, labels, C * weights))
    )
    if guess is not None:
        with suppress(Stuck):
            return (yield from _exact(gram, labels, C, guess, effort, importance=weights))
    if importance is None and effort.left > 0:
        with suppress(Stuck):
            return (yield from _by_stages(gram, labels, C, effort))
    rough = yield from _rough(gram, labels, C, weights)
    with suppress(Stuck):
        return (yield from _exact(gram, labels, C, rough.signed, effort, importance=weights))
    return rough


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


def refit_kernel(points: Floats, labels: Floats, kernel: Kernel, C: float) -> Work[KernelFit]:
    """`fit_kernel`, but started from a recent fit if there is a like one, as there is during a drag."""
    if len(labels) <= FEW:
        return (yield from fit_kernel(points, labels, kernel, C))
    fit = None
    for earlier in _RECENT:
        if (guess := _carried(earlier, points, kernel, C)) is not None:
            _RECENT.remove(earlier)
            with suppress(Stuck):
                fit = yield from _exact(Gram(kernel, points), labels, C, guess, Effort(MAX_KERNEL_PIVOTS / 5))
            break
    _RECENT.appendleft(fit := fit or (yield from fit_kernel(points, labels, kernel, C)))
    return fit
