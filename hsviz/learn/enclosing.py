"""The smallest circle round some points. Lifted, it is the plane that rests on them from above."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.vectors import squared_length

MAX_STEPS = 200  # a cap; each step enlarges the circle, and a dozen are usually enough
ON = 1e-12  # relative to r²


@dataclass(frozen=True, eq=False)
class Circle:
    center: Floats
    radius: float
    basis: Indices  # the one, two or three points that fix it


def _through(points: Floats) -> Floats:
    """The centre of the smallest circle through them."""
    sides = points[1:] - points[0]
    return points[0] + np.linalg.lstsq(2 * sides, squared_length(sides))[0]


def enclosing_circle(points: Floats) -> Circle:
    """The farthest point joins the basis, which then keeps only those that the new circle needs."""
    offsets, basis, square = points - points[0], [0], 0.0
    center: Floats = np.zeros(2)
    for _ in range(MAX_STEPS):
        far = int((squares := squared_length(offsets - center)).argmax())
        if squares[far] <= square * (1 + ON):
            break
        held = offsets[[*basis, far]]
        bases = [[far, *others] for size in (1, 2) for others in combinations(basis, size)]
        centers = [_through(offsets[each]) for each in bases]
        reaches = [float(squared_length(held - each).max()) for each in centers]
        best = next(k for k, reach in enumerate(reaches) if reach <= min(reaches) * (1 + ON))
        basis, center, square = bases[best], centers[best], reaches[best]
    return Circle(points[0] + center, square**0.5, np.sort(basis))
