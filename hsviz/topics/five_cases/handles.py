"""The converse of the lemma: handles on the circle or line, and the plane that follows them."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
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

PAPER_SIGNS = np.array([1, 1, 1, -1])  # the paper has θ where the weights have −θ
WEIGHTS = {"a1": "a₁", "a2": "a₂", "a3": "a₃", "theta": "θ"}


class PlaneSettings(SettingsGroup):
    plane: tuple[float, ...] = setting((0.5, -0.25, -1.0, -0.2), row(*[weight] * 4))  # a₁, a₂, a₃, θ
    grip: Place = setting((1.0, 0.5), place)  # the boundary's handle is at its point nearest to this
    show_points: bool = setting(False, flag, cosmetic=True)


def with_plane(scene: Scene, plane: Floats) -> Scene:
    return scene.changed(plane=(plane * PAPER_SIGNS + 0.0).tolist())


def planes(scene: Scene, view: View) -> Floats:
    """The tour, which ends on the user's own plane."""
    return tour(
        tuple((PAPER_SIGNS * scene[PlaneSettings].plane + 0.0).tolist()), view.frame.scaled(scene.scaling)
    )


def plane_now(scene: Scene, view: View) -> Floats:
    path = planes(scene, view)
    return path[view.step_of(len(path) - 1)]


def tangent_theta(plane: Floats) -> float | None:
    """The θ at which this plane would touch the bowl: −‖a‖²/4a₃."""
    a1, a2, q = plane[:3].tolist()
    theta = -(a1 * a1 + a2 * a2) / (4 * q) + 0.0 if q else math.inf
    return theta if math.isfinite(theta) else None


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
    if abs(plane[2]) > 1e-9 * np.abs(plane[:2]).max():
        center = undo(-plane[:2] / (2 * plane[2]))
        if rim and view.frame.holds(center):
            marks.append(Lines([np.array([center, undo(rim.foot)])], PLANE, 1.5, dashed=True))
        marks.append(Handle("centre", center, "Centre"))
    elif rim:
        arrow = undo(rim.foot) + np.outer([0, 0.34, 0.42], rim.normal) * view.frame.halves
        marks += [Lines([arrow[:2]], PLANE, 2.5, arrow=True), Handle("turn", arrow[2], "Direction")]
    return [*marks, Handle("rim", undo(rim.foot), "Boundary")] if rim else marks


def _dragged(move: Callable[[Floats, Floats], Floats]) -> Handler:
    """`move` takes the plane and the handle's new place, in scaled coordinates, and gives the new plane."""

    def handler(scene: Scene, view: View, value: Any) -> Change:
        to = scene.scaling.apply(np.array(place("The place", value)))
        return Change(with_plane(scene, move(plane_now(scene, view), to)))

    return handler


def _centred(plane: Floats, center: Floats) -> Floats:
    """Keep a₃ and r², which may be negative: f = a₃‖x − c‖² − a₃r²."""
    touching = tangent_theta(plane)
    if touching is None:
        return plane
    moved = np.array([*(-2 * plane[2] * center), plane[2], 0])
    moved[3] = plane[3] + touching - (tangent_theta(moved) or 0.0)
    return moved


def _passing(plane: Floats, point: Floats) -> Floats:
    """Change only θ, so that the boundary passes through a point."""
    return np.append(plane[:3], -plane[:3] @ [*point, point @ point])


def _rim(scene: Scene, view: View, value: Any) -> Change:
    return Change(_dragged(_passing)(scene, view, value).scene.changed(grip=value))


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
        plane[index] = PAPER_SIGNS[index] * weight(list(WEIGHTS.values())[index], value)
        return Change(with_plane(scene, plane))

    return handler


def _case(scene: Scene, view: View, value: Any) -> Change:
    kind = one_of([*KINDS, "point"])("The case", value)
    return Change(with_plane(scene, example(kind, view.frame.scaled(scene.scaling))))


def _fit(scene: Scene, view: View, value: Any) -> Change:
    """Show the circle as well as the points, unless it is all but a line."""
    plane = plane_now(scene, view)
    region, seen = (
        region_of(plane, scene.scaling),
        scene.points[: None if scene[PlaneSettings].show_points else 0],
    )
    if region.center is not None and region.radius and region.radius < 20 * view.frame.half:
        seen = np.vstack(
            [seen, *(region.center + np.outer([-1, 1], [1, scene.scaling.stretch]) * region.radius)]
        )
    return Change(with_plane(scene, plane), frame=Frame.around(seen, view.frame.stretch))


EVENTS: dict[str, Handler] = {
    "centre": _dragged(_centred),
    "rim": _rim,
    "turn": _turn,
    "flip": lambda scene, view, value: Change(with_plane(scene, -plane_now(scene, view))),
    "case": _case,
    "fit": _fit,
    **{name: _slid(index) for index, name in enumerate(WEIGHTS)},
}
