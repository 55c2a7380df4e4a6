"""Work that cannot be sliced runs in worker processes, which are ended when nobody wants the answer.

Run as a module, this is the worker: it reads pickled calls on standard input and writes back their results.
"""

import logging
import os
import pickle
import pkgutil
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hsviz.limits import SLICE_SECONDS, WORKER_SECONDS, Refusal
from hsviz.pictures.jobs import JOBS

SMALL = 1_000  # points: fits this small have a worker of their own, and never queue behind a large one
ABANDONED = 2.0  # seconds since a stage last asked


class Stopped(Refusal):
    """It may go better another time, so it is not remembered."""


@dataclass
class _Call:
    function: str
    arguments: tuple[Any, ...]
    asked: float = field(default_factory=time.monotonic)
    over: threading.Event = field(default_factory=threading.Event)
    result: Any = None  # None if it was abandoned

    @property
    def abandoned(self) -> bool:
        return time.monotonic() - self.asked > ABANDONED


class Worker:
    """One process, started at the first call. The newest call goes first, since a drag outdates the rest."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._calls: queue.LifoQueue[_Call] = queue.LifoQueue()
        self._unstarted = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None

    def results(self, function: str, *arguments: Any) -> Iterator[Any]:
        """None while the answer is awaited; then the answer, or a Refusal."""
        if self._unstarted.acquire(blocking=False):
            threading.Thread(target=self._serve, daemon=True).start()
        while True:
            self._calls.put(call := _Call(function, arguments))
            while not call.over.wait(SLICE_SECONDS):
                yield None
                call.asked = time.monotonic()
            if call.result is not None:
                yield call.result
                return

    def _serve(self) -> None:
        while True:
            call = self._calls.get()
            # A drag leaves a trail of calls that nobody will ask about again.
            if time.monotonic() - call.asked < ABANDONED / 4:
                exchange = threading.Thread(target=self._exchange, args=(call,), daemon=True)
                exchange.start()
                self._watch(call, exchange)
            call.over.set()

    def _exchange(self, call: _Call) -> None:
        if self.process is None or self.process.poll() is not None:
            command = [sys.executable, "-P", "-m", __name__, str(self._niceness)]
            # In a clone that is not installed, the server found hsviz beside app.py.
            paths = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
            environment = os.environ | {"OMP_NUM_THREADS": "1", "PYTHONPATH": paths}
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
            )
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump((call.function, call.arguments), self.process.stdin)
            self.process.stdin.flush()
            call.result = pickle.load(self.process.stdout)
        except OSError, EOFError, pickle.UnpicklingError:
            call.result = Stopped("The work stopped unexpectedly. Try again.")

    def _watch(self, call: _Call, exchange: threading.Thread) -> None:
        deadline = time.monotonic() + WORKER_SECONDS
        while exchange.is_alive():
            exchange.join(0.1)
            if self.process and exchange.is_alive() and (call.abandoned or time.monotonic() > deadline):
                self.process.kill()
                self.process.wait()
                exchange.join()
                late = Stopped(
                    f"The work was stopped after {WORKER_SECONDS} seconds. Try it with fewer points."
                )
                call.result = None if call.abandoned else late


QUICK, SLOW, FILES = Worker(0), Worker(5), Worker(5)


def elsewhere(key: Hashable, function: str, points: Any, *arguments: Any) -> Any:
    """The result of "module:function" on the points and arguments: None until it is ready, or a Refusal."""
    worker = QUICK if len(points) <= SMALL else SLOW
    result, _ = JOBS.advance(
        (function, key), lambda: worker.results(function, points, *arguments), 2 * points.nbytes
    )
    if isinstance(result, Stopped):
        JOBS.forget((function, key))
    return result


def _work(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C ends the server, which closes the pipe
    if hasattr(os, "nice"):
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pickle.load(sys.stdin.buffer)
            try:
                result = pkgutil.resolve_name(function)(*arguments)
            except Refusal as refusal:
                result = refusal
            except Exception:
                logging.getLogger("hsviz").exception("%s failed", function)
                result = Refusal(
                    "hsviz failed on these points. Very large or very small numbers can be the cause."
                )
            pickle.dump(result, answers)
            answers.flush()


if __name__ == "__main__":
    _work(int(sys.argv[1]))
