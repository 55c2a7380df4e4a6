"""Which labellings of a few points some hyperplane gives."""

import numpy as np

from hsviz.geometry import Floats, Mask
from hsviz.learn.hard_margin import train_hard


def labelling(number: int, count: int) -> Floats:
    """Point k is blue if bit k of the number is set."""
    return np.where(number >> np.arange(count) & 1, 1.0, -1.0)


def possible(features: Floats) -> Mask:
    """For each labelling. One is possible just when its opposite is. A single colour always is."""
    count = len(features)
    half = [not k or not train_hard(features, labelling(k, count)).witness for k in range(2 ** (count - 1))]
    return np.array([*half, *half[::-1]])
