"""The point of a flat that is nearest the origin.

Vectors here are lists: with three or four entries, plain arithmetic is quicker than a call to NumPy.
"""

from collections.abc import Iterable
from operator import mul, sub

import numpy as np

Vector = list[float]

MANY_CORNERS = 6  # from here on LAPACK is the quicker


def dot(a: Iterable[float], b: Iterable[float]) -> float:
    return sum(map(mul, a, b))


def nearest_in_flat(corners: list[Vector]) -> tuple[Vector, Vector]:
    """The weights (summing to 1) that mix the corners into the nearest point, and that point."""
    if len(corners) == 1:
        return [1.0], corners[0]
    sizes = [dot(corner, corner) for corner in corners]
    base = sizes.index(min(sizes))
    edges = [list(map(sub, corner, corners[base])) for k, corner in enumerate(corners) if k != base]
    shares, x = (_by_gram_schmidt if len(corners) < MANY_CORNERS else _by_lapack)(edges, corners[base])
    shares.insert(base, 1 - sum(shares))
    return shares, x if len(corners) <= len(x) else [0.0] * len(x)


# Both return the shortest x + Σ share·edge. Their second pass removes what rounding left along the flat,
# which would tilt a thin margin.


def _by_gram_schmidt(edges: list[Vector], x: Vector) -> tuple[Vector, Vector]:
    axes: list[tuple[Vector, float]] = []  # at right angles to each other, with their squared lengths

    def across(vector: Vector) -> tuple[Vector, Vector]:
        """How much of each axis is in a vector, and what is left of it."""
        parts = []
        for axis, square in axes:
            parts.append(part := dot(vector, axis) / square)
            vector = [a - part * b for a, b in zip(vector, axis)]  # noqa: B905
        return parts, vector

    overlaps = []
    for edge in edges:
        parts, axis = across(edge)
        overlaps.append(parts)
        axes.append((axis, dot(axis, axis) or 1.0))
    first, x = across(x)
    second, x = across(x)
    shares = [-a - b for a, b in zip(first, second)]  # noqa: B905
    for k in range(len(edges) - 1, 0, -1):
        for j, overlap in enumerate(overlaps[k]):
            shares[j] -= shares[k] * overlap
    return shares, x


def _by_lapack(edges: list[Vector], x: Vector) -> tuple[Vector, Vector]:
    matrix, shares, point = np.array(edges).T, np.zeros(len(edges)), np.array(x)
    for _ in range(2):
        move = np.linalg.lstsq(matrix, -point, rcond=1e-30)[0]
        shares, point = shares + move, point + matrix @ move
    return shares.tolist(), point.tolist()
