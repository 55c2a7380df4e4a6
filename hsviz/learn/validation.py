"""Judging a model: its errors, and its answers on points that it was not trained on."""

from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import errors

FOLDS = 4
ANSWERS = ("blue", "orange", "unknown", "ambiguous")  # only an RCE network gives the last two


@dataclass(frozen=True, eq=False)
class Tally:
    wrong: Indices  # the errors
    on_boundary: int = 0  # positive points with f = 0: no errors, but mistakes to a perceptron

    @staticmethod
    def of(scores: Floats, labels: Floats) -> Tally:
        on = np.count_nonzero((scores == 0) & (labels > 0)) if scores.any() else 0
        return Tally(np.flatnonzero(errors(scores, labels)), int(on))


def folds(labels: Floats) -> Indices:
    """Each class is dealt round the folds in the order drawn, so an edit seldom moves another point."""
    positive = labels > 0
    return (np.where(positive, positive.cumsum(), (~positive).cumsum()) - 1) % FOLDS


def smaller_class(labels: Floats) -> int:
    return int(len(labels) - abs(labels.sum())) // 2


def as_answers(scores: Floats) -> Indices:
    """Places in ANSWERS. The labels themselves give the right answers."""
    return (scores < 0).astype(np.intp)


def confusion(labels: Floats, answers: Indices, kinds: int = 2) -> Indices:
    """Counts by true class (rows, the positive one first) and by answer (columns)."""
    return np.bincount(kinds * as_answers(labels) + answers, minlength=2 * kinds).reshape(2, kinds)
