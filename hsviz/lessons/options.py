"""A toml block of a lesson file, and mistakes that know their line."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from hsviz.limits import Refusal
from hsviz.state.checks import Check

BACKSLASHES = r"Between double quotes, a backslash is lost. Put LaTeX between single ones, as '$\theta$'"
# Within double quotes, the \t of $\theta$ would be read as a tab.
_LATEX_AS_ESCAPE = re.compile(r"""[=,\[]\s*"(?:[^"$\n]|\$[^"$\n]*\$)*\$[^"$\n]*(?<!\\)\\[tfbnre][a-z]""")


class Mistake(Refusal):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line, self.cause = line, cause


@contextmanager
def on_line(line: int) -> Iterator[None]:
    """Blame this line for any refusal that does not know its own."""
    try:
        yield
    except Mistake:
        raise
    except Refusal as refusal:
        raise Mistake(line, str(refusal)) from refusal


def unknown(kind: str, name: str, known: Collection[str], most: int = 16) -> str:
    """Such as "There is no key called “dta”. Did you mean “data”?"."""
    from difflib import get_close_matches

    near = get_close_matches(name[:40], list(known), 1)
    others = f" There are: {', '.join(known)}." if 0 < len(known) <= most else ""
    return f"There is no {kind} called “{name[:40]}”.{f' Did you mean “{near[0]}”?' if near else others}"


class Options:
    """`line` is the line of the file on which the block's text begins."""

    def __init__(self, text: str, line: int, keys: Collection[str]) -> None:
        self._text, self.line = text, line
        try:
            self.values = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            at = line + min(getattr(error, "lineno", 1), text.count("\n") or 1) - 1
            advice = "Write key = value, with words in double quotes and every bracket closed"
            cause = getattr(error, "msg", "It is too long or too deeply nested")
            advice = BACKSLASHES if "\\" in cause else advice
            raise Mistake(at, f"This line of the toml block cannot be read. {cause}. {advice}.") from error
        if escaped := _LATEX_AS_ESCAPE.search(text):
            raise Mistake(line + text.count("\n", 0, escaped.end()), f"{BACKSLASHES}.")
        for key in self.values:
            if key not in keys:
                raise Mistake(self.line_of(key), unknown("key", key, keys, 30))

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def line_of(self, key: str, within: str = "") -> int:
        """The line of a key or, if it is there, of a name `within` its value."""
        start = 0
        for name in filter(None, (key, within)):
            found = re.compile(rf"""(?<![\w-]){re.escape(name)}(?=["']|\s*[=.\]])""").search(
                self._text, start
            )
            start = found.start() if found else start
        return self.line + self._text.count("\n", 0, start)

    def get[T, D](self, key: str, check: Check[T], default: D) -> T | D:
        with on_line(self.line_of(key)):
            return check(key, self.values[key]) if key in self.values else default

    def table(self, key: str) -> dict[str, Any]:
        if not isinstance(found := self.values.get(key, {}), dict):
            raise Mistake(self.line_of(key), f"Write this as {key} = {{ name = value }}.")
        return found
