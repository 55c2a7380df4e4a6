"""Sums and products of coordinates."""

import numpy as np

from hsviz.geometry import Floats, Indices


def squared_length(points: Floats) -> Floats:
    return (points * points) @ np.ones(points.shape[-1])


def product_terms(dimensions: int) -> tuple[Indices, Indices, Floats]:
    """The pairs i ≤ j and their factors: √2 off the diagonal, so that margins ignore rotation."""
    i, j = np.triu_indices(dimensions)
    return i, j, np.where(i == j, 1.0, np.sqrt(2))


def products(points: Floats) -> Floats:
    i, j, factor = product_terms(points.shape[1])
    return points[:, i] * points[:, j] * factor


def on_bowl(points: Floats) -> Floats:
    """Each point with its height z = ‖x‖²."""
    return np.column_stack([points, squared_length(points)])
