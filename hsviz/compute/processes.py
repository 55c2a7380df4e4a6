"""The server's Executor: a pool of worker processes.

Run as a module, this is the worker: it reads pickled calls on standard input and writes back their results.
The pools of the standard library and of loky cannot end one running call. Pebble's workers would import the
main module again, which under Streamlit is the whole app.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hsviz.compute.executor import Stopped, guarded
from hsviz.limits import WORKER_SECONDS

PATIENCE = 0.5  # seconds that a call waits behind others before one more worker is started
GRACE = 2.0  # seconds that a cancelled call may run on: a new worker would cost about as much
IDLE = 120.0  # seconds after which any worker but the first is ended
TICK = 0.05


@dataclass(eq=False)
class _Call:
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    future: Future[Any] = field(default_factory=Future)


class ProcessPool:
    """Calls start in order of arrival. One worker serves them all until they have to wait."""

    def __init__(self, most: int, niceness: int = 0, seconds: float = WORKER_SECONDS) -> None:
        self._most, self._niceness, self._seconds = most, niceness, seconds
        self._calls: queue.SimpleQueue[_Call] = queue.SimpleQueue()
        self._workers, self._lock = 0, threading.Lock()

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        self._calls.put(call := _Call(function, arguments))
        timer = threading.Timer(PATIENCE if self._workers else 0, self._hire, [call])
        timer.daemon = True
        timer.start()
        call.future.add_done_callback(lambda _: timer.cancel())
        return call.future

    def cancel(self, call: Future[Any]) -> None:
        call.cancel()

    def _hire(self, call: _Call) -> None:
        with self._lock:
            if call.future.done() or self._calls.empty() or self._workers == self._most:
                return
            self._workers += 1
            threading.Thread(
                target=self._serve, args=[None if self._workers == 1 else IDLE], daemon=True
            ).start()

    def _serve(self, idle: float | None) -> None:
        process: subprocess.Popen[bytes] | None = None
        with suppress(queue.Empty):
            while True:
                if (call := self._calls.get(timeout=idle)).future.cancelled():
                    continue
                try:
                    if process is None or process.poll() is not None:
                        process = self._start()
                    result = self._run(process, call)
                except OSError:
                    result = Stopped(
                        "The server is too short of memory or files to start the work. Try again."
                    )
                with suppress(InvalidStateError):  # it was cancelled meanwhile
                    call.future.set_result(result)
        with self._lock:
            self._workers -= 1
        if process:
            process.communicate()

    def _start(self) -> subprocess.Popen[bytes]:
        # In a clone that is not installed, the server found hsviz beside app.py.
        paths = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(self._niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OMP_NUM_THREADS": "1", "PYTHONPATH": paths},
        )

    def _run(self, process: subprocess.Popen[bytes], call: _Call) -> Any:
        """The time limit counts from here, so a wait in the queue is no part of it."""
        results: list[Any] = []

        def exchange() -> None:
            assert process.stdin and process.stdout
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                pickle.dump(pickle.dumps((call.function, *call.arguments)), process.stdin)
                process.stdin.flush()
                results.append(pickle.load(process.stdout))

        began = time.monotonic()
        (thread := threading.Thread(target=exchange, daemon=True)).start()
        trouble = Stopped("The work stopped unexpectedly. Try again.")
        while thread.is_alive():
            if time.monotonic() - began > (GRACE if call.future.cancelled() else self._seconds):
                trouble = Stopped.after(self._seconds)
                break
            thread.join(TICK)
        if results:
            return results[0]
        # A worker that has crashed may still be ending, and must not be given the next call.
        process.kill()
        process.wait()
        return trouble


def _listen(calls: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes when the server ends, however it ends. The worker then goes too, even in mid-call."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _work(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C ends the server, which closes the pipe
    if hasattr(os, "nice"):
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    threading.Thread(target=_listen, args=[calls := queue.SimpleQueue[bytes]()], daemon=True).start()
    while True:
        pickle.dump(guarded(*pickle.loads(calls.get())), answers)
        answers.flush()


if __name__ == "__main__":
    _work(int(sys.argv[1]))
