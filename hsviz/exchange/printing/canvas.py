"""Writing SVG. Places are in pixels of 1/96 inch, from the top left."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape

import numpy as np

from hsviz.geometry import Floats, Mask
from hsviz.picture.palette import INK, NEGATIVE, PALE, PAPER, Colour

TYPE = 12  # pixels, which is 9 points
SMALL = 0.85 * TYPE
ZOOM = 0.62  # a picture's sizes are meant for a screen
FAMILY = "Libertinus Serif, Times New Roman, Times, serif"
CROWD = 3_000  # beyond this many, shapes lose their outlines
PALE_ORANGE = Colour("#ffb65c", "#ffb65c")  # in grey too, it is far lighter than the blue
_VARIABLE = re.compile(r"(?<![A-Za-zÀ-ɏ’'&#;])(xy|[b-z])(?![A-Za-zÀ-ɏ;])")
_CORNERS = {
    "triangle": [[0, -1.35], [1.2, 0.8], [-1.2, 0.8]],
    "diamond": [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
}


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> Floats:
        return np.array([self.left + self.width / 2, self.top + self.height / 2])

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> Box:
        return Box(
            self.left + left,
            self.top + top,
            max(1, self.width - left - right),
            max(1, self.height - top - bottom),
        )

    def holds(self, places: Floats, border: float = 0) -> Mask:
        return (np.abs(places - self.middle) <= (self.width / 2 + border, self.height / 2 + border)).all(
            axis=-1
        )

    def outline(self) -> Floats:
        return self.middle + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (
            self.width / 2,
            self.height / 2,
        )


def text_width(text: str, size: float = TYPE) -> float:
    """An estimate, since the viewer of an SVG chooses the typeface."""
    return size * sum(0.29 if each in " .,:;()iljft₁₂²" else 1 if each > "⹿" else 0.53 for each in text)


def shortened(text: str, width: float, size: float = TYPE) -> str:
    full = text_width(text, size)
    return text if full <= width else f"{text[: max(1, int(len(text) * width / full) - 2)]}…"


def _confined(line: Floats, box: Box) -> Floats:
    """What is outside the box is pressed onto its edge. A renderer would spend time on all of it."""
    if box.holds(line).all():
        return line
    for axis, edge in (0, box.left), (0, box.right), (1, box.top), (1, box.bottom):
        beyond = line[:, axis] - edge
        (k,) = np.nonzero(np.sign(beyond[:-1]) * np.sign(beyond[1:]) < 0)
        shares = beyond[k] / (beyond[k] - beyond[k + 1])
        line = np.insert(line, k + 1, line[k] + shares[:, None] * (line[k + 1] - line[k]), axis=0)
    return np.clip(line, (box.left, box.top), (box.right, box.bottom))


def _outline(shape: str, size: float) -> str:
    """The path of a shape, from its middle."""
    if shape == "cross":
        arms = [(a * size, b * size) for a in (1, -1) for b in (1, -1)]
        return "".join(
            f"m{0.45 * x:.2f} {0.45 * y:.2f}l{0.4 * x:.2f} {0.4 * y:.2f}m{-0.85 * x:.2f} {-0.85 * y:.2f}"
            for x, y in arms
        )
    if shape in _CORNERS:
        steps = np.diff(size * np.array(_CORNERS[shape]), axis=0, prepend=0)
        return f"m{' '.join(map(str, steps.round(2).ravel().tolist()))}z"
    r = round(size, 2)
    return f"m{r} 0a{r} {r} 0 1 0 {-2 * r} 0a{r} {r} 0 1 0 {2 * r} 0z"


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.box, self._parts = Box(0, 0, width, height), list[str]()
        self._reach = self.box.inset(-9, -9, -9, -9)
        self.fill([self.box.outline()], PAPER)

    def _path(self, lines: Iterable[Floats], closed: bool) -> str:
        finite = (line[np.isfinite(line).all(axis=1)] for line in lines)
        whole = (np.vstack([line, line[:1]]) if closed else line for line in finite if len(line) > 1)
        drawn = (_confined(line, self._reach).round(2).ravel().tolist() for line in whole)
        return "".join(f"M{' '.join(map(str, line))}{'z' * closed}" for line in drawn)

    def svg(self, width: float, height: float) -> str:
        """At this size in centimetres."""
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}cm" height="{height:g}cm" '
                f'viewBox="0 0 {self.box.width:.2f} {self.box.height:.2f}" font-family="{FAMILY}" '
                'stroke-linejoin="round" stroke-linecap="round">',
                *self._parts,
                "</svg>\n",
            ]
        )

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        name = f"box-{box.left:.0f}-{box.top:.0f}-{box.width:.0f}-{box.height:.0f}"
        self._parts.append(
            f'<clipPath id="{name}"><path d="{self._path([box.outline()], True)}"/></clipPath>'
        )
        self._parts.append(f'<g clip-path="url(#{name})">')
        before, self._reach = self._reach, box.inset(-9, -9, -9, -9)
        yield
        self._reach = before
        self._parts.append("</g>")

    def fill(
        self, outlines: Iterable[Floats], colour: Colour, opacity: float = 1, rule: str = "evenodd"
    ) -> None:
        if path := self._path(outlines, True):
            self._parts.append(
                f'<path d="{path}" fill="{colour.light}" fill-opacity="{opacity:.3g}" fill-rule="{rule}"/>'
            )

    def stroke(
        self,
        lines: Iterable[Floats],
        colour: Colour,
        width: float,
        dashes: str = "",
        opacity: float = 1,
        closed: bool = False,
    ) -> None:
        style = f' stroke-dasharray="{dashes}" stroke-linecap="butt"' if dashes else ""
        style += f' stroke-opacity="{opacity:.3g}"' if opacity < 1 else ""
        if path := self._path(lines, closed):
            self._parts.append(
                f'<path d="{path}" fill="none" stroke="{colour.light}" stroke-width="{width:.2f}"{style}/>'
            )

    def shapes(self, places: Floats, shape: str, colour: Colour, size: float, opacity: float = 1) -> None:
        """Later ones cover earlier ones. The classes differ in shape and in lightness, so grey will do."""
        inside, edge, width = colour.light, PAPER.light, min(0.5, size / 6)
        if shape in ("ring", "cross", "halo"):
            inside, edge, width = inside if shape == "halo" else "none", inside, min(1.1, size / 4)
        elif colour is NEGATIVE:
            inside, edge = PALE_ORANGE.light, "#7a3d00"
        elif colour in PALE:
            edge = "none"
        outline, places = _outline(shape, size), places[self._reach.holds(places)]
        paths = [f"M{x} {y}{outline}" for x, y in places.round(2).tolist()]
        if len(paths) > CROWD and inside != "none":
            paths, edge = ["".join(paths)], "none"
        if paths:
            solidity = opacity * (0.18 if shape == "halo" else 1)
            self._parts.append(
                f'<g fill="{inside}" fill-opacity="{solidity:.3g}" stroke="{edge}" '
                f'stroke-opacity="{opacity:.3g}" stroke-width="{width:.2f}">'
                + "".join(f'<path d="{path}"/>' for path in paths)
                + "</g>"
            )

    def text(
        self,
        at: Iterable[float],
        text: str,
        colour: Colour = INK,
        anchor: str = "middle",
        size: float = TYPE,
        rim: bool = False,
        upright: bool = False,
    ) -> None:
        """`at` is halfway up the letters. A `rim` of paper lets it be read over anything."""
        x, y = at
        plain = escape("".join(each if each.isprintable() else " " for each in text), quote=False)
        words = _VARIABLE.sub(r'<tspan font-style="italic">\1</tspan>', plain)
        start = f'<text x="{x:.2f}" y="{y + 0.3 * size:.2f}" font-size="{size:.3g}" text-anchor="{anchor}"'
        start += f' transform="rotate(-90 {x:.2f} {y:.2f})"' if upright else ""
        if rim:
            self._parts.append(
                f'{start} fill="none" stroke="{PAPER.light}" stroke-width="2.2">{words}</text>'
            )
        self._parts.append(f'{start} fill="{colour.light}">{words}</text>')
