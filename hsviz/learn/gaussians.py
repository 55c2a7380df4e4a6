"""Two round Gaussian classes, equally likely. Each is given as (x, y, σ)."""

import math

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.regions import plane_of


def bayes_plane(blue: Floats, orange: Floats) -> Floats:
    """The log of the ratio of the densities, as weights on (x, y, x² + y², 1). No boundary does better."""
    plus, minus = (plane_of(each[:2], 0, -0.5 / each[2] ** 2) for each in (blue, orange))
    return plus - minus + (0, 0, 0, 2 * math.log(orange[2] / blue[2]))


def drawn_from(blue: Floats, orange: Floats, count: int, seed: int) -> Floats:
    """Rows (x, y, t), of each class in turn. A larger count begins with the same points."""
    labels = np.resize([1.0, -1.0], count)
    own = np.where(labels[:, None] > 0, blue, orange)
    return np.column_stack(
        [own[:, :2] + own[:, 2:] * np.random.default_rng(seed).normal(size=(count, 2)), labels]
    )
