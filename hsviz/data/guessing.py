"""Which columns to use. Each is given one role, and the roles are ranked for the class and for an axis."""

import re
from collections.abc import Sequence
from enum import Enum

from hsviz.data.columns import Column
from hsviz.data.tables import Table
from hsviz.limits import MAX_CLASSES

FEW = 10  # different values: a column with no more looks like classes
CLASS_NAME = re.compile(r".*\b(label|class|target|species|category|diagnosis|outcome)(s|es)?\b.*")
LIKELY_NAME = re.compile(
    r"t|y|.*\b(type|kind|group|variety|status|result|survived|purchased|admitted|passed|failed|churn|default)\b.*"
)
ID_NAME = re.compile(r"|#|row|index|unnamed 0|(.* )?(id|idx|key|no|nr|num|number|code|zip|serial)|id .*")
SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation", "dev", "holdout"}
SPLIT_NAME = re.compile(r".*\b(split|fold|partition|train|is test)\b.*")


class Role(Enum):
    """Each value completes “It looks like …”."""

    TWO_CLASSES = "two classes"
    CLASSES = "a few classes"
    MEASUREMENT = "a measurement"
    TEXT = "free text"
    SPLIT = "a split into training and test rows"
    SPARSE = "a column that is mostly empty"
    IDENTIFIER = "an identifier"
    CONSTANT = "a constant"


# The best first. A role that is not listed comes after those that are.
FOR_CLASS = [Role.TWO_CLASSES, Role.CLASSES, Role.TEXT, Role.MEASUREMENT, Role.SPARSE, Role.SPLIT]
FOR_AXIS = [Role.MEASUREMENT, Role.CLASSES, Role.SPARSE, Role.IDENTIFIER, Role.TWO_CLASSES]


def _words(column: Column) -> str:
    """The name "PassengerId" or "passenger_id" as "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).casefold()


def _is_identifier(column: Column, table: Table) -> bool:
    values, first = column.numbers, column is table.columns[0]
    if not column.numeric or _words(column) in ("x", "y") or any(value % 1 for value in values):
        return False
    if column.named and ID_NAME.fullmatch(_words(column)):
        return len(values) > min(2, column.classes.total() - 1) and 10 * len(values) > column.classes.total()
    if len(values) < 0.9 * column.classes.total():
        return False
    unnamed = first and not column.named and table.columns[1].named
    plausible = first or len(values) >= FEW
    sparse_count = first and len(values) >= 2 * FEW and values == sorted(values)  # some rows were taken out
    counts_rows = max(values) - min(values) < table.rows * (3 if sparse_count else 1.05)
    figures = {len(f"{value:.0f}") for value in values}
    long = min(figures) >= (5 if first else 7) and (len(figures) == 1 or (first and min(figures) > 3))
    serial = (long or (first and sorted(values)[len(values) // 2] >= 1e5)) and any(
        value % 100 for value in values
    )
    return unnamed or _words(column).endswith("id") or (plausible and (counts_rows or serial))


def role_of(column: Column, table: Table) -> Role:
    counts, filled = column.classes, column.classes.total()
    # One stray value, such as a total, does not make a third class.
    common = [value for value, times in counts.items() if times > 1]
    values = common if filled >= FEW and 2 <= len(common) == len(counts) - 1 else list(counts)
    if len(counts) == 1:
        return Role.CONSTANT
    if 2 * filled < max(len(other.sample) for other in table.columns):
        return Role.SPARSE
    if _is_identifier(column, table):
        return Role.IDENTIFIER
    if len(values) <= FEW and (set(values) <= SPLITS or SPLIT_NAME.fullmatch(_words(column))):
        return Role.SPLIT
    if not column.numeric:
        return Role.TWO_CLASSES if len(values) == 2 else Role.CLASSES if len(values) <= FEW else Role.TEXT
    if any(isinstance(value, float) and value % 1 for value in values) or column.has_units:
        return Role.MEASUREMENT
    if len(values) == 2 and filled > 2:
        return Role.TWO_CLASSES
    # Classes are numbered from about zero, without gaps. A rounded measurement is not.
    numbered = len(values) <= FEW and sum(-1 <= value <= len(values) + 1 for value in column.numbers) >= len(
        values
    )
    return Role.CLASSES if numbered and 2 * len(values) <= filled else Role.MEASUREMENT


def _rank(role: Role, order: Sequence[Role]) -> int:
    return order.index(role) if role in order else len(order)


def _naming(column: Column, role: Role) -> int:
    """0 for a name that says "class", 1 for one that suggests it, and otherwise 2."""
    fits = role in (Role.TWO_CLASSES, Role.CLASSES)
    if column.declared or (CLASS_NAME.fullmatch(_words(column)) and role is not Role.IDENTIFIER):
        return 0 if len(column.classes) <= MAX_CLASSES and role is not Role.SPARSE else 2
    return 1 if fits and LIKELY_NAME.fullmatch(_words(column)) else 2


class Guess:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.roles = {column.place: role_of(column, table) for column in table.columns}

    def labels(self, taken: Sequence[Column]) -> tuple[Column, list[Column]]:
        """The likeliest column of classes, and the others that could as well be meant."""
        columns = self.table.columns
        numeric = sum(column.numeric for column in columns)

        def doubt(column: Column) -> tuple[int, ...]:
            role, end = self.roles[column.place], [columns[-1], columns[0], column].index(column)
            spares_two = numeric - column.numeric >= 2
            naming = _naming(column, role)
            if _words(column) == "y" and any(_words(other) == "x" for other in columns):
                naming = 3
            return (
                not spares_two,
                naming,
                _rank(role, FOR_CLASS),
                column.numeric and len(column.classes) > 2,
                end,
            )

        best, *others = sorted((column for column in columns[::-1] if column not in taken), key=doubt)
        certain = doubt(best)[1] == 0
        return best, [
            other
            for other in others
            if self.roles[other.place] in (Role.TWO_CLASSES, Role.CLASSES)
            and (doubt(other)[:2] == doubt(best)[:2] if certain else doubt(other)[0] == doubt(best)[0])
        ]

    def axes(self, taken: Sequence[Column]) -> list[Column]:
        """The columns of numbers, likeliest first. The first two keep their order, unless named x and y."""

        def doubt(column: Column) -> tuple[bool, int]:
            role = self.roles[column.place]
            rank = _rank(Role.TWO_CLASSES if _naming(column, role) == 0 else role, FOR_AXIS)
            return not (_words(column) in ("x", "y") and rank < 2), rank

        ranked = sorted(
            (each for each in self.table.columns if each.numeric and each not in taken), key=doubt
        )
        ranked[:2] = sorted(ranked[:2], key=lambda each: ({"x": 0, "y": 2}.get(_words(each), 1), each.place))
        return ranked
