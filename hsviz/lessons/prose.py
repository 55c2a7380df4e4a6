"""Markdown as a tree of plain elements. HTML in it stays text, and nothing is loaded from elsewhere."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from hsviz.limits import Refusal
from hsviz.picture.blocks import Prose

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode


@cache
def markdown() -> MarkdownIt:
    """The parser takes a tenth of a second to load in a browser, and only lessons need it."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})


def prose(tokens: Sequence[Token]) -> Prose:
    from markdown_it.tree import SyntaxTreeNode

    return Prose(list(_children(SyntaxTreeNode(tokens))))


def _children(parent: SyntaxTreeNode) -> Iterator[Any]:
    for node in parent.children:
        match node.type:
            case "text":
                yield node.content
            case "softbreak":
                yield " "
            case "inline":
                yield from _children(node)
            case "code_inline" | "code_block" | "fence":
                yield ["code" if node.type == "code_inline" else "pre", {}, node.content]
            case "image":
                raise Refusal("A lesson cannot show images. Link to the image instead.")
            case "link":
                yield [
                    "a",
                    {"href": node.attrs["href"], "target": "_blank", "rel": "noreferrer"},
                    *_children(node),
                ]
            case _:
                yield [node.tag, {}, *_children(node)]
