"""A lecturer's other interfaces: `hsviz figure`, `hsviz mark`, and the widget in JupyterLab."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.files import timed_command
from benchmarks.hand import drag, fresh, probed
from benchmarks.report import SIZES, Across, Figure
from hsviz.exchange.scene_file import write_scene
from hsviz.state.scene import Scene
from hsviz.state.view import View
from tests.browser.harness import Server
from tests.browser.notebooks import jupyter, open_notebook, run_cell, stage_in, write_notebook
from tests.lessons.classroom import EXAMPLE, hand_in


def _figure(folder: Path, scene: Scene, ending: str, most: float | None, name: str = "") -> Figure:
    (file := folder / "scene.json").write_bytes(write_scene("lab", scene, View(scene.frame)))
    return Figure(
        name, timed_command("-m", "hsviz", "figure", file, "-o", folder / f"a.{ending}")[0], "s", most
    )


def commands(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Across | Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for ending in "svg", "pdf", "png":
            times = [_figure(folder, fresh(rng, size), ending, 1.5) for size in SIZES]
            yield Across(f"`hsviz figure`, both views, {ending.upper()}", times)
        run = fresh(rng, learner="perceptron", preset="overlap", budget=50)
        yield _figure(folder, run, "gif", 10, "A GIF of 50 steps, both views, 200 points")
        (handed := folder / "in").mkdir()
        for student in rng.choice(10**7, 120, replace=False).tolist():
            (handed / f"{student}.json").write_bytes(hand_in(str(student)))
        seconds, _ = timed_command("-m", "hsviz", "mark", EXAMPLE, handed, "-o", folder / "marks.csv")
        yield Figure("`hsviz mark`, 120 hand-ins of ten questions", seconds, "s", most=10)


SHOW = """import hsviz, numpy
rows = numpy.load("{}.npy")
lab = hsviz.Lab(rows[:, :2], rows[:, 2], pixels=470, space={})
lab"""


def notebook(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Across | Figure]:
    for space in True, False:
        shown, drags = zip(*_widgets(browser, [fresh(rng, size) for size in SIZES], space), strict=True)
        views = "with 3D" if space else "without 3D"
        yield Across(f"From running the cell to the picture, {views}; the first imports hsviz", list(shown))
        yield Across(f"Drag, median, {views}", list(drags))


def _widgets(browser: Any, scenes: list[Scene], space: bool) -> Iterator[tuple[Figure, Figure]]:
    with tempfile.TemporaryDirectory() as name, probed(browser, "") as tab:
        cells = [cell for k in range(len(scenes)) for cell in (SHOW.format(k, space), "lab.close()")]
        write_notebook(Path(name) / "a.ipynb", *cells)
        with jupyter(Path(name)) as lab:
            open_notebook(tab.page, lab, "a.ipynb")
            for k, scene in enumerate(scenes):
                np.save(Path(name) / f"{k}.npy", scene.rows)
                start = time.perf_counter()
                stage = stage_in(run_cell(tab.page, 2 * k))
                shown = Figure("", 1000 * (time.perf_counter() - start), "ms")
                if space:
                    stage.wait_for_space()
                stage.page.frame_element().evaluate("frame => frame.scrollIntoView({ block: 'center' })")
                tab.page.wait_for_timeout(1500)
                stage.frame = scene.frame
                latency = float(np.median(drag(stage, stage.pixel(*scene.points[0]), seconds=4)))
                yield shown, Figure("", latency, "ms", 40 if len(scene.rows) == 200 else None)
                run_cell(tab.page, 2 * k + 1)
