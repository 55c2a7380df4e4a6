"""A hyperplane in a lifted space, seen from the original one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats, Mask
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import Lift
from hsviz.geometry.quadrics import Quadric
from hsviz.geometry.regions import Region
from hsviz.geometry.scaling import Scaling

# Relative to the terms of f: a score this small is zero. The first allows for the rounding of the sum. The
# second allows for that of a solver's weights, but only up to SLIGHT, since large terms may rightly cancel.
SUM_ROUNDING, SOLVER_ROUNDING, SLIGHT = 1e-15, 1e-12, 1e-10


def linear_scores(features: Floats, weights: Floats) -> Floats:
    """f = w·φ + b at each point, for (w, b) along the last axis. A zero is not left to rounding."""
    scores = weights[..., :-1] @ features.T
    scores += weights[..., -1:]
    largest = np.abs(weights).sum(axis=-1).max(initial=0) * np.abs(features).max(initial=1)
    if np.abs(scores).min(initial=np.inf) > max(SLIGHT, SUM_ROUNDING * largest):
        return scores  # as nearly always, none is close to zero
    terms = np.abs(weights[..., :-1]) @ np.abs(features.T) + np.abs(weights[..., -1:])
    return np.where(
        np.abs(scores) <= np.clip(SLIGHT, SUM_ROUNDING * terms, SOLVER_ROUNDING * terms), 0.0, scores
    )


def errors(scores: Floats, labels: Floats) -> Mask:
    """The one rule: a point is predicted positive where f ≥ 0, and is an error if that is not its label."""
    return (scores >= 0) != (labels > 0)


@dataclass(frozen=True, eq=False)
class Classifier:
    """f(x) = w·φ(u) + b, where u is x scaled. A point is positive when f ≥ 0."""

    lift: Lift
    scaling: Scaling
    weights: Floats  # (w, b)

    def score(self, points: Floats) -> Floats:
        return linear_scores(self.lift(self.scaling.apply(points)), self.weights)

    def with_weights(self, weights: Floats) -> Classifier:
        return Classifier(self.lift, self.scaling, weights)

    def feet(self, points: Floats, levels: Floats | float) -> Floats:
        """Where the line from each point along the gradient meets f = level, or comes nearest to doing so.

        For a line or a circle that is the nearest point. f is quadratic, so its differences are exact.
        """
        unit, here = self.scaling.units, self.score(points)
        gradient = (
            np.column_stack([self.score(points + h) - self.score(points - h) for h in unit * np.eye(2)]) / 2
        )
        slope = np.hypot(*gradient.T)
        along = unit * gradient / np.where(slope > 0, slope, 1)[:, None]
        bend, excess = (self.score(points + along) + self.score(points - along)) / 2 - here, here - levels
        square = slope**2 - 4 * bend * excess
        above = np.where(square >= 0, 2 * excess, slope)
        below = np.where(square >= 0, slope + np.sqrt(np.abs(square)), 2 * bend)
        return points - (above / np.where(below == 0, 1, below))[:, None] * along

    def field(self, frame: Frame, side: int) -> Floats:
        features = self.lift(self.scaling.apply(frame.grid(side).reshape(-1, 2)))
        return (features @ self.weights[:-1] + self.weights[-1]).reshape(side, side)

    @cached_property
    def region(self) -> Region | Quadric:
        return self.lift.region(self.weights, self.scaling)

    @property
    def plane(self) -> Floats | None:
        return self.lift.plane(self.weights)


def through(points: Floats, lift: Lift, scaling: Scaling) -> Classifier:
    """The boundary through as many points as the lift has features, with its largest weight in w equal to 1.

    Two points fix a line, three a circle and five a conic.
    """
    rows = np.column_stack([lift(scaling.apply(points)), np.ones(len(points))])
    weights = np.linalg.svd(rows)[2][-1]
    weights /= weights[np.abs(weights[:-1]).argmax()] or 1.0
    # Points on a grid should give the whole numbers that they give on paper.
    tidy = weights.round(9) + 0.0
    return Classifier(
        lift, scaling, np.where(np.abs(weights - tidy) <= 1e-13 * np.abs(weights).max(), tidy, weights)
    )
