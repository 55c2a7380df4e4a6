"""The proof that no hyperplane separates two classes: one point that lies in both of their hulls."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats, Indices

DEPENDENT = 1e-12  # a singular value, relative to the largest, below which points are affinely dependent
NEGLIGIBLE = 1e-13  # a weight, relative to its class's total of 1, that is rounding error


class NotSeparableError(ValueError):
    """No hard margin exists. `indices` are rows of X that are already inseparable by themselves."""

    def __init__(self, indices: Sequence[int] | Indices) -> None:
        self.indices = np.asarray(indices)
        super().__init__(self.indices)

    def __str__(self) -> str:
        return (
            f"No hard margin exists: rows {self.indices.tolist()} alone cannot be separated. "
            "Use a finite C, or a richer lift."
        )


@dataclass(frozen=True, eq=False)
class Witness:
    """Positive and negative points whose weighted means coincide. Each class's weights sum to 1."""

    indices: Indices
    weights: Floats


def smallest_witness(features: Floats, labels: Floats, shares: Floats) -> Witness:
    """Carathéodory's reduction of a common point of the hulls to at most d + 2 of the points."""
    indices = np.flatnonzero(shares)
    weights = shares[indices]
    while True:
        t, offsets = labels[indices], features[indices] - features[indices[weights.argmax()]]
        offsets /= np.where(offsets.any(axis=0), np.abs(offsets).max(axis=0), 1.0)
        _, sizes, directions = np.linalg.svd(np.vstack([offsets.T * t, t > 0, t < 0]))
        if np.count_nonzero(sizes > DEPENDENT * sizes[0]) == len(indices):
            return Witness(indices, weights)
        # Along a null direction both sums and the equality of the means hold; go until a weight is spent.
        slide = directions[-1]
        weights = weights - slide / (slide / weights).max()
        kept = weights > max(NEGLIGIBLE, weights.min())
        indices, weights = indices[kept], weights[kept]
