"""The controls and panels of a picture. A control sends the event `name`, with its new value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from hsviz.geometry import Floats
from hsviz.picture.marks import Mark, Shape
from hsviz.picture.palette import Colour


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
    options: Mapping[str, str] | Sequence[tuple[str, str]]  # pairs keep their order, even if they are numbers
    help: str = ""
    menu: bool = False
    more: Sequence[str] = ()  # options that are folded away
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
    primary: bool = False
    kind: str = "button"


@dataclass
class Entry:
    """A box to type in. A `number` is read as a slider's box is."""

    name: str
    label: str
    value: str
    number: bool = False
    kind: str = "entry"


@dataclass
class Options:
    """The answers to a question, one under another. It sends the place of the one chosen, as text."""

    name: str
    label: str
    value: str
    answers: Sequence[Prose]
    kind: str = "options"


@dataclass
class Upload:
    """A button that opens a small file, and sends its text."""

    name: str
    label: str
    kind: str = "upload"


@dataclass
class Group:
    """Blocks in a row or, given a label, folded away behind a button."""

    blocks: Sequence[Block]
    label: str = ""
    changed: bool = False  # whether a setting that is folded away differs from its default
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
    """A paragraph. Words between asterisks are stressed, so it is not for a user's own words."""

    text: str
    quiet: bool = False
    tone: Literal["", "good", "alarm", "hint"] = ""  # with a tone it stands out in a box, and is read aloud
    kind: str = "text"


@dataclass
class Prose:
    """Markdown, parsed. A node is text, or [tag, attributes, child, child, ...]."""

    nodes: Sequence[Any]
    kind: str = "prose"


@dataclass
class Key:
    """A legend: a shape (or "line", "dashes", "area"), its colour and its meaning."""

    entries: Sequence[tuple[Shape | str, Colour, str]]
    kind: str = "key"


@dataclass
class Card:
    value: str
    label: str
    help: str
    colour: Colour
    area: Sequence[Floats]  # a small picture, in the square from −1 to 1
    curves: Sequence[Floats]


@dataclass
class Cards:
    name: str
    label: str
    value: str
    cards: Sequence[Card]
    kind: str = "cards"


@dataclass
class Axis:
    range: tuple[float, float]
    label: str = ""
    ticks: Sequence[tuple[float, str]] | None = None  # round numbers, unless given; none hides the axes
    whole: bool = False


@dataclass
class Chart:
    """It is at least `height` lines of text high, and grows to fill its panel."""

    name: str
    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    height: float = 8
    equal: bool = False  # whether a unit is as long on both axes
    points: bool = False  # whether the 2D view's points are drawn here too
    unready: bool = False  # it is still being worked out, so a finished one may stand in for it, faded
    pick: str = ""  # a press anywhere on it sends this event, with the place
    kind: str = "chart"


@dataclass
class Formula:
    """Made by `formulas.formula`."""

    lines: Sequence[Sequence[Any]]
    lit: int | None
    kind: str = "formula"


Tone = Literal["", "lit", "alarm", "off"]


@dataclass
class Row:
    cells: Sequence[str]
    tone: Tone = ""
    point: int | None = None  # the point of the scene that it stands for
    label: float = 0  # a class, whose shape then begins the row


@dataclass
class Table:
    """Given a name, each row has a switch that sends the index of its point."""

    columns: Sequence[str]
    rows: Sequence[Row]
    name: str = ""
    note: str = ""
    kind: str = "table"


@dataclass
class Code:
    text: str
    lit: Sequence[int] = ()  # lines to mark, counted from 0
    kind: str = "code"


@dataclass
class Progress:
    label: str
    done: float
    kind: str = "progress"


@dataclass
class Barcode:
    """A QR code, as an SVG path in a square of `side` modules."""

    label: str
    path: str
    side: int
    kind: str = "barcode"


@dataclass
class Address:
    """A link, to be copied."""

    url: str
    kind: str = "address"


@dataclass
class Stop:
    """A step of a lesson. Choosing it sends the event `lesson`, with its address."""

    address: str
    title: str
    exercise: bool
    done: bool | None = None  # None leaves it to the browser, which remembers the steps that were done


@dataclass
class Trail:
    """The steps of one lesson, in a row."""

    title: str
    stops: Sequence[Stop]
    current: str
    kind: str = "trail"


@dataclass
class Syllabus:
    """A lesson among the others, with a list of its steps."""

    title: str
    length: str
    summary: Prose
    cover: Chart
    stops: Sequence[Stop]
    kind: str = "syllabus"


Control = Slider | Choice | Toggle | Button | Cards | Entry | Options | Upload
Panel = Readouts | Text | Prose | Key | Chart | Formula | Table | Code | Progress | Barcode | Address
Block = Control | Panel | Group | Trail | Syllabus
