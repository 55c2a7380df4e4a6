"""The perceptron convergence theorem, for one set of points."""

import math
from dataclasses import dataclass

from hsviz.geometry import Floats
from hsviz.geometry.vectors import squared_length
from hsviz.learn.hard_margin import nearest_to_origin
from hsviz.learn.run import signed_rows


@dataclass(frozen=True, eq=False)
class Guarantee:
    """In terms of the rows t(φ, 1). They include the constant feature, so γ is not the SVM's margin."""

    R: float  # the length of the longest row
    gamma: float  # the least that any row reaches along `direction`
    direction: Floats  # the unit vector for which γ is largest

    @staticmethod
    def of(features: Floats, labels: Floats) -> Guarantee | None:
        """None if the points are inseparable."""
        rows = signed_rows(features, labels)
        nearest = nearest_to_origin(rows)
        direction = nearest / (math.hypot(*nearest) or 1.0)
        gamma = float((rows @ direction).min())
        return Guarantee(math.sqrt(squared_length(rows).max()), gamma, direction) if gamma > 0 else None

    def bound(self, start: Floats) -> float:
        """The most updates at rate 1: the largest k with (u·w₀ + kγ)² ≤ ‖w₀‖² + kR². From zero, (R/γ)²."""
        ahead = float(self.direction @ start)
        half = self.R**2 / 2 - ahead * self.gamma
        spare = max(0.0, float(start @ start) - ahead**2)
        return (half + math.sqrt(half**2 + self.gamma**2 * spare)) / self.gamma**2
