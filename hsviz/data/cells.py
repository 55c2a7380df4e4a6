"""Rows of cells, which every kind of file is turned into, and the limits on them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from hsviz.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, MAX_SHEET_CELLS, Refusal

Line = tuple[int, list[str]]  # a row that is not empty, with its number in the file


@dataclass(frozen=True)
class Cells:
    lines: Callable[[], Iterator[Line]]  # each call starts again, so that a wide file is never held whole
    separator: str = ""  # only a text file has one
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    remark: str = ""  # on how the file was read


def check_size(size: int, what: str = "The file is") -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(f"{what} larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Refusal(f"The file has more than the limit of {MAX_ROWS:,} rows. Save a sample of it.")


def check_span(rows: int, columns: int, what: str = "The table") -> None:
    if rows * columns > MAX_SHEET_CELLS or columns > MAX_COLUMNS:
        raise Refusal(
            f"{what} spans {rows:,} rows and {columns:,} columns. The limits are {MAX_COLUMNS:,} columns "
            f"and {MAX_SHEET_CELLS:,} cells."
        )
    check_rows(rows)


def _written(value: Any) -> str:
    """A number is written so that it cannot be taken for one with a mark between its thousands."""
    if not isinstance(value, float):
        return "" if value is None else str(value)
    text = repr(float(value))
    return f"{text}0" if text[-4:-3] == "." and "e" not in text else text.removesuffix(".0")


def lines_of(rows: Collection[Any], header: Sequence[str] = ()) -> Callable[[], Iterator[Line]]:
    """Rows of values, numbered from 1. A header that the file keeps apart comes before them."""

    def lines() -> Iterator[Line]:
        written = ((number, list(map(_written, row))) for number, row in enumerate(rows, 1))
        if header:
            yield 0, list(header)
        yield from (line for line in written if "".join(line[1]).strip())

    return lines
