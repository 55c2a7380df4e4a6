"""Which columns to use. Each is given one role, and the roles are ranked for the class and for an axis."""

import re
from collections.abc import Sequence
from enum import Enum

from hsviz.data.columns import Column
from hsviz.data.tables import Table
from hsviz.limits import MAX_CLASSES

FEW = 10  # different values: a column with no more looks like classes
CLASS_NAME = re.compile(r".*\b(label|class|target|species|category|diagnosis|outcome)(s|es)?\b.*")
OUTCOME_NAME = re.compile(r"t|y|result|.*\b(survived|purchased|admitted|passed|failed|churn)\b.*")
# Features have these words in their names too, as in "travel class" and "marital status".
KIND_WORD = re.compile(r"\b(class|category|type|kind|group|variety|status|result|default)\b")
ID_NAME = re.compile(
    r"|#|row|index|unnamed 0|id .*|ticket|account|phone"
    r"|(.* )?(g?u+id|id|idx|key|no|nr|num|number|code|zip|serial)"
)
JOINED_ID_NAME = re.compile(r".*(?<![aou])(?<!ac|br|gr|ov)(?<!lip|sol|val|hum|rap)id")  # not "paid" or "acid"
MEASUREMENT_NAME = re.compile(
    r"x|y|(.* )?(age|amount|area|cost|distance|dose|height|hours|income|length|mass|population|price|revenue"
    r"|salary|sales|score|size|speed|temperature|volume|weight|width)( .*)?"
)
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


CLASS_ROLES = (Role.TWO_CLASSES, Role.CLASSES)
# The best first. A role that is not listed comes after those that are.
FOR_CLASS = [Role.TWO_CLASSES, Role.CLASSES, Role.TEXT, Role.MEASUREMENT, Role.SPARSE, Role.SPLIT]
FOR_AXIS = [Role.MEASUREMENT, Role.CLASSES, Role.SPARSE, Role.IDENTIFIER, Role.TWO_CLASSES]


def _words(column: Column) -> str:
    """The name "PassengerId" or "passenger_id" as "passenger id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column.name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).casefold()


def _counts_rows(column: Column, table: Table) -> bool:
    values, first = column.numbers, column is table.columns[0]
    in_order = first and values == sorted(values)
    thinned = in_order and len(values) >= 2 * FEW and (values[0] < FEW or not column.named)  # rows taken out
    return (in_order or len(values) >= FEW) and max(values) - min(values) < table.rows * (
        3 if thinned else 1.05
    )


def _is_serial(column: Column, table: Table) -> bool:
    """Serial numbers are long and not round. Prices and areas can be too, but they vary more."""
    values, first = sorted(column.numbers), column is table.columns[0]
    if not any(value % 100 for value in values):
        return False
    if first and not column.named and values[len(values) // 2] >= 1e5:
        return True
    figures = {len(f"{value:.0f}") for value in values}
    close = first and min(figures) >= 5 and values[-1] < 1.2 * values[0]
    return (first or len(values) >= FEW) and (close or (len(figures) == 1 and min(figures) >= 7))


def _is_identifier(column: Column, table: Table) -> bool:
    """The name decides if it can. Otherwise the values must be all different, and look like identifiers."""
    values, filled, name = column.numbers, column.classes.total(), _words(column)
    if not column.numeric or column.has_units or any(value % 1 for value in values):
        return False
    if column.named and ID_NAME.fullmatch(name):
        numbers_classes = column is table.columns[-1] and len(values) <= min(FEW, filled / 2)
        return len(values) > min(2, filled - 1) and 10 * len(values) > filled and not numbers_classes
    if MEASUREMENT_NAME.fullmatch(name) or len(values) < 0.9 * filled:
        return False
    row_names = column is table.columns[0] and not column.named and table.columns[1].named
    return (
        row_names
        or JOINED_ID_NAME.fullmatch(name) is not None
        or _counts_rows(column, table)
        or _is_serial(column, table)
    )


def _has_codes(column: Column) -> bool:
    """Such as 113803 beside "PC 17599". A measurement has only a few words, such as "unknown"."""
    words = [times for value, times in column.classes.items() if isinstance(value, str)]
    return len(words) > 3 and 10 * sum(words) > column.classes.total()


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
    if not column.numeric or _has_codes(column):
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


class Guess:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.roles = {column.place: role_of(column, table) for column in table.columns}
        self._numeric = sum(column.numeric for column in table.columns)
        data = [each for each in table.columns if self.roles[each.place] in (*CLASS_ROLES, Role.MEASUREMENT)]
        self.ends = (data or table.columns)[0], (data or table.columns)[-1]  # identifiers and notes aside

    def _is_named_class(self, column: Column) -> bool:
        role, name = self.roles[column.place], _words(column)
        if len(column.classes) > MAX_CLASSES or role is Role.SPARSE:
            return False
        among_features = role is Role.CLASSES and column not in self.ends and KIND_WORD.search(name)
        return column.declared or bool(
            CLASS_NAME.fullmatch(name) and role is not Role.IDENTIFIER and not among_features
        )

    def _sign(self, column: Column) -> int:
        """The place of its best sign of being the class, in a list that starts with the surest."""
        role, name, (first, last) = self.roles[column.place], _words(column), self.ends
        few, two = role in CLASS_ROLES, role is Role.TWO_CLASSES
        signs = [
            self._is_named_class(column),
            few and OUTCOME_NAME.fullmatch(name),
            few and column is last and (two or KIND_WORD.search(name)),
            few and KIND_WORD.fullmatch(name),
            two and column is first,
            few and column is last,
            few and KIND_WORD.search(name),
        ]
        if name == "y" and any(_words(other) == "x" for other in self.table.columns):
            return len(signs) + 1
        return next((place for place, holds in enumerate(signs) if holds), len(signs))

    def _spares_axes(self, column: Column) -> bool:
        return self._numeric - column.numeric >= 2

    def candidates(self, taken: Sequence[Column]) -> list[Column]:
        """The columns that hold a few classes, likeliest first."""
        return [
            column
            for column in self._ranked(taken)
            if self.roles[column.place] in CLASS_ROLES and self._spares_axes(column)
        ]

    def _ranked(self, taken: Sequence[Column]) -> list[Column]:
        columns = self.table.columns

        def doubt(column: Column) -> tuple[int, ...]:
            return (
                not self._spares_axes(column),
                self._sign(column),
                _rank(self.roles[column.place], FOR_CLASS),
                column.numeric and len(column.classes) > 2,
                [columns[-1], columns[0], column].index(column),
            )

        return sorted((column for column in columns[::-1] if column not in taken), key=doubt)

    def labels(self, taken: Sequence[Column]) -> tuple[Column, list[Column]]:
        """The likeliest column of classes, and the others that could as well be meant."""
        best = self._ranked(taken)[0]
        others = self.candidates([*taken, best])
        return best, [other for other in others if self._sign(best) > 0 or self._sign(other) == 0]

    def axes(self, taken: Sequence[Column]) -> list[Column]:
        """The columns of numbers, likeliest first. The first two keep their order, unless named x and y."""

        def doubt(column: Column) -> tuple[bool, int]:
            role = self.roles[column.place]
            rank = _rank(Role.TWO_CLASSES if self._is_named_class(column) else role, FOR_AXIS)
            return not (_words(column) in ("x", "y") and rank < 2), rank

        ranked = sorted(
            (each for each in self.table.columns if each.numeric and each not in taken), key=doubt
        )
        ranked[:2] = sorted(ranked[:2], key=lambda each: ({"x": 0, "y": 2}.get(_words(each), 1), each.place))
        return ranked
