"""Long computations, advanced a slice at a time and remembered within a budget of bytes.

Every job is deterministic, so forgetting one loses nothing. Nothing runs unless a stage is asking.
"""

import sys
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, is_dataclass
from typing import Any

import numpy as np

from hsviz.limits import CACHE_BYTES, MAX_JOBS, SLICE_SECONDS


@dataclass
class _Job:
    results: Iterator[Any]
    latest: Any = None
    done: bool = False
    size: int = 0
    lock: threading.Lock = field(default_factory=threading.Lock)


class Jobs:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self._jobs: OrderedDict[Hashable, _Job] = OrderedDict()
        self._lock = threading.Lock()
        self.size = 0

    def advance[T](
        self, key: Hashable, start: Callable[[], Iterator[T]], inputs: int = 0, first: float = 1
    ) -> tuple[T, bool]:
        """Work for one slice. Returns the job's latest result, and whether that is its last.

        `inputs` is the number of bytes that the job holds on to while it is unfinished. A drag may never ask
        for the job again, so its first slice is cut to the share `first`, or to one piece.
        """
        with self._lock:
            seconds = SLICE_SECONDS * (1 if key in self._jobs else first)
            job = self._jobs.setdefault(key, _Job(start()))
            self._jobs.move_to_end(key)
        with job.lock:
            if job.done:
                return job.latest, True
            deadline = time.perf_counter() + seconds
            try:
                for job.latest in job.results:  # noqa: B020
                    if time.perf_counter() > deadline:
                        break
                else:
                    job.done = True
            except Exception:
                self.forget(key)
                raise
            self._weigh(key, job, _bytes(job.latest) + (0 if job.done else inputs))
            return job.latest, job.done

    def __contains__(self, key: Hashable) -> bool:
        return key in self._jobs

    def forget(self, key: Hashable) -> None:
        with self._lock:
            if job := self._jobs.pop(key, None):
                self.size -= job.size

    def _weigh(self, key: Hashable, job: _Job, size: int) -> None:
        with self._lock:
            if self._jobs.get(key) is job:
                self.size, job.size = self.size + size - job.size, size
            while len(self._jobs) > 1 and (self.size > self.budget or len(self._jobs) > MAX_JOBS):
                self.size -= self._jobs.popitem(last=False)[1].size


def _bytes(value: object) -> int:
    if isinstance(value, np.ndarray):
        return (value.base if isinstance(value.base, np.ndarray) else value).nbytes
    if is_dataclass(value):
        return _bytes(list(vars(value).values()))
    if isinstance(value, list | tuple):
        return sum(map(_bytes, value))
    return sys.getsizeof(value)


JOBS = Jobs(CACHE_BYTES)


def remembered[T](key: Hashable, compute: Callable[[], T]) -> T:
    """A job that is quick enough to do in one piece."""
    return JOBS.advance(key, lambda: (compute() for _ in range(1)))[0]
