"""The plane's two handles in 3D: one raises it, and the other tilts it about its middle."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from hsviz.geometry import Floats
from hsviz.picture.picture import Change, Grip, Handler, Space
from hsviz.state.checks import number, row
from hsviz.state.scene import Scene
from hsviz.state.settings import weight
from hsviz.state.view import View
from hsviz.topics.five_cases.handles import tangent_bias, with_plane
from hsviz.views.bowl import Bowl

MAGNET = 0.03  # of the bowl's radius, as drawn: how near the plane must come to touching, or to upright

_vector = row(*[number(-1e60, 1e60)] * 3)
_held = row(_vector, row(row(*[weight] * 4), number(1e-31, 1e31)))


def with_grips(space: Space, bowl: Bowl, plane: Floats) -> Space:
    """A drag sends back the plane and the bowl as they were when it began."""
    if (patch := bowl.patch(plane)) is None:
        return space
    given = [plane, bowl.radius]
    grips = [Grip("raise", patch.middle, "Raise", given), Grip("tip", patch.upper_end, "Tilt", given)]
    return replace(space, grips=grips)


def _read(value: Any) -> tuple[Floats, Floats, Bowl]:
    place, (plane, radius) = _held("The handle", value)
    return np.array(place), np.array(plane), Bowl(radius)


def _through(w: Floats, place: Floats, bowl: Bowl) -> Floats:
    """The plane with these weights through a place, or the tangent one if that is very near."""
    size = math.hypot(*(w * bowl.unit))
    b, touching = round(-float(w @ place), 2 - math.floor(math.log10(size))), tangent_bias(w)
    return np.append(w, touching if touching is not None and abs(b - touching) < MAGNET * size else b)


def _raise(scene: Scene, view: View, value: Any) -> Change:
    place, plane, bowl = _read(value)
    return Change(with_plane(scene, _through(plane[:3], place, bowl)) if plane[:3].any() else scene)


def _tip(scene: Scene, view: View, value: Any) -> Change:
    place, plane, bowl = _read(value)
    if (patch := bowl.patch(plane)) is None:
        return Change(scene)
    before, after = (
        np.cross(patch.level / bowl.unit, (end - patch.middle) / bowl.unit)
        for end in (patch.upper_end, place)
    )
    if not (length := math.hypot(*after)):
        return Change(scene)
    after[2] *= abs(after[2]) > MAGNET * length
    drawn = plane[:3] * bowl.unit
    w = after / length * math.copysign(math.hypot(*drawn), before @ drawn) / bowl.unit
    w = np.array([float(f"{each:.3g}") for each in w])
    return Change(with_plane(scene, _through(w, patch.middle, bowl)))


GRIP_EVENTS: dict[str, Handler] = {"raise": _raise, "tip": _tip}
