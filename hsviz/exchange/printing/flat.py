"""The 2D view and the charts, on named axes."""

import base64
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hsviz.exchange.printing.canvas import SMALL, TYPE, ZOOM, Box, Canvas, shortened, text_width
from hsviz.exchange.printing.key import Key
from hsviz.exchange.printing.labels import paint_labels
from hsviz.geometry import Floats
from hsviz.geometry.contours import Contours
from hsviz.picture.blocks import Axis, Chart
from hsviz.picture.charts import round_up
from hsviz.picture.formatting import fixed, number
from hsviz.picture.marks import Area, Badges, Dots, Heat, Label, Lines, Mark, classes
from hsviz.picture.palette import FAINT, GRID, MUTED

WIDEST = 1.5  # the most that one side of equal axes is longer than the other
HEAT_LEVELS = 8  # on each side of zero
Ticks = Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Axes:
    box: Box
    x: tuple[float, float]
    y: tuple[float, float]

    def __call__(self, places: Floats) -> Floats:
        (left, right), (low, high), box = self.x, self.y, self.box
        shares = (np.reshape(places, (-1, 2)) - (left, high)) / (right - left, low - high)
        return (box.left, box.top) + shares * (box.width, box.height)


def _ticks(axis: Axis, length: float, across: bool) -> Ticks:
    """Round numbers, as close together as their labels allow."""
    low, high = axis.range
    if axis.ticks is not None:
        return [tick for tick in axis.ticks if low <= tick[0] <= high]

    def apart(pixels: float) -> Ticks:
        step = round_up(max(pixels * (high - low) / length, axis.whole))
        values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
        decimals, size = max(0, -math.floor(math.log10(step))), max(-low, high)
        figures = 3 + int(math.log10(max(1, size / step)))
        return [
            (value, fixed(value, decimals) if 1e-4 < size < 1e7 else number(value, figures))
            for value in values
        ]

    ticks = apart(26)
    widest = max((text_width(text, SMALL) for _, text in ticks), default=0)
    return apart(max(26, widest + 4)) if across else ticks


def _widened(axis: Axis, factor: float) -> Axis:
    middle, half = sum(axis.range) / 2, (axis.range[1] - axis.range[0]) / 2 * factor
    return replace(axis, range=(middle - half, middle + half))


def _fitted(chart: Chart, box: Box, stretch: float) -> tuple[Box, Axis, Axis]:
    """With equal axes, one range is widened to fill the box."""
    if not chart.equal:
        return box, chart.x, chart.y
    wide, tall = np.ptp(chart.x.range), np.ptp(chart.y.range) / stretch
    scale = min(box.width / wide, box.height / tall)
    width, height = min(box.width, WIDEST * scale * wide), min(box.height, WIDEST * scale * tall)
    box = Box(box.middle[0] - width / 2, box.middle[1] - height / 2, width, height)
    return box, _widened(chart.x, width / scale / wide), _widened(chart.y, height / scale / tall)


def _axes(canvas: Canvas, room: Box, chart: Chart, stretch: float) -> Axes:
    room = room.inset(top=1.4 * TYPE if chart.title else 2, right=6)
    if bare := chart.x.ticks is not None and not chart.x.ticks:
        box, x, y = _fitted(chart, room, stretch)
    else:
        room = room.inset(
            left=1.3 * TYPE * bool(chart.y.label), bottom=(2.3 if chart.x.label else 1.3) * TYPE
        )
        labels = _ticks(_fitted(chart, room, stretch)[2], room.height, False)
        gutter = 4 + max([20, *(text_width(text, SMALL) for _, text in labels)])
        box, x, y = _fitted(chart, room.inset(left=gutter), stretch)
    axes = Axes(box, x.range, y.range)
    if chart.title:
        size = min(TYPE, max(0.7 * TYPE, TYPE * room.width / text_width(chart.title)))
        canvas.text(
            (room.middle[0], box.top - 0.7 * TYPE), shortened(chart.title, room.width, size), size=size
        )
    if bare:
        return axes
    for value, text in _ticks(x, box.width, True):
        rule = axes(np.array([[value, y.range[0]], [value, y.range[1]]]))
        canvas.stroke([rule], GRID if value else FAINT, 0.6)
        if rule[0, 0] + text_width(text, SMALL) / 2 < room.right + 6:
            canvas.text(rule[0] + (0, 0.65 * TYPE), text, MUTED, size=SMALL)
    for value, text in _ticks(y, box.height, False):
        rule = axes(np.array([[x.range[0], value], [x.range[1], value]]))
        canvas.stroke([rule], GRID if value else FAINT, 0.6)
        canvas.text(rule[0] - (3, 0), text, MUTED, "end", SMALL)
    canvas.stroke([box.outline()], MUTED, 0.6, closed=True)
    if x.label:
        canvas.text((box.middle[0], box.bottom + 1.65 * TYPE), shortened(x.label, room.width))
    if y.label:
        at = box.left - gutter - 0.65 * TYPE, box.middle[1]
        canvas.text(at, shortened(y.label, room.height + TYPE), upright=len(y.label) > 2)
    return axes


def _contours(values: Floats, heat: Heat) -> Contours:
    return Contours(lambda frame, side: values, heat.frame, heat.side)


def _heat(canvas: Canvas, axes: Axes, heat: Heat) -> None:
    """As layers of thin tint, so that it too is made of vectors."""
    values = np.frombuffer(base64.b64decode(heat.values), np.uint8).reshape(heat.side, -1)[::-1] / 127.5 - 1
    layer = 1 - (1 - min(heat.opacity, 0.95)) ** (1 / HEAT_LEVELS)
    for signed, colour in zip((-values, values), heat.colours, strict=True):
        contours = _contours(signed, heat)
        for level in (np.arange(HEAT_LEVELS) + 0.5) / HEAT_LEVELS:
            canvas.fill(map(axes, contours.area(level)), colour, layer)


def _lines(canvas: Canvas, axes: Axes, mark: Lines, key: Key) -> None:
    lines, width = [axes(line) for line in mark.lines], max(0.5, 0.85 * ZOOM * mark.width)
    canvas.stroke(lines, mark.colour, width, key.dashes(mark.colour, mark.dashed), mark.opacity)
    for before, tip in (line[-2:] @ [1, 1j] for line in lines if mark.arrow and len(line) > 1):
        head = tip - (4 + 2 * width) * np.exp(1j * (np.angle(tip - before) + np.array([-0.45, 0, 0.45]))) * (
            1,
            0,
            1,
        )
        canvas.stroke([np.column_stack([head.real, head.imag])], mark.colour, width, opacity=mark.opacity)


def paint_chart(
    canvas: Canvas, room: Box, chart: Chart, rows: Floats, key: Key, stretch: float = 1, point_size: float = 1
) -> None:
    """`rows` are the points (x, y, t) that badges belong to. Handles are left out."""
    axes = _axes(canvas, room, chart, stretch)
    crowding = (
        float(np.clip(2.2 / max(1, len(rows)) ** 0.22, 0.2, 1.1)) * min(1, axes.box.height / 190) ** 0.5
    )
    points: list[Mark] = classes(rows[:, :2], rows[:, 2], 6 * crowding * point_size) if chart.points else []
    with canvas.clipped(axes.box):
        for mark in chart.marks:
            match mark:
                case Heat():
                    _heat(canvas, axes, mark)
                case Area():
                    canvas.fill(map(axes, mark.outlines), mark.colour, mark.opacity)
                case Lines():
                    _lines(canvas, axes, mark, key)
    with canvas.clipped(axes.box.inset(-2, -2, -2, -2)):
        for mark in [*points, *chart.marks]:
            if isinstance(mark, Dots | Badges):
                places, scale = (mark.at, 1) if isinstance(mark, Dots) else (rows[mark.indices, :2], crowding)
                canvas.shapes(axes(places), mark.shape, mark.colour, ZOOM * scale * mark.size, mark.opacity)
    labels = (replace(mark, at=axes(mark.at)[0]) for mark in chart.marks if isinstance(mark, Label))
    paint_labels(canvas, axes.box, labels)
