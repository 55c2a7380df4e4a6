"""Every page's gestures at every size: the median, and in brackets the 95th percentile."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks.hand import drag, fresh, load, opened, slide
from benchmarks.report import SIZES, Across, Figure
from hsviz.catalogue import path_of
from hsviz.geometry.frame import Frame
from hsviz.state.scene import Scene
from tests.browser.harness import Server, Tab
from tests.support import named, picture

TARGETS = {20: 30, 200: 30, 2_000: 50, 20_000: 250}
OVERLAP = {"preset": "overlap", "noise": 0.1}

# A page, a name, settings, and gestures: sliders by their labels, handles by their names, or "point".
GESTURES: list[tuple[str, str, dict[str, Any], list[str]]] = [
    ("lab", "hard margin", {}, ["point"]),
    ("lab", "inseparable", OVERLAP, ["point"]),
    ("lab", "soft margin", OVERLAP | {"margin": "soft"}, ["point", "C"]),
    ("lab", "perceptron", {"learner": "perceptron"}, ["point"]),
    ("lab", "kernel, much overlap", OVERLAP | {"learner": "kernel"}, ["point"]),
    ("five_cases", "", {"show_points": True}, ["w₃", "centre", "point"]),
    ("lifts", "polar", {}, ["pole"]),
    *(("perceptron", topic, {}, ["point"]) for topic in ("updates", "theorem", "errors", "orders")),
    *(("svm", topic, {}, ["hand0"]) for topic in ("which", "constraints", "canonical")),
    *(("svm", topic, {}, ["point"]) for topic in ("derivation", "programme", "dual", "hulls")),
    ("svm", "soft", {"noise": 0.1}, ["C", "point"]),
    ("svm", "kernels", {"lift_as_kernel": False, "preset": "moons", "noise": 0.1}, ["point", "C", "γ"]),
    *(("networks", topic, {"preset": "moons"}, ["point"]) for topic in ("network", "race", "curves")),
]
# The topics of /lifts that have points of their own.
FIXED = {
    "cone": "Slope",
    "conics": "conic0",
    "distortion": "pair0",
    "binary": "Bend",
    "difference": "ball_centre",
    "scaling": "Shift",
}


def timed(tab: Tab, scene: Scene, page: str, gesture: str, most: float | None) -> Figure:
    if tab.stage.get_by_role("slider", name=gesture, exact=True).count():
        latencies = slide(tab, gesture)
    elif gesture == "point":
        latencies = drag(tab, tab.pixel(*scene.points[0]), 12)
    else:
        made = picture(scene, page, frame=scene.frame)
        tab.frame = Frame(**made["frame"]) if made["frame"] else scene.frame
        latencies = drag(tab, tab.pixel(*named(made["marks"], gesture)["at"]))
    return Figure(f"{np.percentile(latencies, 95):.0f}", float(np.median(latencies)), "ms", most=most)


def gestures(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Across | Figure]:
    for page, name, settings, moves in GESTURES:
        settings = settings | ({} if page == "lab" else {"topic": name})
        with opened(browser, server.url, fresh(rng, 10, **settings), path_of(page)) as tab:
            for gesture in moves:
                figures = []
                for size in SIZES:
                    load(tab, scene := fresh(rng, size, **settings), page)
                    figures.append(timed(tab, scene, page, gesture, TARGETS[size]))
                yield Across(f"`/{path_of(page)}` {name}".strip() + f": {gesture}", figures)
    for topic, gesture in FIXED.items():
        with opened(browser, server.url, scene := fresh(rng, topic=topic), "lifts") as tab:
            figure = timed(tab, scene, "lifts", gesture, 30)
        figure.name = f"`/lifts` {topic}: {gesture} ({figure.name})"
        yield figure
