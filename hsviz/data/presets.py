"""Ready-made sets of points. The same name, count, noise and seed always give the same set."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from hsviz.data.chance import Chance
from hsviz.geometry import Floats
from hsviz.geometry.sections import unit_vectors

DECIMALS = 3  # random points are rounded when made, so that links are short and still exact


@dataclass(frozen=True)
class Cloud:
    """A distribution: `shape` places points with the given labels, and Gaussian noise blurs them."""

    label: str
    shape: Callable[[Chance, Floats], Floats]
    blur: float = 0.0  # Gaussian noise that it always has

    def drawn(self, rng: Chance, count: int, noise: float, shift: float = 0.0) -> Floats:
        """Rows (x, y, t). The classes are equal in size, and come in random order."""
        t = rng.permutation(np.resize([1.0, -1.0], count))
        points = self.shape(rng, t) + math.hypot(noise, self.blur) * rng.normal(size=(count, 2)) + (shift, 0)
        return np.column_stack([points.round(DECIMALS) + 0.0, t])


@dataclass(frozen=True)
class Example:
    """A worked example, as rows (x, y, t). It has no count, noise or seed."""

    label: str
    rows: Floats


def _disc(rng: Chance, inner: Floats | float, outer: Floats | float, n: int) -> Floats:
    """Uniform between two radii."""
    radii = np.sqrt(rng.uniform(np.square(inner), np.square(outer), n))
    return radii[:, None] * unit_vectors(rng.uniform(0, 2 * np.pi, n))


def _ring(rng: Chance, t: Floats) -> Floats:
    return np.array([0.24, -0.14]) + _disc(rng, np.where(t > 0, 0, 0.6), np.where(t > 0, 0.36, 0.8), len(t))


def _blobs(rng: Chance, t: Floats) -> Floats:
    return np.outer(t, (0.45, 0.35)) + _disc(rng, 0, 0.38, len(t))


def _overlap(rng: Chance, t: Floats) -> Floats:
    return np.outer(t, (0.24, 0.18))


def _moons(rng: Chance, t: Floats) -> Floats:
    return t[:, None] * (0.6 * unit_vectors(rng.uniform(0, np.pi, len(t))) - (0.3, 0.15))


def _spirals(rng: Chance, t: Floats) -> Floats:
    along = np.sqrt(rng.uniform(0.02, 1, len(t)))
    return (0.95 * t * along)[:, None] * unit_vectors(2.6 * np.pi * along)


def _islands(rng: Chance, t: Floats) -> Floats:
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
    "overlap": Cloud("Overlapping blobs", _overlap, blur=0.26),
    "xor": Example("XOR square", np.array([[1.0, 1, 1], [-1, -1, 1], [1, -1, -1], [-1, 1, -1]])),
    "moons": Cloud("Moons", _moons),
    "spirals": Cloud("Spirals", _spirals),
    "islands": Cloud("Two islands", _islands),
    "T": Example("Three points", np.array([[1.0, 1, -1], [2, 1, -1], [3, 3, 1]])),
    "notes": Example("Two points", np.array([[1.0, 1, -1], [3, 3, 1]])),
    "notes-blue": Example("Three points, two blue", np.array([[1.0, 1, -1], [2, 1, 1], [3, 3, 1]])),
    "rings": Example("Rings", _rings()),
}


@lru_cache(maxsize=64)
def preset(name: str, count: int, noise: float, seed: int, shift: float = 0.0) -> Floats:
    """Rows (x, y, t), read-only."""
    chosen = PRESETS[name]
    if isinstance(chosen, Example):
        rows = chosen.rows + (shift, 0, 0)
    else:
        rows = chosen.drawn(np.random.default_rng(seed), count, noise, shift)
    rows.flags.writeable = False
    return rows


def bayes_error(name: str, noise: float) -> float:
    """The least error that any classifier can have on a cloud: half the overlap of the classes' densities.

    Each density is a fine histogram of the shape, blurred by the noise. It is good to about 0.1%.
    """
    cloud, rng, cells = PRESETS[name], np.random.default_rng(0), 200
    assert isinstance(cloud, Cloud)
    spread = math.hypot(noise, cloud.blur)
    reach = 1.1 + 4 * spread
    ticks = np.linspace(-reach, reach, cells)
    blur = np.exp(-np.minimum(np.subtract.outer(ticks, ticks) ** 2 / (2 * max(spread, 1e-9) ** 2), 200))
    densities = []
    for label in 1.0, -1.0:
        # Each sample is shared among the four nearest cells by being jittered before it is rounded.
        places = (cloud.shape(rng, np.full(30_000, label)) + reach) / (ticks[1] - ticks[0])
        x, y = (places + rng.random(places.shape)).astype(int).T
        density = blur @ np.bincount(x * cells + y, minlength=cells**2).reshape(cells, cells) @ blur
        densities.append(density / density.sum())
    return float(np.minimum(*densities).sum() / 2)
