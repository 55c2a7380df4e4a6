"""The radial basis function network: Gaussian bumps, summed with weights found by least squares."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from hsviz.geometry import Floats, Indices
from hsviz.geometry.regions import plane_of
from hsviz.learn.networks import NetworkRun
from hsviz.learn.networks.clusters import k_means, spread_out, squared_distances
from hsviz.learn.validation import as_answers

WIDTHS = (0.05, 0.9)  # the least and the most, in scaled coordinates
RIDGE = 1e-4  # relative to the number of points: keeps overlapping bumps from huge weights that cancel
HALF_HEIGHT = math.sqrt(2 * math.log(2))  # in widths


@dataclass(frozen=True, eq=False)
class RBF:
    """f = Σ weight·exp(−‖x − c‖²/2σ²) + bias − ½, fitted to targets of 1 and 0.

    With no bias, a point far from every centre scores −½.
    """

    centers: Floats
    widths: Floats
    weights: Floats
    bias: float | None

    @property
    def planes(self) -> Floats:
        """The circles at half the height of each bump."""
        return np.array(
            [plane_of(c, HALF_HEIGHT * w, -1) for c, w in zip(self.centers, self.widths, strict=True)]
        )

    @property
    def connections(self) -> list[Floats]:
        return [self.weights[None]]

    @property
    def size(self) -> int:
        return self.centers.size + 2 * len(self.centers) + (self.bias is not None)

    def bumps(self, points: Floats) -> Floats:
        return np.exp(
            -np.minimum(squared_distances(self.centers, points) / (2 * self.widths[:, None] ** 2), 200)
        )

    def activations(self, points: Floats) -> list[Floats]:
        return [2 * self.bumps(points) - 1]

    def score(self, points: Floats) -> Floats:
        return self.weights @ self.bumps(points) + (self.bias or 0.0) - 0.5

    def answers(self, points: Floats) -> Indices:
        return as_answers(self.score(points))

    def loss(self, points: Floats, labels: Floats) -> float:
        return float(np.mean((self.score(points) - labels / 2) ** 2))


def fitted(centers: Floats, points: Floats, labels: Floats, biased: bool) -> RBF:
    """Each bump is as wide as the distance to the nearest other centre suggests."""
    apart = squared_distances(centers, centers)
    nearest = np.sqrt(np.where(apart > 0, apart, np.inf).min(axis=1))
    network = RBF(centers, np.clip(0.8 * nearest, *WIDTHS), np.zeros(len(centers)), None)
    design = np.vstack([network.bumps(points), np.ones((int(biased), len(points)))])
    gram = design @ design.T + RIDGE * len(points) * np.eye(len(design))
    weights = np.linalg.solve(gram, design @ (labels > 0))
    return replace(network, weights=weights[: len(centers)], bias=float(weights[-1]) if biased else None)


def train_rbf(
    points: Floats, labels: Floats, units: int, rng: Generator, clustered: bool = True, biased: bool = False
) -> Iterator[NetworkRun]:
    """A step is one of k-means. Centres that are not `clustered` are points picked at random, and stay."""
    if clustered:
        stages = k_means(points, spread_out(points, units, rng))
    else:
        stages = iter([points[rng.choice(len(points), units, replace=units > len(points))]])
    history: list[Floats] = []

    def at(step: int) -> RBF:
        return fitted(history[step], points, labels, biased)

    for centers in stages:
        history.append(centers)
        yield NetworkRun(len(history) - 1, at, "running", (points, *history))
    yield NetworkRun(len(history) - 1, at, "done", (points, *history))
