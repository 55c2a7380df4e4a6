"""The vote of the k nearest points."""

import math

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.vectors import squared_length
from hsviz.learn.networks.clusters import squared_distances

AT_ONCE = 30_000  # distances


def _reach(points: Floats, queries: Floats, rank: int) -> Floats:
    """From each query to its `rank`-th nearest point."""
    return np.sqrt(np.partition(squared_distances(queries, points), rank - 1, axis=1)[:, rank - 1])


def _lead(sides: list[tuple[Floats, int]], queries: Floats) -> Floats:
    """Many queries are split into boxes, and each box keeps only the points that could be near enough."""
    if len(queries) * sum(len(points) for points, _ in sides) <= AT_ONCE or len(queries) == 1:
        blue, orange = (_reach(points, queries, rank) for points, rank in sides)
        return orange - blue
    low, high = queries.min(axis=0), queries.max(axis=0)
    middle, diagonal = (low + high) / 2, math.dist(low, high)
    near, reaches = [], []
    for points, rank in sides:
        distances = np.sqrt(squared_length(points - middle))
        reaches.append(np.partition(distances, rank - 1)[rank - 1])
        near.append((points[distances <= reaches[-1] + diagonal], rank))
    # Within the box, the lead differs from that at its middle by at most the diagonal.
    if not diagonal or abs(reaches[1] - reaches[0]) > 1.2 * diagonal:
        return np.full(len(queries), reaches[1] - reaches[0])
    axis, found = int((high - low).argmax()), np.empty(len(queries))
    first = (queries[:, axis] <= middle[axis]) & (queries[:, axis] < high[axis])
    for half in first, ~first:
        found[half] = _lead(near, queries[half])
    return found


def lead(points: Floats, labels: Floats, queries: Floats, k: int) -> Floats:
    """A score that is at least 0 where blue has at least half of the k nearest points.

    It is how much further one must go to find enough orange votes than enough blue ones. Unlike a count,
    that changes smoothly. Far from the boundary, only its sign is exact.
    """
    sides = [(points[labels > 0], (k + 1) // 2), (points[labels < 0], k // 2 + 1)]
    if any(len(own) < rank for own, rank in sides):
        return np.full(len(queries), 1.0 if len(sides[0][0]) >= sides[0][1] else -1.0)
    return _lead(sides, queries)
