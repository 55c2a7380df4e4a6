"""Where to look from, so that a plane is seen almost edge-on, with one class on each side of it."""

import math

import numpy as np

from hsviz.geometry import Floats
from hsviz.picture.picture import Camera

USUAL = math.radians(-72)  # the bearing of the eye: x runs to the right, and y away


def eye_at(bearing: float, elevation: float) -> list[float]:
    level = math.cos(elevation)
    return [level * math.cos(bearing), level * math.sin(bearing), math.sin(elevation)]


OBLIQUE, HIGH = eye_at(USUAL, math.radians(18)), eye_at(USUAL, math.radians(42))


def eye_along(normal: Floats, degrees: float) -> list[float]:
    """An eye that many degrees above the plane with this unit normal. It is high enough to see the floor."""
    x, y, up = (normal if normal[2] >= 0 else -normal).tolist()
    slope, wanted = math.hypot(x, y), math.radians(degrees)
    elevation = min(math.radians(18), wanted + 0.6 * math.asin(min(1, slope)))
    if slope < 0.02:
        return eye_at(USUAL, elevation)
    turn = math.acos(
        np.clip((math.sin(wanted) - up * math.sin(elevation)) / slope / math.cos(elevation), -1, 1)
    )
    bearings = (math.atan2(y, x) + side * turn for side in (1, -1))
    return eye_at(max(bearings, key=lambda bearing: math.cos(bearing - USUAL)), elevation)


def overhead(center: Floats, half: float) -> Camera:
    """Straight down on a square, with x to the right and y up, as in the 2D view."""
    return Camera(eye_at(-math.pi / 2, math.pi / 2 - 0.001), (half, half), center.tolist())


def between(start: Camera, end: Camera, share: float) -> Camera:
    """The eye goes round the shorter way."""
    (b0, e0), (b1, e1) = ((math.atan2(y, x), math.asin(z)) for x, y, z in (start.eye, end.eye))
    eye = eye_at(b0 + share * math.remainder(b1 - b0, math.tau), e0 + share * (e1 - e0))
    extent, center = (
        (np.multiply(1 - share, a) + np.multiply(share, b)).tolist()
        for a, b in ((start.extent, end.extent), (start.center, end.center))
    )
    return Camera(eye, extent, center, directed=True)
