"""The lab at 200 points, beside svmjs's demo and a plain Streamlit page."""

import math
import os
import sys
import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.hand import HERE, drag, fresh, opened, playback, probed, sweep
from benchmarks.report import Figure
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS
from tests.browser.harness import Server, Tab

ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
CLICKS = [(0.24 + 0.5 * math.cos(angle), -0.14 + 0.5 * math.sin(angle)) for angle in ANGLES]


def plain_page(name: str) -> Server:
    """A script of this folder, served with Streamlit's own defaults for speed."""
    command = [sys.executable, "-m", "streamlit", "run", str(HERE / name), "--logger.level=error"]
    stock = ["--runner.postScriptGC=true", "--logger.hideWelcomeMessage=true", "--server.port"]
    return Server([*command, *stock], cwd=HERE.parent)


def _spread(name: str, latencies: list[float]) -> Iterator[Figure]:
    yield Figure(f"{name}, median", float(np.median(latencies)), "ms", most=30)
    yield Figure(f"{name}, 95th percentile", float(np.percentile(latencies, 95)), "ms", most=65)


def clicks(tab: Tab, rng: np.random.Generator) -> list[float]:
    tab.press("Orange")
    tab.page.evaluate("probe.reset()")
    for place in CLICKS:
        tab.click(*place)
        tab.page.wait_for_timeout(rng.uniform(300, 700))
    return tab.page.evaluate("probe.latencies()")


def _baseline(browser: Any) -> float:
    with plain_page("baseline.py") as server, probed(browser, server.url) as tab:
        tab.page.goto(server.url)
        tab.page.evaluate("probe.charts(200)")
        times = []
        for added in range(1, 10):
            tab.page.wait_for_timeout(1500)
            tab.page.get_by_role("button", name="Add a point").click()
            times.append(tab.page.evaluate(f"probe.charts({200 + added})"))
    return float(np.median(times))


def svmjs(browser: Any, url: str, scene: Scene, kernel: int, rng: np.random.Generator) -> float:
    """The demo's median for the same points and clicks, in its own units, which are four times ours."""
    with probed(browser, url) as tab:
        tab.page.route(
            lambda address: not address.startswith("http://127.0.0.1:"), lambda route: route.abort()
        )
        tab.page.goto(url)
        tab.page.evaluate(
            "given => probe.svmjs(...given)", [(4 * scene.points).tolist(), scene.labels.tolist(), kernel]
        )
        for x, y in CLICKS:
            time.sleep(rng.uniform(0.3, 0.7))
            tab.page.locator("canvas").click(position={"x": 250 + 200 * x, "y": 250 + 200 * y})
        tab.page.wait_for_timeout(700)
        return float(np.median(tab.page.evaluate("probe.latencies()")))


def lab(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Figure]:
    with opened(browser, server.url, scene := fresh(rng)) as tab:
        yield from _spread("Drag", drag(tab, tab.pixel(*scene.points[0]), seconds=8))
        yield from _spread("Click", clicked := clicks(tab, rng))
    ours = float(np.median(clicked))

    if url := os.environ.get("SVMJS_DEMO"):
        for kernel, name in enumerate(["linear", "RBF, its default"]):
            theirs = svmjs(browser, url, scene, kernel, rng)
            yield Figure(f"svmjs's click ({name}), {theirs:.0f} ms, over ours", theirs / ours, "×", least=2)
    else:
        print("svmjs is left out. Set SVMJS_DEMO to the address of its demo on 127.0.0.1.", file=sys.stderr)
    theirs = _baseline(browser)
    yield Figure(
        f"The plain Streamlit page's click, {theirs:,.0f} ms, over ours", theirs / ours, "×", least=30
    )

    long_run = {"learner": "perceptron", "preset": "overlap"}
    with opened(browser, server.url, fresh(rng, space=False, **long_run)) as tab:
        yield Figure("Playback, 3D hidden", playback(tab)[0], "frames/s", least=55)
    with opened(browser, server.url, fresh(rng, **long_run)) as tab:
        frames, drawings, settle = playback(tab)
    yield Figure("Playback, 3D showing: 2D", frames, "frames/s", least=30)
    yield Figure("Playback, 3D showing: 3D", drawings, "updates/s", least=12)
    yield Figure("3D settles after the last 2D frame", settle, "ms", most=400)


def _rate(times: list[float]) -> float:
    return (len(times) - 1) * 1000 / (times[-1] - times[0])


def bowl(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Figure]:
    """The 3D view, with no GPU."""
    with opened(browser, server.url, scene := fresh(rng)) as tab:
        drag(tab, tab.pixel(*scene.points[0]), seconds=5)
        frames, drawings, scripts = tab.page.evaluate("[probe.frames, probe.drawings, probe.scripts]")
        yield Figure("In a drag: 2D", _rate([frame["time"] for frame in frames]), "frames/s", least=30)
        yield Figure("In a drag: 3D", _rate(drawings), "updates/s", least=12)
        yield Figure("Script time of a 3D update, median", float(np.median(scripts)), "ms", most=10)
        box = tab.page.get_by_test_id("hsviz-space").bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        sweep(tab, (x, y), lambda t: (x + 150 * math.sin(2 * t), y), 4, refits=False)
        yield Figure("Turning", _rate(tab.page.evaluate("probe.drawings")), "frames/s", least=40)
    with opened(browser, server.url, Scene.of_preset(DEFAULTS)) as tab:
        latencies = []
        for x, y in rng.uniform(-0.5, 0.5, (24, 2)).tolist():
            tab.page.evaluate("probe.reset()")
            tab.click(0.24 + x, -0.14 + y, button=rng.choice(["left", "right"]))
            tab.page.wait_for_timeout(rng.uniform(300, 500))
            latencies += tab.page.evaluate("probe.latencies()")
            tab.page.keyboard.press("Control+z")
            tab.page.wait_for_timeout(400)
        yield Figure(
            "A click anywhere on the first scene, median", float(np.median(latencies)), "ms", most=30
        )
