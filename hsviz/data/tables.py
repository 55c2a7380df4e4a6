"""Finding the table in a file's rows: its header, its columns, and where its data begin."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hsviz.data.cells import Cells, Line
from hsviz.data.columns import Column, class_of, tidy
from hsviz.data.numerals import decimal_mark, is_quantity, without_unit
from hsviz.limits import MAX_NAME_CHARACTERS, Refusal

HEAD = 50  # rows among which the header is looked for
SAMPLE_CELLS = 12_000


@dataclass(frozen=True, eq=False)
class Table:
    cells: Cells
    columns: Sequence[Column]  # those that are not empty
    width: int
    first: int  # the number of the line on which the data begin
    rows: int  # of data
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

    @cached_property
    def mark(self) -> str | None:
        """The decimal mark, if the numbers show it."""
        return decimal_mark(cell for column in self.columns if column.numeric for cell in column.bare)


def listed(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(name[:40] for name in names[:most]) + (
        f" and {len(names) - most:,} more" if len(names) > most else ""
    )


def _trimmed(cells: list[str]) -> list[str]:
    cells = list(map(tidy, cells))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _survey(cells: Cells, most: int | None) -> tuple[list[Line], list[list[str]], int]:
    """The first rows, a sample of all, and their count. Its steps are odd, lest classes alternate."""
    head: list[Line] = []
    sample: list[list[str]] = []
    stride, count = 1, -1
    for count, line in enumerate(cells.lines()):
        if count < HEAD:
            head.append((line[0], _trimmed(line[1])))
        if most and count >= most + HEAD:
            raise too_many(most)
        if count % stride == 0:
            sample.append(line[1])
            if len(sample) > 3 * HEAD and len(sample) * len(line[1]) > SAMPLE_CELLS:
                sample, stride = sample[::3], 3 * stride
    return head, list(map(_trimmed, sample)), count + 1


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
    pairs = [
        (column, class_of(without_unit(cell)[0] if column.has_units else cell))
        for column, cell in zip(columns, cells, strict=False)
        if cell
    ]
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


def _annotates(cells: list[str], columns: Sequence[Column]) -> bool:
    """Whether a row under the header gives units or types. A row of data has a number, or a known class."""
    pairs = zip(columns, cells, strict=False)
    return not any(is_quantity(cell) or column.classes[class_of(cell) or ""] > 1 for column, cell in pairs)


def table_of(cells: Cells, most: int | None = None) -> Table:
    """`most` is the limit on its rows."""
    head, sample, count = _survey(cells, most)
    if not head:
        raise Refusal("The file is empty.")
    widths = Counter(len(row) for row in sample if any(map(is_quantity, row)))
    if not widths:
        raise Refusal(
            "The file has no numbers in it. A table needs two columns of numbers and one of classes."
        )
    width = max(widths, key=lambda size: (size >= 3, widths[size], size))
    rough = _columns([row for row in sample if len(row) >= 3 and any(map(is_quantity, row))], [], width)

    def is_data(cells: list[str]) -> bool:
        numbers = sum(
            column.numeric and is_quantity(cell) for column, cell in zip(rough, cells, strict=False)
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
        while start and len(head[start - 1][1]) >= width - 1 and any(map(is_quantity, head[start - 1][1])):
            start, first = start - 1, head[start - 1][0]
    under = [row for number, row in head[:start] if number >= first and _annotates(row, rough)]
    if names and len(under) == sum(number >= first for number, _ in head[:start]):
        first = head[start][0]
    width = (
        max(len(names), width)
        if names
        else max(size for size in widths if 20 * widths[size] >= widths[width])
    )
    above = [row for number, row in head if number < first]
    columns = _columns([row for row in sample if row not in above], names, width)
    flagged = {place for row in under for place, cell in enumerate(row) if cell == "class"}  # as Orange does
    used = [
        replace(column, declared=True) if column.place in flagged else column
        for column in columns
        if column.classes
    ]
    if len(used) < 3:
        raise Refusal(
            "A table needs columns for x, y and the class, and this one has only "
            f"{listed([c.name for c in used])}."
        )
    return Table(cells, used, width, first, count - len(above), len(above) - bool(names))


def _header(above: Sequence[Line], columns: Sequence[Column], separator: str) -> tuple[int, list[str]] | None:
    """The line after the header, and the names in it. Of the rows above the data, it is the fullest."""
    width, fitting = len(columns), []
    for number, cells in above:
        if cells[0].startswith("#") and cells[0] != (
            "#" if len(cells) == width else ""
        ):  # as NumPy writes a header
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
