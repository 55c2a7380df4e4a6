"""What can be drawn in a 2D view or a chart. Places are in its own coordinates, sizes in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hsviz.geometry import Floats, Indices
from hsviz.pictures.palette import INK, PLANE, Colour

Shape = Literal["disc", "triangle", "ring", "cross", "diamond", "halo"]


@dataclass
class Area:
    """The inside of some outlines, by the even-odd rule."""

    outlines: Sequence[Floats]
    colour: Colour
    opacity: float = 0.13
    kind: str = "area"


@dataclass
class Lines:
    lines: Sequence[Floats] | Floats
    colour: Colour = INK
    width: float = 2
    dashed: bool = False
    arrow: bool = False
    opacity: float = 1
    kind: str = "lines"


@dataclass
class Dots:
    at: Floats
    shape: Shape
    colour: Colour = INK
    size: float = 6
    opacity: float = 1
    kind: str = "dots"


@dataclass
class Badges:
    """Shapes on points of the scene, by index, so that they stay with a point that is being dragged."""

    indices: Indices
    shape: Shape
    colour: Colour = INK
    size: float = 11
    opacity: float = 1
    kind: str = "badges"


@dataclass
class Label:
    at: Floats
    text: str
    colour: Colour = INK
    offset: tuple[float, float] = (0, 0)  # rightwards and upwards; the text is aligned away from `at`
    kind: str = "label"


@dataclass
class Handle:
    """Dragging it sends the event `name` with the place [x, y]."""

    name: str
    at: Floats
    label: str
    colour: Colour = PLANE
    kind: str = "handle"


Mark = Area | Lines | Dots | Badges | Label | Handle
