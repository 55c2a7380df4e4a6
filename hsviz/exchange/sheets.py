"""The points, and the steps of a run, as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from hsviz.data.columns import FORMULA
from hsviz.data.numerals import readings
from hsviz.learn.perceptron import PerceptronRun
from hsviz.limits import Refusal
from hsviz.pictures.charts import sampled_steps
from hsviz.pictures.networks.training import accuracy
from hsviz.pictures.networks.views import Shown
from hsviz.pictures.runs import Moment, wrong_points
from hsviz.scene import Scene

SCORED = 200_000_000  # steps times points: beyond this, only evenly spread steps are scored
STEP_COST = 2_000  # what scoring one step costs besides its points, in points


def _inert(cell: str) -> str:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA) and not readings(cell) else cell


def _csv(rows: Iterable[Iterable[Any]]) -> bytes:
    """Text is quoted, lest a spreadsheet cut it at a semicolon. A byte-order mark is for Excel."""
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def points_csv(scene: Scene) -> bytes:
    points = scene.to_data()["points"]
    if not scene.settings.names:
        return _csv([["x", "y", "t"], *points])
    x, y, blue, orange = map(_inert, scene.settings.names)
    return _csv([[x, y, "class", "t"], *([x, y, blue if t > 0 else orange, t] for x, y, t in points)])


def _scored(steps: int, points: int) -> list[int]:
    return sampled_steps(steps, SCORED // (points + STEP_COST)).tolist()


def _weights(moment: Moment) -> Iterator[list[Any]]:
    scene, run = moment.scene, moment.run
    scored, corrects = set(_scored(moment.step, len(scene.rows))), isinstance(run, PerceptronRun)
    yield ["step", *["point"] * corrects, *(f"w{k + 1}" for k in range(len(scene.lift.terms))), "b", "errors"]
    for step, weights in enumerate(run.weights[: moment.step + 1]):
        point = [run.culprit(step) + 1 if step else ""] if isinstance(run, PerceptronRun) else []
        yield [step, *point, *weights.tolist(), len(wrong_points(scene, weights)) if step in scored else ""]


def _losses(shown: Shown) -> Iterator[list[Any]]:
    split, run = shown.split, shown.training.run
    samples = {"training": split.training} | ({"test": split.test} if split.held.any() else {})
    yield ["step", *(f"{name} {measure}" for name in samples for measure in ("loss", "accuracy"))]
    for step in _scored(shown.step, len(split.scene.rows) * max(1, shown.network.size // 4)):
        network = run.at(step)
        measures = [(network.loss(*sample), accuracy(network, sample)) for sample in samples.values()]
        yield [step, *np.ravel(measures).tolist()]


def history_csv(source: object) -> bytes:
    if not isinstance(source, Moment | Shown):
        raise Refusal("This picture has no run whose steps could be listed.")
    return _csv(_weights(source) if isinstance(source, Moment) else _losses(source))
