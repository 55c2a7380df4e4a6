"""Slow calls. A host says where they run; with no host, they run at once.

A call may return `Work`, which an Executor with no other process advances a slice at a time.
"""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol

from hsviz.compute.jobs import JOBS, remembered
from hsviz.learn.work import Work, done
from hsviz.limits import SLICE_SECONDS, Refusal


class Stopped(Refusal):
    """It may go better another time, so it is not remembered."""

    @staticmethod
    def after(seconds: float) -> Stopped:
        return Stopped(f"The work was stopped after {seconds:g} seconds. Try it with fewer points.")


class Executor(Protocol):
    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        """The future's result is what `guarded` returns. The function must be one that pickles by name."""

    def cancel(self, call: Future[Any]) -> None:
        """Nobody wants its result any more."""


def guarded(function: Callable[..., Any], *arguments: Any) -> Any:
    """The result, or the Refusal that takes its place."""
    try:
        result = function(*arguments)
        return done(result) if isinstance(result, Generator) else result
    except Refusal as refusal:
        return refusal
    except Exception:
        logging.getLogger("hsviz").exception("%s failed", function.__name__)
        return Refusal("hsviz failed on these points. Very large or very small numbers can be the cause.")


# A class often opens the same scene, so visitors who need the same call share it.
_CALLS: dict[tuple[Executor, Hashable], Future[Any]] = {}
_HOLDERS: Counter[Future[Any]] = Counter()
_LOCK = threading.Lock()


class Visitor:
    """One stage's slow calls. A call is cancelled when no visitor's newest picture needs it."""

    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self.calls: dict[Hashable, Future[Any]] = {}
        self.needed: set[Hashable] = set()

    @contextmanager
    def asking(self, outdating: bool = True) -> Iterator[None]:
        """Pictures made within this are the visitor's. Unless `outdating`, nothing is cancelled."""
        self.needed = set() if outdating else set(self.calls)
        with _VISITOR.set(self):
            yield
        self.release(self.calls.keys() - self.needed)

    def close(self) -> None:
        self.release(list(self.calls))

    def need(self, key: Hashable, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        self.needed.add(key)
        if key not in self.calls:
            with _LOCK:
                if (call := _CALLS.get((self.executor, key))) is None or call.done():
                    call = _CALLS[self.executor, key] = self.executor.submit(function, *arguments)
                _HOLDERS[call] += 1
            self.calls[key] = call
        return self.calls[key]

    def release(self, keys: Iterable[Hashable]) -> None:
        with _LOCK:
            for key in keys:
                _HOLDERS[call := self.calls.pop(key)] -= 1
                if not _HOLDERS[call]:
                    del _HOLDERS[call]
                    if _CALLS.get((self.executor, key)) is call:
                        del _CALLS[self.executor, key]
                    self.executor.cancel(call)


_VISITOR: ContextVar[Visitor | None] = ContextVar("visitor", default=None)


def run_slowly[T](
    key: Hashable, function: Callable[..., Work[T]] | Callable[..., T], *arguments: Any
) -> T | Refusal | None:
    """The result of the call that `key` names, or a Refusal, or None until it is ready. It is remembered."""
    key, visitor = (function, key), _VISITOR.get()
    if visitor is None or key in JOBS:
        return remembered(key, lambda: guarded(function, *arguments))
    try:
        result = visitor.need(key, function, *arguments).result(SLICE_SECONDS)
    except TimeoutError:
        return None
    visitor.release([key])
    return result if isinstance(result, Stopped) else remembered(key, lambda: result)
