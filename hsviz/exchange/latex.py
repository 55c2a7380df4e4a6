"""Formulas and tables of working as LaTeX. It needs only the package amsmath."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from hsviz.picture.blocks import Formula, Readouts, Table
from hsviz.picture.filters import flattened
from hsviz.picture.formulas import HIGH, LEVEL, LOW
from hsviz.picture.picture import Picture

SIGNS = {
    "−": "-",
    "×": r"\times ",
    "·": r"\cdot ",
    "≥": r"\ge ",
    "≤": r"\le ",
    "≠": r"\ne ",
    "≈": r"\approx ",
    "⇔": r"\Leftrightarrow ",
    "⇒": r"\Rightarrow ",
    "←": r"\leftarrow ",
    "→": r"\rightarrow ",
    "‖": r"\|",
    "|": "|",
    "<": "<",
    ">": ">",
    "√": r"\surd ",
    "∞": r"\infty ",
    "±": r"\pm ",
    "½": r"\tfrac12 ",
    "¼": r"\tfrac14 ",
    "′": "'",
    "Σ": r"\sum ",
    "∗": "*",
    "✓": r"\surd ",
    "✗": r"\times ",
}
SPECIAL = {each: f"\\{each}" for each in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "[": "{[}",  # after \\ it would begin an option
    "*": "{*}",
    "\u00a0": "~",
    "\u202f": r"\,",
    "…": r"\dots{}",
    "\n": " ",
}
GREEK = "αβγδεζηθκλμνξπρστφχψωΓΔΘΛΠΦΩ"
_MATHS = re.compile(f"[{LOW}]+|[{HIGH}]+|[{GREEK}{re.escape(''.join(SIGNS))}]")
_RUNS = re.compile(f"(?:{_MATHS.pattern})+")
_ROOT = re.compile(r"\\surd ([0-9.]+)")
_LAYOUTS = {"mfrac": r"\frac{%s}{%s}", "msub": "{%s}_{%s}", "msup": "{%s}^{%s}", "msubsup": "{%s}_{%s}^{%s}"}


def _symbol(text: str) -> str:
    if text[0] in LOW + HIGH:
        return f"{{}}{'_' if text[0] in LOW else '^'}{{{text.translate(LEVEL).replace('−', '-')}}}"
    if text in GREEK:
        name = unicodedata.name(text).split()[-1].replace("LAMDA", "LAMBDA")
        return f"\\{name.title() if text.isupper() else name.lower()} "
    return SIGNS[text]


def in_text(text: str) -> str:
    """Any words, a user's too. They stay text, and their signs become mathematics."""
    escaped = "".join(SPECIAL.get(each, each) for each in text)
    return _RUNS.sub(lambda run: f"${''.join(map(_symbol, _MATHS.findall(run[0]))).strip()}$", escaped)


def _node(node: Sequence[Any]) -> str:
    tag, first = node[:2]
    if not isinstance(first, str):
        parts = tuple(map(_node, node[1:]))
        if tag in ("msub", "msup", "msubsup") and (len(parts[0]) == 1 or parts[0].strip()[1:].isalpha()):
            return parts[0].strip() + _LAYOUTS[tag].removeprefix("{%s}") % parts[1:]
        return _LAYOUTS[tag] % parts if tag in _LAYOUTS else "".join(parts)
    if first in SIGNS or (len(first) == 1 and first in GREEK):
        return _symbol(first)
    if tag == "mtext" and not re.fullmatch(r"[(),+/.!]\u00a0?", first):
        return rf"\text{{{in_text(first).replace('~', ' ')}}}"
    return first.replace("\u00a0", "").replace("\u202f", r"\,").replace("−", "-")


def of_formula(formula: Formula) -> str:
    lines = ["".join(_node(node) for piece in line for node in piece[1:]).strip() for line in formula.lines]
    lines = [_ROOT.sub(r"\\sqrt{\1}", line) for line in lines]
    if len(lines) == 1:
        return rf"\[ {lines[0]} \]"
    return "\n".join([r"\begin{align*}", " \\\\\n".join(f"  &{line}" for line in lines), r"\end{align*}"])


def of_table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return rf"  {' & '.join(map(in_text, cells))} \\"

    head = [line(columns) + r" \hline"] if any(columns) else []
    start = rf"\begin{{tabular}}{{l{'r' * (len(columns) - 1)}}}"
    return "\n".join([start, *head, *map(line, rows), r"\end{tabular}"])


def working_of(picture: Picture) -> Iterator[str]:
    """Each formula and table of a picture, in the order in which they are read."""
    parts = picture.blocks
    for block in flattened([*parts.guide, *parts.panel, *parts.strip, *parts.side]):
        if isinstance(block, Formula) and block.lines:
            yield of_formula(block)
        elif isinstance(block, Table) and block.rows:
            note = f"\n\n{in_text(block.note)}" if block.note else ""
            yield of_table(block.columns, [row.cells for row in block.rows]) + note
        elif isinstance(block, Readouts) and block.rows:
            yield of_table(["", ""], [(row.label, row.value) for row in block.rows])
