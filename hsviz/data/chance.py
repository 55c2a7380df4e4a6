"""Sources of random numbers."""

import hashlib
import math
from typing import Any, Protocol

import numpy as np

from hsviz.geometry import Floats


class Chance(Protocol):
    """The part of NumPy's Generator that presets and exercises use."""

    def random(self, *arguments: Any, **named: Any) -> Any: ...
    def uniform(self, *arguments: Any, **named: Any) -> Any: ...
    def normal(self, *arguments: Any, **named: Any) -> Any: ...
    def integers(self, *arguments: Any, **named: Any) -> Any: ...
    def choice(self, *arguments: Any, **named: Any) -> Any: ...
    def permutation(self, *arguments: Any, **named: Any) -> Any: ...


class Dice:
    """Numbers made from a phrase by SHAKE-256. NumPy may change its streams, but these must never change."""

    def __init__(self, phrase: str) -> None:
        self._phrase, self._throws = phrase, 0

    def random(self, size: Any = None) -> Floats:
        shape, self._throws = np.broadcast_shapes(() if size is None else size), self._throws + 1
        digest = hashlib.shake_256(f"{self._throws} {self._phrase}".encode()).digest(8 * math.prod(shape))
        return (np.frombuffer(digest, "<u8") >> 11).reshape(shape) / 2.0**53

    def uniform(self, low: Any, high: Any, size: Any = None) -> Floats:
        return low + np.subtract(high, low) * self.random(
            np.broadcast(low, high).shape if size is None else size
        )

    def normal(self, mean: float = 0, spread: float = 1, size: Any = None) -> Floats:
        """By the method of Box and Muller."""
        return mean + spread * np.sqrt(-2 * np.log1p(-self.random(size))) * np.cos(
            2 * np.pi * self.random(size)
        )

    def integers(self, low: Any, high: Any = None, size: Any = None) -> Any:
        if high is None:
            low, high = 0, low
        return np.floor(self.uniform(low, high, size)).astype(np.int64)

    def choice(self, options: Any, size: Any = None) -> Any:
        return np.asarray(options)[self.integers(len(options), size=size)]

    def permutation(self, rows: Any) -> Any:
        return np.asarray(rows)[self.random(len(rows)).argsort(kind="stable")]
