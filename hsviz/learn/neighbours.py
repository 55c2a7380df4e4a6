"""The vote of the k nearest points."""

import math

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.vectors import squared_length
from hsviz.learn.networks.clusters import squared_distances

AT_ONCE = 20_000  # distances


def votes(points: Floats, labels: Floats, queries: Floats, k: int) -> Floats:
    """The sum of the labels of each query's k nearest points.

    Many queries are split into boxes, and each box keeps only the points that could be near enough.
    """
    if len(queries) * len(points) <= AT_ONCE or len(queries) == 1:
        return labels[squared_distances(queries, points).argpartition(k - 1, axis=1)[:, :k]].sum(axis=1)
    low, high = queries.min(axis=0), queries.max(axis=0)
    middle, diagonal = (low + high) / 2, math.dist(low, high)
    distances = np.sqrt(squared_length(points - middle))
    near = distances <= np.partition(distances, k - 1)[k - 1] + diagonal
    points, labels = points[near], labels[near]
    if not diagonal or abs(labels.sum()) == len(labels):
        return np.full(len(queries), votes(points, labels, queries[:1], k)[0])
    axis = int((high - low).argmax())
    first, found = (
        (queries[:, axis] <= middle[axis]) & (queries[:, axis] < high[axis]),
        np.empty(len(queries)),
    )
    for half in first, ~first:
        found[half] = votes(points, labels, queries[half], k)
    return found
