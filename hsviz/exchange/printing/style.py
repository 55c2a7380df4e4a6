"""What can be chosen about a figure."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hsviz.limits import MAX_FIGURE_CM, MIN_FIGURE_CM, Refusal
from hsviz.state.checks import Check, flag, one_of, text

VIEWS = {"2d": "2D", "3d": "3D", "both": "Both"}
# In centimetres: with one view, and with two. A slide is Beamer's, under a title.
SIZES = {
    "slide": ((10.0, 7.2), (14.0, 7.2)),
    "column": ((8.5, 8.5), (8.5, 15.0)),
    "page": ((12.0, 10.0), (16.0, 8.5)),
}


@dataclass(frozen=True)
class Style:
    view: str = "both"
    size: str = "slide"  # one of SIZES, or such as "12x8"
    names: bool = False
    equation: bool = False

    @staticmethod
    def of(options: Mapping[str, Any]) -> Style:
        checks: dict[str, Check[Any]] = {"view": one_of(VIEWS), "size": text, "names": flag, "equation": flag}
        style = Style(
            **{name: check(f"The {name}", options[name]) for name, check in checks.items() if name in options}
        )
        style.centimetres(1)
        return style

    def centimetres(self, views: int) -> tuple[float, float]:
        if (size := self.size.strip().lower()) in SIZES:
            return SIZES[size][views > 1]
        if not (match := re.fullmatch(r"(\d+\.?\d*) *(?:cm)? *[x×] *(\d+\.?\d*) *(?:cm)?", size)):
            raise Refusal(
                f"The size must be {', '.join(SIZES)}, or centimetres such as 12x8, not “{size[:40]}”."
            )
        width, height = float(match[1]), float(match[2])
        if not MIN_FIGURE_CM <= min(width, height) <= max(width, height) <= MAX_FIGURE_CM:
            raise Refusal(
                f"Each side of a figure must be from {MIN_FIGURE_CM} to {MAX_FIGURE_CM} centimetres."
            )
        return width, height
