"""An SVM's answer, with the numbers that certify it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hsviz.geometry import Floats, Indices, Mask
from hsviz.learn.flats import Vector
from hsviz.learn.run import Run

ON_MARGIN = 1e-8  # how near t·f must be to 1, which the canonical form makes the unit
CANCELLED = 1e-12  # a sum this small beside its terms is what rounding left of zero


@dataclass(frozen=True, eq=False)
class Solution:
    """The minimiser of ½‖w‖² + CΣξ subject to t(w·φ + b) ≥ 1 − ξ and ξ ≥ 0. C is infinite when hard."""

    w: Floats
    b: float
    leeway: float  # every b this near is optimal too
    alpha: Floats
    C: float
    scores: Floats  # t·f of each point
    dual: float  # Σα − ½‖Σαtφ‖²
    importance: Floats | None = None  # what multiplies each point's C

    @property
    def b_range(self) -> tuple[float, float]:
        return clean_sum(self.b, -self.leeway), clean_sum(self.b, self.leeway)

    @property
    def weights(self) -> Floats:
        return np.array([*self.w.tolist(), self.b])

    @property
    def margin(self) -> float:
        return 1 / length if (length := math.hypot(*self.w.tolist())) else math.inf

    @property
    def support(self) -> Indices:
        return (self.alpha > 0).nonzero()[0]

    @cached_property
    def on_margin(self) -> Mask:
        return np.abs(self.scores - 1) <= ON_MARGIN

    @cached_property
    def slack(self) -> Floats:
        return np.where((self.scores < 1 - ON_MARGIN) & (math.inf > self.C), 1 - self.scores, 0.0)

    @property
    def primal(self) -> float:
        slack = self.slack.sum() if self.importance is None else self.slack @ self.importance
        return float(self.w.dot(self.w) / 2 + (0 if math.isinf(self.C) else self.C * slack))

    @property
    def gap(self) -> float:
        """The duality gap relative to the objective, which bounds how far this is from the optimum."""
        return abs(self.primal - self.dual) / self.primal


def clean_sum(*terms: float) -> float:
    """Their sum, which is exactly zero where only rounding keeps it from being so."""
    return float(total) if abs(total := sum(terms)) > CANCELLED * sum(map(abs, terms)) else 0.0


def dual_value(features: Floats, labels: Floats, alpha: Floats) -> float:
    w = (alpha * labels).dot(features)
    return float(np.add.reduce(alpha) - w.dot(w) / 2)


def typical_point(features: Floats) -> Floats:
    """An origin among the points that, unlike the mean, one far outlier cannot drag away."""
    sample = np.sort(features[:: 1 + len(features) // 16], axis=0)
    return sample[len(sample) // 2]


class Approach(NamedTuple):
    """One step: a vector between the hulls, as a mixture of differences (positive − negative point)."""

    rows: tuple[tuple[int, int], ...]  # of the two points in each difference
    shares: Vector  # λ, which sum to 1
    gap: Floats  # x = Σλ(φ₊ − φ₋)

    @property
    def pairs(self) -> Indices:
        return np.array(self.rows)

    def ends(self, points: Floats) -> Floats:
        """The positive and the negative end of the vector, as mixtures of these points."""
        terms = np.array(self.shares)[:, None] * points[self.pairs.T]
        return np.apply_along_axis(lambda each: clean_sum(*each), 1, terms)


@dataclass(frozen=True, eq=False, kw_only=True)
class SvmRun(Run):
    approaches: Sequence[Approach] = ()  # the steps of a hard margin
    solution: Solution | None = None
