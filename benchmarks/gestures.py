"""From an input event to just after the frame that shows the refitted model, in headless Chromium."""

import json
import math
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from websockets.sync.client import connect

from benchmarks.report import Figure
from hsviz.geometry.frame import Frame
from hsviz.scene import Scene
from hsviz.settings import Settings
from tests.browser.harness import Server, Tab, free_port
from tests.support import named, picture

HERE = Path(__file__).parent
DEVTOOLS_PORT = free_port()
Pixel = tuple[float, float]


@contextmanager
def probed(browser: Any, url: str) -> Iterator[Tab]:
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(path=HERE / "probe.js")
        yield Tab(context.new_page(), url)


@contextmanager
def opened(browser: Any, url: str, scene: Scene, path: str = "") -> Iterator[Tab]:
    with probed(browser, url) as tab:
        tab.open(scene, path)
        if tab.page.get_by_test_id("hsviz-space").count():
            tab.wait_for_space()
        tab.page.wait_for_timeout(1500)
        yield tab


def fresh(rng: np.random.Generator, **settings: Any) -> Scene:
    """A scene that no cache has seen."""
    return Scene.of_preset(Settings().changed({"count": 200, "seed": int(rng.integers(10**6))} | settings))


def sweep(tab: Tab, start: Pixel, path: Callable[[float], Pixel], seconds: float = 3) -> list[float]:
    """Press at `start` and move along `path` at 60 events a second, whether or not the page keeps up."""
    target = tab.page.context.new_cdp_session(tab.page).send("Target.getTargetInfo")["targetInfo"]["targetId"]
    tab.page.mouse.move(*start)
    tab.page.mouse.down()
    tab.page.mouse.move(*path(0.1))
    tab.page.wait_for_timeout(400)
    tab.page.evaluate("probe.reset()")
    # Playwright waits for each event to be handled, which would slow the hand to the page's pace.
    with connect(
        f"ws://127.0.0.1:{DEVTOOLS_PORT}/devtools/page/{target}", proxy=None, max_queue=None
    ) as devtools:
        began = time.perf_counter()
        for k in range(1, int(60 * seconds)):
            # Without jitter the hand would keep step with the display, at one lucky or unlucky phase.
            time.sleep(max(0, began + (k + random.uniform(-0.5, 0.5)) / 60 - time.perf_counter()))
            x, y = path(0.1 + k / 60)
            event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            devtools.send(json.dumps({"id": k, "method": "Input.dispatchMouseEvent", "params": event}))
        tab.page.wait_for_timeout(500)
    latencies = tab.page.evaluate("probe.latencies()")
    tab.page.mouse.up()
    return latencies


def drag(tab: Tab, start: Pixel, radius: float = 22) -> list[float]:
    x, y = start
    return sweep(tab, start, lambda t: (x + radius * math.sin(5 * t), y + radius * (1 - math.cos(5 * t)) / 2))


def slide(tab: Tab, label: str) -> list[float]:
    box = tab.stage.get_by_role("slider", name=label, exact=True).bounding_box()

    def path(t: float) -> Pixel:
        return box["x"] + box["width"] * (0.15 + 0.7 * abs(t * 1.6 % 2 - 1)), box["y"] + box["height"] / 2

    return sweep(tab, path(0), path)


def spread(name: str, latencies: list[float], most: float = 30) -> Iterator[Figure]:
    yield Figure(f"{name}, median", float(np.median(latencies)), "ms", most=most)
    yield Figure(f"{name}, 95th percentile", float(np.percentile(latencies, 95)), "ms", most=5 * most)


def _clicks(tab: Tab, rng: np.random.Generator) -> list[float]:
    tab.press("Orange")
    tab.page.evaluate("probe.reset()")
    for angle in np.linspace(0, 2 * np.pi, 24, endpoint=False):
        tab.click(0.24 + 0.5 * math.cos(angle), -0.14 + 0.5 * math.sin(angle))
        tab.page.wait_for_timeout(rng.uniform(300, 700))
    return tab.page.evaluate("probe.latencies()")


def _baseline(browser: Any) -> float:
    command = [sys.executable, "-m", "streamlit", "run", str(HERE / "baseline.py"), "--logger.level=error"]
    stock = ["--runner.postScriptGC=true", "--logger.hideWelcomeMessage=true", "--server.port"]
    with Server([*command, *stock], cwd=HERE.parent) as server, probed(browser, server.url) as tab:
        tab.page.goto(server.url)
        tab.page.evaluate("probe.charts(200)")
        times = []
        for added in range(1, 10):
            tab.page.wait_for_timeout(1500)
            tab.page.get_by_role("button", name="Add a point").click()
            times.append(tab.page.evaluate(f"probe.charts({200 + added})"))
    return float(np.median(times))


def playback(tab: Tab, speed: int = 60) -> tuple[float, float, float]:
    """2D frames a second, 3D drawings a second, and the time that 3D takes to settle after a pause."""
    tab.choose("Speed", f"{speed} a second")
    tab.press("Play")
    tab.page.wait_for_timeout(500)
    tab.page.evaluate("probe.reset()")
    tab.page.wait_for_timeout(4000)
    tab.page.keyboard.press("Space")
    tab.page.wait_for_timeout(1500)
    frames, drawings = tab.page.evaluate("[probe.frames.map(({time}) => time), probe.drawings]")
    rates = [
        (len(times) - 1) * 1000 / (times[-1] - times[0]) if times else 0.0 for times in (frames, drawings)
    ]
    return rates[0], rates[1], drawings[-1] - frames[-1] if drawings else 0.0


def lab(browser: Any, url: str, rng: np.random.Generator) -> Iterator[Figure]:
    with opened(browser, url, fresh(rng)) as tab:
        clicks = _clicks(tab, rng)
    yield from spread("Click", clicks)
    for name, settings in {
        "hard margin": {},
        "soft margin": {"margin": "soft"},
        "perceptron": {"learner": "perceptron"},
    }.items():
        with opened(browser, url, scene := fresh(rng, **settings)) as tab:
            yield from spread(f"Drag, {name}", drag(tab, tab.pixel(*scene.points[0])))
            if name == "soft margin":
                yield from spread("C slider", slide(tab, "C"))

    baseline = _baseline(browser)
    yield Figure("Baseline page, click, median", baseline, "ms")
    yield Figure("Baseline over our click", baseline / float(np.median(clicks)), "×", least=30)

    long_run = {"learner": "perceptron", "preset": "overlap"}
    with opened(browser, url, fresh(rng, space=False, **long_run)) as tab:
        yield Figure("Playback, 3D hidden", playback(tab)[0], "frames/s", least=55)
    with opened(browser, url, fresh(rng, **long_run)) as tab:
        frames, drawings, settle = playback(tab)
    yield Figure("Playback, 3D showing: 2D", frames, "frames/s")
    yield Figure("Playback, 3D showing: 3D", drawings, "updates/s", least=5)
    yield Figure("3D settles after the last 2D frame", settle, "ms", most=400)


def _handle(scene: Scene, page: str, name: str) -> tuple[list[float], Frame]:
    """Where a handle is, and the frame that it is seen in."""
    frame = Frame.around(scene.points)
    made = picture(scene, page, frame=frame)
    return named(made["marks"], name)["at"], Frame(**made["frame"]) if made["frame"] else frame


# For each page and its settings: sliders by their labels, handles by their names, and "point" for a point.
GESTURES: list[tuple[str, dict[str, Any], list[str]]] = [
    ("five-cases", {"show_points": True}, ["a₃", "θ", "centre", "rim", "point"]),
    ("lifts", {"topic": "cone"}, ["Slope"]),
    ("lifts", {"topic": "conics"}, ["conic0"]),
    ("lifts", {"topic": "distortion"}, ["pair0"]),
    ("lifts", {"topic": "binary"}, ["Bend"]),
    ("lifts", {"topic": "polar"}, ["pole"]),
    ("lifts", {"topic": "difference"}, ["ball_centre"]),
    ("lifts", {"topic": "scaling"}, ["Shift"]),
    *(("perceptron", {"topic": topic}, ["point"]) for topic in ("updates", "theorem", "errors", "orders")),
    *(("svm", {"topic": topic}, ["hand0"]) for topic in ("which", "constraints", "canonical")),
    *(("svm", {"topic": topic}, ["point"]) for topic in ("derivation", "programme", "dual", "hulls")),
    ("svm", {"topic": "soft", "noise": 0.1}, ["C", "point"]),
    ("svm", {"topic": "kernels", "lift_as_kernel": False, "preset": "moons", "noise": 0.1}, ["point", "γ"]),
    *(
        ("networks", {"topic": topic, "preset": "moons"}, ["point"])
        for topic in ("network", "race", "curves")
    ),
]


def pages(browser: Any, url: str, rng: np.random.Generator) -> Iterator[Figure]:
    for path, settings, gestures in GESTURES:
        for gesture in gestures:
            with opened(browser, url, scene := fresh(rng, **settings), path) as tab:
                if tab.stage.get_by_role("slider", name=gesture, exact=True).count():
                    latencies = slide(tab, gesture)
                elif gesture == "point":
                    latencies = drag(tab, tab.pixel(*scene.points[0]), 12)
                else:
                    (x, y), tab.frame = _handle(scene, path.replace("-", "_"), gesture)
                    latencies = drag(tab, tab.pixel(x, y))
            tail = f"95% within {np.percentile(latencies, 95):.0f} ms"
            name = f"/{path} {settings.get('topic', '')}, {gesture}: {tail}"
            yield Figure(name, float(np.median(latencies)), "ms", most=50 if "kernels" in name else 30)
