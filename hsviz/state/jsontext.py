"""Reading and writing JSON, with the one library that is quick and also runs in a browser."""

import re
from typing import Any

from msgspec.json import decode
from msgspec.json import encode as dumps

__all__ = ["NotJson", "dumps", "loads"]


class NotJson(ValueError):
    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


def loads(text: str | bytes) -> Any:
    data = text.encode(errors="replace") if isinstance(text, str) else text
    try:
        return decode(data)
    except (ValueError, RecursionError) as error:
        place = re.search(r"\(byte (\d+)\)", str(error))
        raise NotJson(str(error), data.count(b"\n", 0, int(place[1]) if place else None) + 1) from error
