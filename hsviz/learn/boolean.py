"""Counting the ways of labelling some points that a hyperplane can realise."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.hard_margin import train_hard


def cube(inputs: int) -> Floats:
    return np.array(list(product((-1.0, 1.0), repeat=inputs)))


def count_separable(features: Floats) -> Iterator[int]:
    """The count so far. The last is the answer, of 2ⁿ labellings.

    A labelling and its negation stand or fall together, so the first point is always positive.
    """
    found = 2  # the constant ones need only a bias
    for others in cube(len(features) - 1)[:-1]:
        found += 2 * (train_hard(features, np.append(1.0, others)).witness is None)
        yield found
