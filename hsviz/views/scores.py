"""How some weights fare on a scene's points."""

import math

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import errors, linear_scores
from hsviz.learn.validation import Tally
from hsviz.state.scene import Scene


def scores_of(scene: Scene, weights: Floats) -> Floats:
    """t·f at each point."""
    return scene.labels * linear_scores(scene.features, weights) + 0.0


def wrong_points(scene: Scene, weights: Floats) -> Indices:
    """The errors. A blue point on the boundary is none, though the perceptron would correct for it."""
    return np.flatnonzero(errors(linear_scores(scene.features, weights), scene.labels))


def tally_of(scene: Scene, weights: Floats) -> Tally:
    return Tally.of(linear_scores(scene.features, weights), scene.labels)


def mistakes(scene: Scene, weights: Floats) -> Indices:
    """The points with t·f ≤ 0."""
    return np.flatnonzero(scores_of(scene, weights) <= 0)


def margin_of(scene: Scene, weights: Floats) -> float:
    """The least t·f/‖w‖. It is negative if a point is on the wrong side."""
    return float(scores_of(scene, weights).min()) / (math.hypot(*weights[:-1]) or 1.0)
