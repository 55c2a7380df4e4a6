"""Words on a figure, kept from covering each other."""

from collections.abc import Iterable

import numpy as np

from hsviz.exchange.printing.canvas import SMALL, TYPE, ZOOM, Box, Canvas, text_width
from hsviz.picture.marks import Label


def paint_labels(canvas: Canvas, box: Box, labels: Iterable[Label]) -> None:
    """Their places are in pixels. One at the edge moves in, and one on an earlier one moves up or down."""
    taken = np.empty((0, 4))  # the middle and the half-sides of each
    for label in (label for label in labels if box.holds(label.at, 1)):
        size, offset = min(TYPE, max(SMALL, 0.75 * label.size)), ZOOM * np.multiply(label.offset, (1, -1))
        halves = np.array([text_width(label.text, size) / 2, 0.5 * size])
        low, _, high, _ = box.outline()
        wanted = np.clip(label.at + offset + np.sign(offset) * halves, low + halves, high - halves)
        places = (wanted + (0, k * halves[1]) for k in (0, -1, 1, -2, 2, -3, 3))
        free = (at for at in places if (abs(taken[:, :2] - at) >= taken[:, 2:] + halves).any(axis=1).all())
        taken = np.vstack([taken, [*next(free, wanted), *halves]])
        canvas.text(taken[-1, :2], label.text, label.colour, size=size, rim=True)
