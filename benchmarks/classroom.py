"""Sixty students on one server, each with a Streamlit session and a live socket, all dragging."""

import asyncio
import math
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from itertools import count
from typing import Any

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.hand import fresh
from benchmarks.report import Figure
from hsviz.state.jsontext import dumps
from hsviz.state.scene import Scene
from tests.browser.harness import Server

STUDENTS = 60
SECONDS, SHORT_SECONDS = 120, 20
FRAME = 1 / 60
KINDS = [{}, {"margin": "soft", "noise": 0.1}, {"learner": "perceptron"}]
LARGEST = {"preset": "spirals", "model": "deep", "units": 16, "layers": 3, "epochs": 50_000}
HEAVY = {
    "a kernel fit of 50,000 points": ("lab", {"preset": "overlap", "learner": "kernel", "C": 1e4}),
    "the largest network on 50,000 points": ("networks", LARGEST),
}


class Room:
    """It gathers the wait for each answer, and the memory in use."""

    def __init__(self, server: Server) -> None:
        self.url = server.url.replace("http", "ws")
        self.process = psutil.Process(server.process.pid)
        self.waits: list[float] = []
        self.memory: list[float] = []
        self.errors = 0

    def family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children(recursive=True)]

    def busy(self) -> float:
        """The share of one core that the server and its workers use over two seconds."""
        family = self.family()
        before = sum(sum(each.cpu_times()[:2]) for each in family)
        time.sleep(2)
        return (sum(sum(each.cpu_times()[:2]) for each in family) - before) / 2

    async def visit(self, page: str, scene: Scene, until: float, dragging: bool = True) -> None:
        options = {"proxy": None, "max_size": None, "compression": None}
        async with (
            connect(f"{self.url}/_stcore/stream", subprotocols=["streamlit"], **options) as session,
            connect(f"{self.url}/hsviz/live", **options) as live,
        ):
            await session.send(BackMsg(rerun_script={}).SerializeToString())
            while ForwardMsg.FromString(await session.recv()).WhichOneof("type") != "script_finished":
                pass

            async def ask(**parts: Any) -> tuple[float, bytes]:
                start = time.perf_counter()
                await live.send(dumps(question | parts), text=True)
                answer, wait = await live.recv(decode=False), time.perf_counter() - start
                self.errors += answer.startswith(b'{"problem"')
                if dragging:
                    self.waits.append(1000 * wait)
                return wait, answer

            question = {
                "page": page,
                "settings": scene.settings.to_data(),
                "view": {"frame": astuple(scene.frame)},
            }
            await ask(points=scene.to_data()["points"])
            (x, y, t), due = scene.rows[0].tolist(), 0.0
            for k in count():
                if (start := time.perf_counter()) > until:
                    return
                moved = [x + 0.1 * math.sin(k / 12), y + 0.1 * math.cos(k / 13), t]
                _, answer = await ask(splice=[0, 1, [moved]] if dragging else [0, 0, []], spaces=True)
                # As a stage with a GPU does: it wants 3D each time, and rests after fetching one apart.
                if b'"space":true' in answer and start > due:
                    wait, _ = await ask(splice=[0, 0, []], only="space", spaces=True)
                    due = time.perf_counter() + 4 * wait
                await asyncio.sleep(dragging * (start + FRAME - time.perf_counter()))

    def lecture(self, rng: np.random.Generator, seconds: float, *heavy: tuple[str, Scene]) -> Room:
        async def watch(until: float) -> None:
            while time.perf_counter() < until:
                self.memory.append(sum(each.memory_info().rss for each in self.family()) / 1e6)
                await asyncio.sleep(1)

        async def everyone() -> None:
            scenes = [fresh(rng, **KINDS[k % len(KINDS)]) for k in range(STUDENTS)]
            until = time.perf_counter() + seconds
            visits = [self.visit("lab", scene, until) for scene in scenes]
            await asyncio.gather(watch(until), *visits, *(self.visit(*each, until, False) for each in heavy))

        with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
            thread.submit(asyncio.run, everyone()).result()
        return self


def classroom(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Figure]:
    room = Room(server).lecture(rng, SECONDS)
    usual, quarter = np.percentile(room.waits, 95), len(room.memory) // 4
    yield Figure("Answers", len(room.waits) / SECONDS, "a second")
    yield Figure("An answer, median", np.median(room.waits), "ms")
    yield Figure("An answer, 95th percentile", usual, "ms", most=250)
    yield Figure("Memory, peak", max(room.memory), "MB", most=1000)
    level = np.mean(room.memory[-quarter:]) / np.mean(room.memory[quarter : 2 * quarter])
    yield Figure("Memory, last quarter over second quarter", 100 * level, "%", most=105)
    errors = room.errors
    for name, (page, settings) in HEAVY.items():
        room = Room(server).lecture(rng, SHORT_SECONDS, (page, fresh(rng, 50_000, **settings)))
        beside = np.percentile(room.waits, 95)
        yield Figure(
            f"95th percentile beside {name}, {beside:.0f} ms, over usual", beside / usual, "×", most=2
        )
        yield Figure("Memory then, peak", max(room.memory), "MB", most=1000)
        time.sleep(3)
        yield Figure("Use of one core, 3 s after the tabs close", 100 * room.busy(), "%", most=5)
        errors += room.errors
    yield Figure("Errors", errors, "", most=0)
