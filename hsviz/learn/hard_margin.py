"""The hard-margin SVM, by Wolfe's method: find the nearest points of the two convex hulls.

The shortest vector x from the negative hull to the positive one gives w = 2x/‖x‖². If x = 0 the
hulls meet, and the points that make x prove that no hyperplane separates the classes.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.learn.run import Run, feature_sizes, without_noise
from hsviz.learn.solution import Solution, dual_value, typical_point
from hsviz.learn.witness import smallest_witness

ROUNDING = 8 * np.finfo(float).eps  # relative to the size of the terms of a sum
STEPS_PER_DIMENSION = 200  # a cap; the method usually needs fewer than five


@dataclass(frozen=True, eq=False)
class Approach:
    """One step: a vector between the hulls, as a mixture of differences (positive − negative point)."""

    pairs: Indices  # shape (k, 2): the rows of each difference
    shares: Floats  # λ, which sum to 1
    gap: Floats  # x = Σλ(φ₊ − φ₋)

    def ends(self, points: Floats) -> Floats:
        """The positive and the negative end of the vector, as mixtures of these points."""
        return np.array([self.shares @ points[side] for side in self.pairs.T])


@dataclass(frozen=True, eq=False, kw_only=True)
class HardRun(Run):
    approaches: list[Approach]
    solution: Solution | None = None


def approach_hulls(features: Floats, labels: Floats, origin: Floats) -> Iterator[Approach]:
    """Wolfe's method. The features are measured from `origin`, which only sets how much is rounding."""
    plus, minus = np.flatnonzero(labels > 0), np.flatnonzero(labels < 0)
    P, N = features.take(plus, axis=0), features.take(minus, axis=0)
    pairs, seen = np.array([[plus[0], minus[0]]]), set()
    shares: Floats = np.ones(1)
    for _ in range(STEPS_PER_DIMENSION * (features.shape[1] + 1)):
        kept, shares, x = _nearest_in_hull(features[pairs[:, 0]] - features[pairs[:, 1]], shares)
        pairs = pairs[kept]
        if (corral := frozenset(map(tuple, pairs.tolist()))) in seen:
            return  # only rounding is left to gain
        seen.add(corral)
        size = shares @ np.abs(features[pairs] + origin).sum(axis=(1, 2))
        yield Approach(pairs, shares, x := x * (x @ x > (ROUNDING * size) ** 2))
        p, q = features[pair := [plus[(P @ x).argmin()], minus[(N @ x).argmax()]]]
        if x @ (x - p + q) <= ROUNDING * (np.abs(x) @ (np.abs(p) + np.abs(q))):
            return  # no pair of points is nearer along x than the hull points are
        pairs, shares = np.concatenate([pairs, [pair]]), np.append(shares, 0.0)


def _nearest_in_hull(corners: Floats, shares: Floats) -> tuple[Indices, Floats, Floats]:
    """Walk from a mixture of corners to the point of their flat nearest 0, dropping corners on the way."""
    kept = np.arange(len(corners))
    while True:
        target, x = _nearest_in_flat(corners[kept])
        if target.min() > 0:
            return kept, target, x
        falling = np.flatnonzero(target <= 0)
        reach = shares[falling] / np.maximum(shares[falling] - target[falling], np.finfo(float).tiny)
        stays = np.arange(len(kept)) != falling[reach.argmin()]
        kept, shares = kept[stays], np.maximum(shares + reach.min() * (target - shares), 0)[stays]


def _nearest_in_flat(corners: Floats) -> tuple[Floats, Floats]:
    """The point nearest 0 in the flat through the corners, and the weights (summing to 1) that give it."""
    if len(corners) == 1:
        return np.ones(1), corners[0]
    base = int(np.abs(corners).sum(axis=1).argmin())
    x, edges = corners[base], (corners - corners[base]).T
    others = np.arange(len(corners)) != base
    shares = np.zeros(len(corners))
    # The second pass removes what rounding left along the flat, which would tilt a thin margin.
    for _ in range(2):
        move = np.linalg.lstsq(edges[:, others], -x, rcond=1e-30)[0]
        shares[others] += move
        x = x + edges[:, others] @ move
    shares[base] = 1 - shares.sum()
    return shares, x if len(corners) <= len(x) else np.zeros_like(x)


def train_hard(features: Floats, labels: Floats) -> HardRun:
    """The maximum-margin hyperplane, or a witness that there is none. Both classes must be present."""
    origin = typical_point(features)
    centred = features - origin
    approaches = list(approach_hulls(centred, labels, origin))
    weights = np.array([_bisector(approach, features) for approach in approaches])
    last = approaches[-1]
    corners = np.abs(centred[last.pairs])
    pull = last.shares * corners.sum(axis=(1, 2))
    real = np.where(pull >= 16 * ROUNDING * pull.sum(), last.shares, 0.0)
    shares = np.bincount(last.pairs.ravel(), np.repeat(real, 2), len(labels)).astype(float)

    x = without_noise(last.gap, feature_sizes(centred))
    heights = centred @ x
    low, high = heights[labels < 0].max(), heights[labels > 0].min()
    if high <= low:
        witness = smallest_witness(centred, labels, shares)
        return HardRun(weights=weights, ending="inseparable", witness=witness, approaches=approaches)

    # Scaling by the gap that x really achieves puts the nearest points at exactly t·f = 1.
    scale, middle = 2 / (high - low), (high + low) / 2
    b, alpha = float(-scale * (middle + origin @ x)), 2 * shares / (x @ x)
    scores = labels * (heights - middle) * scale
    solution = Solution(scale * x, (b, b), alpha, math.inf, scores, dual_value(centred, labels, alpha))
    weights[-1] = solution.weights
    return HardRun(weights=weights, ending="separated", approaches=approaches, solution=solution)


def _bisector(approach: Approach, features: Floats) -> Floats:
    """The hyperplane with f = 1 at the positive end of the vector and f = −1 at the negative end."""
    x = approach.gap
    w = 2 * x / (x @ x) if x.any() else x
    return np.append(w, -w @ (approach.shares @ features[approach.pairs].sum(axis=1)) / 2)
