"""From the bytes of a file to its cells. Its contents tell its kind, and its name is not asked."""

from dataclasses import replace

from hsviz.data import toolkits, workbooks
from hsviz.data.cells import Cells, check_size
from hsviz.data.text import check_lines, separated_cells, text_of


def cells_of(data: bytes, sheet: str | None = None) -> Cells:
    check_size(len(data))
    if data.startswith((workbooks.ZIP, workbooks.OLD_WORKBOOK)):
        return workbooks.workbook_cells(data, sheet)
    if data.startswith(toolkits.MATLAB) and b"MAT-file" in data[:128]:
        return toolkits.matlab_cells(data, sheet)
    text, remark = text_of(data)
    check_lines(text)
    if toolkits.ARFF.match(text):
        cells = toolkits.arff_cells(text)
    elif toolkits.LIBSVM.match(text):
        cells = toolkits.libsvm_cells(text)
    else:
        cells = separated_cells(text)
    return replace(cells, remark=remark)
