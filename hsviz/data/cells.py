"""From the bytes of a text file or a workbook to rows of cells."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice
from typing import Any

from hsviz.data.numerals import readings
from hsviz.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_SHEET_CELLS, Refusal

Line = tuple[int, list[str]]  # a row that is not empty, with its number in the file

SEPARATORS = ["\t", ";", ",", "|", " "]  # a space stands for any run of white space
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
TRIAL_CHARACTERS = 100_000
TRIAL_CELLS = 3_000
OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Cells:
    lines: Callable[[], Iterator[Line]]  # each call starts again, so that a wide file is never held whole
    separator: str = ""  # none for a workbook
    sheets: tuple[str, ...] = ()
    sheet: str = ""


def check_size(size: int, what: str = "The file is") -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal(f"{what} larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")


def cells_of(data: bytes, sheet: str | None = None) -> Cells:
    check_size(len(data))
    if data.startswith(OLD_WORKBOOK):
        raise Refusal("This is an old or password-protected workbook. Save it as .xlsx or .csv, unlocked.")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, sheet)
    text = text_of(data)
    separator = max(SEPARATORS, key=partial(_fitness, text[:TRIAL_CHARACTERS]))
    return Cells(partial(_split, text, separator), separator)


def text_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None or "\0" in (text := str(match)):
        raise Refusal("This is neither a text file nor an .xlsx workbook.")
    return text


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
            rows.append([bool(readings(cell)) for cell in cells if cell.strip()])
            if (budget := budget - len(cells)) < 0 and len(rows) > 20:
                break
    except Refusal:
        rows.append([True] * 3)  # only the separator in use meets a fault, which reading will then report
    points = [row for row in rows if len(row) >= 3 and sum(row) >= 2]
    return round(len(points) / (len(rows) or 1), 1), sum(map(sum, rows)) / (sum(map(len, rows)) or 1)


def _check_workbook(data: bytes) -> None:
    """Its reader unpacks whatever it is given, and lays a sheet out as one rectangle."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("This is an archive, but no .xlsx workbook. Save it as .xlsx or .csv.")
        for part in archive.infolist():
            xml = archive.read(part)
            columns = set(re.findall(rb"""\br=["']([A-Z]{1,9})\d""", xml))
            widest = max(
                (reduce(lambda n, letter: 26 * n + letter - 64, name, 0) for name in columns), default=0
            )
            lowest = max(map(int, set(re.findall(rb"""\br=["'][A-Z]*(\d{1,18})""", xml))), default=0)
            if widest * lowest > MAX_SHEET_CELLS or widest > MAX_COLUMNS:
                raise Refusal(
                    f"A sheet spans {lowest:,} rows and {widest:,} columns. The limits are "
                    f"{MAX_COLUMNS:,} columns and {MAX_SHEET_CELLS:,} cells."
                )


def _written(value: Any) -> str:
    """A number is written so that it cannot be taken for one with a mark between its thousands."""
    if not isinstance(value, float):
        return str(value)
    return repr(value).removesuffix(".0") + "0" * (repr(value)[-4:-3] == "." and "e" not in repr(value))


def _workbook(data: bytes, wanted: str | None) -> Cells:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        _check_workbook(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in tables if sheet.visible == SheetVisibleEnum.Visible)
        if not names:
            raise Refusal("The workbook has no visible sheet of cells. Unhide one, and save it again.")
        if wanted is not None and wanted not in book.sheet_names:
            raise Refusal(f"There is no sheet called {wanted!r}. The sheets are: {', '.join(names)}.")
        # A sheet of notes often comes before the data.
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False) for name in ([wanted] if wanted else names)
        )
        sheet = max(sheets, key=lambda sheet: sheet.height * (sheet.width >= 3))
        rows = sheet.to_python(skip_empty_area=False)
    except Refusal:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Refusal("The workbook is damaged. Open it, and save it again.") from error

    def lines() -> Iterator[Line]:
        written = ((number, list(map(_written, row))) for number, row in enumerate(rows, 1))
        return (line for line in written if "".join(line[1]).strip())

    return Cells(lines, sheets=names, sheet=sheet.name)
