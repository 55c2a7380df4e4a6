"""A hyperplane in a lifted space, seen from the original one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.lifts import Lift
from hsviz.geometry.quadrics import Quadric
from hsviz.geometry.regions import Region, region_of
from hsviz.geometry.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Classifier:
    """f(x) = w·φ(u) + b, where u is x scaled. A point is positive when f ≥ 0."""

    lift: Lift
    scaling: Scaling
    weights: Floats  # (w, b)

    def score(self, points: Floats) -> Floats:
        return self.lift(self.scaling.apply(points)) @ self.weights[:-1] + self.weights[-1]

    @cached_property
    def region(self) -> Region | Quadric:
        plane = as_plane(self.weights, self.lift)
        return Quadric(self.weights, self.scaling) if plane is None else region_of(plane, self.scaling)


def as_plane(weights: Floats, lift: Lift) -> Floats | None:
    """Weights along the last axis as planes (a, q, −θ) through the bowl, if the lift has such planes."""
    if lift.name == "none":
        return np.concatenate([weights[..., :-1], np.zeros_like(weights[..., -1:]), weights[..., -1:]], -1)
    return weights if lift.name == "sphere" else None
