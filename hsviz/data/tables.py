"""Finding the table in a file's rows: its header, its columns, and which of them to use."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from hsviz.data.cells import Cells, Line
from hsviz.data.numerals import MISSING, decimal_mark, readings
from hsviz.limits import MAX_CLASSES, MAX_NAME_CHARACTERS, Refusal

HEAD = 50  # rows among which the header is looked for
SAMPLE_CELLS = 12_000
LABEL_NAME = re.compile(r".*\b(label|class|target|species|category|diagnosis|outcome)(s|es)?\b.*")
INDEX_NAMES = {"", "#", "id", "idx", "index", "no", "no.", "nr", "row", "unnamed: 0"}


def tidy(cell: str) -> str:
    return " ".join(cell.split())[:MAX_NAME_CHARACTERS]


def class_of(cell: str) -> float | str | None:
    """What a label stands for: "Yes" is "yes", and "+1" is "1.0". None if it is missing."""
    text = tidy(cell).casefold()
    return None if text in MISSING else next(iter(readings(text).values()), text)


@dataclass(frozen=True)
class Column:
    place: int
    name: str
    named: bool  # by a header
    sample: Sequence[str]

    @cached_property
    def classes(self) -> Counter[float | str]:
        return Counter(found for found in map(class_of, self.sample) if found is not None)

    @cached_property
    def numeric(self) -> bool:
        return (
            2 * sum(n for found, n in self.classes.items() if isinstance(found, float)) > self.classes.total()
        )


@dataclass(frozen=True, eq=False)
class Table:
    cells: Cells
    columns: Sequence[Column]  # those that are not empty
    width: int
    first: int  # the number of the line on which the data begin
    head: Sequence[Line]  # the first rows of data
    titles: int  # how many rows above the table were passed over

    def lines(self) -> Iterator[Line]:
        return (line for line in self.cells.lines() if line[0] >= self.first)

    def column(self, name: str) -> Column:
        """By its name, in any letter case, or by its number from 1."""
        for matches in (
            lambda column: column.name == name,
            lambda column: column.name.casefold() == tidy(name).casefold(),
            lambda column: str(column.place + 1) == name,
        ):
            if found := next(filter(matches, self.columns), None):
                return found
        raise Refusal(
            f"There is no column called {name!r}. The columns are: {listed([c.name for c in self.columns])}."
        )

    def guess_label(self, taken: Sequence[Column]) -> Column:
        def merit(column: Column) -> tuple[bool, ...]:
            count, name = len(column.classes), column.name.casefold().replace("_", " ")
            few = 2 <= count <= MAX_CLASSES and (count == 2 or 2 * count <= column.classes.total())
            spares_two = sum(other.numeric for other in self.columns if other is not column) >= 2
            named = bool(LABEL_NAME.fullmatch(name)) or (name == "t" and count == 2)
            return (
                spares_two,
                named and count <= MAX_CLASSES,
                few,
                count == 2,
                count > 2 and not column.numeric,
            )

        return max(reversed([column for column in self.columns if column not in taken]), key=merit)

    def guess_axes(self, taken: Sequence[Column]) -> list[Column]:
        """The columns of numbers, likeliest first."""

        def counts_rows(column: Column) -> bool:
            found = [class_of(cells[column.place]) for _, cells in self.head if column.place < len(cells)]
            counting = found in ([*range(len(found))], [*range(1, len(found) + 1)])
            return (counting and column is self.columns[0]) or (
                column.named and column.name.casefold() in INDEX_NAMES
            )

        def doubt(column: Column) -> tuple[int, bool]:
            unnamed = column is self.columns[0] and not column.named and self.columns[1].named
            return {"x": 0, "y": 1}.get(column.name.casefold(), 2), unnamed or counts_rows(column)

        ranked = sorted(
            (column for column in self.columns if column.numeric and column not in taken), key=doubt
        )
        if (
            len(ranked) > 1 and doubt(ranked[1])[0] != 1
        ):  # unless they are named x and y, they keep their order
            ranked[:2] = sorted(ranked[:2], key=lambda column: (doubt(column)[0] != 0, column.place))
        return ranked

    @cached_property
    def mark(self) -> str | None:
        """The decimal mark, if the numbers show it."""
        return decimal_mark(cell for column in self.columns if column.numeric for cell in column.sample)


def listed(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(name[:40] for name in names[:most]) + f" and {len(names) - most:,} more" * (
        len(names) > most
    )


def _trimmed(cells: list[str]) -> list[str]:
    cells = list(map(tidy, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _survey(cells: Cells, most: int | None) -> tuple[list[Line], list[list[str]]]:
    """The first rows, and a sample from the whole file. Its steps are odd, lest classes alternate."""
    head: list[Line] = []
    sample: list[list[str]] = []
    stride = 1
    for count, line in enumerate(cells.lines()):
        if count < HEAD:
            head.append((line[0], _trimmed(line[1])))
        if most and count >= most + HEAD:
            raise too_many(most)
        if count % stride == 0:
            sample.append(line[1])
            if len(sample) > 3 * HEAD and len(sample) * len(line[1]) > SAMPLE_CELLS:
                sample, stride = sample[::3], 3 * stride
    return head, list(map(_trimmed, sample))


def too_many(most: int) -> Refusal:
    return Refusal(
        f"The table has more than {most:,} rows, which is the limit in the app. “hsviz fit” takes more."
    )


def _columns(rows: Sequence[list[str]], names: Sequence[str], width: int) -> list[Column]:
    columns: list[Column] = []
    for place in range(width):
        given = names[place] if place < len(names) else ""
        name = given or f"Column {place + 1}"
        if any(column.name == name for column in columns):
            name = f"{name[: MAX_NAME_CHARACTERS - 8]} ({place + 1})"
        columns.append(Column(place, name, bool(given), [row[place] for row in rows if place < len(row)]))
    return columns


def _could_be_header(cells: list[str], columns: Sequence[Column]) -> bool:
    """It has words where numbers should be, or numbers the columns, or has a label that no other row has."""
    pairs = [(column, class_of(cell)) for column, cell in zip(columns, cells, strict=False) if cell]
    if not any(column.numeric and isinstance(found, float) for column, found in pairs):
        return any(column.numeric and found for column, found in pairs)
    numbering = [found for _, found in pairs] == [*range(len(pairs))]
    return len(pairs) >= 3 and any(
        (numbering or isinstance(found, str))
        and found is not None
        and column.classes[found] <= 1
        and 2 <= len(column.classes) - 1 <= column.classes.total() / 4
        for column, found in pairs
    )


def table_of(cells: Cells, most: int | None = None) -> Table:
    """`most` is the limit on its rows."""
    head, sample = _survey(cells, most)
    if not head:
        raise Refusal("The file is empty.")
    widths = Counter(len(row) for row in sample if any(map(readings, row)))
    if not widths:
        raise Refusal(
            "The file has no numbers in it. A table needs two columns of numbers and one of classes."
        )
    width = max(widths, key=lambda size: (size >= 3, widths[size], size))
    rough = _columns([row for row in sample if len(row) >= 3 and any(map(readings, row))], [], width)

    def is_data(cells: list[str]) -> bool:
        numbers = sum(
            column.numeric and bool(readings(cell)) for column, cell in zip(rough, cells, strict=False)
        )
        filled = sum(map(bool, cells))
        return numbers >= 2 and filled >= min(3, width) and not _could_be_header(cells, rough)

    start = next((k for k, (_, row) in enumerate(head) if is_data(row)), None)
    if start is None:
        number, row = head[-1]
        lack = "fewer than three cells" if len(row) < 3 else "fewer than two numbers that can be read"
        raise Refusal(
            f"A row needs x, y and a class, but line {number:,} has {lack}: {' | '.join(row)[:100]}"
        )
    first, names = _header(head[:start], rough, cells.separator) or (head[start][0], [])
    if not names:  # rows with holes, just above the first whole one, are data too
        while start and len(head[start - 1][1]) >= width - 1 and any(map(readings, head[start - 1][1])):
            start, first = start - 1, head[start - 1][0]
    width = (
        max(len(names), width)
        if names
        else max(size for size in widths if 20 * widths[size] >= widths[width])
    )
    above = [row for number, row in head if number < first]
    columns = _columns([row for row in sample if row not in above], names, width)
    used = [column for column in columns if column.classes]
    if len(used) < 3:
        raise Refusal(
            "A table needs columns for x, y and the class, and this one has only "
            f"{listed([c.name for c in used])}."
        )
    return Table(
        cells, used, width, first, [line for line in head if line[0] >= first], len(above) - bool(names)
    )


def _header(above: Sequence[Line], columns: Sequence[Column], separator: str) -> tuple[int, list[str]] | None:
    """The line after the header, and the names in it. Of the rows above the data, it is the fullest."""
    width, fitting = len(columns), []
    for number, cells in above:
        if cells[0].startswith("#") and cells[0] != "#" * (len(cells) == width):  # as NumPy writes a header
            cells = [cells[0].lstrip("# "), *cells[1:]][cells[0] == "#" :]
        if len(cells) == width - 1 and width > 3 and len(columns[0].classes) == columns[0].classes.total():
            cells = ["", *cells]  # as R writes one, with no name over the names of the rows
        if sum(map(bool, cells)) >= min(3, width) and _could_be_header(cells, columns):
            if len(cells) == width or (len(cells) > width and separator != " "):
                fitting.append((number + 1, cells))
            elif separator == "," and number == above[-1][0] and not fitting:
                raise Refusal(
                    f"The header on line {number:,} has {len(cells)} columns, but the rows have "
                    f"{width}. If the numbers have decimal commas, save the file with semicolons."
                )
    return max(fitting, key=lambda line: (len(line[1]) == width, len({*line[1]} - {""})), default=None)
