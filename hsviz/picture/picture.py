"""The picture that the stage paints, and the page that builds it and interprets its events."""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.picture.blocks import Block, Button, Prose, Text
from hsviz.picture.marks import Mark
from hsviz.picture.palette import Colour
from hsviz.state.scene import Scene
from hsviz.state.view import View

Trace = dict[str, Any]


class Singles(np.ndarray[Any, np.dtype[np.float32]]):
    """A trace's numbers, in the precision of WebGL. They are sent as one of Plotly's typed arrays."""


@dataclass
class Camera:
    """In the units that the box is drawn with, from its middle. The projection is orthographic."""

    eye: Sequence[float]  # a direction
    extent: Sequence[float] = (1.5, 1.72)  # half the width and half the height that must be in view
    center: Sequence[float] = (0, 0, 0)
    normal: Sequence[float] | None = None  # of a plane: the stage aims again once it has turned far away
    directed: bool = False  # it is part of an animation, and is followed exactly


@dataclass
class Grip:
    """A handle in 3D. Dragging it sends the event `name` with its new place, and then `given`."""

    name: str
    at: Floats
    label: str
    given: Any = None


@dataclass
class Space:
    """The 3D view: Plotly traces in a box. Its camera is used until the user turns the view."""

    title: str
    traces: list[Trace]
    box: list[list[float]]  # the lowest and highest x, y and z
    shape: Sequence[float]  # the lengths that the box's sides are drawn with
    camera: Camera
    points: Any = None  # where the scene's points are, for pointing: rows (index, x, y, z)
    grips: Sequence[Grip] = ()


@dataclass
class Timeline:
    step: int
    steps: int
    noun: str = "Step"
    bands: Sequence[tuple[float, Colour]] = ()  # each colour with the fraction of the run where it starts
    speed: float = 0  # steps a second, where the length of the run is no guide
    stops: Sequence[int] = ()  # given these, it is an animation in parts, and each ends at one of them
    circular: bool = False  # it ends where it began, so at rest it stands at its start
    folded: bool = False  # it is offered only with the controls under More


@dataclass
class Status:
    """What stands above the views."""

    sentence: str
    actions: Sequence[Button | Text] = ()  # what to do next
    alarm: bool = False


@dataclass
class Plane:
    """The 2D view."""

    region: str = "none"
    marks: Sequence[Mark] = ()
    points: bool | Floats = True  # the scene's points; none; or rows (x, y, t) to look at
    locked: bool = False  # the scene's points cannot be edited
    pick: str = ""  # a click on a point sends this event, with the point's index
    point_size: float = 1  # relative to the usual
    frame: Frame | None = None  # shown in place of the view's own, which belongs to the user's drawing
    names: Sequence[str] | None = None  # of x, y, the blue class and the orange one
    axes: Sequence[str] = "xy"  # their names in print, unless `names` has others
    key: Sequence[tuple[str, Colour, str]] = ()  # made from the marks
    keep: Floats | None = None  # places to keep in view, besides the points and the handles


@dataclass
class Blocks:
    """The controls and panels, by where they go."""

    bar: Sequence[Block] = ()
    panel: Sequence[Block] = ()  # as wide as a view
    strip: Sequence[Block] = ()  # under the views
    side: Sequence[Block] = ()
    guide: Sequence[Block] = ()  # a lesson's words, at the top of the side
    sheet: Sequence[Block] = ()  # in place of the views


@dataclass
class Work:
    """What the browser is to keep of one student's homework, and send back as `View.work`."""

    homework: str
    student: str
    answers: Mapping[str, Any]  # by question. None takes an answer away


@dataclass
class Teaching:
    turns: tuple[Button | None, Button | None] = (None, None)  # where a clicker leads, back and on
    hidden: bool = False  # the answer has been taken out
    achieved: str = ""  # a step of a lesson, for the browser to remember as done
    work: Work | None = None
    notes: Prose | None = None  # the speaker's, which are never projected


@dataclass
class Picture:
    status: Status
    plane: Plane = field(default_factory=Plane)
    blocks: Blocks = field(default_factory=Blocks)
    teaching: Teaching = field(default_factory=Teaching)
    space: Callable[[], Space] | None = None  # built only when the stage is ready to draw it
    timeline: Timeline | None = None
    brief: bool = False  # its side is one row under the views, until More is opened
    pending: bool = False  # work remains, and asking again advances it
    unready: bool = False  # there is nothing to draw yet, so the views keep what they last showed

    def changed(self, **values: Any) -> Picture:
        """With some fields replaced. Each goes to the part that has it."""
        for name in "status", "plane", "blocks", "teaching":
            part = values.get(name, getattr(self, name))
            values[name] = replace(part, **{key: values.pop(key) for key in vars(part) if key in values})
        return replace(self, **values)


@dataclass
class Change:
    """What an event does. The step goes to the end of the new run unless one is given."""

    scene: Scene
    step: int | None = None
    frame: Frame | None = None
    go: str | None = None  # another page to open
    camera: tuple[float, ...] | None = None  # an empty one hands the camera back to the picture
    passing: bool = False  # it only chooses what to look at, so it is no step to undo
    work: Work | None = None


Handler = Callable[[Scene, View, Any], Change]


def encode(data: object, dark: bool = False, spaces: bool = True) -> str:
    """Pictures as JSON, in the colours of one theme. Without `spaces`, a 3D view is sent as just `true`."""

    def plain(value: object) -> object:
        if isinstance(value, Colour):
            return value.dark if dark else value.light
        if isinstance(value, Singles):
            return {"dtype": "f4", "bdata": base64.b64encode(value.tobytes()).decode()}
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        if callable(value):
            return not spaces or value()
        raise TypeError(f"A picture cannot hold a {type(value).__name__}.")

    return msgspec.json.encode(data, enc_hook=plain).decode()
