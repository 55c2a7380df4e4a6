"""The lifts φ(x) = (x, ψ(x)), where each ψ is a list of quadratic forms."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.scaling import Scaling, without_dust


@dataclass(frozen=True)
class Lift:
    name: str
    label: str
    boundary: str  # what a hyperplane in the lifted space looks like in the plane
    terms: tuple[str, ...]  # the features of a point (x, y)
    extra: Callable[[Floats], Floats]  # ψ, for points of shape (n, N)

    def __call__(self, points: Floats) -> Floats:
        """Each feature lies together in memory, which makes arithmetic on it several times quicker."""
        return np.concatenate([np.ascontiguousarray(points.T), self.extra(points).T]).T

    @property
    def degree(self) -> int:
        return 2 if len(self.terms) > 2 else 1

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


def squared_length(points: Floats) -> Floats:
    return (points * points) @ np.ones(points.shape[-1])


def product_terms(dimensions: int) -> tuple[Indices, Indices, Floats]:
    """The pairs i ≤ j and their factors: √2 off the diagonal, so that margins ignore rotation."""
    i, j = np.triu_indices(dimensions)
    return i, j, np.where(i == j, 1.0, np.sqrt(2))


def _nothing(points: Floats) -> Floats:
    return points[:, :0]


def _height(points: Floats) -> Floats:
    return squared_length(points)[:, None]


def _products(points: Floats) -> Floats:
    i, j, factor = product_terms(points.shape[1])
    return points[:, i] * points[:, j] * factor


LIFTS = {
    lift.name: lift
    for lift in (
        Lift("none", "None", "line", ("x", "y"), _nothing),
        Lift("sphere", "Sphere", "circle or line", ("x", "y", "x² + y²"), _height),
        Lift("quadratic", "Quadratic", "conic", ("x", "y", "x²", "√2xy", "y²"), _products),
    )
}
