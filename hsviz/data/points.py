"""From a table, and a choice of its columns and classes, to labelled points."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from hsviz.data.numerals import AmbiguousNumber, decimal_mark, numbers, readings
from hsviz.data.tables import Column, Table, class_of, listed, tidy, too_many
from hsviz.geometry import Floats, Indices
from hsviz.limits import MAX_CLASSES, MAX_COORDINATE, Refusal

MARKS = {"point": ".", "comma": ","}
REST = "the rest"
FIRST = {"-": 0, "orange": 0}  # classes that are the negative one, though they sort after their opposite


@dataclass(frozen=True)
class Wishes:
    """What the user has chosen. The rest is guessed."""

    x: str | None = None
    y: str | None = None
    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    decimal: str | None = None
    sheet: str | None = None


class DecimalDoubt(Refusal):
    """It is settled by choosing the decimal mark."""


@dataclass(frozen=True, eq=False)
class Points:
    columns: tuple[str, ...]  # the names of x, y and the label
    rows: Floats  # (x, y, t)
    lines: Indices  # where each is in the file
    classes: Sequence[str]  # all that the label column has
    positive: str
    negative: str  # a class, or REST
    skipped: Indices  # the lines with a missing or unreadable value
    others: int  # the rows that belong to neither class of a pair

    @property
    def remarks(self) -> list[str]:
        """What was left out."""
        remarks = []
        if count := len(self.skipped):
            rows, lines = ("1 row", "line") if count == 1 else (f"{count:,} rows", "lines")
            where = listed([str(line) for line in self.skipped.tolist()], 20)
            remarks.append(f"Left out {rows} with a missing or unreadable value: {lines} {where}.")
        return remarks + [f"Left out {self.others:,} rows of other classes."] * bool(self.others)


def chosen_columns(table: Table, wishes: Wishes) -> tuple[Column, Column, Column]:
    """x, y and the label."""
    x, y, label = (
        None if name is None else table.column(name) for name in (wishes.x, wishes.y, wishes.label)
    )
    label = label or table.guess_label([column for column in (x, y) if column])
    spare = table.guess_axes([column for column in (x, y, label) if column])
    if len(spare) < (x is None) + (y is None):
        raise Refusal(f"Besides the classes in “{label.name}”, the table needs two columns of numbers.")
    return x or spare.pop(0), y or spare.pop(0), label


def _picked(table: Table, columns: Sequence[Column]) -> tuple[Indices, list[tuple[str, ...]]]:
    """The number of each line, and the cells of each column. A row that does not line up has empty cells."""
    pick, width = itemgetter(*(column.place for column in columns)), table.width
    lines, picked = [], []
    for number, cells in table.lines():
        if len(cells) != width:
            # Between spaces, there is no telling which cell of a short row is missing.
            doubtful = "".join(cells[width:]).strip() or table.cells.separator == " "
            cells = [""] * width if doubtful else cells + [""] * width
        lines.append(number)
        picked.append(pick(cells))
    return np.array(lines), list(zip(*picked, strict=True))


def _coordinates(
    table: Table, column: Column, cells: Sequence[str], lines: Indices, wished: str | None
) -> Floats:
    mark = MARKS[wished] if wished else decimal_mark(column.sample) or table.mark
    # A lone point is a decimal point, except in the files of those who separate cells by semicolons.
    if mark is None and table.cells.separator != ";" and not any("," in cell for cell in cells):
        mark = "."
    try:
        values = numbers(cells, mark)
    except AmbiguousNumber as doubt:
        cell = cells[doubt.args[0]].strip()
        meanings = " or ".join(f"{value:g}" for value in readings(cell).values())
        raise DecimalDoubt(
            f"Line {lines[doubt.args[0]]:,}: “{cell}” could be {meanings}. Choose the decimal mark."
        ) from doubt
    if np.isnan(values).all():
        raise Refusal(f"The column “{column.name}” has no numbers.")
    if (huge := np.abs(values) > MAX_COORDINATE).any():
        raise Refusal(
            f"Line {lines[huge.argmax()]:,}: {values[huge.argmax()]:g} is beyond the limit of "
            f"±{MAX_COORDINATE:g}."
        )
    return values


def _classes(column: Column, cells: Sequence[str]) -> tuple[list[str], Indices]:
    """The classes in order, and each row's place among them, which is −1 if it has none."""
    spellings: dict[float | str | None, str] = {}
    meanings = {}
    for cell in dict.fromkeys(cells):
        meanings[cell] = found = class_of(cell)
        spellings.setdefault(found, f"{found:.15g}" if isinstance(found, float) else tidy(cell))
        if len(spellings.keys() - {None}) > MAX_CLASSES:
            raise Refusal(
                f"The column “{column.name}” has more than {MAX_CLASSES} different values. Choose the "
                "column of classes."
            )
    order = sorted(
        (found for found in spellings if found is not None),
        key=lambda found: (isinstance(found, str), FIRST.get(str(found), 1), found),
    )
    places = {cell: -1 if found is None else order.index(found) for cell, found in meanings.items()}
    return [spellings[found] for found in order], np.fromiter(
        map(places.__getitem__, cells), np.intp, len(cells)
    )


def _find(name: str, classes: Sequence[str], column: Column) -> int:
    if (found := class_of(name)) not in (known := list(map(class_of, classes))):
        raise Refusal(f"The column “{column.name}” has no class {name!r}. It has: {listed(classes)}.")
    return known.index(found)


def points_of(table: Table, wishes: Wishes, most: int | None = None) -> Points:
    """Unless a class is chosen, the later of two is positive, as in scikit-learn, or the first of many."""
    x, y, label = columns = chosen_columns(table, wishes)
    if len({x.place, y.place, label.place}) < 3:
        raise Refusal("x, y and the class must be three different columns.")
    lines, (xs, ys, labels) = _picked(table, columns)
    if most and len(lines) > most:
        raise too_many(most)
    places = np.column_stack(
        [_coordinates(table, *each, lines, wishes.decimal) for each in ((x, xs), (y, ys))]
    )
    readable = np.isfinite(places[:, 0] + places[:, 1])
    classes, kinds = _classes(
        label, [cell if ok else "" for cell, ok in zip(labels, readable.tolist(), strict=True)]
    )
    if len(classes) < 2:
        found = f"only the class “{classes[0]}”" if classes else "no classes"
        raise Refusal(f"In the rows that can be read, the column “{label.name}” has {found}. Two are needed.")

    negative = None if wishes.negative is None else _find(wishes.negative, classes, label)
    if wishes.positive is not None:
        positive = _find(wishes.positive, classes, label)
    else:
        positive = int(negative != 1) if len(classes) == 2 else int(negative == 0)
    if positive == negative:
        raise Refusal(f"“{classes[positive]}” cannot be both the positive class and the negative one.")
    negative = 1 - positive if len(classes) == 2 else negative
    used = kinds >= 0 if negative is None else np.isin(kinds, (positive, negative))
    return Points(
        tuple(column.name for column in columns),
        np.column_stack([places, np.where(kinds == positive, 1.0, -1.0)])[used],
        lines[used],
        classes,
        classes[positive],
        REST if negative is None else classes[negative],
        lines[kinds < 0],
        int(np.count_nonzero(~used & (kinds >= 0))),
    )
