"""Decimals as whole numbers, with which floating point adds and multiplies exactly."""

import math

import numpy as np

from hsviz.geometry import Floats, Mask

LARGEST = 1e7  # products of two such numbers, and sums of those, are still exact
SAMPLE = 8  # rows that are tried first, since most tables fail at once


def _is_whole(values: Floats) -> Mask:
    """For each column. Lifting a point, or rewriting it here, rounds a few times."""
    return (np.abs(values - values.round()) <= 1e-15 * np.abs(values)).all(axis=0)


def whole_numbers(rows: Floats) -> tuple[Floats, Floats, float] | None:
    """(whole, squares, divisor) such that rows = whole·√squares/divisor, or None if they are too long.

    A column's square is 1, or 2 for a feature such as √2xy.

    >>> whole, squares, divisor = whole_numbers(np.array([[0.1, 2**0.5 * 0.3]]))
    >>> (whole / divisor).tolist(), squares.tolist()
    ([[0.1, 0.3]], [1.0, 2.0])
    """
    divisor = 10.0 ** max(0, math.floor(math.log10(LARGEST / np.abs(rows).max())))
    for part in rows[:SAMPLE], rows:
        squares = np.where(_is_whole(part * divisor), 1.0, 2.0)
        whole = part * (divisor / np.sqrt(squares))
        if np.abs(whole).max() > LARGEST or not _is_whole(whole).all():
            return None
    return whole.round(), squares, divisor
