"""A classifier in the 2D view: its region, its boundary and its margins."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.geometry.regions import KINDS, cases
from hsviz.geometry.sections import area_in, curve_in
from hsviz.picture.marks import Area, Dots, Lines, Mark
from hsviz.picture.palette import CASE_COLOURS, INK, MUTED, NEGATIVE, POSITIVE, Colour

CONIC_GRID = 130


def lowered(weights: Floats, level: float) -> Floats:
    """The weights of f − level."""
    return np.append(weights[:-1], weights[-1] - level)


class Levels:
    """The level sets of a classifier within a window: in closed form for circles and lines."""

    def __init__(self, classifier: Classifier, window: Frame) -> None:
        self.classifier, self.window = classifier, window
        round_on_screen = window.stretch == classifier.scaling.stretch
        self._plane = classifier.plane if round_on_screen else None

    def curves(self, level: float = 0.0) -> list[Floats]:
        return self._contours.curves(level) if self._plane is None else self._exact(curve_in, level)

    def area(self, level: float = 0.0) -> list[Floats]:
        return self._contours.area(level) if self._plane is None else self._exact(area_in, level)

    def _exact(self, trace: Callable[[Floats, Frame], list[Floats]], level: float) -> list[Floats]:
        assert self._plane is not None
        scaling = self.classifier.scaling
        return [
            scaling.undo(part) for part in trace(lowered(self._plane, level), self.window.scaled(scaling))
        ]

    @cached_property
    def _contours(self) -> Contours:
        return Contours(self.classifier.field, self.window, CONIC_GRID)


def level_marks(levels: Levels | Contours, margins: bool = False) -> list[Mark]:
    marks: list[Mark] = [Area(levels.area(), POSITIVE, means="called blue")]
    if margins:
        marks.append(Lines(levels.curves(1), POSITIVE, 1.75, dashed=True, means="f = 1"))
        marks.append(Lines(levels.curves(-1), NEGATIVE, 1.75, dashed=True, means="f = −1"))
    return [*marks, Lines(levels.curves(), INK, 3, means="boundary")]


def boundary_marks(classifier: Classifier, window: Frame, margins: bool = False) -> list[Mark]:
    marks = level_marks(Levels(classifier, window), margins)
    region = classifier.region
    if region.radius == 0 and region.center is not None:
        marks.append(Dots(region.center[None], "disc", POSITIVE, 7, means="the single point"))
    return marks


def ghost(classifier: Classifier, window: Frame, means: str = "the step before") -> Mark:
    return Lines(Levels(classifier, window).curves(), MUTED, 2.5, opacity=0.4, means=means)


def case_bands(planes: Floats) -> list[tuple[float, Colour]]:
    """Colours for a timeline along which these planes are evenly spread."""
    kinds = cases(planes)
    starts = np.flatnonzero(np.diff(kinds, prepend=-1)).tolist()
    return [(max(0, (i - 0.5) / max(1, len(kinds) - 1)), CASE_COLOURS[KINDS[kinds[i]]]) for i in starts]
