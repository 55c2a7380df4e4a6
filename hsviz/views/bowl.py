"""The bowl in 3D: its wires, a floor well below it that repeats the 2D view, and a patch of one plane."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.sections import Rim, bowl_section, cone_section, unit_vectors
from hsviz.geometry.vectors import squared_length
from hsviz.picture import traces
from hsviz.picture.palette import FAINT, INK, MUTED, NEGATIVE, PLANE, POSITIVE, Colour
from hsviz.picture.picture import Camera, Space, Trace
from hsviz.state.scene import Scene
from hsviz.views.camera import OBLIQUE, eye_along

# As drawn, the bowl has radius 1.
HEIGHT, GAP, SPARE = 1.7, 0.75, 1.0  # of the bowl; from it down to the floor; round them both, for the plane
BORDER, LEAST = 0.2, 0.7  # of a patch round its cut; its least half-width
SIZES = 12  # radii to each doubling: a drag then seldom rescales the view
_ROUND = unit_vectors(np.linspace(0, 2 * np.pi, 49))
_MESH = np.linspace(0, 1, 9)[:, None, None] * _ROUND[::2]


def at_height(points: Floats, z: Floats | float) -> Floats:
    return np.concatenate([points[..., :2], np.broadcast_to(z, points.shape[:-1])[..., None]], axis=-1)


@dataclass(frozen=True)
class Patch:
    """A rectangle of a plane: its middle, half of its level side, and half of its steepest side."""

    middle: Floats
    level: Floats
    steep: Floats

    @property
    def upper_end(self) -> Floats:
        return self.middle + self.steep * (1 if self.steep[2] >= 0 else -1)

    @property
    def outline(self) -> Floats:
        return self.middle + np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) @ [
            self.level,
            self.steep,
        ]


@dataclass(frozen=True)
class Bowl:
    """Over scaled coordinates. A plane is its weights (w₁, w₂, w₃, b)."""

    radius: float
    cone: bool = False  # z = √(x² + y²) takes the place of the bowl

    @staticmethod
    def around(scene: Scene, frame: Frame, plane: Floats | None = None) -> Bowl:
        """As tall as the points need or, with none, as suits the 2D view. It grows to show a plane's cut."""
        radius = 1.02 * math.sqrt(squared_length(scene.scaling.apply(scene.typical_points)).max(initial=0))
        if not radius:
            seen = frame.scaled(scene.scaling)
            radius = max(abs(seen.x), abs(seen.y)) + 0.8 * float(seen.halves.max())
        if plane is not None and (rim := Rim.nearest(plane, np.zeros(2))):
            radius = max(radius, min(1.25 * abs(rim.distance), 1e3 * radius))
        return Bowl(2 ** (math.ceil(SIZES * math.log2(max(radius, 1e-30))) / SIZES))

    def lifted(self, places: Floats) -> Floats:
        return at_height(places, squared_length(places) ** (0.5 if self.cone else 1))

    @cached_property
    def unit(self) -> Floats:
        """The x, y and z that are drawn with length 1."""
        return np.array([self.radius, self.radius, self.radius ** (1 if self.cone else 2) / HEIGHT])

    @property
    def floor(self) -> float:
        return -GAP * float(self.unit[2])

    def normal(self, plane: Floats | None) -> Floats | None:
        """As drawn: the unit vector towards the blue side."""
        if plane is None or not plane[:3].any():
            return None
        drawn = plane[:3] / np.abs(plane[:3]).max() * self.unit
        return drawn / math.hypot(*drawn)

    def cut(self, plane: Floats) -> Floats:
        if self.cone:
            return np.vstack([np.empty((0, 3)), *cone_section(plane[1], plane[3], self.radius)])
        return bowl_section(plane, self.radius)[::2]

    def wires(self, risen: float = 1) -> list[Trace]:
        """They have `risen` that share of the way from the floor. The stage draws the near half darker."""
        rings = [share * _ROUND for share in np.sqrt([0.2, 0.4, 0.6, 0.8, 1])]
        meridians = [np.outer(np.linspace(0, 1, 13), way) for way in _ROUND[:-1:6]]
        wires = [self.lifted(self.radius * line) for line in (*rings, *meridians)]
        wires = [at_height(wire, self.floor + risen * (wire[:, 2] - self.floor)) for wire in wires]
        name = (0, 0, (HEIGHT + 0.12) * self.unit[2])
        return [
            traces.lines("cone" if self.cone else "bowl", wires, FAINT, 1.5) | {"meta": MUTED},
            traces.texts("z", np.array([name]), "z", MUTED, 17),
        ]

    def floor_traces(self) -> list[Trace]:
        axes = np.array([[[-1, 0], [1, 0]], [[0, -1], [0, 1]]])
        lines = [at_height(self.radius * line, self.floor) for line in (_ROUND, *axes)]
        names = at_height(1.16 * self.radius * np.eye(2), self.floor)
        return [traces.lines("floor", lines, FAINT, 1.5), traces.texts("axes", names, ["x", "y"], MUTED, 17)]

    def tint(self, plane: Floats, on_bowl: bool = True) -> Trace:
        """The blue side's part of the bowl, and its shadow."""
        lifted = self.lifted(self.radius * _MESH)
        grids = [at_height(lifted, self.floor), *([lifted] if on_bowl else [])]
        return traces.positive_part("tint", grids, [lifted @ plane[:3] + plane[3]] * len(grids), 0.16)

    def patch(self, plane: Floats) -> Patch | None:
        """Round the cut or, if there is none, where the plane is nearest to the bowl."""
        if (normal := self.normal(plane)) is None:
            return None
        level = np.cross(normal, (0, 0, 1)) if normal[:2].any() else np.array([0.0, 1, 0])
        level /= math.hypot(*level)
        axes = np.array([level, np.cross(level, normal)])
        if not len(near := self.cut(plane)):
            mesh = self.lifted(self.radius * _MESH).reshape(-1, 3)
            near = mesh[[np.abs(mesh @ plane[:3] + plane[3]).argmin()]]
        along = (near / self.unit) @ axes.T
        middle, halves = (along.max(axis=0) + along.min(axis=0)) / 2, np.ptp(along, axis=0) / 2 + BORDER
        size = np.abs(plane[:3]).max()
        with np.errstate(over="ignore"):  # a plane that is so far off is out of the box anyway
            away = np.clip(-plane[3] / size / math.hypot(*(plane[:3] / size * self.unit)), -1e6, 1e6)
        return Patch(
            (middle @ axes + away * normal) * self.unit,
            *(np.maximum(halves, LEAST)[:, None] * axes * self.unit),
        )

    def plane_traces(self, patch: Patch, name: str = "plane", colour: Colour = PLANE) -> list[Trace]:
        main = colour is PLANE
        return [
            traces.polygons(name, [patch.outline[:4]], colour, 0.22 if main else 0.07),
            traces.lines(f"{name} edge", [patch.outline], colour, 4 if main else 2),
        ]

    def side_names(self, patch: Patch, normal: Floats) -> list[Trace]:
        """The upper side is named at the patch's lower end and the lower at its upper, clear of the bowl."""
        up = (patch.upper_end - patch.middle) / self.unit
        beyond, apart = up * (1 + 0.25 / math.hypot(*up)), (0.14 + 0.3 * math.hypot(*normal[:2])) * normal
        above, below = (-beyond, 1.1 * up) if normal[:2].any() else (-beyond, -beyond)
        blue, orange = (above, below) if normal[2] >= 0 else (below, above)
        return [
            traces.texts(name, (patch.middle + place * self.unit)[None], name, colour, 14)
            for name, place, colour in (
                ("blue side", blue + apart, POSITIVE),
                ("orange side", orange - apart, NEGATIVE),
            )
        ]

    def cut_traces(self, cuts: Sequence[Floats], colour: Colour = INK, fallen: float = 1) -> list[Trace]:
        """Cuts in bold, and their shadows, which have `fallen` that share of the way to the floor."""
        shadows = [at_height(cut, cut[:, 2] + fallen * (self.floor - cut[:, 2])) for cut in cuts]
        drops = [ends for pair in zip(cuts, shadows, strict=True) for ends in np.stack(pair, axis=1)[5::20]]
        return [
            traces.lines("section", cuts, colour, 7),
            traces.lines("shadow", shadows if fallen else [], colour, 5),
            traces.lines("drops", drops if fallen else [], MUTED, 1),
        ]

    def as_drawn(self, place: Floats) -> Floats:
        """From the middle of the box, as a camera needs it."""
        return place / self.unit - (0, 0, (HEIGHT - GAP) / 2)

    def camera(self, plane: Floats | None, degrees: float = 6) -> Camera:
        """A plane that misses the bowl is seen edge-on, or it would seem to cross it."""
        if plane is None or (normal := self.normal(plane)) is None:
            return Camera(OBLIQUE)
        return Camera(eye_along(normal, degrees if len(self.cut(plane)) else 3), normal=normal.tolist())

    def space(self, title: str, drawn: list[Trace], camera: Camera) -> Space:
        box = np.array([[-1, 1], [-1, 1], [-GAP, HEIGHT]]) + (-SPARE, SPARE)
        return Space(title, drawn, (box * self.unit[:, None]).tolist(), np.diff(box).ravel().tolist(), camera)
