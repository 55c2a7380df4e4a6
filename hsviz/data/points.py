"""From a table, and a choice of its columns and classes, to labelled points."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from hsviz.data.columns import Class, Column, class_of, placeholders, tidy
from hsviz.data.guessing import FEW, Guess, Role
from hsviz.data.numerals import AmbiguousNumber, assumed_mark, decimal_mark, numbers, readings, without_unit
from hsviz.data.tables import Table, listed, too_many
from hsviz.data.totals import TAIL, summary_rows
from hsviz.geometry import Floats, Indices
from hsviz.geometry.scaling import outliers
from hsviz.limits import MAX_CLASSES, MAX_COORDINATE, Refusal

MARKS = {"point": ".", "comma": ","}
REST = "the rest"
FIRST = {"-": 0, "orange": 0}  # classes that are the negative one, though they sort after their opposite


@dataclass(frozen=True)
class ImportOptions:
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
    skipped: Indices  # the lines with a missing or unreadable value, and those of totals
    warnings: list[str]  # of rows that were left out, or that look wrong
    guesses: list[str]  # where the file left doubt


def chosen_columns(table: Table, choices: ImportOptions) -> tuple[tuple[Column, Column, Column], list[str]]:
    """x, y and the label, and what there is to say about the choice."""
    x, y, label = (
        None if name is None else table.column(name) for name in (choices.x, choices.y, choices.label)
    )
    guess, notes = Guess(table), []
    if label is None:
        label, rivals = guess.labels([column for column in (x, y) if column])
        if guess.roles[label.place] in (Role.MEASUREMENT, Role.IDENTIFIER) and 2 * len(label.classes) > max(
            FEW, table.rows
        ):
            names = listed([f"“{column.name}”" for column in table.columns])
            raise Refusal(f"No column holds classes: of {names}, none has a few values that repeat.")
        if rivals := [rival for rival in rivals if not _same_classes(label, rival)]:
            others = listed([f"“{rival.name}”" for rival in rivals])
            notes.append(f"Took “{label.name}” for the class. It could also be {others}.")
    spare = guess.axes([column for column in (x, y, label) if column])
    if len(spare) < (needed := (x is None) + (y is None)):
        raise Refusal(f"Besides the classes in “{label.name}”, the table needs two columns of numbers.")
    for column in spare[:needed]:
        if (role := guess.roles[column.place]) in (Role.IDENTIFIER, Role.CONSTANT) and table.rows >= 10:
            notes.append(
                f"“{column.name}” looks like {role.value}, but there is no better column for an axis."
            )
    for column in spare[needed:] if needed else []:
        if (
            guess.roles[column.place] is Role.IDENTIFIER
            and column.named
            and column.place < spare[needed - 1].place
        ):
            notes.append(f"Passed over “{column.name}”, which looks like an identifier.")
    return (x or spare.pop(0), y or spare.pop(0), label), notes


def other_labels(table: Table, label: Column) -> str:
    """A sentence to end a refusal with, if other columns could be the class."""
    names = [f"“{column.name}”" for column in Guess(table).candidates([label])]
    return f" The class could also be {listed(names)}." if names else ""


def _pairs(one: Column, other: Column) -> set[tuple[Class | None, Class | None]]:
    return set(zip(map(class_of, one.sample), map(class_of, other.sample), strict=False))


def _same_classes(one: Column, other: Column) -> bool:
    return len(_pairs(one, other)) == len(one.classes) == len(other.classes)


def _signed_class(table: Table, label: Column) -> Class | None:
    """The class that a column of ±1 beside it marks as positive, as in hsviz's own Points CSV."""
    for other in table.columns:
        if set(other.classes) == {1, -1} and _same_classes(label, other):
            return next((name for name, sign in _pairs(label, other) if sign == 1), None)
    return None


def _picked(
    table: Table, columns: Sequence[Column]
) -> tuple[Indices, list[tuple[str, ...]], list[list[str]]]:
    """The number of each line, the cells of each column, and the last rows whole.

    A row that does not line up has empty cells.
    """
    pick, width = itemgetter(*(column.place for column in columns)), table.width
    lines, picked, tail = [], [], deque[list[str]](maxlen=TAIL)
    for number, cells in table.lines():
        tail.append(cells)
        if len(cells) != width:
            # Between spaces, there is no telling which cell of a short row is missing.
            doubtful = "".join(cells[width:]).strip() or table.cells.separator == " "
            cells = [""] * width if doubtful else cells + [""] * width
        lines.append(number)
        picked.append(pick(cells))
    return np.array(lines), list(zip(*picked, strict=True)), list(tail)


def _bare(column: Column, cells: Sequence[str], lines: Indices) -> Sequence[str]:
    """The numbers without their unit, which must be the same throughout."""
    if not column.has_units:
        return cells
    bare, units = zip(*map(without_unit, cells), strict=True)
    first, *others = dict.fromkeys(filter(None, units))
    if other := next((unit for unit in others if unit.casefold() != first.casefold()), None):
        raise Refusal(
            f"Line {lines[units.index(other)]:,}: “{column.name}” is in {other} here, but in {first} above. "
            "Write the column in one unit."
        )
    return bare


def _coordinates(
    table: Table, column: Column, cells: Sequence[str], lines: Indices, wished: str | None
) -> Floats:
    cells = _bare(column, cells, lines)
    mark = MARKS[wished] if wished else decimal_mark(column.bare)
    # Those who separate cells by semicolons seldom write a decimal point. Other columns may show the mark.
    mark = mark or table.mark or (None if table.cells.separator == ";" else assumed_mark(column.bare))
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


def _classes(table: Table, column: Column, cells: Sequence[str]) -> tuple[list[str], Indices]:
    """The classes in order, and each row's place among them, which is −1 if it has none."""
    spellings: dict[float | str | None, str] = {}
    meanings = {}
    for cell in dict.fromkeys(cells):
        meanings[cell] = found = class_of(cell)
        spellings.setdefault(found, f"{found:.15g}" if isinstance(found, float) else tidy(cell))
        if len(spellings.keys() - {None}) > MAX_CLASSES:
            raise Refusal(
                f"The column “{column.name}” has more than {MAX_CLASSES} different values. Choose the "
                f"column of classes.{other_labels(table, column)}"
            )
    missing = {None, *placeholders([found for found in spellings if found is not None])}
    order = sorted(
        (found for found in spellings if found is not None and found not in missing),
        key=lambda found: (isinstance(found, str), FIRST.get(str(found), 1), found),
    )
    place: dict[Class | None, int] = {found: k for k, found in enumerate(order)}
    places = {cell: place.get(found, -1) for cell, found in meanings.items()}
    return [spellings[found] for found in order], np.fromiter(
        map(places.__getitem__, cells), np.intp, len(cells)
    )


def _find(table: Table, name: str, classes: Sequence[str], column: Column) -> int:
    if (found := class_of(name)) not in (known := list(map(class_of, classes))):
        raise Refusal(
            f"The column “{column.name}” has no class {name!r}. It has: {listed(classes)}."
            + other_labels(table, column)
        )
    return known.index(found)


def _two_classes(
    table: Table, label: Column, classes: list[str], choices: ImportOptions
) -> tuple[int, int | None]:
    """The places of the positive class and the negative one, which is None for all the rest."""
    negative = None if choices.negative is None else _find(table, choices.negative, classes, label)
    known: list[Class | None] = list(map(class_of, classes))
    if choices.positive is not None:
        positive = _find(table, choices.positive, classes, label)
    elif len(classes) > 2:
        positive = int(negative == 0)
    elif negative is None and (signed := _signed_class(table, label)) in known:
        positive = known.index(signed)
    else:
        positive = int(negative != 1)
    if positive == negative:
        raise Refusal(f"“{classes[positive]}” cannot be both the positive class and the negative one.")
    return positive, 1 - positive if len(classes) == 2 else negative


def _at_lines(before: str, lines: Indices, after: str) -> list[str]:
    """A sentence such as "Left out 2 rows of totals: lines 8, 9", if there are any lines."""
    rows, noun = ("1 row", "line") if len(lines) == 1 else (f"{len(lines):,} rows", "lines")
    where = listed([str(line) for line in lines.tolist()], 20)
    return [f"{before}{rows} {after}: {noun} {where}."] if len(lines) else []


def points_of(table: Table, choices: ImportOptions, most: int | None = None) -> Points:
    """Unless a class is chosen, the later of two is positive, as in scikit-learn, or the first of many."""
    columns, guesses = chosen_columns(table, choices)
    x, y, label = columns
    if len({x.place, y.place, label.place}) < 3:
        raise Refusal("x, y and the class must be three different columns.")
    lines, (xs, ys, labels), tail = _picked(table, columns)
    if most and len(lines) > most:
        raise too_many(most)
    places = np.column_stack(
        [_coordinates(table, *each, lines, choices.decimal) for each in ((x, xs), (y, ys))]
    )
    totals = summary_rows(table.columns, tail, places, labels)
    readable = np.isfinite(places[:, 0] + places[:, 1]) & ~totals
    classes, kinds = _classes(
        table, label, [cell if ok else "" for cell, ok in zip(labels, readable.tolist(), strict=True)]
    )
    if len(classes) < 2:
        found = f"only the class “{classes[0]}”" if classes else "no classes"
        raise Refusal(
            f"In the rows that can be read, the column “{label.name}” has {found}. Two are needed."
            + other_labels(table, label)
        )

    positive, negative = _two_classes(table, label, classes, choices)
    used = kinds >= 0 if negative is None else np.isin(kinds, (positive, negative))
    warnings = [
        *_at_lines("Left out ", lines[(kinds < 0) & ~totals], "with a missing or unreadable value"),
        *_at_lines("Left out ", lines[totals], "of totals"),
        *_at_lines("Check ", lines[used][outliers(places[used])], "lying very far from the rest"),
    ]
    if others := np.count_nonzero(~used & (kinds >= 0)):
        guesses.append(f"Left out {others:,} rows of other classes.")
    return Points(
        tuple(column.name for column in columns),
        np.column_stack([places, np.where(kinds == positive, 1.0, -1.0)])[used],
        lines[used],
        classes,
        classes[positive],
        REST if negative is None else classes[negative],
        lines[kinds < 0],
        warnings,
        [*guesses, table.cells.remark] if table.cells.remark else guesses,
    )
