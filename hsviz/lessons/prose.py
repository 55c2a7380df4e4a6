"""Markdown as a tree of plain elements. HTML in it stays text, and nothing is loaded from elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hsviz.lessons.images import image_in
from hsviz.lessons.latex import mathml
from hsviz.lessons.options import Mistake, on_line
from hsviz.limits import Refusal
from hsviz.picture.blocks import Prose

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

STRAY_LINK = (
    "This link to a scene is inside the text, so the step does not open on it. Give it a line of its own."
)


@cache
def markdown() -> MarkdownIt:
    """The parser takes a tenth of a second to load in a browser, and only lessons need it."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # Without spaces or digits beside the signs, "$5 and $10" stays text.
    rules = {"allow_labels": False, "allow_space": False, "allow_digits": False, "double_inline": True}
    return MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin, **rules)


@dataclass
class Typesetter:
    """It notes the images that it meets, and the slips."""

    folder: Path | None = None
    images: list[str] = field(default_factory=list)
    slips: list[Mistake] = field(default_factory=list)
    _line: int = 1
    _first: int = 1

    def prose(self, tokens: Sequence[Token], first: int = 1) -> Prose:
        """`first` is the line of the file on which the text that was parsed begins."""
        from markdown_it.tree import SyntaxTreeNode

        self._first = first
        return Prose(list(self._children(SyntaxTreeNode(tokens))))

    def of_text(self, text: str, line: int) -> Prose:
        return self.prose(markdown().parse(text), line)

    def of_line(self, text: str, line: int) -> Prose:
        """With no paragraph round it, and no list if it begins with a number."""
        return self.prose(markdown().parseInline(text), line)

    def _children(self, parent: SyntaxTreeNode) -> Iterator[Any]:
        for node in parent.children:
            if node.block and node.map:
                self._line = self._first + node.map[0]
            self._line += node.type in ("softbreak", "hardbreak")
            yield from self._nodes(node)

    def _nodes(self, node: SyntaxTreeNode) -> Iterator[Any]:
        match node.type:
            case "text":
                if "#scene=" in node.content:
                    self.slips.append(Mistake(self._line, STRAY_LINK))
                yield node.content
            case "softbreak":
                yield " "
            case "inline":
                yield from self._children(node)
            case "code_inline" | "code_block" | "fence":
                yield ["code" if node.type == "code_inline" else "pre", {}, node.content]
            case "math_inline" | "math_inline_double" | "math_block":
                yield self._formula(node)
            case "image":
                with on_line(self._line):
                    self.images.append(image_in(self.folder, str(node.attrs["src"])))
                yield ["img", {"data-image": self.images[-1], "alt": node.content}]
            case "link":
                if "#scene=" in (href := str(node.attrs["href"])) and node.markup != "autolink":
                    self.slips.append(Mistake(self._line, STRAY_LINK))
                yield ["a", {"href": href, "target": "_blank", "rel": "noreferrer"}, *self._children(node)]
            case "th" | "td":
                yield [node.tag, dict(node.attrs), *self._children(node)]  # the parser's own alignment
            case _:
                yield [node.tag, {}, *self._children(node)]

    def _formula(self, node: SyntaxTreeNode) -> Any:
        """One that cannot be read is shown as it was typed."""
        try:
            return mathml(node.content.strip(), block=node.type != "math_inline")
        except Refusal as refusal:
            self.slips.append(Mistake(self._line, str(refusal)))
            return f"{node.markup}{node.content}{node.markup}"
