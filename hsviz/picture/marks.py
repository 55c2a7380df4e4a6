"""What can be drawn in a 2D view or a chart. Places are in its own coordinates, sizes in pixels.

In the 2D view, what a mark `means` is its entry in the key.
"""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.frame import Frame
from hsviz.picture.palette import ALARM, FAINT, INK, NEGATIVE, PAPER, PLANE, POSITIVE, Colour

Shape = Literal["disc", "triangle", "ring", "cross", "diamond", "halo"]


@dataclass
class Area:
    """The inside of some outlines, by the even-odd rule."""

    outlines: Sequence[Floats]
    colour: Colour
    opacity: float = 0.13
    means: str = ""
    kind: str = "area"


@dataclass
class Lines:
    lines: Sequence[Floats] | Floats
    colour: Colour = INK
    width: float = 2
    dashed: bool = False
    arrow: bool = False
    opacity: float = 1
    focus: str = ""  # pointing at the mark puts this in `View.focus`
    means: str = ""
    kind: str = "lines"


@dataclass
class Dots:
    at: Floats
    shape: Shape
    colour: Colour = INK
    size: float = 6
    opacity: float = 1
    means: str = ""
    kind: str = "dots"


@dataclass
class Badges:
    """Shapes on points of the scene, by index, so that they stay with a point that is being dragged."""

    indices: Indices
    shape: Shape
    colour: Colour = INK
    size: float = 11
    opacity: float = 1
    means: str = ""
    kind: str = "badges"


@dataclass
class Label:
    at: Floats
    text: str
    colour: Colour = INK
    offset: tuple[float, float] = (0, 0)  # rightwards and upwards; the text is aligned away from `at`
    size: float = 15
    kind: str = "label"


@dataclass
class Handle:
    """Dragging it sends the event `name` with the place [x, y]."""

    name: str
    at: Floats
    label: str
    colour: Colour = PLANE
    kind: str = "handle"


@dataclass
class Heat:
    """A square of samples, from the first colour through clear to the second."""

    values: str  # a byte for each sample, from the top row down, in base64
    side: int
    frame: Frame
    colours: tuple[Colour, Colour]
    opacity: float
    focus: str = ""
    kind: str = "heat"

    @staticmethod
    def of(
        grid: Floats, frame: Frame, opacity: float, colours: tuple[Colour, Colour] = (NEGATIVE, POSITIVE)
    ) -> Heat:
        """`grid` holds values from −1 to 1 at `frame.grid`."""
        levels = (127.5 * np.clip(grid[::-1], -1, 1) + 128).astype(np.uint8)
        return Heat(base64.b64encode(levels.tobytes()).decode(), len(grid), frame, colours, opacity)


Mark = Heat | Area | Lines | Dots | Badges | Label | Handle


def classes(
    places: Floats, labels: Floats, size: float = 5, opacity: float = 1, means: str = ""
) -> list[Mark]:
    """Points that are not the scene's, in the shapes and colours of their classes."""
    return [
        Dots(places[labels < 0], "triangle", NEGATIVE, size, opacity, means),
        Dots(places[labels > 0], "disc", POSITIVE, size, opacity, means),
    ]


def error_marks(wrong: Indices) -> Badges:
    return Badges(wrong, "cross", ALARM, means="error")


def support_marks(support: Indices) -> Badges:
    return Badges(support, "ring", means="support vector")


def key_of(marks: Sequence[Mark]) -> list[tuple[str, Colour, str]]:
    """The shape, the colour and the meaning of each kind of mark that draws something."""
    entries: dict[str, tuple[str, Colour, str]] = {}
    for mark in marks:
        match mark:
            case Area(outlines=drawn):
                shape, count = "area", len(drawn)
            case Lines():
                shape, count = "dashes" if mark.dashed else "line", len(mark.lines)
            case Dots() | Badges():
                shape, count = mark.shape, len(mark.at if isinstance(mark, Dots) else mark.indices)
            case _:
                continue
        if count and mark.means:
            hollow = mark.colour is PAPER
            entries.setdefault(
                mark.means, ("ring", FAINT, mark.means) if hollow else (shape, mark.colour, mark.means)
            )
    return list(entries.values())
