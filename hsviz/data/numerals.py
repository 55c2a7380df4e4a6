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
_ACCOUNTING = re.compile(r"\((\d.*)\)|(\d.*)-")  # (5) and 5- are negative
_QUANTITY = re.compile(
    r"(?P<sign>[-+−]?)(?P<currency>[$€£¥₹])? ?(?P<number>[-+−]?[\d.,'’ \xa0\u202f]{0,40}\d)"
    r"(?(currency)|[ \xa0\u202f]?(?P<unit>[%‰$€£¥₹]|°[CF]?|[^\W\d_]{1,7}(?:/[^\W\d_]{1,4})?[²³]?))"
)


class AmbiguousNumber(Exception):
    """Such as 1,234. Its argument is the number's place in its column."""


def readings(cell: str) -> dict[str, float]:
    """The value of a cell under each decimal mark that gives it one."""
    cell, found = cell.strip().translate(_NARROW), {}
    if cell.endswith((")", "-")) and (owed := _ACCOUNTING.fullmatch(cell)):
        cell = f"-{owed[1] or owed[2]}"
    for mark, (pattern, table) in _STYLES.items():
        if len(cell) < 400 and pattern.fullmatch(cell):
            found[mark] = float("".join(cell.translate(table).split()))
    return found


def without_unit(cell: str) -> tuple[str, str]:
    """Such as ("19.4", "cm") or ("5", "$"). A cell that is no number with a unit is left whole."""
    if (found := _QUANTITY.fullmatch(cell.strip())) and readings(bare := found["sign"] + found["number"]):
        return bare, found["currency"] or found["unit"] or ""
    return cell, ""


def is_quantity(cell: str) -> bool:
    return bool(readings(cell) or without_unit(cell)[1])


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that these cells show to be in use, unless they show neither or both."""
    marks = {next(iter(found)) for found in map(readings, cells) if len(found) == 1}
    return marks.pop() if len(marks) == 1 else None


def assumed_mark(cells: Sequence[str]) -> str | None:
    """A lone point is a decimal point, unless the column reads more like 1.234, 987 and 12.500."""
    if any("," in cell for cell in cells):
        return None
    whole = [abs(value) for cell in cells if "." not in cell for value in readings(cell).values()]
    pointed = [cell.strip() for cell in cells if "." in cell] if whole else []
    if not pointed or any(len(set(readings(cell).values())) < 2 for cell in pointed):
        return "."
    padded = any(cell.endswith("0") for cell in pointed)  # 987 would then have been written 987.000
    return None if padded or max(whole) > 3 * max(abs(readings(cell)["."]) for cell in pointed) else "."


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
