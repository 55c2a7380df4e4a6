"""Imports and exports in the browser, and `hsviz fit` beside a script with pandas and Clarabel."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.hand import HERE, fresh, load, opened
from benchmarks.report import SIZES, Across, Figure
from hsviz.data.presets import preset
from tests.browser.harness import Server, Tab

EXPORTS = [
    "SVG",
    "PDF",
    "PNG",
    "Offline page",
    "Scene file",
    "Points, CSV",
    "Steps, CSV",
    "Python script",
]


def _table(rng: np.random.Generator, path: Path, size: int) -> Path:
    """Overlapping classes in units of their own, at full precision."""
    rows = preset("ring", size, 0.1, int(rng.integers(10**6)))
    table = pd.DataFrame(300 + 40 * rows[:, :2] + rng.normal(size=(size, 2)), columns=["width", "height"])
    table["kind"] = np.where(rows[:, 2] > 0, "inner", "outer")
    (table.to_excel if path.suffix == ".xlsx" else table.to_csv)(path, index=False)
    return path


def _upload(tab: Tab, path: Path, size: int) -> float:
    """From the choice of the file until the frame that shows its fit."""
    tab.press("Import")
    tab.page.wait_for_timeout(1000)
    tab.page.evaluate("probe.reset()")
    tab.stage.get_by_label("Choose a file", exact=True).set_input_files(path)
    tab.wait(points=size)
    tab.page.wait_for_function("probe.frames.length")
    elapsed = tab.page.evaluate("probe.frames[0].time - probe.chosen")
    tab.press("Close")
    return elapsed


def _export(tab: Tab, label: str) -> Figure:
    tab.button(label).wait_for()
    tab.page.wait_for_selector(".hs-form[aria-busy=false]")
    tab.page.wait_for_timeout(300)
    start = time.perf_counter()
    tab.download(label)
    return Figure("", 1000 * (time.perf_counter() - start), "ms", 500 if label in EXPORTS[:3] else None)


def timed_command(*arguments: object) -> tuple[float, float]:
    """Its seconds, and its peak memory in MB."""
    start = time.perf_counter()
    launcher = [sys.executable, str(HERE / "peak.py"), sys.executable, *map(str, arguments)]
    peak = subprocess.check_output(launcher, cwd=HERE.parent)
    return time.perf_counter() - start, float(peak)


def _fit(path: Path, least: float | None = None) -> tuple[Figure, Figure]:
    (ours, peak), (theirs, _) = (
        timed_command("-m", "hsviz", "fit", path, "--json"),
        timed_command("-m", "benchmarks.peers", path),
    )
    return Figure(f"{ours:.2f} s", theirs / ours, "×", least=least), Figure("", peak, "MB", most=1000)


def files(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Across | Figure]:
    with tempfile.TemporaryDirectory() as name, opened(browser, server.url, fresh(rng)) as tab:
        csv, xlsx = Path(name) / "table.csv", Path(name) / "table.xlsx"
        first = _upload(tab, _table(rng, csv, 50_000), 50_000)
        for path in csv, xlsx:
            times = [_upload(tab, _table(rng, path, size), size) for size in SIZES]
            yield Across(f"Import {path.suffix}", [Figure("", each, "ms") for each in times])
        workbook = _upload(tab, _table(rng, xlsx, 50_000), 50_000)

        exports = []
        for size in SIZES:
            load(tab, fresh(rng, size), "lab")
            tab.press("Share")
            exports.append([_export(tab, label) for label in EXPORTS])
        for label, *figures in zip(EXPORTS, *exports, strict=True):
            yield Across(f"Export {label}", figures)
        tab.page.close()

        speeds, peaks = zip(*(_fit(_table(rng, csv, size)) for size in SIZES), strict=True)
        yield Across("pandas and Clarabel over `hsviz fit`", list(speeds))
        yield Across("`hsviz fit`, peak memory", list(peaks))
        speed, peak = _fit(_table(rng, csv, 500_000), least=2)
    yield Figure("Import 50,000 rows of CSV", first, "ms", most=2000)
    yield Figure("Import 50,000 rows of xlsx", workbook, "ms", most=2000)
    yield Figure(
        f"pandas and Clarabel over `hsviz fit` ({speed.name}), 500,000 rows", speed.value, "×", least=2
    )
    yield Figure("`hsviz fit`, 500,000 rows, peak memory", peak.value, "MB", most=1000)
