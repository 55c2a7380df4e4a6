"""Centring points and dividing them by one number, which keeps circles circles."""

from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats


@dataclass(frozen=True)
class Scaling:
    """The map u = (x − center) / unit."""

    center: tuple[float, ...]
    unit: float = 1.0

    @staticmethod
    def identity(dimensions: int = 2) -> "Scaling":
        return Scaling((0.0,) * dimensions)

    @staticmethod
    def of(points: Floats) -> "Scaling":
        """The scaling that gives these points mean zero and RMS radius one."""
        center = np.add.reduce(points) / len(points)
        offsets = (points - center).ravel("K")
        return Scaling(tuple(center.tolist()), float(np.sqrt(offsets @ offsets / len(points))) or 1.0)

    @property
    def is_identity(self) -> bool:
        return self.unit == 1 and not any(self.center)

    def apply(self, points: Floats) -> Floats:
        return points if self.is_identity else (points - np.array(self.center)) / self.unit

    def undo(self, scaled: Floats) -> Floats:
        return scaled if self.is_identity else scaled * self.unit + np.array(self.center)
