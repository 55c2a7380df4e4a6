"""Ready-made sets of points. The same name, count, noise and seed always give the same set."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from hsviz.geometry import Floats
from hsviz.geometry.sections import unit_vectors

DECIMALS = 3  # random points are rounded when made, so that links are short and still exact


@dataclass(frozen=True)
class Cloud:
    """A distribution: `shape` places points with the given labels, and Gaussian noise blurs them."""

    label: str
    shape: Callable[[Generator, Floats], Floats]


@dataclass(frozen=True)
class Example:
    """A worked example, as rows (x, y, t). It has no count, noise or seed."""

    label: str
    rows: Floats


def _disc(rng: Generator, inner: Floats | float, outer: Floats | float, n: int) -> Floats:
    """Uniform between two radii."""
    radii = np.sqrt(rng.uniform(np.square(inner), np.square(outer), n))
    return radii[:, None] * unit_vectors(rng.uniform(0, 2 * np.pi, n))


def _ring(rng: Generator, t: Floats) -> Floats:
    return np.array([0.24, -0.14]) + _disc(rng, np.where(t > 0, 0, 0.6), np.where(t > 0, 0.36, 0.8), len(t))


def _blobs(rng: Generator, t: Floats) -> Floats:
    return np.outer(t, (0.45, 0.35)) + _disc(rng, 0, 0.38, len(t))


def _overlap(rng: Generator, t: Floats) -> Floats:
    return np.outer(t, (0.24, 0.18)) + rng.normal(0, 0.26, (len(t), 2))


def _moons(rng: Generator, t: Floats) -> Floats:
    return t[:, None] * (0.6 * unit_vectors(rng.uniform(0, np.pi, len(t))) - (0.3, 0.15))


def _spirals(rng: Generator, t: Floats) -> Floats:
    along = np.sqrt(rng.uniform(0.02, 1, len(t)))
    return (0.95 * t * along)[:, None] * unit_vectors(2.6 * np.pi * along)


def _islands(rng: Generator, t: Floats) -> Floats:
    centers = np.array([[-0.48, 0.3], [0.48, -0.3]])
    land = centers[rng.integers(2, size=len(t))] + _disc(rng, 0, 0.22, len(t))
    sea = rng.uniform(-0.95, 0.95, (4 * len(t) + 64, 2))
    sea = sea[np.linalg.norm(sea[:, None] - centers, axis=2).min(axis=1) > 0.4]
    return np.where(t[:, None] > 0, land, sea[: len(t)])


def _rings() -> Floats:
    s = np.sqrt(0.5)  # cos 90° is not quite zero in floating point, so the directions are written out
    compass = np.array([[1, 0], [s, s], [0, 1], [-s, s], [-1, 0], [-s, -s], [0, -1], [s, -s]])
    return np.column_stack([np.concatenate([0.5 * compass, 1.5 * compass]), np.repeat([1, -1], 8)])


PRESETS: dict[str, Cloud | Example] = {
    "ring": Cloud("Off-centre ring", _ring),
    "blobs": Cloud("Blobs", _blobs),
    "overlap": Cloud("Overlapping blobs", _overlap),
    "xor": Example("XOR square", np.array([[1.0, 1, 1], [-1, -1, 1], [1, -1, -1], [-1, 1, -1]])),
    "moons": Cloud("Moons", _moons),
    "spirals": Cloud("Spirals", _spirals),
    "islands": Cloud("Two islands", _islands),
    "T": Example("Data T", np.array([[1.0, 1, -1], [2, 1, -1], [3, 3, 1]])),
    "notes": Example("Notes: two points", np.array([[1.0, 1, -1], [3, 3, 1]])),
    "notes-blue": Example("Notes: (2, 1) blue", np.array([[1.0, 1, -1], [2, 1, 1], [3, 3, 1]])),
    "rings": Example("Rings", _rings()),
}


@lru_cache(maxsize=64)
def preset(name: str, count: int, noise: float, seed: int, shift: float = 0.0) -> Floats:
    """Rows (x, y, t), read-only. The classes of a cloud are equal in size and come in random order."""
    chosen = PRESETS[name]
    if isinstance(chosen, Example):
        rows = chosen.rows + (shift, 0, 0)
    else:
        rng = np.random.default_rng(seed)
        t = rng.permutation(np.resize([1.0, -1.0], count))
        points = chosen.shape(rng, t) + noise * rng.normal(size=(count, 2)) + (shift, 0)
        rows = np.column_stack([points.round(DECIMALS) + 0.0, t])
    rows.flags.writeable = False
    return rows
