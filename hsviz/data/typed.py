"""What is typed or pasted into a slider's box or the table of points. It is read as Import reads a file."""

from collections.abc import Sequence

import numpy as np

from hsviz.data.numerals import AmbiguousNumber, assumed_mark, decimal_mark, numbers, readings
from hsviz.limits import MAX_COORDINATE, MAX_POINTS, Refusal

CLASSES = {1.0: 1, -1.0: -1, 0.0: -1, "blue": 1, "orange": -1}


def _quoted(cell: str, column: Sequence[str]) -> str:
    where = f"Pasted row {column.index(cell) + 1}: " if len(column) > 1 else ""
    return f"{where}“{cell.strip()[:30]}”"


def _numbers(cells: Sequence[str], mark: str | None) -> list[float | None]:
    """None for an empty cell."""
    try:
        values = numbers(cells, mark)
    except AmbiguousNumber as doubt:
        cell = cells[doubt.args[0]]
        meanings = " or ".join(f"{value:g}" for value in readings(cell).values())
        raise Refusal(
            f"{_quoted(cell, cells)} could be {meanings}. Write it in one of those ways."
        ) from doubt
    for cell, value in zip(cells, values.tolist(), strict=True):
        if cell.strip() and np.isnan(value):
            raise Refusal(f"{_quoted(cell, cells)} is not a number such as 2, −0.75 or 1e-3.")
    return [value + 0.0 if cell.strip() else None for cell, value in zip(cells, values.tolist(), strict=True)]


def typed_number(text: str) -> float:
    if (value := _numbers([text], assumed_mark([text]))[0]) is None:
        raise Refusal("Type a number, such as 2, −0.75 or 1e-3.")
    return value


def _class(cell: str, column: Sequence[str]) -> int | None:
    name = next(iter(readings(cell).values()), cell.strip().lower())
    if name != "" and name not in CLASSES:
        raise Refusal(f"{_quoted(cell, column)} is not a class: 1 or blue, −1 or orange.")
    return CLASSES.get(name)


def typed_points(text: str, column: int) -> list[list[float | None]]:
    """Rows [x, y, t] from a spreadsheet's cells, which begin in this column. An empty cell gives None."""
    if not text.strip():
        raise Refusal("A coordinate cannot be empty.")
    lines = [[""] * column + line.rstrip().split("\t") for line in text.splitlines()]
    if len(lines) > MAX_POINTS:
        raise Refusal(f"A scene holds at most {MAX_POINTS:,} points.")
    if max(map(len, lines)) > 3:
        raise Refusal("There are more columns than x, y and class. Import reads other kinds of table.")
    xs, ys, labels = zip(*([*line, "", ""][:3] for line in lines), strict=True)
    places = [
        _numbers(cells, decimal_mark(cells) or decimal_mark(xs + ys) or assumed_mark(cells))
        for cells in (xs, ys)
    ]
    if any(abs(value or 0) > MAX_COORDINATE for values in places for value in values):
        raise Refusal(f"A coordinate must be within ±{MAX_COORDINATE:g}.")
    return [list(row) for row in zip(*places, [_class(cell, labels) for cell in labels], strict=True)]
