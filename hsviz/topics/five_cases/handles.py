"""Handles on the circle or line, and the plane that follows them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.regions import KINDS, region_of
from hsviz.geometry.sections import Rim
from hsviz.picture.marks import Handle, Lines, Mark
from hsviz.picture.palette import PLANE
from hsviz.picture.picture import Change, Handler
from hsviz.state.checks import flag, one_of, row
from hsviz.state.scene import Scene
from hsviz.state.settings import Place, SettingsGroup, place, setting, weight
from hsviz.state.view import View
from hsviz.topics.five_cases.tour import example, tour

STORED_SIGNS = np.array([1, 1, 1, -1])  # links hold the threshold θ, which is −b
WEIGHTS = {"a1": "w₁", "a2": "w₂", "a3": "w₃", "theta": "b"}  # the sliders, by the names that links use
MAGNET = 0.035  # of the view's half-width: a circle that is dragged smaller than this becomes a point


class PlaneSettings(SettingsGroup):
    plane: tuple[float, ...] = setting((0.5, -0.25, -1.0, -0.2), row(*[weight] * 4))  # w₁, w₂, w₃, −b
    grip: Place = setting((1.0, 0.5), place)  # the boundary's handle is at its point nearest to this
    show_points: bool = setting(False, flag, cosmetic=True)


def with_plane(scene: Scene, plane: Floats) -> Scene:
    return scene.changed(plane=(plane * STORED_SIGNS + 0.0).tolist())


def planes(scene: Scene, view: View) -> Floats:
    """The tour, which ends on the user's own plane."""
    return tour(
        tuple((STORED_SIGNS * scene[PlaneSettings].plane + 0.0).tolist()), view.frame.scaled(scene.scaling)
    )


def tour_step(path: Floats, view: View) -> int:
    """At rest the tour stands at its start, which has the same plane as its end."""
    return min(view.step or 0, len(path) - 1)


def plane_now(scene: Scene, view: View) -> Floats:
    path = planes(scene, view)
    return path[tour_step(path, view)]


def tangent_bias(plane: Floats) -> float | None:
    """The b at which this plane would touch the bowl: (w₁² + w₂²)/4w₃."""
    w1, w2, w3 = plane[:3].tolist()
    b = (w1 * w1 + w2 * w2) / (4 * w3) + 0.0 if w3 else math.inf
    return b if math.isfinite(b) else None


def _center(plane: Floats) -> Floats | None:
    """Of the circle, even if that has shrunk to nothing."""
    return -plane[:2] / (2 * plane[2]) if abs(plane[2]) > 1e-9 * np.abs(plane[:2]).max() else None


def kept_in_view(scene: Scene, plane: Floats) -> Floats | None:
    """The corners of a box round the circle. None for one that is all but a line among the points."""
    if (center := _center(plane)) is None:
        return None
    region, frame = region_of(plane, scene.scaling), scene.frame
    if scene[PlaneSettings].show_points and (region.radius or 0) > 20 * frame.half:
        return None
    return scene.scaling.undo(center) + np.outer([-1, 1], [1, scene.scaling.stretch]) * (region.radius or 0)


def _gripped(scene: Scene, view: View, plane: Floats) -> Rim | None:
    """The boundary, from where it was last held or, if that is out of sight, from where it is best seen."""
    frame = view.frame.scaled(scene.scaling)
    rim = Rim.nearest(plane, scene.scaling.apply(np.array(scene[PlaneSettings].grip)))
    return (
        rim
        if rim and frame.grown(1 if plane[2] else 0.6).holds(rim.foot)
        else Rim.nearest(plane, frame.center)
    )


def handles(scene: Scene, view: View, plane: Floats) -> list[Mark]:
    undo, rim, marks = scene.scaling.undo, _gripped(scene, view, plane), list[Mark]()
    edge = undo(rim.foot) if rim else None
    if (center := _center(plane)) is not None and kept_in_view(scene, plane) is not None:
        center = undo(center)
        edge = center + (0.2 * view.frame.half, 0) if edge is None else edge  # to open a circle with
        means = "radius" if rim else "pull to open a circle"
        marks.append(Lines([np.array([center, edge])], PLANE, 1.5, dashed=True, means=means))
        if region_of(plane, scene.scaling).radius != 0:  # it would cover a single point
            marks.append(Handle("centre", center, "Centre"))
    elif rim and center is None:
        arrow = undo(rim.foot) + np.outer([0, 0.34, 0.42], rim.normal) * view.frame.halves
        marks.append(Lines([arrow[:2]], PLANE, 2.5, arrow=True, means="towards blue"))
        marks.append(Handle("turn", arrow[2], "Direction"))
    return marks if edge is None else [*marks, Handle("rim", edge, "Boundary")]


def _dragged(move: Callable[[Floats, Floats], Floats]) -> Handler:
    """`move` takes the plane and the handle's new place, in scaled coordinates, and gives the new plane."""

    def handler(scene: Scene, view: View, value: Any) -> Change:
        to = scene.scaling.apply(np.array(place("The place", value)))
        return Change(with_plane(scene, move(plane_now(scene, view), to)))

    return handler


def _centred(plane: Floats, center: Floats) -> Floats:
    """Keep w₃ and r², which may be negative: f = w₃‖p − c‖² − w₃r²."""
    touching = tangent_bias(plane)
    if touching is None:
        return plane
    moved = np.array([*(-2 * plane[2] * center), plane[2], 0])
    moved[3] = plane[3] - touching + (tangent_bias(moved) or 0.0)
    return moved


def _passing(plane: Floats, point: Floats) -> Floats:
    """Change only b, so that the boundary passes through a point."""
    return np.append(plane[:3], -plane[:3] @ [*point, point @ point])


def _rim(scene: Scene, view: View, value: Any) -> Change:
    def resized(plane: Floats, to: Floats) -> Floats:
        center, near = _center(plane), MAGNET * view.frame.scaled(scene.scaling).half
        if center is not None and math.dist(center, to) < near:
            return np.append(plane[:3], tangent_bias(plane) or 0.0)
        return _passing(plane, to)

    return Change(_dragged(resized)(scene, view, value).scene.changed(grip=value))


def _turn(scene: Scene, view: View, value: Any) -> Change:
    rim = _gripped(scene, view, plane_now(scene, view))
    if rim is None:
        return Change(scene)

    def turned(plane: Floats, to: Floats) -> Floats:
        length = math.dist(to, rim.foot)
        a = (to - rim.foot) * math.hypot(*plane[:2]) / length if length else plane[:2]
        return _passing(np.array([*a, 0, 0]), rim.foot)

    return Change(
        _dragged(turned)(scene, view, value).scene.changed(grip=scene.scaling.undo(rim.foot).tolist())
    )


def _slid(index: int) -> Handler:
    def handler(scene: Scene, view: View, value: Any) -> Change:
        plane = plane_now(scene, view).copy()
        plane[index] = weight(list(WEIGHTS.values())[index], value)
        return Change(with_plane(scene, plane))

    return handler


def _case(scene: Scene, view: View, value: Any) -> Change:
    """A single point stays at the centre of the user's circle, if there is one."""
    kind, plane = one_of([*KINDS, "point"])("The case", value), plane_now(scene, view)
    if kind == "point" and kept_in_view(scene, plane) is not None:
        inward = -np.sign(plane[2]) * plane[:3]
        return Change(with_plane(scene, np.append(inward, tangent_bias(inward) or 0.0)))
    return Change(with_plane(scene, example(kind, view.frame.scaled(scene.scaling))))


EVENTS: dict[str, Handler] = {
    "centre": _dragged(_centred),
    "rim": _rim,
    "turn": _turn,
    "flip": lambda scene, view, value: Change(with_plane(scene, -plane_now(scene, view))),
    "case": _case,
    **{name: _slid(index) for index, name in enumerate(WEIGHTS)},
}
