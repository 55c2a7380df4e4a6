"""Formulas as MathML trees, from the Unicode that one would type.

Subscript and superscript characters attach to what they follow, {a|b} is a fraction, and "words" in
double quotes are set as text. A node is [tag, text] or [tag, child, child, ...].
"""

import re
from collections.abc import Iterator
from typing import Any

from hsviz.picture.blocks import Formula

Node = list[Any]

LOW, HIGH = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₛ₊₋", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵈ"
LEVEL = str.maketrans(LOW + HIGH, "0123456789ijks+−" + "0123456789−d")
_TOKEN = re.compile(rf'"[^"]*"|[0-9][0-9.\u202f]*|[{LOW}]+|[{HIGH}]+|\S')
_UPRIGHT = "Σ"
_RELATIONS = set("=≥≤<>⇔⇒←≈")
_SPACED = _RELATIONS | set("+−×")


def formula(*lines: str, lit: int | None = None) -> Formula:
    """A line may wrap before a relation, in a wide sum, or at a pause. Line `lit` stands out."""
    return Formula([list(_pieces(_row(iter(_TOKEN.findall(line))))) for line in lines], lit)


def as_text(node: Node) -> str:
    """A node, in the Unicode that one would read."""
    tag, *children = node
    parts = [each if isinstance(each, str) else as_text(each) for each in children]
    if tag in ("msub", "msup", "msubsup"):
        levels = {"msub": [LOW], "msup": [HIGH], "msubsup": [LOW, HIGH]}[tag]
        parts[1:] = [
            part.translate(str.maketrans(level.translate(LEVEL), level))
            for part, level in zip(parts[1:], levels, strict=True)
        ]
    return (
        {"mo": f" {parts[0]} ", "mfrac": f"({')/('.join(parts)})"}.get(tag, "".join(parts)) if parts else ""
    )


def _row(tokens: Iterator[str]) -> list[Node]:
    """Reads up to the bar or the brace that ends a part of a fraction."""
    nodes: list[Node] = []
    for token in tokens:
        if token in "|}":
            break
        if token == "{":
            nodes.append(["mfrac", ["mrow", *_row(tokens)], ["mrow", *_row(tokens)]])
        elif token[0] in HIGH and nodes[-1][0] == "msub":
            nodes[-1] = ["msubsup", *nodes[-1][1:], _leaf(token.translate(LEVEL))]
        elif token[0] in LOW + HIGH:
            nodes[-1] = ["msub" if token[0] in LOW else "msup", nodes[-1], _leaf(token.translate(LEVEL))]
        elif token in _SPACED:
            signs = token in "+−" and (not nodes or nodes[-1][0] == "mo" or nodes[-1][1] in ("(", ",\u00a0"))
            nodes.append(["mtext" if signs else "mo", token])
        else:
            nodes.append(_leaf(token))
    return nodes


def _leaf(token: str) -> Node:
    if token[0] == '"':
        return ["mtext", token[1:-1].replace(" ", "\u00a0")]
    if token[0].isdigit():
        return ["mn", token]
    return (
        ["mi", token]
        if token.isalpha() and token not in _UPRIGHT
        else ["mtext", ",\u00a0" if token == "," else token]
    )


def _pieces(nodes: list[Node]) -> Iterator[Node]:
    """Browsers do not wrap a formula, so it is sent as several. No product and no bracket is ever split."""
    piece: Node = ["math"]
    depth = 0
    for node in nodes:
        sign = node[0] == "mo" and node[1] != "×" and len(piece) > (1 if node[1] in _RELATIONS else 9)
        pause = piece[-1][0] == "mtext" and piece[-1][1].endswith(2 * "\u00a0")
        if not depth and (sign or pause):
            yield piece
            piece = ["math"]
        piece.append(node)
        base = node[1][1] if node[0].startswith("msu") else node[1]
        depth += (base == "(") - (base == ")")
    yield piece
