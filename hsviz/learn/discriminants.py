"""Two hyperplanes that need only one linear system: least squares, and linear discriminant analysis."""

import math

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.solution import clean_sum

FLAT = 1e-12  # a variance this small, beside that of the whole feature, is rounding


def _standardised(features: Floats) -> tuple[Floats, Floats, Floats]:
    """Also their mean and their spreads. A feature that is constant, but for rounding, becomes zero."""
    mean = features[0] + (features - features[0]).mean(axis=0)
    spreads = (features - mean).std(axis=0)
    spreads[spreads <= 1e-15 * np.abs(mean)] = np.inf
    return (features - mean) / spreads, mean, spreads


def _weights(w: Floats, b: float, mean: Floats, spreads: Floats) -> Floats:
    w = np.where(np.abs(w) <= FLAT * np.abs(w).max(initial=1), 0.0, w) / spreads
    return np.append(w, clean_sum(b, *(-w * mean).tolist())) + 0.0


def least_squares(features: Floats, labels: Floats) -> Floats:
    """The (w, b) that minimise Σ(f − t)²."""
    even, mean, spreads = _standardised(features)
    w = np.linalg.lstsq(even, labels - labels.mean(), rcond=1e-9)[0]
    return _weights(w, float(labels.mean()), mean, spreads)


def discriminant(features: Floats, labels: Floats) -> Floats:
    """The log-odds for two Gaussians with one covariance S: w = S⁻¹(m₊ − m₋).

    Along a direction in which neither class spreads at all, S is taken to be tiny. That one then decides.
    """
    even, mean, spreads = _standardised(features)
    blue = labels > 0
    plus, minus = even[blue].mean(axis=0), even[~blue].mean(axis=0)
    within = even - np.where(blue[:, None], plus, minus)
    variances, axes = np.linalg.eigh(within.T @ within / len(labels))
    apart = (plus - minus) @ axes
    w = axes @ (np.where(np.abs(apart) > 1e-9, apart, 0) / np.maximum(variances, 1e-9))
    b = clean_sum(math.log(blue.sum() / (~blue).sum()), -w @ plus / 2, -w @ minus / 2)
    return _weights(w, b, mean, spreads)
