"""Stein's theorem: the five forms of the set where f(x) = a·x + q‖x‖² − θ is at least zero."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from hsviz.geometry import Floats, Indices, Mask
from hsviz.geometry.scaling import Scaling
from hsviz.geometry.vectors import squared_length

Kind = Literal["empty", "everything", "half-space", "ball", "exterior"]
KINDS: tuple[Kind, ...] = ("empty", "everything", "half-space", "ball", "exterior")  # the paper's order

# Relative to ‖a‖²: how near ‖a‖² + 4qθ must be to zero to count as zero. Without it, multiplying the
# weights of a tangent plane by 3 could round a single point into the empty set.
TANGENT = 8 * np.finfo(float).eps


@dataclass(frozen=True, eq=False)
class Region:
    """A positive region, boundary included. Only a ball and an exterior have a centre and a radius."""

    kind: Kind
    center: Floats | None
    radius: float | None
    weights: Floats = field(repr=False)  # (a, q, −θ), on scaled coordinates
    scaling: Scaling = field(repr=False)

    def contains(self, X: ArrayLike) -> Mask:
        """Whether each row of X, of shape (n, N), lies in the region."""
        points = np.atleast_2d(np.asarray(X, dtype=float))
        if points.ndim != 2 or points.shape[1] != len(self.weights) - 2:
            raise ValueError(f"X must have shape (n, {len(self.weights) - 2}), not {points.shape}.")
        if self.kind in ("empty", "everything"):
            return np.full(len(points), self.kind == "everything")
        if self.center is not None and self.radius == 0:
            return np.isclose(points, self.center, rtol=TANGENT, atol=0).all(axis=1)
        u = self.scaling.apply(points)
        weights = np.ldexp(self.weights, -np.frexp(np.abs(self.weights).max())[1])  # exact; cannot overflow
        return u @ weights[:-2] + weights[-2] * squared_length(u) + weights[-1] >= 0


def rim_slope(weights: Floats) -> Floats:
    """‖∇f‖ where f = 0, which is √(‖a‖² + 4qθ), or −1 where the plane misses the bowl.

    The weights (a, q, −θ) lie along the last axis. Powers of two are set aside, which rounds nothing
    and keeps the squares from overflowing.
    """
    figures, powers = np.frexp(weights)
    powers = np.where(figures == 0, -10_000, powers)
    drop = powers[..., -2] + powers[..., -1]
    power = np.maximum(powers[..., :-2].max(axis=-1), drop // 2)
    tilt = squared_length(np.ldexp(weights[..., :-2], -power[..., None]))
    square = tilt - 4 * np.ldexp(figures[..., -2] * figures[..., -1], drop - 2 * power)
    root = np.where(square < 0, -1.0, np.ldexp(np.sqrt(np.abs(square)), power))
    return np.where(np.abs(square) <= TANGENT * tilt, 0.0, root)


def cases(weights: Floats) -> Indices:
    """The place in KINDS of each plane (a, q, −θ) along the last axis."""
    q, theta, slope = weights[..., -2], -weights[..., -1], rim_slope(weights)
    upright = np.where(slope > 0, 2, np.where(theta <= 0, 1, 0))
    return np.where(q < 0, np.where(slope < 0, 0, 3), np.where(q > 0, np.where(slope > 0, 4, 1), upright))


def region_of(weights: Floats, scaling: Scaling) -> Region:
    """The region of the weights (a, q, −θ) on scaled coordinates, in the units before scaling."""
    kind = KINDS[int(cases(weights))]
    if kind not in ("ball", "exterior"):
        return Region(kind, None, None, weights, scaling)
    q = float(weights[-2])
    with np.errstate(over="ignore"):
        center = scaling.undo(-weights[:-2] / q / 2) + 0.0  # c = −a/2q; adding zero clears a −0
        radius = float(rim_slope(weights) / abs(q) / 2 * scaling.unit)
    return Region(kind, center, radius, weights, scaling)


def region(a: ArrayLike, theta: float) -> Region:
    """The region where a₁x₁ + … + a_N x_N + a_{N+1}‖x‖² ≥ θ.

    >>> disc = region([0, 0, -1], theta=-4)
    >>> disc.kind, disc.radius, disc.contains([[0, 2], [3, 0]]).tolist()
    ('ball', 2.0, [True, False])
    """
    normal = np.asarray(a, dtype=float)
    if normal.ndim != 1 or len(normal) < 2:
        raise ValueError("a must list N + 1 weights, with N at least 1: those of x, then that of ‖x‖².")
    weights = np.append(normal, -float(theta))
    if not np.isfinite(weights).all():
        raise ValueError(f"The weights and theta must be finite, but a = {normal.tolist()}, theta = {theta}.")
    return region_of(weights, Scaling.identity(len(normal) - 1))


def plane_of(center: Floats, radius: float, q: float) -> Floats:
    """The converse of the lemma: the weights (a, q, −θ) of f = q(‖x − c‖² − r²)."""
    return np.array([*(-2 * q * center), q, q * (center @ center - radius**2)]) + 0.0


def distances(weights: Floats, points: Floats, slope: float | None = None) -> Floats:
    """The distance from each point to the circle or line f = 0, signed like f.

    2f/(‖∇f(x)‖ + ‖∇f‖ on the curve) equals ±(‖x − c‖ − r), and stays accurate as the circle straightens.
    `slope` is `rim_slope(weights)`, if that is already known.
    """
    a, q = weights[:-2], weights[-2]
    scores = points @ a + q * squared_length(points) + weights[-1]
    return 2 * scores / (np.sqrt(squared_length(a + 2 * q * points)) + (slope or rim_slope(weights)))
