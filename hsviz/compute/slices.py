"""The Executor of a host with one thread and no processes: a call advances while its result is waited for."""

import math
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import Any

from hsviz.compute.executor import Stopped, guarded
from hsviz.learn.work import Work, done
from hsviz.limits import WORKER_SECONDS


def _as_work(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Work[Any]:
    result = function(*arguments)
    return (yield from result) if isinstance(result, Generator) else result


class _Call(Future[Any]):
    def __init__(self, work: Work[Any], seconds: float) -> None:
        super().__init__()
        self._work, self._limit, self._spent = work, seconds, 0.0

    def result(self, timeout: float | None = None) -> Any:
        if not self.done():
            began = time.perf_counter()
            result = guarded(self._slice, timeout or math.inf)
            self._spent += time.perf_counter() - began
            if result is not self:
                self.set_result(result)
            elif self._spent > self._limit:
                self.set_result(Stopped.after(self._limit))
        return super().result(0)

    def _slice(self, seconds: float) -> Any:
        """The result, or this call if there is none yet."""
        try:
            return done(self._work, min(seconds, self._limit))
        except TimeoutError:
            return self


class Slices:
    def __init__(self, seconds: float = WORKER_SECONDS) -> None:
        self._seconds = seconds

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return _Call(_as_work(function, arguments), self._seconds)

    def cancel(self, call: Future[Any]) -> None:
        call.cancel()
