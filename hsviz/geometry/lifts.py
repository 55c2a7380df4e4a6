"""The lifts φ(x) = (x, ψ(x)), where each ψ is a list of quadratic forms. To add one, list it in LIFTS."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Literal

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.quadrics import Quadric
from hsviz.geometry.regions import Region, region_of
from hsviz.geometry.scaling import Scaling, without_dust
from hsviz.geometry.vectors import product_terms, products, squared_length

_PROBES = np.array([[0.0, 0], [1, 2], [-3, 0.5], [0.25, -2], [-1.5, -1]])


@dataclass(frozen=True)
class Lift:
    name: str
    label: str
    boundary: str  # what a hyperplane in the lifted space looks like in the plane
    terms: tuple[str, ...]  # the features of a point (x, y)
    extra: Callable[[Floats], Floats]  # ψ, for points of shape (n, N)

    space: ClassVar[Literal["bowl", "score"]] = "score"  # what its 3D view shows

    def __post_init__(self) -> None:
        if not np.allclose(self.extra(_PROBES), products(_PROBES) @ self._mixtures(2)):
            raise ValueError(f"The extra features of the lift {self.name!r} must be quadratic forms.")
        if len(self.terms) != self(_PROBES).shape[1]:
            raise ValueError(f"The lift {self.name!r} needs one term for each feature, x and y included.")

    def _mixtures(self, dimensions: int) -> Floats:
        """Each extra feature as a column of weights on the products of the coordinates."""
        i, j, _ = product_terms(dimensions)
        probes = np.eye(dimensions)[i] + np.eye(dimensions)[j] * (i != j)[:, None]
        return np.linalg.solve(products(probes), self.extra(probes))

    def plane(self, weights: Floats) -> Floats | None:
        """Weights along the last axis as planes (a, q, −θ) through the bowl, if the lift has such planes."""
        return None

    def region(self, weights: Floats, scaling: Scaling) -> Region | Quadric:
        if (plane := self.plane(weights)) is not None:
            return region_of(plane, scaling)
        n = len(scaling.center)
        curved = weights[n:-1] if self.extra is products else self._mixtures(n) @ weights[n:-1]
        return Quadric(np.concatenate([weights[:n], curved, weights[-1:]]), scaling)

    def __call__(self, points: Floats) -> Floats:
        """Each feature lies together in memory, which makes arithmetic on it several times quicker."""
        return np.concatenate([np.ascontiguousarray(points.T), self.extra(points).T]).T

    @property
    def is_flat(self) -> bool:
        """Whether it adds nothing, so that the lifted space is the plane itself."""
        return len(self.terms) == 2

    def unscale(self, weights: Floats, scaling: Scaling) -> Floats:
        """Rewrite weights (w, b) on φ(u) as weights on φ(x), along the last axis.

        With u = (x − m)/s and J the Jacobian of ψ at m, ψ(u) = (ψ(x) − Jx + ψ(m))/s².
        The result cancels badly far from the origin, so it is for reading, not for predicting.
        """
        if scaling.is_identity:
            return weights
        if scaling.stretch != 1:  # each feature must then be a single product of coordinates
            factors = np.array([*[1.0] * (len(scaling.center) - 1), scaling.stretch])
            even = Scaling(tuple((scaling.center / factors).tolist()), scaling.unit)
            return self.unscale(weights, even) / np.append(
                self(factors[None]) / self(np.ones((1, len(factors)))), 1
            )
        m, s = np.array(scaling.center), scaling.unit
        linear, quadratic = weights[..., : len(m)] / s, weights[..., len(m) : -1] / s**2
        bias = without_dust(weights[..., -1], -linear @ m, quadratic @ self.extra(m[None])[0])
        if quadratic.size:
            # A central difference is exact for a quadratic form; a long step keeps it accurate.
            h = np.abs(m).max() or 1.0
            steps = h * np.eye(len(m))
            linear = without_dust(
                linear, -quadratic @ ((self.extra(m + steps) - self.extra(m - steps)) / (2 * h)).T
            )
        return np.concatenate([linear, quadratic, bias[..., None]], axis=-1)


class FlatLift(Lift):
    def plane(self, weights: Floats) -> Floats:
        return np.insert(weights, -1, 0.0, axis=-1)


class SphereLift(Lift):
    space = "bowl"

    def plane(self, weights: Floats) -> Floats:
        return weights


def _nothing(points: Floats) -> Floats:
    return points[:, :0]


def _height(points: Floats) -> Floats:
    return squared_length(points)[:, None]


FLAT_LIFT = FlatLift("none", "None", "line", ("x", "y"), _nothing)
SPHERE = SphereLift("sphere", "Bowl", "circle or line", ("x", "y", "x² + y²"), _height)
QUADRATIC = Lift("quadratic", "Quadratic", "conic", ("x", "y", "x²", "√2xy", "y²"), products)
LIFTS = {lift.name: lift for lift in (FLAT_LIFT, SPHERE, QUADRATIC)}  # from the simplest to the richest
