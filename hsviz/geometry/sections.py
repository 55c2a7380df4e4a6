"""Where a plane a·x + qz = θ, given as weights (a₁, a₂, q, −θ), meets the bowl."""

import math
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.regions import distances, rim_slope
from hsviz.geometry.vectors import on_bowl

SEGMENTS = 160  # a whole circle twice as wide as the view then strays under half a pixel
ALONG = np.linspace(-1, 1, SEGMENTS + 1)


@dataclass(frozen=True, eq=False)
class Rim:
    """The circle or line f = 0, described from its point nearest the viewer.

    A centre and a radius lose all accuracy as the circle straightens. A foot, a normal and a curvature
    pass through the straight line with no special case.
    """

    foot: Floats
    normal: Floats  # the unit vector towards f > 0
    curvature: float  # positive when the curve bends away from the normal
    distance: float  # of the viewer, positive where f > 0

    @staticmethod
    def nearest(plane: Floats, viewer: Floats) -> Rim | None:
        """None when the plane misses the bowl or only touches it."""
        plane = plane / (np.abs(plane).max() or 1.0)
        slope = float(rim_slope(plane))
        if slope <= 0:
            return None
        q, gradient = float(plane[2]), plane[:2] + 2 * plane[2] * viewer
        steepness = math.hypot(*gradient)
        normal = gradient / steepness if steepness else np.array([1.0, 0.0])
        distance = float(distances(plane, viewer, slope))
        return Rim(viewer - distance * normal, normal, 2 * q / slope, distance)

    def at(self, lengths: Floats) -> Floats:
        """The points at these signed distances along the curve from the foot."""
        turns = self.curvature * lengths / np.pi
        ahead = lengths * np.sinc(turns)  # sin(κs)/κ
        aside = lengths * np.sinc(turns / 2) * np.sin(np.pi * turns / 2)  # (1 − cos κs)/κ
        tangent = np.array([-self.normal[1], self.normal[0]])
        return self.foot + ahead[:, None] * tangent - aside[:, None] * self.normal

    def within(self, reach: float) -> Floats:
        """The part of the curve that is no further than `reach` from the viewer."""
        if abs(self.distance) >= reach:
            return np.empty((0, 2))
        spare, bend = reach**2 - self.distance**2, 1 + self.curvature * self.distance
        # At the end of a chord c from the foot, the viewer is √(distance² + c²·bend) away.
        if spare * self.curvature * self.curvature >= 4 * bend:
            return self.at(ALONG * math.pi / abs(self.curvature))
        chord = math.sqrt(spare / bend)
        sine = abs(self.curvature) * chord / 2
        return self.at(ALONG * chord * (math.asin(sine) / sine if sine else 1.0))


def curve_in(plane: Floats, frame: Frame) -> list[Floats]:
    """The circle or line f = 0, as far as it crosses the frame."""
    rim = Rim.nearest(plane, frame.center)
    curve = rim.within(math.sqrt(2) * frame.half) if rim else np.empty((0, 2))
    return [curve] if len(curve) else []


def area_in(plane: Floats, frame: Frame) -> list[Floats]:
    """Outlines that enclose the part of the frame where f ≥ 0, by the even-odd rule."""
    rim, reach = Rim.nearest(plane, frame.center), math.sqrt(2) * frame.half
    if rim is None:
        everything = plane[2] > 0 or (plane[2] == 0 and plane[3] >= 0)
        return [frame.outline()] if everything else []
    if abs(rim.distance) >= reach:
        return [frame.outline()] if rim.distance > 0 else []
    curve = rim.within(reach)
    if abs(rim.curvature) * reach > 1 and np.allclose(curve[0] - curve[-1], 0, atol=1e-9 * reach):
        return [curve, frame.grown(3).outline()] if rim.curvature > 0 else [curve]
    # The curve leaves the disc round the frame. Close it outside that disc, on its positive side.
    ends = curve[[-1, 0]] - frame.center
    facing = math.atan2(rim.normal[1], rim.normal[0])
    opening = math.atan2(ends[0] @ [-rim.normal[1], rim.normal[0]], ends[0] @ rim.normal)
    angles = facing + abs(opening) * np.linspace(1, -1, 9)
    return [np.concatenate([curve, frame.center + 2 * reach * unit_vectors(angles)])]


def unit_vectors(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def bowl_section(plane: Floats, radius: float) -> Floats:
    """The ellipse (a parabola, if the plane is upright) on the part of the bowl over ‖x‖ ≤ radius."""
    rim = Rim.nearest(plane, np.zeros(2))
    return on_bowl(rim.within(radius)) if rim else np.empty((0, 3))


def cone_section(slope: float, height: float, radius: float) -> list[Floats]:
    """Where the plane z = height + slope·y, with slope ≥ 0, meets the cone z = ‖x‖ below z = radius."""
    if slope == 0:
        circle = height * unit_vectors(np.pi * ALONG)
        return [np.column_stack([circle, np.full(len(ALONG), height)])] if 0 < height <= radius else []
    if (height <= 0 and slope < 1) or (height < 0 and slope == 1):
        return []
    # The plane is at height z along y = (z − height)/slope, and that is within the cone if |y| ≤ z.
    low = height / (1 + slope) if height >= 0 else height / (1 - slope)
    high = min(radius, height / (1 - slope)) if slope < 1 else radius
    if low > high:
        return []
    z = low + (high - low) * np.sin(np.pi / 2 * ALONG) ** 2
    y = (z - height) / slope
    return [np.column_stack([np.sign(ALONG) * np.sqrt(np.maximum(z * z - y * y, 0)), y, z])]
