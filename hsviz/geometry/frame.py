"""The part of the plane that a view shows."""

from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.scaling import Scaling
from hsviz.limits import MAX_COORDINATE, MIN_SPAN

FINEST = 1e-12  # the least half-width of a frame, relative to its distance from the origin


@dataclass(frozen=True)
class Frame:
    """A square on the screen that is wholly in view: its centre and half its side. A view may show more.

    It is `stretch` times as many units high as it is wide.
    """

    x: float = 0.0
    y: float = 0.0
    half: float = 1.1
    stretch: float = 1.0

    @staticmethod
    def around(points: Floats, stretch: float = 1.0) -> Frame:
        """The frame that fits these points, with a border."""
        if not len(points):
            return Frame()
        low, high = points.min(axis=0), points.max(axis=0)
        x, y = ((low + high) / 2).tolist()
        half = float(((high - low) / (1, stretch)).max()) / 2 or 1.0
        # A few points want room for more, and for the margins beside them.
        half *= 1.2 if len(points) > 10 else 1.75
        half = max(half, FINEST * abs(x), FINEST * abs(y) / stretch, MIN_SPAN)
        return Frame(x, y, min(half, 4 * MAX_COORDINATE), stretch)

    @property
    def center(self) -> Floats:
        return np.array([self.x, self.y])

    @property
    def halves(self) -> Floats:
        return np.array([self.half, self.half * self.stretch])

    @property
    def ranges(self) -> list[tuple[float, float]]:
        return list(
            zip((self.center - self.halves).tolist(), (self.center + self.halves).tolist(), strict=True)
        )

    def holds(self, point: Floats) -> bool:
        return bool((np.abs(point - self.center) <= self.halves).all())

    def grown(self, factor: float) -> Frame:
        return Frame(self.x, self.y, self.half * factor, self.stretch)

    def scaled(self, scaling: Scaling) -> Frame:
        x, y = scaling.apply(self.center).tolist()
        return Frame(x, y, self.half / scaling.unit, self.stretch / scaling.stretch)

    def outline(self) -> Floats:
        return self.center + self.halves * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])

    def ticks(self, side: int) -> Floats:
        """Evenly spaced x and y, of shape (2, side)."""
        return self.center[:, None] + np.outer(self.halves, np.linspace(-1, 1, side))

    def grid(self, side: int) -> Floats:
        """Points of shape (side, side, 2), with x changing along the second axis."""
        (x, y), columns = self.ticks(side), np.empty((2, side, side))
        columns[0], columns[1] = x, y[:, None]
        return columns.transpose(1, 2, 0)  # each coordinate lies together in memory
