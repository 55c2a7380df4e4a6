"""A column of a table, as a sample of its cells shows it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from hsviz.data.numerals import MISSING, readings, without_unit
from hsviz.limits import MAX_NAME_CHARACTERS

Class = float | str
DASHES = {"-", "--", "–", "—", "−", "."}
FORMULA = tuple("=+-@")  # what a spreadsheet takes for the start of a formula


def tidy(cell: str) -> str:
    """An apostrophe that only keeps a spreadsheet from running the text is left out."""
    text = " ".join(cell.split())
    return (text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA) else text)[:MAX_NAME_CHARACTERS]


def class_of(cell: str) -> Class | None:
    """What a label stands for: "Yes" is "yes", and "+1" is "1.0". None if it is missing."""
    text = tidy(cell).casefold()
    return None if text in MISSING else next(iter(readings(text).values()), text)


def placeholders(classes: Collection[Class]) -> set[str]:
    """A dash stands for a missing value, unless it is one of only two classes, or has a plus beside it."""
    dashes = {dash for dash in DASHES if dash in classes}
    return dashes if len(classes) - len(dashes) >= 2 and "+" not in classes else set()


@dataclass(frozen=True)
class Column:
    place: int
    name: str
    named: bool  # by a header
    sample: Sequence[str]
    declared: bool = False  # the file marks it as the class

    @cached_property
    def has_units(self) -> bool:
        """Whether it holds measurements such as 19.4 cm, and not names such as 1st and 2nd."""
        quantities = [pair for pair in map(without_unit, self.sample[:50]) if pair[1]]
        units, filled = {unit for _, unit in quantities}, sum(map(bool, self.sample[:50]))
        return 2 * len(quantities) > filled and len({number for number, _ in quantities}) > len(units)

    @cached_property
    def bare(self) -> Sequence[str]:
        return [without_unit(cell)[0] for cell in self.sample] if self.has_units else self.sample

    @cached_property
    def classes(self) -> Counter[Class]:
        counts = Counter(found for found in map(class_of, self.bare) if found is not None)
        for dash in placeholders(counts):
            del counts[dash]
        return counts

    @cached_property
    def numbers(self) -> list[float]:
        """The different ones, in the order in which they first come."""
        return [found for found in self.classes if isinstance(found, float)]

    @cached_property
    def numeric(self) -> bool:
        return 2 * sum(map(self.classes.__getitem__, self.numbers)) > self.classes.total()
