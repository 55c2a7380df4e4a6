"""The regions of the quadratic lift, and the names of conics."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from hsviz.geometry import Floats, Mask
from hsviz.geometry.scaling import Scaling
from hsviz.geometry.vectors import product_terms, products

FLAT = 1e-9  # relative to the largest term that it is compared with: counts as zero


@dataclass(frozen=True, eq=False)
class Quadric:
    """The region uᵀAu + a·u + b ≥ 0 of the quadratic lift. Only a central quadric has a centre."""

    weights: Floats = field(repr=False)
    scaling: Scaling = field(repr=False)
    kind: str = "quadric"
    radius: None = None

    def contains(self, X: ArrayLike) -> Mask:
        """Whether each row of X, of shape (n, N), lies in the region."""
        u = self.scaling.apply(np.atleast_2d(np.asarray(X, dtype=float)))
        return np.column_stack([u, products(u)]) @ self.weights[:-1] + self.weights[-1] >= 0

    @property
    def form(self) -> tuple[Floats, Floats, float]:
        """A, a and b."""
        n = len(self.scaling.center)
        i, j, factor = product_terms(n)
        matrix = np.zeros((n, n))
        matrix[i, j] = matrix[j, i] = self.weights[n:-1] / factor
        return matrix, self.weights[:n], float(self.weights[-1])

    @property
    def center(self) -> Floats | None:
        matrix, a, _ = self.form
        sizes = np.abs(np.linalg.eigvalsh(matrix))
        if sizes.min() <= FLAT * sizes.max():
            return None
        return self.scaling.undo(np.linalg.solve(matrix, -a / 2))


def cone_section_name(slope: float, height: float) -> str:
    """The shadow of the cut that z = height + slope·y makes in the cone. Its eccentricity is the slope."""
    if height == 0:
        return "point" if slope < 1 else "ray" if slope == 1 else "pair of rays"
    if slope > 1:
        return "branch of a hyperbola"
    return "nothing" if height < 0 else "parabola" if slope == 1 else "ellipse" if slope else "circle"


def conic_name(matrix: Floats, a: Floats, b: float) -> str:
    """What the curve uᵀAu + a·u + b = 0 in the plane is called, or "nothing" if there is none."""
    values, axes = np.linalg.eigh(matrix)
    along = a @ axes
    curved = np.abs(values) > FLAT * np.abs(values).max()
    if not curved.any():
        return "line" if a.any() else "nothing"
    if np.any(np.abs(along[~curved]) > FLAT * np.abs(along).max()):
        return "parabola"
    # Completing the squares leaves Σ λᵢvᵢ² = level.
    squares = along[curved] ** 2 / (4 * values[curved])
    level = squares.sum() - b
    degenerate = abs(level) <= FLAT * max(abs(b), np.abs(squares).max())
    if curved.all() and values[0] < 0 < values[1]:
        return "pair of crossing lines" if degenerate else "hyperbola"
    if degenerate:
        return "point" if curved.all() else "line"
    if np.sign(level) != np.sign(values[curved][0]):
        return "nothing"
    if not curved.all():
        return "pair of parallel lines"
    return "circle" if values[1] - values[0] <= FLAT * abs(values[0]) else "ellipse"
