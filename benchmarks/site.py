"""The static site, beside the app and svmjs's demo."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil

from benchmarks.gestures import GESTURES, timed
from benchmarks.hand import drag, fresh, opened, probed
from benchmarks.lab import clicks, svmjs
from benchmarks.report import Figure
from hsviz.catalogue import path_of
from tests.browser.harness import Server
from tests.browser.static import StaticHost, build, compressed_size

MINUTES = float(os.environ.get("DRAG_MINUTES", 10))
# The demo draws its first picture when the page has loaded.
SVMJS_DRAWN = """addEventListener("load", () => {
  const { draw } = window;
  window.draw = () => (draw(), requestAnimationFrame(() => probe.afterFrame((at) => (probe.drawn ??= at))));
}, { capture: true })"""


def _visits(browser: Any, host: StaticHost) -> list[float]:
    """The first picture, Python and 3D; Python at a second visit; the bytes before the picture and in all."""
    with probed(browser, host.url) as tab:
        host.sent.clear()
        tab.page.goto(f"{host.url}/", wait_until="commit")
        tab.page.wait_for_timeout(8000)  # asking the page anything sooner would slow it
        tab.page.wait_for_function("navigator.serviceWorker.controller")
        first = tab.page.evaluate("probe.firsts")
        early = tab.page.evaluate(
            """performance.getEntries().filter(({ responseEnd, startTime }) =>
                 responseEnd && startTime < probe.firsts["data-region"] - 5).map(({ name }) => name)"""
        )
        sent = list(host.sent)
        before = {path: data for path, data in sent if any(name.endswith(path) for name in early)}
        tab.page.goto("about:blank")
        tab.page.goto(f"{host.url}/", wait_until="commit")
        tab.page.wait_for_timeout(5000)
        second = tab.page.evaluate("probe.firsts['data-live']")
    times = [first[f"data-{name}"] for name in ("region", "live", "drawings")]
    return [*times, second, compressed_size(before.items()) / 1e3, compressed_size(dict(sent).items()) / 1e6]


def _svmjs_first(browser: Any, url: str) -> float:
    with probed(browser, url) as tab:
        tab.page.add_init_script(SVMJS_DRAWN)
        tab.page.route(
            lambda address: not address.startswith("http://127.0.0.1:"), lambda route: route.abort()
        )
        tab.page.goto(url, wait_until="commit")
        tab.page.wait_for_timeout(3000)
        return tab.page.evaluate("probe.drawn")


def _loading(browser: Any, host: StaticHost, peer: str | None) -> Iterator[Figure]:
    picture, python, space, again, early, whole = np.median(
        [_visits(browser, host) for _ in range(5)], axis=0
    )
    theirs = float(np.median([_svmjs_first(browser, peer) for _ in range(5)])) if peer else 400
    yield Figure(
        "First picture; the target is svmjs's" if peer else "First picture", picture, "ms", most=round(theirs)
    )
    yield Figure("Python answering", python, "ms", most=2000)
    yield Figure("Python answering, on a second visit", again, "ms", most=1200)
    yield Figure("First 3D picture", space, "ms")
    yield Figure("Download before the first picture, compressed", early, "kB", most=200)
    yield Figure("Download in all, compressed", whole, "MB", most=10)


def _tab_megabytes(browser: Any) -> float:
    """What the busiest page's process has to itself, with its workers."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]
    return max(page.memory_full_info().uss for page in pages) / 1e6


def _memory(browser: Any, url: str, rng: np.random.Generator) -> Iterator[Figure]:
    with opened(browser, url, scene := fresh(rng)) as tab:
        sizes, end = [], time.monotonic() + 60 * MINUTES
        while time.monotonic() < end:
            drag(tab, tab.pixel(*scene.points[0]), seconds=10)
            tab.press("Undo")
            sizes.append(_tab_megabytes(browser))
    _, second, _, last = map(np.median, np.array_split(sizes, 4))
    yield Figure(
        f"Memory of the tab, the most in {MINUTES:g} minutes of dragging", max(sizes), "MB", most=300
    )
    yield Figure("The same in the last quarter of that time, over the second", last / second, "×", most=1.1)


def site(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Figure]:
    peer = os.environ.get("SVMJS_DEMO")
    with TemporaryDirectory() as folder, StaticHost(build(Path(folder))) as host:
        yield from _loading(browser, host, peer)
        with opened(browser, host.url, scene := fresh(rng)) as tab:
            yield Figure(
                "Drag, median", np.median(drag(tab, tab.pixel(*scene.points[0]), seconds=8)), "ms", most=30
            )
            yield Figure("Click, median", ours := float(np.median(clicks(tab, rng))), "ms", most=30)
        if peer:
            theirs = svmjs(browser, peer, scene, 0, rng)
            yield Figure(f"svmjs's linear click, {theirs:.0f} ms, over ours", theirs / ours, "×", least=3)
        for page, name, settings, moves in GESTURES:
            scene, times = fresh(rng, **settings | ({} if page == "lab" else {"topic": name})), []
            for url in host.url, server.url:
                with opened(browser, url, scene, path_of(page)) as tab:
                    times.append(timed(tab, scene, page, moves[0], None).value)
            label = f"`/{path_of(page)}` {name}".strip() + f": {moves[0]}, {times[0]:.0f} ms, over the app's"
            yield Figure(label, times[0] / times[1], "×", most=2)
        yield from _memory(browser, host.url, rng)
