"""The hard-margin SVM, by Wolfe's method: find the nearest points of the two convex hulls.

The shortest vector x from the negative hull to the positive one gives w = 2x/‖x‖². If x = 0 the
hulls meet, and the points that make x prove that no hyperplane separates the classes.
"""

import math
from collections.abc import Iterator
from itertools import accumulate
from operator import add, sub
from typing import NamedTuple

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.flats import Vector, dot, nearest_in_flat
from hsviz.learn.run import without_noise
from hsviz.learn.solution import Approach, Solution, SvmRun, clean_sum, dual_value, typical_point
from hsviz.learn.witness import smallest_witness

ROUNDING = 8 * math.ulp(1.0)  # relative to the size of the terms of a sum
STEPS_PER_DIMENSION = 200  # a cap; the method usually needs fewer than five


class Corner(NamedTuple):
    """A positive point minus a negative one."""

    pair: tuple[int, int]
    difference: Vector
    size: float  # of the terms that the difference came from


def approach_hulls(features: Floats, labels: Floats, origin: Floats) -> Iterator[Approach]:
    """Wolfe's method. The features are measured from `origin`, which only sets how much is rounding."""
    (plus,), (minus,) = (labels > 0).nonzero(), (labels < 0).nonzero()
    P, N = features.T.take(plus, axis=1), features.T.take(minus, axis=1)
    offset = 2 * sum(map(abs, origin.tolist()))
    i, j, x = 0, 0, list[float]()
    corners: list[Corner] = []
    shares: Vector = []
    seen = set()
    for _ in range(STEPS_PER_DIMENSION * (len(origin) + 1)):
        p, q = P[:, i].tolist(), N[:, j].tolist()
        difference, terms = list(map(sub, p, q)), list(map(add, map(abs, p), map(abs, q)))
        if corners and dot(x, map(sub, x, difference)) <= ROUNDING * dot(map(abs, x), terms):
            return  # no pair of points is nearer along x than the hull points are
        corners.append(Corner((plus.item(i), minus.item(j)), difference, offset + sum(terms)))
        corners, shares, x = _nearest_in_hull(corners, [*shares, 0.0])
        pairs, _, sizes = zip(*corners, strict=True)
        if (corral := frozenset(pairs)) in seen:
            return  # only rounding is left to gain
        seen.add(corral)
        if dot(x, x) <= (ROUNDING * dot(shares, sizes)) ** 2:
            x = [0.0] * len(x)
        yield Approach(pairs, shares, gap := np.array(x))
        i, j = int(gap.dot(P).argmin()), int(gap.dot(N).argmax())


def _nearest_in_hull(corners: list[Corner], shares: Vector) -> tuple[list[Corner], Vector, Vector]:
    """Walk from a mixture of corners to the point of their flat nearest 0, dropping corners on the way."""
    while True:
        target, x = nearest_in_flat([corner.difference for corner in corners])
        if min(target) > 0:
            return corners, target, x
        moves = list(zip(shares, target, strict=True))
        reach, spent = min((now / (now - to or 1.0), k) for k, (now, to) in enumerate(moves) if to <= 0)
        shares = [max(now + reach * (to - now), 0.0) for now, to in moves]
        del shares[spent], corners[spent]


def train_hard(features: Floats, labels: Floats) -> SvmRun:
    """The maximum-margin hyperplane, or a witness that there is none. Both classes must be present."""
    origin = typical_point(features)
    centred = features - origin
    approaches = list(approach_hulls(centred, labels, origin))
    weights, last = _bisectors(approaches, centred, origin), approaches[-1]
    sizes = np.add.reduce(abs(centred[last.pairs]), axis=(1, 2)).tolist()
    shares, dust = np.zeros(len(labels)), 16 * ROUNDING * dot(last.shares, sizes)
    for (i, j), share, size in zip(last.rows, last.shares, sizes, strict=True):
        if share * size >= dust:
            shares[i] += share
            shares[j] += share

    x = without_noise(last.gap, centred)
    heights, positive = centred.dot(x), labels > 0
    low, high = heights.compress(~positive).max().item(), heights.compress(positive).min().item()
    if high <= low:
        witness = smallest_witness(centred, labels, shares)
        return SvmRun(weights=weights, ending="inseparable", witness=witness, approaches=approaches)

    # Scaling by the gap that x really achieves puts the nearest points at exactly t·f = 1.
    scale, middle = 2 / (high - low), (high + low) / 2
    b, alpha = scale * clean_sum(-high / 2, -low / 2, *(-origin * x).tolist()), shares * (2 / x.dot(x))
    scores = labels * (heights - middle) * scale
    solution = Solution(scale * x, b, 0.0, alpha, math.inf, scores, dual_value(centred, labels, alpha))
    weights[-1] = solution.weights
    return SvmRun(weights=weights, ending="separated", approaches=approaches, solution=solution)


def _bisectors(approaches: list[Approach], centred: Floats, origin: Floats) -> Floats:
    """The hyperplanes with f = 1 at the positive end of each vector and f = −1 at the negative end."""
    x = np.array([each.gap for each in approaches])
    rows = [row for each in approaches for pair in each.rows for row in pair]
    halves = np.array([share / 2 for each in approaches for share in each.shares for _ in range(2)])
    starts = list(accumulate((2 * len(each.rows) for each in approaches[:-1]), initial=0))
    middles = np.add.reduceat(halves[:, None] * centred[rows], starts) + origin
    squares = np.vecdot(x, x)[:, None]
    w = 2 * x / (squares + (squares == 0))
    return np.concatenate([w, -np.vecdot(w, middles)[:, None]], axis=1)


def nearest_to_origin(points: Floats) -> Floats:
    """The point of their convex hull that is nearest the origin."""
    zero = np.zeros(points.shape[1])
    *_, last = approach_hulls(np.vstack([points, zero]), np.append(np.ones(len(points)), -1), zero)
    return last.gap
