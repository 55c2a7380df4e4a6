"""Facts about the SVM's programme: which w are feasible, and whether α is unique."""

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.hard_margin import nearest_to_origin
from hsviz.learn.run import signed_rows
from hsviz.learn.solution import Solution, clean_sum

MAX_SIDES = 60
SLIGHT = 1e-9  # relative to the margin of 1, or to rows of unit size


def best_bias(features: Floats, labels: Floats, w: Floats) -> tuple[float, float]:
    """The b that makes the least t·f as large as it can be for this w, and that least t·f."""
    heights = features @ w
    low, high = heights[labels < 0].max(), heights[labels > 0].min()
    return clean_sum(-low / 2, -high / 2), clean_sum(high / 2, -low / 2)


def feasible_polygon(features: Floats, labels: Floats, outline: Floats) -> Floats:
    """The part of a convex outline in the plane of w = (w₁, w₂) where some b satisfies every constraint.

    That needs w·(x₊ − x₋) ≥ 2 for each pair of points. The pair that a corner fails worst cuts it off.
    """
    positive, negative = features[labels > 0], features[labels < 0]
    for _ in range(MAX_SIDES):
        if not len(outline):
            break
        pairs = (
            positive[(outline @ positive.T).argmin(axis=1)] - negative[(outline @ negative.T).argmax(axis=1)]
        )
        reach = (outline * pairs).sum(axis=1)
        if reach.min() >= 2 - SLIGHT:
            break
        outline = _clipped(outline, outline @ pairs[reach.argmin()] - 2)
    return outline


def _clipped(outline: Floats, heights: Floats) -> Floats:
    """The part of a convex outline where a linear function, with these values at its corners, is ≥ 0."""
    kept = []
    for k in range(len(outline)):
        if (heights[k - 1] >= 0) != (heights[k] >= 0):
            kept.append(
                outline[k] + (outline[k - 1] - outline[k]) * heights[k] / (heights[k] - heights[k - 1])
            )
        if heights[k] >= 0:
            kept.append(outline[k])
    return np.reshape(kept, (-1, 2))


def alpha_is_unique(features: Floats, labels: Floats, solution: Solution) -> bool:
    """Only the α of points on the margin can change, and the changes δ must have Σδt(φ, 1) = 0."""
    on = solution.on_margin
    if not on.any():
        return True
    offsets, alpha = features[on] - features[on][0], solution.alpha[on]
    rows = signed_rows(offsets / np.where(offsets.any(axis=0), np.abs(offsets).max(axis=0), 1.0), labels[on])
    free = (alpha > 0) & (alpha < solution.C)
    if free.any():
        _, sizes, axes = np.linalg.svd(rows[free], full_matrices=False)
        if np.count_nonzero(sizes > SLIGHT) < np.count_nonzero(free):
            return False
        rows = rows - rows @ axes.T @ axes  # the free α can make up for any change along their rows
    # The others can move one way only: up from 0, or down from C.
    pushes = (rows * np.where(alpha > 0, -1.0, 1.0)[:, None])[~free]
    return not len(pushes) or bool(np.linalg.norm(nearest_to_origin(pushes)) > SLIGHT)
