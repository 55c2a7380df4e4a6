"""Slow calls, as several visitors make them at once."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import Future, wait
from pathlib import Path

import pytest

from hsviz.compute.executor import Stopped, Visitor, run_slowly
from hsviz.compute.processes import ProcessPool
from hsviz.compute.slices import Slices
from hsviz.limits import Refusal

PATIENCE = 60


class ByHand:
    """An Executor whose calls end when the test says so."""

    def __init__(self):
        self.calls = []

    def submit(self, function, *arguments):
        self.calls.append(Future())
        return self.calls[-1]

    def cancel(self, call):
        call.cancel()


def ask(visitor, key):
    with visitor.asking():
        return run_slowly(key, abs, -1)


def test_calls_start_in_order_of_arrival():
    pool = ProcessPool(1)
    started = [call.result(PATIENCE) for call in [pool.submit(time.time_ns) for _ in range(10)]]
    assert started == sorted(started)


def test_one_slow_call_does_not_block_the_next():
    pool = ProcessPool(2)
    slow = pool.submit(time.sleep, 600)
    assert pool.submit(abs, -3).result(PATIENCE) == 3 and not slow.done()
    pool.cancel(slow)


def test_a_cancelled_call_frees_its_worker():
    pool = ProcessPool(1)
    pool.submit(abs, 0).result(PATIENCE)
    wait([slow := pool.submit(time.sleep, 600)], 0.2)
    pool.cancel(slow)
    assert pool.submit(abs, -3).result(PATIENCE) == 3


def test_the_time_limit_leaves_out_the_wait_in_the_queue():
    pool = ProcessPool(1, seconds=4)
    endless, waiting = pool.submit(time.sleep, 600), pool.submit(abs, -3)
    assert "stopped after 4 seconds" in str(endless.result(PATIENCE))
    assert waiting.result(PATIENCE) == 3


def test_a_failure_and_a_crash_become_messages():
    pool = ProcessPool(1)
    assert isinstance(pool.submit(int, "x").result(PATIENCE), Refusal)
    for crash in (os._exit, 1), (exec, "import os, time; os.closerange(3, 99); time.sleep(1); os._exit(1)"):
        assert isinstance(pool.submit(*crash).result(PATIENCE), Stopped)
        assert pool.submit(abs, -3).result(PATIENCE) == 3


def test_only_a_visitors_own_newer_call_displaces_theirs():
    executor = ByHand()
    first, second = Visitor(executor), Visitor(executor)
    for visitor, key in (first, "old"), (second, "other"), (first, "new"):
        assert ask(visitor, key) is None
    assert [call.cancelled() for call in executor.calls] == [True, False, False]
    second.close()
    assert [call.cancelled() for call in executor.calls] == [True, True, False]


def test_visitors_on_one_scene_share_a_call_until_the_last_has_left():
    executor = ByHand()
    visitors = [Visitor(executor) for _ in range(5)]
    assert [ask(visitor, "same") for visitor in visitors] == [None] * 5
    (call,) = executor.calls
    for visitor in visitors:
        assert not call.cancelled()
        visitor.close()
    assert call.cancelled()


def test_a_worker_that_cannot_start_is_reported_and_tried_again(monkeypatch):
    pool = ProcessPool(1)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", "no-such-python")
        assert isinstance(pool.submit(abs, -3).result(PATIENCE), Stopped)
    assert pool.submit(abs, -3).result(PATIENCE) == 3


def test_a_call_that_was_stopped_is_tried_again_and_a_result_is_kept():
    visitor = Visitor(executor := ByHand())
    for result in Stopped("It was stopped."), "fitted":
        assert ask(visitor, "again") is None
        executor.calls[-1].set_result(result)
        assert ask(visitor, "again") is result
    assert ask(Visitor(executor), "again") == "fitted" and len(executor.calls) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_no_worker_outlives_a_killed_server():
    code = """if True:
        import os, time
        from hsviz.compute.processes import ProcessPool
        pool = ProcessPool(1)
        worker = pool.submit(os.getpid).result()
        pool.submit(exec, "while True: pass")
        time.sleep(0.5)
        print(worker, flush=True)
        time.sleep(600)
    """
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as server:
        command = Path(f"/proc/{int(server.stdout.readline())}/cmdline")
        assert b"hsviz" in command.read_bytes()
        server.send_signal(signal.SIGKILL)
    until = time.monotonic() + PATIENCE
    while command.exists() and command.read_bytes():
        assert time.monotonic() < until
        time.sleep(0.05)


def counting(log, end):
    while len(log) < end:
        log.append(time.sleep(0.001))
        yield
    return len(log)


def test_with_no_processes_work_advances_only_while_it_is_asked_for():
    visitor, log = Visitor(Slices()), []

    def ask_for(key, *arguments):
        with visitor.asking():
            return run_slowly(key, counting, *arguments)

    assert ask_for("endless", log, 10**9) is None
    (endless,), reached = visitor.calls.values(), len(log)
    assert next(filter(None, (ask_for("short", [], 40) for _ in range(999)))) == 40
    assert endless.cancelled() and 0 < reached == len(log)


def test_with_no_processes_work_has_a_time_limit_too():
    assert isinstance(Slices(0.02).submit(counting, [], 10**9).result(), Stopped)
