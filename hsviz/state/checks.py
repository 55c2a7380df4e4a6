"""Checks on values that come from a link or a message. Each returns the value or raises a Refusal."""

import re
import reprlib
from collections.abc import Callable, Collection
from typing import Any, NoReturn

from hsviz.limits import MAX_NAME_CHARACTERS, Refusal

type Check[T] = Callable[[str, Any], T]  # takes the name to blame and the value


def refuse(name: str, expected: str, value: object) -> NoReturn:
    raise Refusal(f"{name} must be {expected}, not {reprlib.repr(value)}.")


def one_of(options: Collection[str]) -> Check[str]:
    """The options are read at each check, so they may be a registry that is still being filled."""
    return lambda name, value: value if value in list(options) else refuse(name, " or ".join(options), value)


def number(low: float, high: float) -> Check[float]:
    def check(name: str, value: Any) -> float:
        if type(value) not in (int, float) or not low <= value <= high:
            refuse(name, f"a number from {low:g} to {high:g}", value)
        return float(value)

    return check


def whole(low: int, high: int) -> Check[int]:
    def check(name: str, value: Any) -> int:
        if type(value) not in (int, float) or not low <= value <= high or value % 1:
            refuse(name, f"a whole number from {low:,} to {high:,}", value)
        return int(value)

    return check


def of_type[T](kind: type[T], expected: str) -> Check[T]:
    return lambda name, value: value if isinstance(value, kind) else refuse(name, expected, value)


flag = of_type(bool, "true or false")
text = of_type(str, "text")
mapping: Check[dict[str, Any]] = of_type(dict, "a set of named values")


def word(name: str, value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[\w-]{0,60}", value):
        refuse(name, "a name of at most 60 letters, digits and hyphens", value)
    return value


def phrase(name: str, value: Any) -> str:
    if not isinstance(value, str) or len(value) > MAX_NAME_CHARACTERS:
        refuse(name, f"text of at most {MAX_NAME_CHARACTERS} characters", value)
    return value


def row(*checks: Check[Any]) -> Check[tuple[Any, ...]]:
    def check(name: str, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple) or len(value) != len(checks):
            refuse(name, f"a list of {len(checks)} values", value)
        return tuple(each(name, item) for each, item in zip(checks, value, strict=True))

    return check


def list_of[T](each: Check[T], most: int) -> Check[tuple[T, ...]]:
    def check(name: str, value: Any) -> tuple[T, ...]:
        if not isinstance(value, list | tuple) or len(value) > most:
            refuse(name, f"a list of at most {most:,} values", value)
        return tuple(each(name, item) for item in value)

    return check


def optional[T](check: Check[T]) -> Check[T | None]:
    return lambda name, value: None if value is None else check(name, value)
