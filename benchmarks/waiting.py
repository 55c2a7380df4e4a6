"""The first picture, a change of page, the table of points, and a slow link."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from benchmarks.hand import drag, fresh, opened, playback, probed
from benchmarks.lab import plain_page
from benchmarks.report import Figure
from hsviz.catalogue import TITLES
from tests.browser.harness import Server, free_port

ONE_WAY = 0.05  # seconds


def _first(browser: Any, url: str, selector: str) -> float:
    """From the request, with an empty cache, until the frame that has this element."""
    with probed(browser, url) as tab:
        tab.page.add_init_script(f"probe.first = probe.appears({selector!r})")
        tab.page.goto(url, wait_until="commit")
        tab.page.wait_for_timeout(3000)  # asking the page anything sooner would slow it
        return tab.page.evaluate("probe.first")


@contextmanager
def delayed(server: Server) -> Iterator[str]:
    """The address of a relay that holds back everything that passes, in both directions."""

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(2**20):
                loop.call_later(ONE_WAY, writer.write, data)
        loop.call_later(ONE_WAY, writer.close)

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, questions = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(carry(reader, questions), carry(answers, writer))

    loop, port = asyncio.new_event_loop(), free_port()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    listener = asyncio.run_coroutine_threadsafe(asyncio.start_server(relay, "127.0.0.1", port), loop).result()
    yield f"http://127.0.0.1:{port}"
    loop.call_soon_threadsafe(listener.close)


def _slow_link(browser: Any, url: str, rng: np.random.Generator) -> Iterator[Figure]:
    with opened(browser, url, scene := fresh(rng, space=False)) as tab:
        yield Figure(
            "100 ms away: the refit follows a drag", np.median(drag(tab, tab.pixel(*scene.points[0]))), "ms"
        )
        lag = np.median(tab.page.evaluate("probe.lags()"))
        yield Figure("100 ms away: the dragged point follows the pointer", lag, "ms", most=17)
    with opened(browser, url, fresh(rng, space=False, learner="perceptron", preset="overlap")) as tab:
        yield Figure("100 ms away: playback", playback(tab)[0], "frames/s", least=55)
        gaps = np.diff(tab.page.evaluate("probe.frames.map(({time}) => time)"))
        yield Figure("100 ms away: the longest gap in playback", gaps[:-1].max(), "ms", most=50)


def waiting(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Figure]:
    with plain_page("empty.py") as empty:
        pages = [
            (server.url, "[data-region]"),
            (server.url, "#root .hs-stage"),
            (empty.url, "[data-testid=stText]"),
        ]
        ours, whole, theirs = np.median(
            [[_first(browser, *page) for page in pages] for _ in range(6)][1:], axis=0
        )
    name = f"The first 2D picture, {ours:,.0f} ms, over an empty Streamlit page, {theirs:,.0f} ms"
    yield Figure(name, ours / theirs, "×", most=1.3)
    yield Figure("Until Streamlit's header and text are there too", whole, "ms")

    with opened(browser, server.url, fresh(rng)) as tab:
        times = []
        for title in [*TITLES.values()][::-1] * 2:
            tab.page.evaluate("probe.reset()")
            tab.link(title).click()
            tab.page.wait_for_timeout(1500)
            times.append(tab.page.evaluate("probe.frames[0].time - probe.inputs[0]"))
        yield Figure("A change of page, median", np.median(times), "ms", most=500)
        yield Figure("A change of page, slowest", max(times), "ms", most=500)

        times = []
        for label in ["Soft", "Perceptron", "Quadratic", "SVM", "Hard", "Bowl"] * 2:
            tab.page.evaluate("probe.reset()")
            tab.press(label)
            tab.page.wait_for_timeout(600)
            times.append(tab.page.evaluate("probe.frames[0].time - probe.inputs[0]"))
        yield Figure("A button on the stage", np.median(times), "ms", most=150)

        tab.press("Table")
        times = []
        for row in range(1, 12):
            tab.cell(f"x of point {row}").fill(f"0.{row}1")
            tab.page.wait_for_timeout(600)
            tab.page.evaluate("probe.reset()")
            tab.page.keyboard.press("Enter")
            tab.page.wait_for_timeout(600)
            times.append(tab.page.evaluate("probe.frames[0].time - probe.key"))
        yield Figure("A value typed in the table", np.median(times), "ms", most=150)

    with delayed(server) as url:
        yield from _slow_link(browser, url, rng)
