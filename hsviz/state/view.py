"""How a scene is being looked at. It travels in a link, and changing it is no step for undo."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from hsviz.geometry.frame import Frame
from hsviz.state.checks import list_of, mapping, number, optional, phrase, row, whole, word
from hsviz.state.settings import coordinate, ratio, span

WIDEST = 2.6  # the aspect up to which a picture that is made beforehand fills the 2D view
step_number = whole(0, 10**12)
_frame = row(coordinate, coordinate, span, ratio)
_camera = optional(row(*[number(-1e3, 1e3)] * 6, number(1e-2, 1e2)))


@dataclass(frozen=True)
class View:
    frame: Frame = field(default_factory=Frame)
    step: int | None = None  # None is the end of the run, however long it turns out to be
    camera: tuple[float, ...] | None = None  # the eye, the point looked at, and the zoom
    aspect: float = 1.0  # the long side of the 2D view over its short side
    focus: str = ""  # names the mark that is being pointed at
    without: tuple[str, ...] = ()  # the controls that the address asks to leave out
    figure: tuple[str, ...] | None = None  # in an embedded figure, what is shown besides the views
    work: Mapping[str, Any] = field(default_factory=dict, compare=False)  # the answers kept for a homework

    @staticmethod
    def from_data(data: object) -> View:
        parts = mapping("The view", data)
        return View(
            Frame(*_frame("The frame", parts.get("frame", astuple(Frame())))),
            optional(step_number)("The step", parts.get("step")),
            _camera("The camera", parts.get("camera")),
            number(1, 100)("The aspect", parts.get("aspect", 1)),
            word("The focus", parts.get("focus", "")),
            list_of(phrase, 100)("The controls to hide", parts.get("without", [])),
            optional(list_of(phrase, 100))("The controls to show", parts.get("figure")),
            mapping("The answers", parts.get("work", {})),
        )

    def to_data(self) -> dict[str, Any]:
        return {"frame": astuple(self.frame), "step": self.step, "camera": self.camera}

    @property
    def window(self) -> Frame:
        """What to draw: all that is visible, and a little more for a pan to reveal."""
        return self.frame.grown(1.15 * self.aspect)

    def of(self, frame: Frame) -> View:
        return replace(self, frame=frame)

    def step_of(self, steps: int) -> int:
        return steps if self.step is None else min(self.step, steps)
