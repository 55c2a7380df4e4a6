"""Text files: their encoding, and the separator between their cells."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from hsviz.data.cells import Cells, Line, check_rows
from hsviz.data.numerals import is_quantity
from hsviz.limits import MAX_COLUMNS, MAX_ROWS, Refusal

SEPARATORS = ["\t", ";", ",", "|", " "]  # a space stands for any run of white space
UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# What Excel on Windows saves as CSV, from Central Europe to Korea
CODE_PAGES = [*(f"cp{page}" for page in range(1250, 1258)), "cp932", "gb18030", "big5", "cp949"]
RESAVE = "save it as “CSV UTF-8”"
TRIAL_CHARACTERS = 100_000
TRIAL_CELLS = 3_000


def text_of(data: bytes) -> tuple[str, str]:
    """The text and, if its encoding is a guess, a remark that says so."""
    import chardet

    encoding = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=UNICODE + CODE_PAGES, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise Refusal(
            "This is not a table that hsviz reads, or its text is in an encoding that cannot be told. "
            f"Open it in a spreadsheet, and {RESAVE}."
        )
    guessed = (
        f"The file's encoding is not UTF-8, and was taken to be {encoding}. If names look wrong, {RESAVE}."
    )
    return data.decode(encoding, "replace"), "" if encoding.lower() in UNICODE else guessed


def check_lines(text: str) -> None:
    if max(text.count("\n"), text.count("\r")) >= MAX_ROWS:
        check_rows(sum(1 for _ in islice(re.finditer(r"\S[^\r\n]*", text), MAX_ROWS + 1)))


def separated_cells(text: str) -> Cells:
    separator = max(SEPARATORS, key=partial(_fitness, text[:TRIAL_CHARACTERS]))
    return Cells(partial(_split, text, separator), separator)


def _split(text: str, separator: str) -> Iterator[Line]:
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader, read = csv.reader(lines, delimiter=separator, skipinitialspace=True), 0
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                raise Refusal(f"Line {read + 1:,} has more than the limit of {MAX_COLUMNS:,} columns.")
            if reader.line_num > read + 2 and any(
                cell.count(separator) > 2 for cell in cells if "\n" in cell
            ):
                raise Refusal(f"Line {read + 1:,} opens a quotation mark that swallows the rows after it.")
            if "".join(cells).strip():
                yield read + 1, cells
            read = reader.line_num
    except csv.Error as error:
        raise Refusal(
            f"Line {read + 1:,} has a cell that never ends. Is a quotation mark unclosed?"
        ) from error


def _fitness(text: str, separator: str) -> tuple[float, float]:
    """How well it cuts a text: the share of rows that look like points, and of cells that are numbers."""
    rows, budget = [], TRIAL_CELLS
    try:
        for _, cells in islice(_split(text, separator), 200):
            rows.append([is_quantity(cell) for cell in cells if cell.strip()])
            if (budget := budget - len(cells)) < 0 and len(rows) > 20:
                break
    except Refusal:
        rows.append([True] * 3)  # only the separator in use meets a fault, which reading will then report
    points = [row for row in rows if len(row) >= 3 and sum(row) >= 2]
    return round(len(points) / (len(rows) or 1), 1), sum(map(sum, rows)) / (sum(map(len, rows)) or 1)
