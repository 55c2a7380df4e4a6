"""The SVM with either margin."""

import math

from hsviz.geometry import Floats
from hsviz.learn.hard_margin import train_hard
from hsviz.learn.soft_margin import train_soft
from hsviz.learn.solution import SvmRun


def train_svm(features: Floats, labels: Floats, C: float, importance: Floats | None = None) -> SvmRun:
    """An infinite C is the hard margin. A point's `importance` multiplies its C."""
    return train_hard(features, labels) if math.isinf(C) else train_soft(features, labels, C, importance)
