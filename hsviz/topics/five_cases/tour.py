"""The tour: a path of planes that leaves the user's own, visits all five cases, and returns."""

import math
from functools import lru_cache

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import Kind, plane_of
from hsviz.picture.charts import round_up

STEPS_A_SECOND = 30
HOLD = 20  # steps spent on a case that would otherwise last for one


def _anchor(frame: Frame) -> tuple[Floats, float]:
    """A round place near the middle of a frame, and a round length that suits it."""
    size = round_up(frame.half / 2)
    return (frame.center / size * 4).round() * size / 4, size


def _pencil(point: Floats, size: float, angles: Floats) -> Floats:
    """f = cos φ·n·(x − p) + sin φ·‖x − p‖²: all the circles that touch one line at p."""
    normal = 2 * size * np.array([-0.8, 0.6])
    line, dot = np.array([*normal, 0, -normal @ point]), plane_of(point, 0, 1)
    return np.outer(np.cos(angles).round(15), line) + np.outer(np.sin(angles), dot)


def example(kind: Kind | str, frame: Frame) -> Floats:
    """A plane of one case (or of "point") that shows well in a frame."""
    point, size = _anchor(frame)
    center = point + size * np.array([0.25, -0.125])
    gap = np.array([0, 0, 0, round_up(frame.half**2 / 5)])
    return {
        "empty": plane_of(center, 0, -1) - gap,
        "everything": plane_of(center, 0, 1) + gap,
        "half-space": _pencil(center, size / 2, np.zeros(1))[0],
        "ball": plane_of(center, size / 2, -1),
        "exterior": plane_of(center, size / 2, 1),
        "point": plane_of(center, 0, -1),
    }[kind]


@lru_cache(maxsize=64)
def tour(own: tuple[float, ...], frame: Frame) -> Floats:
    """The plane (w₁, w₂, w₃, b) at each step. The first and the last are `own`."""
    point, size = _anchor(frame)
    # A circle of the pencil has radius cot|φ|, so the turn slows down where the radius changes fast.
    turn = np.pi / 2 * np.linspace(0, 1, 111) ** 1.4
    growing, closing = _pencil(point, size, -turn[::-1]), _pencil(point, size, turn)
    gap = np.array([0, 0, 0, round_up(frame.half**2 / 5)])
    empty, everything = growing[0] - gap, closing[-1] + gap

    samples = np.column_stack([SPHERE(frame.grid(4).reshape(-1, 2)), np.ones(16)])

    def glide(start: Floats, end: Floats, steps: int) -> Floats:
        """Turn the scores over the frame at an even rate. A straight path would rush where they are small."""
        a, b = samples @ start, samples @ end
        sizes = [math.hypot(*scores) or 1.0 for scores in (a, b)]
        angle = math.acos(np.clip((a / sizes[0]) @ (b / sizes[1]), -1, 1)) / math.pi
        share = np.linspace(0, 1, steps)[:, None]
        parts = [
            part * np.sinc(part * angle) / size for part, size in zip((1 - share, share), sizes, strict=True)
        ]
        path = parts[0] * start + parts[1] * end
        return path * (sizes[0] + share * (sizes[1] - sizes[0])) / max(np.sinc(angle), 1e-9)

    def hold(plane: Floats) -> Floats:
        return np.tile(plane, (HOLD, 1))

    start = np.array(own)
    path = [glide(start, empty, 50), hold(empty), glide(empty, growing[0], 25), hold(growing[0])]
    path += [growing, hold(closing[0]), closing, glide(closing[-1], everything, 25), hold(everything)]
    return np.vstack([start, *path, glide(everything, start, 110), start]) + 0.0
