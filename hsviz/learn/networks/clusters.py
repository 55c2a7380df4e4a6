"""Distances between sets of points, and k-means with its steps kept."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from hsviz.geometry import Floats
from hsviz.geometry.vectors import squared_length

MAX_STEPS = 50


def squared_distances(centers: Floats, points: Floats) -> Floats:
    """Shape (centres, n). Working a coordinate at a time makes a point's distance to itself exactly 0."""
    total = np.zeros((len(centers), len(points)))
    for center, point in zip(centers.T, points.T, strict=True):
        total += np.square(center[:, None] - point)
    return total


def spread_out(points: Floats, count: int, rng: Generator) -> Floats:
    """k-means++: each choice favours the points that are far from those already chosen."""
    chosen = []
    far: Floats = np.ones(len(points))
    for _ in range(count):
        ends = (far + 1e-12).cumsum()
        chosen.append(points[ends.searchsorted(rng.random() * ends[-1])])
        distances = squared_length(points - chosen[-1])
        far = np.minimum(far, distances) if len(chosen) > 1 else distances
    return np.array(chosen)


def k_means(points: Floats, centers: Floats) -> Iterator[Floats]:
    """Lloyd's steps, from the given centres on: move each to the mean of the points nearest to it."""
    for _ in range(MAX_STEPS):
        yield centers
        members = squared_distances(centers, points).argmin(axis=0) == np.arange(len(centers))[:, None]
        sizes = members.sum(axis=1, keepdims=True)
        moved = np.where(sizes > 0, members @ points / np.maximum(sizes, 1), centers)
        if np.array_equal(moved, centers):
            return
        centers = moved
