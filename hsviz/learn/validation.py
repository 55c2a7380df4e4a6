"""Judging a model on points that it was not trained on."""

import numpy as np

from hsviz.geometry import Floats, Indices

FOLDS = 4


def folds(labels: Floats) -> Indices:
    """Each class is dealt round the folds in the order drawn, so an edit seldom moves another point."""
    positive = labels > 0
    return (np.where(positive, positive.cumsum(), (~positive).cumsum()) - 1) % FOLDS


def smaller_class(labels: Floats) -> int:
    return int(len(labels) - abs(labels.sum())) // 2


def confusion(labels: Floats, scores: Floats) -> Indices:
    """Counts by true class (rows) and by predicted class (columns), the positive one first."""
    return np.bincount(2 * (labels < 0) + (scores < 0), minlength=4).reshape(2, 2)
