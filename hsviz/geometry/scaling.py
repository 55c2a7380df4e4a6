"""Centring points and dividing them by one number, which keeps circles circles."""

import math
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats

DUST = 1e-14  # a sum this small beside its terms is what rounding left of zero


def without_dust(*terms: Floats) -> Floats:
    """Their sum, with exact zeros where they cancel."""
    total, size = np.sum(terms, axis=0), np.sum(np.abs(terms), axis=0)
    return np.where(np.abs(total) <= DUST * size, 0.0, total)


@dataclass(frozen=True)
class Scaling:
    """The map u = (x − center) / unit. The last coordinate is divided by `stretch` as well."""

    center: tuple[float, ...]
    unit: float = 1.0
    stretch: float = 1.0

    @staticmethod
    def identity(dimensions: int = 2) -> Scaling:
        return Scaling((0.0,) * dimensions)

    @staticmethod
    def of(points: Floats, stretch: float = 1.0) -> Scaling:
        """The scaling that gives these points mean zero and RMS radius one."""
        center = np.add.reduce(points) / len(points)
        offsets = points - center
        offsets[:, -1] /= stretch
        # A dot product this long would wake BLAS's threads, which on a busy machine takes milliseconds.
        square = float(np.einsum("ij,ij->", offsets, offsets)) / len(points)
        center[np.abs(center) <= DUST * math.sqrt(square) * min(1.0, stretch)] = 0
        return Scaling(tuple(center.tolist()), math.sqrt(square) or 1.0, stretch)

    @property
    def is_identity(self) -> bool:
        return self.unit == self.stretch == 1 and not any(self.center)

    @property
    def units(self) -> Floats:
        return np.array([self.unit] * (len(self.center) - 1) + [self.unit * self.stretch])

    def apply(self, points: Floats) -> Floats:
        return points if self.is_identity else (points - np.array(self.center)) / self.units

    def undo(self, scaled: Floats) -> Floats:
        return scaled if self.is_identity else scaled * self.units + np.array(self.center)


def spread_ratio(points: Floats) -> float:
    """The standard deviation of y over that of x, to three figures; 1 if either column is constant."""
    across, up = (points - points[:1]).std(axis=0).tolist() if len(points) else (0, 0)
    return float(f"{min(max(up / across, 1e-30), 1e30):.3g}") if across and up else 1.0
