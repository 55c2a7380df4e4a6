"""The restricted Coulomb energy network: balls that are committed to one class, and then only shrink."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.regions import plane_of
from hsviz.learn.networks import Ending, NetworkRun
from hsviz.learn.networks.clusters import squared_distances
from hsviz.learn.validation import as_answers

MOST_RADIUS = 1.0  # in scaled coordinates
JUST_SHORT = 1 - 1e-6  # of the distance to a point of the other class, which must be strictly outside
BLOCK = 128  # points looked at together


@dataclass(frozen=True, eq=False)
class RCE:
    """Where balls of both classes overlap, the deeper wins. A point in no ball is negative."""

    centers: Floats
    radii: Floats
    labels: Floats

    @property
    def planes(self) -> Floats:
        rows = [plane_of(center, radius, -1) for center, radius in zip(self.centers, self.radii, strict=True)]
        return np.reshape(rows, (-1, self.centers.shape[1] + 2))

    @property
    def connections(self) -> list[Floats]:
        return [self.labels[None]]

    @property
    def size(self) -> int:
        return self.centers.size + len(self.radii)

    def _depth(self, points: Floats) -> Floats:
        """For each ball and point: 1 at the centre, 0 on the rim, and down to −1 outside."""
        distances = np.sqrt(squared_distances(self.centers, points))
        return np.where(
            self.radii[:, None] > 0, 1 - distances / np.maximum(self.radii, 1e-100)[:, None], -1
        ).clip(-1)

    def depths(self, points: Floats) -> Floats:
        """How deep each point is in a positive ball (first row) and in a negative one (second row)."""
        blocks = np.array_split(points, 1 + len(points) * len(self.radii) // 1_000_000)
        sides = [(self.labels == label)[:, None] for label in (1, -1)]
        return np.hstack(
            [
                [depth.max(axis=0, where=side, initial=-1) for side in sides]
                for depth in map(self._depth, blocks)
            ]
        )

    def activations(self, points: Floats) -> list[Floats]:
        return [np.where(self._depth(points) >= 0, 1.0, -1.0)]

    def score(self, points: Floats) -> Floats:
        positive, negative = self.depths(points)
        return positive - np.maximum(negative, 0)

    def answers(self, points: Floats) -> Indices:
        positive, negative = self.depths(points) >= 0
        return np.where(positive == negative, 2 + positive, negative)

    def loss(self, points: Floats, labels: Floats) -> float:
        """It minimises nothing, so this is the share of points that it does not get right."""
        return float(np.mean(self.answers(points) != as_answers(labels)))


def train_rce(points: Floats, labels: Floats, most_balls: int) -> Iterator[NetworkRun]:
    """Visit the points in order until a whole pass changes nothing. A step commits or shrinks one ball."""
    n = len(points)
    owners, radii, balls = np.empty(n, np.intp), np.empty(n), 0
    committed = np.zeros(n, bool)  # a point with both labels would otherwise commit for ever
    changed: list[int] = []  # the ball that each step changed, and its new radius
    sizes: list[float] = []

    def at(step: int) -> RCE:
        then = np.full(max(changed[:step], default=-1) + 1, MOST_RADIUS)
        np.minimum.at(then, np.array(changed[:step], np.intp), sizes[:step])
        return RCE(points[owners[: len(then)]], then, labels[owners[: len(then)]])

    def so_far(ending: Ending) -> NetworkRun:
        return NetworkRun(len(changed), at, ending, (points, radii))

    def resize(ball: int, radius: float) -> None:
        radii[ball] = radius
        changed.append(ball)
        sizes.append(radius)

    i, clean = 0, 0
    while clean < n:
        distances = np.sqrt(squared_distances(points[owners[:balls]], points[i : i + BLOCK]))
        covers = (distances <= radii[:balls, None]) & (radii[:balls, None] > 0)
        own = labels[owners[:balls], None] == labels[i : i + BLOCK]
        uncovered = ~(covers & own).any(axis=0) & ~committed[i : i + BLOCK]
        needy = uncovered | (covers & ~own).any(axis=0)
        k = int(needy.argmax()) if needy.any() else len(needy) - 1
        for ball in np.flatnonzero(covers[:, k] & ~own[:, k]).tolist():
            resize(ball, JUST_SHORT * float(distances[ball, k]))
        if uncovered[k]:
            if balls == most_balls:
                yield so_far("out of budget")
                return
            owners[balls], committed[i + k] = i + k, True
            resize(balls, min(MOST_RADIUS, JUST_SHORT * float(distances[~own[:, k], k].min(initial=np.inf))))
            balls += 1
        i, clean = (i + k + 1) % n, 0 if needy[k] else clean + k + 1
        yield so_far("running")
    yield so_far("done")
