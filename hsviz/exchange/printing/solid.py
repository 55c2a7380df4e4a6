"""The 3D view as vectors. Its parts are cut small, and painted from the back to the front.

A flat patch of a plane is not cut. It is painted after all that is behind its plane, and before the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from hsviz.exchange.printing.canvas import TYPE, ZOOM, Box, Canvas, text_width
from hsviz.exchange.printing.labels import paint_labels
from hsviz.geometry import Floats, Indices, Mask
from hsviz.geometry.hulls import hull_outline
from hsviz.geometry.sections import unit_vectors
from hsviz.picture import traces
from hsviz.picture.marks import Label
from hsviz.picture.palette import FAINT, INK, MUTED, NEGATIVE, POSITIVE, Colour
from hsviz.picture.picture import Camera, Space, Trace

SLAB = 0.06  # things whose depths differ by less than this count as level
PIECE = 0.05  # the longest piece of a line
ON_PLANE = 1e-4
LIGHT = np.array([-0.45, 0.6, 0.66])  # rightwards, upwards and towards the eye
SURFACE, LINE, MARKER = range(3)  # the order among things that are level
Part = tuple[tuple[float, ...], Callable[[], None]]  # its place in the order, and the way to paint it


def _corners(trace: Trace) -> Floats:
    return np.column_stack([np.asarray(trace[axis], float) for axis in "xyz"])


def _faces(trace: Trace) -> Indices:
    return np.column_stack([trace[name] for name in "ijk"]).astype(np.intp)


def _is_drawn(trace: Trace) -> bool:
    return len(trace["i" if "i" in trace else "x"]) > 0


def _groups(*keys: Floats | Mask) -> Iterator[tuple[tuple[float, ...], Indices]]:
    """Each combination of keys, with the indices that have it."""
    found, which = np.unique(np.column_stack(keys), axis=0, return_inverse=True)
    return ((tuple(key), np.flatnonzero(which == k)) for k, key in enumerate(found.tolist()))


def _turned(trace: Trace, space: Space, camera: Camera) -> Floats:
    """Its corners as (right, up, towards the eye), from the place looked at."""
    eye = np.divide(camera.eye, np.linalg.norm(camera.eye))
    right = unit_vectors(np.array([np.arctan2(eye[1], eye[0]) + np.pi / 2]))[0].tolist() + [0]
    drawn = (_corners(trace) - np.mean(space.box, axis=1)) / np.ptp(space.box, axis=1) * space.shape
    return (drawn - camera.center) @ np.array([right, np.cross(eye, right), eye]).T


def _one_colour_each(trace: Trace) -> list[Trace]:
    """A surface that is coloured by the sign of a score is cut along the zero."""
    if "intensity" not in trace:
        return [trace]
    scores, style = (
        np.asarray(trace["intensity"], float),
        {key: trace[key] for key in ("opacity", "lighting")},
    )
    parts = (
        traces.above_zero(trace["name"], _corners(trace), _faces(trace), sign * scores) for sign in (1, -1)
    )
    return [
        part | style | {"color": colour} for part, colour in zip(parts, (POSITIVE, NEGATIVE), strict=True)
    ]


def _with_depth_cues(trace: Trace, camera: Camera) -> list[Trace]:
    """The bowl's wires get the surface that they lie on, and their near half is darker."""
    if "meta" not in trace:
        return [trace]
    wires = _corners(trace)
    in_front = (wires[:, :2] @ camera.eye[:2] >= 0)[:, None]
    near = np.where(in_front, wires, np.nan)
    far = np.where(in_front & np.roll(in_front, 1) & np.roll(in_front, -1), np.nan, wires)
    levels = wires[(wires[:, 1] == 0) & (wires[:, 0] >= 0)][:, [0, 2]]  # (radius, height), along one meridian
    rings = levels[:, :1, None] * unit_vectors(np.linspace(0, 2 * np.pi, 97))
    surface = np.dstack([rings, np.broadcast_to(levels[:, 1:], rings.shape[:2])]).reshape(-1, 3)
    return [
        traces.lines("outline", [surface], MUTED, 2.2) | {"mode": "outline"},
        traces.lines("far", [far], trace["line"]["color"], 1.3),
        traces.lines("near", [near], trace["meta"], 1.4),
    ]


def _plane_of(corners: Floats) -> Floats | None:
    """(normal, offset) of the plane that they all lie in, with the eye on its positive side."""
    middle = corners.mean(axis=0)
    normal = np.linalg.svd(corners - middle, full_matrices=False)[2][-1]
    normal = normal if normal[2] >= 0 else -normal
    return (
        np.append(normal, -normal @ middle) if np.abs((corners - middle) @ normal).max() < ON_PLANE else None
    )


@dataclass
class _Painter:
    canvas: Canvas
    middle: Floats
    scale: float
    planes: Floats
    parts: list[Part] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @property
    def zoom(self) -> float:
        return ZOOM * min(1.0, self.scale / 70) ** 0.5

    def pixels(self, places: Floats) -> Floats:
        return self.middle + self.scale * places[..., :2] * (1, -1)

    def order(self, places: Floats) -> tuple[Floats, Floats]:
        """How many planes each is on or in front of, and its depth."""
        layers = (places @ self.planes[:, :3].T + self.planes[:, 3] > -10 * ON_PLANE).sum(axis=1)
        return layers, np.floor(places[:, 2] / SLAB)

    def patch(self, trace: Trace, corners: Floats) -> None:
        layer = self.order(corners.mean(axis=0, keepdims=True))[0][0]
        self._fill((layer, -np.inf), corners[_faces(trace)], trace["color"], trace["opacity"])

    def surface(self, trace: Trace, corners: Floats) -> None:
        """One that is lit is darker where it faces away from the light."""
        faces = corners[_faces(trace)]
        normals = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
        lit = np.abs(normals @ LIGHT) / (np.linalg.norm(normals, axis=1) + 1e-30)
        shades = (
            np.round(16 * (1.3 - 0.65 * lit)) / 16 if trace["lighting"]["diffuse"] else np.ones(len(faces))
        )
        layers, depths = self.order(faces.mean(axis=1))
        for (layer, depth, _, shade), some in _groups(layers, depths // 4 * 4, normals[:, 2] > 0, shades):
            self._fill((layer, depth, SURFACE), faces[some], trace["color"], min(1, shade * trace["opacity"]))

    def _fill(self, order: tuple[float, ...], faces: Floats, colour: Colour, opacity: float) -> None:
        self.parts.append((order, partial(self.canvas.fill, self.pixels(faces), colour, opacity, "nonzero")))

    def outline(self, trace: Trace, corners: Floats) -> None:
        hull = _on_hull(corners)
        self.parts.append(((-1,), partial(self.canvas.fill, [self.pixels(hull)], FAINT, 0.13)))
        self.lines(trace, hull + (0, 0, SLAB))

    def lines(self, trace: Trace, corners: Floats) -> None:
        starts, ends = corners[:-1], corners[1:]
        counts = np.nan_to_num(np.ceil(np.linalg.norm(ends - starts, axis=1) / PIECE).clip(1, 80)).astype(int)
        which = np.repeat(np.arange(len(counts)), counts)
        shares = (np.arange(len(which)) - np.repeat(np.cumsum(counts) - counts, counts))[:, None] + [0, 1]
        pieces = (
            starts[which, None] + (shares / counts[which, None])[..., None] * (ends - starts)[which, None]
        )
        colour, width = trace["line"]["color"], max(0.4, 0.45 * self.zoom * trace["line"]["width"])
        for order, some in _groups(*self.order(pieces.mean(axis=1))):
            ends = self.pixels(pieces[some])
            runs = np.split(ends, 1 + np.flatnonzero((np.abs(ends[1:, 0] - ends[:-1, 1]) > 1e-6).any(axis=1)))
            joined = [np.vstack([run[0, 0], run[:, 1]]) for run in runs]
            self.parts.append(((*order, LINE, width), partial(self.canvas.stroke, joined, colour, width)))

    def markers(self, places: Floats, shape: str, colour: Colour, size: float) -> None:
        """Each is a ball, whose front is nearer than its middle."""
        layers, _ = self.order(places)
        fronts = places[:, 2] + 2 * SLAB
        for layer, front, place in zip(layers.tolist(), fronts.tolist(), self.pixels(places), strict=True):
            paint = partial(self.canvas.shapes, place[None], shape, colour, self.zoom * size)
            self.parts.append(((layer, front // SLAB, MARKER, front), paint))

    def texts(self, trace: Trace, places: Floats) -> None:
        words, font = trace["text"], trace["textfont"]
        if words == "▲":
            self.markers(places, "triangle", font["color"], 0.23 * font["size"])
            return
        colour = INK if font["color"] is MUTED else font["color"]
        texts = [words] * len(places) if isinstance(words, str) else words
        self.labels += [
            Label(at, text, colour, size=font["size"])
            for at, text in zip(self.pixels(places), texts, strict=True)
        ]


def _on_hull(corners: Floats) -> Floats:
    """Those that make the outline as it is seen, in order."""
    corners = corners[~np.isnan(corners[:, 0])]
    seen = corners[:, :2] @ [1, 1j]
    return corners[[np.abs(seen - corner).argmin() for corner in hull_outline(corners[:, :2]) @ [1, 1j]]]


def _framing(
    drawn: Sequence[tuple[Trace, Floats]], box: Box, camera: Camera, tight: bool
) -> tuple[Floats, float]:
    """Where the place looked at goes, and the pixels to a unit. A `tight` view is filled by what it shows."""
    wide, tall = camera.extent
    if not tight:
        return box.middle, min(box.width / wide, box.height / tall) / 2
    seen = np.vstack([corners[:, :2] for _, corners in drawn])
    seen = seen[(np.abs(seen) <= (1.5 * wide, 1.25 * tall)).all(axis=1)]
    low, high = seen.min(axis=0, initial=-0.5), seen.max(axis=0, initial=0.5)
    words = [text for trace, _ in drawn if isinstance(text := trace.get("text"), str)]
    room = box.width - max(map(text_width, ["xx", *words])), box.height - 1.3 * TYPE
    scale = max(1.0, float((room / (high - low)).min()))
    return box.middle - scale * (low + high) / 2 * (1, -1), scale


def paint_space(canvas: Canvas, box: Box, space: Space, camera: Camera, tight: bool) -> None:
    filled = (trace for trace in space.traces if _is_drawn(trace))
    ready = (
        part
        for trace in filled
        for each in _one_colour_each(trace)
        for part in _with_depth_cues(each, camera)
    )
    drawn = [(trace, _turned(trace, space, camera)) for trace in ready if _is_drawn(trace)]
    planes = [_plane_of(corners) if trace["type"] == "mesh3d" else None for trace, corners in drawn]
    flat = np.reshape([plane for plane in planes if plane is not None], (-1, 4))
    painter = _Painter(canvas, *_framing(drawn, box, camera, tight), flat)
    for (trace, corners), plane in zip(drawn, planes, strict=True):
        match trace.get("mode"):
            case "markers":
                marker = trace["marker"]
                shape, size = ("ring", 0.75) if marker["symbol"].endswith("open") else ("disc", 0.7)
                painter.markers(corners, shape, marker["color"], size * marker["size"])
            case "text":
                painter.texts(trace, corners)
            case "lines":
                painter.lines(trace, corners)
            case "outline":
                painter.outline(trace, corners)
            case _:
                (painter.surface if plane is None else painter.patch)(trace, corners)
    with canvas.clipped(box):
        for _, paint in sorted(painter.parts, key=lambda part: part[0]):
            paint()
    paint_labels(canvas, box, sorted(painter.labels, key=lambda label: -len(label.text)))
