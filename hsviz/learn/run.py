"""What every learner returns: all of its steps, and a verdict."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.witness import Witness

Ending = Literal["separated", "optimal", "inseparable", "unbounded", "out of budget", "running"]

# Relative to the sum of all the terms wₖφₖ: a term this small is rounding error.
NOISE = 1e-13
REMOTE = 1e4  # times the usual length of a point's features


@dataclass(frozen=True, eq=False, kw_only=True)
class Run:
    weights: Floats  # (w, b) at each step, from step 0: shape (steps + 1, d + 1)
    ending: Ending
    witness: Witness | None = None  # the proof, when the ending is "inseparable"

    @property
    def steps(self) -> int:
        return len(self.weights) - 1

    @property
    def answer(self) -> Floats | None:
        """The weights that the learner settles on, if there are any."""
        return None if self.ending == "inseparable" else self.weights[-1]


def signed_rows(features: Floats, labels: Floats) -> Floats:
    """The rows tᵢ(φᵢ, 1), whose dot product with (w, b) is tᵢf(xᵢ)."""
    rows = np.empty((len(labels), features.shape[1] + 1), order="F")
    np.multiply(features, labels[:, None], out=rows[:, :-1])
    rows[:, -1] = labels
    return rows


def feature_sizes(features: Floats) -> Floats:
    """The mean absolute value of each feature."""
    return np.add.reduce(abs(features)) / len(features)


def remoteness(features: Floats) -> Floats:
    """1 for each point but a far outlier, and for that, how many times further out it is than most."""
    lengths = abs(features) @ np.ones(features.shape[1])
    sample = np.sort(lengths[:: 1 + len(lengths) // 32])
    usual = sample[(3 * len(sample) - 1) // 4]
    return np.where(lengths > REMOTE * usual, lengths / usual, 1.0) if usual else np.ones(len(lengths))


def without_noise(w: Floats, features: Floats) -> Floats:
    """Zero the weights that only rounding keeps from zero.

    A mirror-symmetric drawing then gives a line, and not a circle of radius 1e16. A weight must be noise
    both with the far outliers and without them.
    """
    terms = np.abs(w) * feature_sizes(features)
    if not (noise := terms <= NOISE * terms.sum()).any():
        return w
    terms = np.abs(w) * feature_sizes(features / remoteness(features)[:, None])
    return np.where(noise & (terms <= NOISE * terms.sum()), 0.0, w)
