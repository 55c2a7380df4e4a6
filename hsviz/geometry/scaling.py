"""Centring points and dividing them by one number, which keeps circles circles."""

import math
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats, Mask

SAMPLE = 64  # points that show where most of them lie
FAR = 100  # times the range of the middle 80%: a point this far beyond it is an outlier
UNLIKE = 10  # the ratio of spreads from which two columns count as being in different units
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
    def of(points: Floats, stretch: float = 1.0, weights: Floats | None = None) -> Scaling:
        """The scaling that gives these points mean zero and RMS radius one. Far outliers have no say."""
        if (far := outliers(points)).any():
            points, weights = points[~far], None if weights is None else weights[~far]
        total = len(points) if weights is None else float(weights.sum())
        center = np.add.reduce(points if weights is None else points * weights[:, None]) / total
        offsets = points - center
        offsets[:, -1] /= stretch
        weighted = offsets if weights is None else offsets * weights[:, None]
        # A dot product this long would wake BLAS's threads, which on a busy machine takes milliseconds.
        unit = math.sqrt(float(np.einsum("ij,ij->", weighted, offsets)) / total)
        center[np.abs(center) <= DUST * unit * min(1.0, stretch)] = 0
        return Scaling(tuple(center.tolist()), unit or 1.0, stretch)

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


def outliers(points: Floats) -> Mask:
    """Points such as a 999999999 for "not measured". Scaling by them would crush all the others into one."""
    sample = np.sort(points[:: 1 + len(points) // SAMPLE], axis=0)
    if len(sample) >= 5:
        low, high = sample[[trimmed := max(1, len(sample) // 10), -1 - trimmed]]
        reach = np.where(high > low, FAR * (high - low), np.inf)
        if (points.min(axis=0) < low - reach).any() or (points.max(axis=0) > high + reach).any():
            far = ((points < low - reach) | (points > high + reach)).any(axis=1)
            return far & (4 * np.count_nonzero(far) <= len(points))
    return np.zeros(len(points), bool)


def spread_ratio(points: Floats) -> float:
    """The standard deviation of y over that of x, to three figures; 1 if either column is constant."""
    points = points[~outliers(points)]
    across, up = (points - points[:1]).std(axis=0).tolist() if len(points) else (0, 0)
    return float(f"{min(max(up / across, 1e-30), 1e30):.3g}") if across and up else 1.0


def units_differ(points: Floats) -> bool:
    """Whether x and y spread so differently that a circle across them would mean nothing."""
    return not 1 / UNLIKE <= spread_ratio(points) <= UNLIKE
