"""Axes and series for charts."""

import math

import numpy as np
from numpy.typing import ArrayLike

from hsviz.geometry import Indices
from hsviz.picture.blocks import Axis
from hsviz.picture.formatting import power_of_ten
from hsviz.picture.marks import Lines
from hsviz.picture.palette import Colour


def series(x: ArrayLike, y: ArrayLike, colour: Colour, width: float = 2.5, dashed: bool = False) -> Lines:
    """A line through the finite points (x, y)."""
    points = np.column_stack([x, y]).astype(float)
    return Lines([points[np.isfinite(points).all(axis=1)]], colour, width, dashed)


def spanning(*values: ArrayLike, label: str = "", whole: bool = False) -> Axis:
    """An axis that holds zero and all the finite values."""
    found = np.concatenate([np.ravel(part) for part in (0.0, *values)])
    low, high = float(found[np.isfinite(found)].min()), float(found[np.isfinite(found)].max())
    return Axis((1.06 * low, 1.06 * high if high > low else 1.0), label, whole=whole)


def logarithmic(low: float, high: float, label: str = "", every: int = 1) -> Axis:
    """An axis for values that are given as their logarithms to base ten."""
    powers = range(math.ceil(low), math.floor(high) + 1, every)
    return Axis((low, high), label, [(power, power_of_ten(power)) for power in powers])


def rule(x: float, axis: Axis, colour: Colour) -> Lines:
    """An upright line across the range of a y axis."""
    return series([x, x], axis.range, colour, 1.5)


def sampled_steps(steps: int, most: int = 300) -> Indices:
    """Steps spread evenly from the first to the last: all of them, if there are few."""
    return np.linspace(0, steps, min(most, steps + 1)).round().astype(np.intp)


def round_up(value: float) -> float:
    """The first of 1, 2, 5, 10, 20, … (or of their tenths, and so on) that is at least `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(figure * power for figure in (1, 2, 5, 10) if figure * power >= value)
