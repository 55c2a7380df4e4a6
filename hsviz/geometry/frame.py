"""The part of the plane that a view shows."""

from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.scaling import Scaling


@dataclass(frozen=True)
class Frame:
    """A square that is wholly in view: its centre and half its side. A view may be wider or taller."""

    x: float = 0.0
    y: float = 0.0
    half: float = 1.1

    @staticmethod
    def around(points: Floats) -> "Frame":
        """The frame that fits these points, with a border."""
        if not len(points):
            return Frame()
        low, high = points.min(axis=0), points.max(axis=0)
        x, y = ((low + high) / 2).tolist()
        half = float((high - low).max()) / 2 or 1.0
        # A few points want room for more, and for the margins beside them.
        return Frame(x, y, max(half * (1.2 if len(points) > 10 else 1.75), 1e-12 * max(1, abs(x), abs(y))))

    @property
    def center(self) -> Floats:
        return np.array([self.x, self.y])

    @property
    def ranges(self) -> tuple[tuple[float, float], tuple[float, float]]:
        return (self.x - self.half, self.x + self.half), (self.y - self.half, self.y + self.half)

    def holds(self, point: Floats) -> bool:
        return bool(np.abs(point - self.center).max() <= self.half)

    def grown(self, factor: float) -> "Frame":
        return Frame(self.x, self.y, self.half * factor)

    def scaled(self, scaling: Scaling) -> "Frame":
        x, y = scaling.apply(self.center).tolist()
        return Frame(x, y, self.half / scaling.unit)

    def outline(self) -> Floats:
        return self.center + self.half * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])

    def grid(self, side: int) -> Floats:
        """Points of shape (side, side, 2), with x changing along the second axis."""
        ticks = np.linspace(-self.half, self.half, side)
        return np.stack(np.meshgrid(self.x + ticks, self.y + ticks), axis=-1)
