"""Workbooks: .xlsx, .xls and .ods, read by calamine."""

import io
import re
import zipfile
import zlib
from functools import reduce

from hsviz.data.cells import Cells, check_size, check_span, lines_of
from hsviz.limits import Refusal

ZIP, OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
ODS_VALUE = b"office:value-type"


def _xlsx_span(xml: bytes) -> tuple[int, int]:
    columns = set(re.findall(rb"""\br=["']([A-Z]{1,9})\d""", xml))
    widest = max((reduce(lambda n, letter: 26 * n + letter - 64, name, 0) for name in columns), default=0)
    return max(map(int, set(re.findall(rb"""\br=["'][A-Z]*(\d{1,18})""", xml))), default=0), widest


def _ods_length(xml: bytes, element: bytes, unit: bytes) -> int:
    """How many rows or cells there are up to the last value. One element may stand for many."""
    used = xml[: max(0, xml.rfind(ODS_VALUE))]
    repeats = re.findall(rb"""number-%s-repeated=["'](\d{1,18})""" % unit, xml[: xml.find(b">", len(used))])
    return used.count(element) + sum(int(times) - 1 for times in repeats) if used else 0


def _ods_span(xml: bytes) -> tuple[int, int]:
    rows = xml.split(b"<table:table-row")[1:]
    widest = max((_ods_length(row, b"<table:table-cell", b"columns") for row in rows), default=0)
    return _ods_length(xml, b"<table:table-row", b"rows"), widest


def _check_archive(data: bytes) -> None:
    """Its reader unpacks whatever it is given, and lays a sheet out as one rectangle."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook is")
        if "xl/workbook.xml" in archive.namelist():
            spans = (_xlsx_span(archive.read(part)) for part in archive.infolist())
        elif "content.xml" in archive.namelist():
            spans = (_ods_span(sheet) for sheet in archive.read("content.xml").split(b"</table:table>"))
        else:
            raise Refusal("This is an archive, but no .xlsx or .ods workbook. Unpack it, or save it as .csv.")
        for rows, columns in spans:
            check_span(rows, columns, "A sheet")


def workbook_cells(data: bytes, wanted: str | None) -> Cells:
    """A hidden sheet is read only if it is `wanted`, and is never listed."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(ZIP):
            _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in tables if sheet.visible == SheetVisibleEnum.Visible)
        if wanted is not None and wanted not in book.sheet_names:
            raise Refusal(f"There is no sheet called {wanted!r}. The sheets are: {', '.join(names)}.")
        if not (wanted or names):
            raise Refusal("The workbook has no visible sheet of cells. Unhide one, and save it again.")
        # A sheet of notes often comes before the data.
        sheets = (
            book.get_sheet_by_name(name, load_merged_cells=False) for name in ([wanted] if wanted else names)
        )
        sheet = max(sheets, key=lambda sheet: sheet.height * (sheet.width >= 3))
        rows = sheet.to_python(skip_empty_area=False)
    except Refusal:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise Refusal("The workbook is damaged, or has a password. Save it again, unlocked.") from error
    return Cells(lines_of(rows), sheets=names, sheet=sheet.name)
