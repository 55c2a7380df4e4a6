"""A figure's key, and the dashes that tell its lines apart without colour."""

from collections.abc import Iterable, Sequence
from itertools import cycle

import numpy as np

from hsviz.exchange.printing.canvas import TYPE, Box, Canvas, shortened, text_width
from hsviz.picture.palette import INK, Colour

Entry = tuple[str, Colour, str]  # a shape, its colour and its meaning
DASHES = ("5 2.5", "1.2 1.8", "6 2 1.2 2", "10 2.5", "2.5 2.5", "6 1.5 1.2 1.5 1.2 1.5")
SIZE, SAMPLE, GAP, ROW = 0.92 * TYPE, 17, 11, 1.2 * TYPE


class Key:
    def __init__(self, entries: Iterable[Entry], width: float) -> None:
        """Of entries with one meaning, the first is kept."""
        unique = dict[str, Entry]()
        for shape, colour, meaning in entries:
            unique.setdefault(meaning, (shape, colour, shortened(meaning, width - SAMPLE - GAP, SIZE)))
        lines = dict.fromkeys(
            (colour, shape == "dashes") for shape, colour, _ in unique.values() if shape in ("line", "dashes")
        )
        solid = min(
            (line for line in lines if not line[1]), key=lambda line: line[0] is not INK, default=None
        )
        self._dashes = dict(zip((line for line in lines if line != solid), cycle(DASHES)))
        self._rows: list[list[Entry]] = []
        for entry in unique.values():
            if not self._rows or self._width([*self._rows[-1], entry]) > width:
                self._rows.append([])
            self._rows[-1].append(entry)

    @staticmethod
    def _width(row: Sequence[Entry]) -> float:
        return sum(SAMPLE + 3 + text_width(meaning, SIZE) + GAP for _, _, meaning in row) - GAP

    @property
    def height(self) -> float:
        return ROW * len(self._rows)

    def dashes(self, colour: Colour, dashed: bool) -> str:
        return self._dashes.get((colour, dashed), DASHES[0] if dashed else "")

    def paint(self, canvas: Canvas, box: Box) -> None:
        for k, row in enumerate(self._rows):
            x, y = box.middle[0] - self._width(row) / 2, box.top + ROW * (k + 0.5)
            for entry in row:
                self._sample(canvas, Box(x, y - 4, SAMPLE, 8), *entry[:2])
                canvas.text((x + SAMPLE + 3, y), entry[2], anchor="start", size=SIZE)
                x += self._width([entry]) + GAP

    def _sample(self, canvas: Canvas, box: Box, shape: str, colour: Colour) -> None:
        if shape == "area":
            canvas.fill([box.inset(left=5).outline()], colour, 0.2)
        elif shape in ("line", "dashes"):
            line = box.middle + np.array([[-SAMPLE / 2, 0], [SAMPLE / 2, 0]])
            canvas.stroke([line], colour, 1.4, self.dashes(colour, shape == "dashes"))
        else:
            size = 4.6 if shape in ("ring", "cross", "halo") else 3.2
            canvas.shapes(box.middle[None] + (3, 0), shape, colour, size)
