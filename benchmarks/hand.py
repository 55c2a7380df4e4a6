"""A hand in headless Chromium, timed from an input event to just after the frame that shows the refit."""

import json
import math
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from websockets.sync.client import connect

from hsviz.data.presets import preset
from hsviz.exchange.scene_file import write_scene
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, Settings
from hsviz.state.view import View
from tests.browser.harness import Tab, free_port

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


def fresh(rng: np.random.Generator, count: int = 200, **values: Any) -> Scene:
    """A scene that no cache has seen."""
    settings = Settings().changed({"seed": int(rng.integers(10**6)), "noise": 0.01} | values)
    data = settings[DataSettings]
    return Scene(preset(data.preset, count, data.noise, data.seed), settings)


def load(tab: Tab, scene: Scene, page: str) -> None:
    """Open a scene as a file, since it may be too large for a link."""
    tab.upload("scene.json", write_scene(page, scene, View(scene.frame)))
    tab.wait(points=len(scene.rows))
    tab.page.wait_for_selector(".hs-form[aria-busy=false]")
    tab.press("Close")
    tab.page.wait_for_timeout(700)
    tab.sentence.filter(has_not_text="being fitted").wait_for()
    tab.frame = scene.frame


def sweep(
    tab: Tab, start: Pixel, path: Callable[[float], Pixel], seconds: float = 2, refits: bool = True
) -> list[float]:
    """Press at `start` and move along `path` at 60 events a second, whether or not the page keeps up."""
    target = tab.window.context.new_cdp_session(tab.window).send("Target.getTargetInfo")["targetInfo"][
        "targetId"
    ]
    tab.window.mouse.move(*start)
    tab.window.mouse.down()
    tab.window.mouse.move(*path(0.1))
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
        tab.page.wait_for_timeout(300)
        if refits:
            tab.page.wait_for_function("probe.latencies().length > 0.9 * probe.inputs.length", timeout=90_000)
    latencies = tab.page.evaluate("probe.latencies()")
    tab.window.mouse.up()
    return latencies


def drag(tab: Tab, start: Pixel, radius: float = 22, seconds: float = 2) -> list[float]:
    x, y = start
    return sweep(
        tab, start, lambda t: (x + radius * math.sin(5 * t), y + radius * (1 - math.cos(5 * t)) / 2), seconds
    )


def slide(tab: Tab, label: str) -> list[float]:
    box = tab.stage.get_by_role("slider", name=label, exact=True).bounding_box()

    def path(t: float) -> Pixel:
        return box["x"] + box["width"] * (0.15 + 0.7 * abs(t * 1.6 % 2 - 1)), box["y"] + box["height"] / 2

    return sweep(tab, path(0), path)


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
