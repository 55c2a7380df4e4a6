"""Level curves of any score, for boundaries that have no closed form."""

from collections.abc import Callable
from typing import cast

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame

Score = Callable[[Floats], Floats]


class Contours:
    """A score sampled on a square grid over a frame."""

    def __init__(self, score: Score, frame: Frame, side: int) -> None:
        import contourpy

        self.grid = frame.grid(side)
        self.values = score(self.grid.reshape(-1, 2)).reshape(side, side)
        self._tracer = contourpy.contour_generator(
            self.grid[..., 0], self.grid[..., 1], self.values, line_type="Separate", fill_type="OuterOffset"
        )

    def curves(self, level: float = 0.0) -> list[Floats]:
        return cast(list[Floats], self._tracer.lines(level))

    def area(self, level: float = 0.0) -> list[Floats]:
        """Outlines that enclose score ≥ level, by the even-odd rule."""
        polygons, starts = self._tracer.filled(np.nextafter(level, -np.inf), np.inf)[:2]
        pairs = zip(cast(list[Floats], polygons), cast(list[Floats], starts), strict=True)
        return [ring for polygon, at in pairs for ring in np.split(polygon, at[1:-1].astype(int))]
