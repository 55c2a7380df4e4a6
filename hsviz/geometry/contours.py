"""Level curves of any score, for boundaries that have no closed form."""

from collections.abc import Callable
from typing import cast

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame

Field = Callable[[Frame, int], Floats]  # a score at the points of `frame.grid(side)`


class Contours:
    """A score sampled on a square grid over a frame."""

    def __init__(self, field: Field, frame: Frame, side: int) -> None:
        import contourpy

        (x, y), self.values = frame.ticks(side), field(frame, side)
        self._tracer = contourpy.contour_generator(
            x, y, self.values, line_type="Separate", fill_type="OuterOffset"
        )

    def curves(self, level: float = 0.0) -> list[Floats]:
        return cast(list[Floats], self._tracer.lines(level))

    def area(self, level: float = 0.0) -> list[Floats]:
        """Outlines that enclose score ≥ level, by the even-odd rule."""
        polygons, starts = self._tracer.filled(np.nextafter(level, -np.inf), np.inf)[:2]
        pairs = zip(cast(list[Floats], polygons), cast(list[Floats], starts), strict=True)
        return [ring for polygon, at in pairs for ring in np.split(polygon, at[1:-1].astype(int))]
