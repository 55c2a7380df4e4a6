"""Numbers as people write them: with a decimal point or a decimal comma, and perhaps in groups of three."""

import math
import re
from collections.abc import Iterable, Sequence

import numpy as np

from hsviz.geometry import Floats

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?"}


def _pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{group}\s'’]\d{{3}})+"
    return re.compile(rf"[-+−]?(?=[{decimal}]?\d)(?:{whole}|\d*)(?:[{decimal}]\d*)?(?:[eE][-+−]?\d+)?")


# For each decimal mark: the numbers that are written with it, and how to turn them into Python's.
_STYLES = {
    mark: (_pattern(mark, group), str.maketrans(mark + "−", ".-", group + " \u00a0\u202f\u2009'’"))
    for mark, group in (".,", ",.")
}
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # from the full-width forms of East Asia


class AmbiguousNumber(Exception):
    """Such as 1,234. Its argument is the number's place in its column."""


def readings(cell: str) -> dict[str, float]:
    """The value of a cell under each decimal mark that gives it one."""
    cell, found = cell.strip().translate(_NARROW), {}
    for mark, (pattern, table) in _STYLES.items():
        if len(cell) < 400 and pattern.fullmatch(cell):
            found[mark] = float("".join(cell.translate(table).split()))
    return found


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that these cells show to be in use, unless they show neither or both."""
    marks = {next(iter(found)) for found in map(readings, cells) if len(found) == 1}
    return marks.pop() if len(marks) == 1 else None


def _number(cell: str, mark: str | None, place: int) -> float:
    if mark == "." and "_" not in cell:  # the usual case, at a tenth of the cost
        try:
            return float(cell)
        except ValueError:
            pass
    found = readings(cell)
    if len(set(found.values())) < 2:
        return next(iter(found.values()), math.nan)
    if mark is None:
        raise AmbiguousNumber(place)
    return found[mark]


def numbers(cells: Sequence[str], mark: str | None) -> Floats:
    """NaN stands for whatever is no finite number. With no mark given, a cell may be ambiguous."""
    if mark == "," and not any("." in cell for cell in cells):
        cells, mark = [cell.replace(",", ".") for cell in cells], "."
    values = np.array([_number(cell, mark, place) for place, cell in enumerate(cells)], float)
    return np.where(np.isfinite(values), values, np.nan)
