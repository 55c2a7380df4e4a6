"""The points, and the steps of a run, as CSV."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from hsviz.data.columns import FORMULA
from hsviz.data.numerals import readings
from hsviz.limits import Refusal
from hsviz.models.model import RunStep
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings


def inert(cell: str) -> str:
    """A spreadsheet would run text that begins like a formula. An apostrophe keeps it text."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA) and not readings(cell) else cell


def as_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    """Text is quoted, lest a spreadsheet cut it at a semicolon. A byte-order mark is for Excel."""
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def points_csv(scene: Scene) -> bytes:
    points = scene.to_data()["points"]
    if not (names := scene[DataSettings].names):
        return as_csv([["x", "y", "t"], *points])
    x, y, blue, orange = map(inert, names)
    return as_csv([[x, y, "class", "t"], *([x, y, blue if t > 0 else orange, t] for x, y, t in points)])


def history_csv(step: RunStep | None) -> bytes:
    if not (rows := step.history() if step else None):
        raise Refusal("This picture has no run whose steps could be listed.")
    return as_csv(rows)
