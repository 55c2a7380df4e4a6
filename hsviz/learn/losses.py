"""What a point costs, as a function of m = t·f, and gradient descent on the mean of that."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.logistic import probability

BLOWN_UP = 1e6  # a weight at which descent is given up


@dataclass(frozen=True)
class Loss:
    label: str
    rule: str
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]  # at a corner, that on its left


LOSSES = {
    "zero-one": Loss("0–1", '1 " if " t·f ≤ 0 ", and else " 0', lambda m: 1.0 * (m <= 0), np.zeros_like),
    "perceptron": Loss(
        "Perceptron", '"max"(0, −t·f)', lambda m: np.maximum(0, -m), lambda m: -1.0 * (m <= 0)
    ),
    "hinge": Loss("Hinge", '"max"(0, 1 − t·f)', lambda m: np.maximum(0, 1 - m), lambda m: -1.0 * (m <= 1)),
    "logistic": Loss(
        "Logistic",
        '"ln"(1 + "exp"(−t·f))',
        lambda m: np.log1p(np.exp(-np.abs(m))) - np.minimum(m, 0),
        lambda m: -probability(-m),
    ),
    "squared": Loss("Squared", "(1 − t·f)²", lambda m: (1 - m) ** 2, lambda m: 2 * (m - 1)),
}


def mean_loss(loss: Loss, rows: Floats, weights: Floats) -> Floats:
    """The rows are t·p, and the weights lie along the last axis."""
    return loss.value(weights @ rows.T).mean(axis=-1)


def descend(loss: Loss, rows: Floats, start: Floats, rate: float, steps: int) -> Floats:
    """The weights at each step. The path ends early if it blows up."""
    path = [start]
    while len(path) <= steps and np.abs(w := path[-1]).max() < BLOWN_UP:
        path.append(w - rate * loss.slope(rows @ w) @ rows / len(rows))
    return np.array(path)
