"""Work that has nothing to show until it ends. It yields wherever it could be paused or dropped."""

import math
import time
from collections.abc import Generator

import numpy as np

type Work[T] = Generator[None, None, T]


def done[T](work: Work[T], seconds: float = math.inf) -> T:
    """The result. After `seconds` it raises TimeoutError, and a later call goes on from there.

    The work checks its own answer, so NumPy need not warn of an overflow on the way.
    """
    deadline = time.perf_counter() + seconds
    try:
        with np.errstate(all="ignore"):
            while time.perf_counter() < deadline:
                next(work)
    except StopIteration as end:
        return end.value
    raise TimeoutError
