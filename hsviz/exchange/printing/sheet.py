"""Laying a picture out on paper: its views side by side or one above the other, then its words and key."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hsviz.exchange.printing.canvas import TYPE, Box, Canvas, text_width
from hsviz.exchange.printing.flat import paint_chart
from hsviz.exchange.printing.key import Entry, Key
from hsviz.exchange.printing.solid import paint_space
from hsviz.exchange.printing.style import Style
from hsviz.geometry import Floats
from hsviz.limits import MAX_NAMED_POINTS, Refusal
from hsviz.picture import blocks
from hsviz.picture.filters import flattened
from hsviz.picture.formatting import subscript
from hsviz.picture.marks import Label
from hsviz.picture.palette import NEGATIVE, POSITIVE
from hsviz.picture.picture import Camera, Picture
from hsviz.state.scene import Scene
from hsviz.state.view import View

PIXELS_A_CM = 96 / 2.54
ROOMY_CM = 10  # on a sheet whose short side is longer than this, the type grows too
LINE = 1.25 * TYPE


@dataclass(frozen=True, eq=False)
class Shot:
    """One picture, and the words that go above and below it."""

    picture: Picture
    caption: str = ""
    equation: str = ""


def charts_of(picture: Picture) -> list[blocks.Chart]:
    """Those that stand beside the 2D view on a topic with no 3D view."""
    return (
        []
        if picture.space
        else [each for each in flattened(picture.blocks.panel) if isinstance(each, blocks.Chart)]
    )


def _cells(box: Box, count: int) -> list[Box]:
    """As near to squares as they can be."""
    columns = max(
        range(1, count + 1), key=lambda n: min(box.width / n, 1.3 * box.height / math.ceil(count / n))
    )
    width, height = box.width / columns, box.height / math.ceil(count / columns)
    return [
        Box(box.left + k % columns * width, box.top + k // columns * height, width, height)
        for k in range(count)
    ]


def _wrapped(text: str, width: float) -> list[str]:
    return textwrap.wrap(text, max(10, int(0.97 * len(text) * width / text_width(text)))) if text else []


@dataclass(frozen=True, eq=False)
class Sheet:
    """Every shot is laid out alike, so that nothing jumps from one step to the next."""

    shots: Sequence[Shot]
    scene: Scene
    view: View
    style: Style

    @property
    def _views(self) -> list[str]:
        last = self.shots[-1].picture
        if self.style.view == "3d" and not last.space:
            raise Refusal("This topic has no 3D view.")
        if self.style.view != "both":
            return [self.style.view]
        return ["2d", "3d"] if last.space else ["2d", "charts"] if charts_of(last) else ["2d"]

    def _rows(self, picture: Picture) -> Floats:
        points = picture.plane.points
        return self.scene.rows if points is True else np.empty((0, 3)) if points is False else points

    def _entries(self, picture: Picture) -> Iterator[Entry]:
        labels, names = self._rows(picture)[:, 2], picture.plane.names
        if (labels > 0).any():
            yield "disc", POSITIVE, f"{names[2]} (blue)" if names else "blue"
        if (labels < 0).any():
            yield "triangle", NEGATIVE, f"{names[3]} (orange)" if names else "orange"
        if "2d" in self._views:
            yield from picture.plane.key
        else:
            yield from (entry for entry in picture.plane.key if entry[0] == "ring")
        for block in flattened(picture.blocks.panel) if "charts" in self._views else ():
            yield from block.entries if isinstance(block, blocks.Key) else ()

    def _plane(self, canvas: Canvas, box: Box, picture: Picture, key: Key) -> None:
        plane, rows, marks = picture.plane, self._rows(picture), list(picture.plane.marks)
        if self.style.names:
            if len(rows) > MAX_NAMED_POINTS:
                raise Refusal(f"At most {MAX_NAMED_POINTS} points can be named, and there are {len(rows):,}.")
            marks += [Label(row[:2], f"p{subscript(k)}", offset=(11, -3)) for k, row in enumerate(rows, 1)]
        frame = plane.frame or self.view.frame
        x, y = map(blocks.Axis, frame.ranges, plane.names or plane.axes)
        chart = blocks.Chart("plane", "", x, y, marks, equal=True, points=True)
        paint_chart(canvas, box, chart, rows, key, frame.stretch, plane.point_size)

    def _space(self, canvas: Canvas, box: Box, picture: Picture) -> None:
        """A story directs its own camera. The steps of any other run are seen as its last one is."""
        if not picture.space:
            return
        space, chosen, still = picture.space(), self.view.camera, len(self.shots) == 1
        camera = space.camera if still or space.camera.directed else self._last_camera
        if chosen and (still or not camera.directed):
            camera = replace(
                camera,
                eye=chosen[:3],
                center=chosen[3:6],
                extent=np.divide(camera.extent, chosen[6]).tolist(),
            )
        tight = still and not camera.directed and (not chosen or chosen[6] == 1)
        paint_space(canvas, box, space, camera, tight)

    @cached_property
    def _last_camera(self) -> Camera:
        return next(space().camera for shot in reversed(self.shots) if (space := shot.picture.space))

    @property
    def size(self) -> tuple[float, float]:
        return self.style.centimetres(len(self._views))

    def pages(self) -> Iterator[str]:
        size = self.size
        width, height = np.multiply(size, PIXELS_A_CM * min(1, ROOMY_CM / min(size))).tolist()
        room = Box(0, 0, width, height).inset(3, 3, 3, 2)
        key = Key(
            (entry for shot in reversed(self.shots) for entry in self._entries(shot.picture)), room.width
        )
        captions = [_wrapped(shot.caption, room.width) for shot in self.shots]
        equations = [
            [part for line in shot.equation.splitlines() for part in _wrapped(line, room.width)]
            for shot in self.shots
        ]
        above, below = (LINE * max(map(len, lines)) for lines in (captions, equations))
        middle = room.inset(top=above + 3 * bool(above), bottom=below + key.height)
        if middle.height < 6 * TYPE:
            raise Refusal("The figure is too small for its words and its key. Choose a larger size.")
        for shot, caption, equation in zip(self.shots, captions, equations, strict=True):
            canvas, picture = Canvas(width, height), shot.picture
            for name, box in zip(self._views, _cells(middle, len(self._views)), strict=True):
                if name == "2d":
                    self._plane(canvas, box, picture, key)
                elif name == "3d":
                    self._space(canvas, box, picture)
                elif charts := charts_of(picture):
                    for chart, cell in zip(charts, _cells(box, len(charts)), strict=True):
                        paint_chart(canvas, cell, chart, self._rows(picture), key)
            for top, lines in (room.top, caption), (middle.bottom, equation):
                for k, line in enumerate(lines):
                    canvas.text((room.middle[0], top + LINE * (k + 0.5)), line)
            key.paint(canvas, room.inset(top=room.height - key.height))
            yield canvas.svg(*size)
