"""A lecturer's own question, as it is written in a step's toml block."""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hsviz.lessons.options import Mistake, Options, on_line, unknown
from hsviz.lessons.prose import Typesetter
from hsviz.lessons.quantities import COUNTS, QUANTITIES
from hsviz.lessons.task import DRAWS
from hsviz.limits import Refusal
from hsviz.picture.blocks import Prose
from hsviz.state.checks import flag, list_of, number, text

KINDS = ("choices", "ask", "conditions")
QUESTION_KEYS = (*KINDS, "answer", "tolerance", "random", "show_fit", "hint")
MOST_CHOICES, MOST_CONDITIONS = 10, 20
RELATIONS: dict[str, Callable[[float, float], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
ROUNDING = 1e-9
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_CONDITION = re.compile(rf"(\w+) *(<=|>=|==?|<|>) *(?:({_NUMBER})|(?:({_NUMBER}) *\* *)?(start))", re.ASCII)


@dataclass(frozen=True)
class Tolerance:
    amount: float = 0.01
    relative: bool = True
    stated: bool = False

    def allows(self, name: str, given: float, right: float) -> bool:
        """Unless a tolerance is stated, a count must be exact."""
        amount = (
            self.amount * (abs(right) if self.relative else 1) if self.stated or name not in COUNTS else 0
        )
        return abs(given - right) <= amount + ROUNDING * max(1, abs(right))

    def words(self, name: str) -> str:
        if not self.stated and name in COUNTS:
            return "Give a whole number."
        return (
            f"Give it to within {100 * self.amount:g}%."
            if self.relative
            else f"Give it to within {self.amount:g}."
        )


@dataclass(frozen=True)
class Condition:
    """Such as "margin <= 0.5 * start", where start is that quantity before the student does anything."""

    written: str
    name: str
    relation: str
    amount: float
    of_start: bool

    def holds(self, now: Mapping[str, float], start: Mapping[str, float], tolerance: Tolerance) -> bool:
        if self.name not in now:
            return False
        value, goal = now[self.name], self.amount * (start[self.name] if self.of_start else 1)
        if self.relation not in RELATIONS:
            return tolerance.allows(self.name, value, goal)
        return RELATIONS[self.relation](goal if math.isclose(value, goal, rel_tol=ROUNDING) else value, goal)


@dataclass(frozen=True, eq=False)
class OwnQuestion:
    """It has choices, or a quantity to `ask` for, or conditions on a drawing."""

    choices: Sequence[Prose]
    right: int  # among the choices
    ask: str
    conditions: Sequence[Condition]
    tolerance: Tolerance
    random: bool
    show_fit: bool
    hint: str
    draws: int = DRAWS  # of random points, in search of a fair question


def _quantity(name: str) -> str:
    if (plain := name.lower().replace("center", "centre")) not in QUANTITIES:
        raise Refusal(unknown("quantity", name, QUANTITIES, 30))
    return plain


def _condition(written: str) -> Condition:
    plain = written.strip().replace("≤", "<=").replace("≥", ">=").replace("−", "-")
    if not (match := _CONDITION.fullmatch(plain)):
        raise Refusal(f'Write the condition “{written[:60]}” as "errors = 0", or as "margin <= 0.5 * start".')
    return Condition(written, _quantity(match[1]), match[2], float(match[3] or match[4] or 1), bool(match[5]))


def _tolerance(name: str, value: Any) -> Tolerance:
    if not isinstance(value, str):
        return Tolerance(number(0, 1e100)(name, value), relative=False, stated=True)
    if not (match := re.fullmatch(r"(\d+\.?\d*) *%", value.strip())):
        raise Refusal('Write the tolerance as a number, such as 0.05, or as a share, such as "2%".')
    return Tolerance(float(match[1]) / 100, stated=True)


def _right(options: Options, choices: Sequence[str]) -> int:
    if len(set(choices)) != len(choices) or len(choices) < 2:
        raise Mistake(options.line_of("choices"), "A question needs at least two choices, all different.")
    if (answer := options.values.get("answer")) not in choices:
        line = options.line_of("answer" if "answer" in options else "choices")
        raise Mistake(line, 'Repeat the right choice, letter for letter, as answer = "…".')
    return choices.index(answer)


def own_question(options: Options, typesetter: Typesetter) -> OwnQuestion | None:
    kinds = [key for key in options.values if key in KINDS]
    if len(kinds) > 1:
        raise Mistake(options.line_of(kinds[1]), "A question has only one of choices, ask and conditions.")
    for key in options.values.keys() & QUESTION_KEYS:
        if not kinds or (key == "answer" and kinds != ["choices"]):
            needed = "choices" if key == "answer" else "choices, ask or conditions"
            raise Mistake(options.line_of(key), f"“{key}” belongs to a question that has {needed}.")
    if not kinds:
        return None
    choices, line = options.get("choices", list_of(text, MOST_CHOICES), ()), options.line_of(kinds[0])
    conditions = []
    for written in options.get("conditions", list_of(text, MOST_CONDITIONS), ()):
        with on_line(options.line_of("conditions", written)):
            conditions.append(_condition(written))
    if kinds == ["conditions"] and not conditions:
        raise Mistake(line, "A drawing needs at least one condition.")
    return OwnQuestion(
        [typesetter.of_line(choice, line) for choice in choices],
        _right(options, choices) if kinds == ["choices"] else 0,
        options.get("ask", lambda name, value: _quantity(text(name, value)), ""),
        conditions,
        options.get("tolerance", _tolerance, Tolerance()),
        options.get("random", flag, False),
        options.get("show_fit", flag, False),
        options.get("hint", text, ""),
    )
