"""The controls and panels of a picture. A control sends the event `name`, with its new value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hsviz.pictures.marks import Shape
from hsviz.pictures.palette import Colour


@dataclass
class Slider:
    name: str
    label: str
    value: float
    low: float
    high: float
    help: str = ""
    step: float = 0.01  # on a logarithmic slider, in powers of ten
    log: bool = False
    stops: Sequence[float] = ()  # exact values that the thumb snaps to
    kind: str = "slider"


@dataclass
class Choice:
    """A few options side by side, or many in a menu."""

    name: str
    label: str
    value: str
    options: Mapping[str, str]
    help: str = ""
    menu: bool = False
    kind: str = "choice"


@dataclass
class Toggle:
    name: str
    label: str
    value: bool
    help: str = ""
    kind: str = "toggle"


@dataclass
class Button:
    name: str
    label: str
    value: Any = None
    help: str = ""
    kind: str = "button"


@dataclass
class Group:
    """Blocks in a row or, given a label, folded away behind a button."""

    blocks: Sequence["Block"]
    label: str = ""
    kind: str = "group"


@dataclass
class Readout:
    label: str
    value: str
    help: str = ""


@dataclass
class Readouts:
    rows: Sequence[Readout]
    kind: str = "readouts"


@dataclass
class Text:
    """A paragraph. Words between asterisks are stressed."""

    text: str
    quiet: bool = False
    kind: str = "text"


@dataclass
class Key:
    """A legend: a shape (or "line", "dashes"), its colour and its meaning."""

    entries: Sequence[tuple[Shape | str, Colour, str]]
    kind: str = "key"


Block = Slider | Choice | Toggle | Button | Group | Readouts | Text | Key
