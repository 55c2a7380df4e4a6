"""LaTeX as MathML nodes. Only the elements and attributes that lay out a formula are passed on."""

from html import unescape
from typing import Any

from hsviz.limits import MAX_LATEX_CHARACTERS, Refusal

TAGS = """math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mtable
mtr mtd mstyle mpadded mphantom"""
ATTRIBUTES = """display displaystyle scriptlevel mathvariant stretchy fence form accent largeop movablelimits
linethickness lspace rspace minsize maxsize width"""


def mathml(latex: str, block: bool) -> list[Any]:
    from latex2mathml.converter import convert_to_element

    if len(latex) > MAX_LATEX_CHARACTERS:
        raise Refusal(f"A formula may have at most {MAX_LATEX_CHARACTERS:,} characters.")
    if any(command in latex for command in (r"\newcommand", r"\def", r"\newenvironment", r"\DeclareMath")):
        raise Refusal("A formula cannot define commands. Write each one out.")
    bare = latex.replace("\\\\", "").replace(r"\{", "").replace(r"\}", "")
    if bare.count("{") != bare.count("}"):
        raise Refusal(f"The braces in the formula “{latex[:40]}” do not match.")
    try:
        return _node(convert_to_element(latex, display="block" if block else "inline"))
    except Refusal:
        raise
    except Exception as error:  # the library has a dozen kinds, with no base class of their own
        raise Refusal(f"The formula “{latex[:40]}” is not LaTeX that can be read.") from error


def _node(element: Any) -> list[Any]:
    text = unescape(element.text or "")
    if element.tag == "mi" and len(text) > 1 and text.startswith("\\"):
        raise Refusal(f"The formula uses {text[:40]}, which is no LaTeX command that hsviz knows.")
    tag = element.tag if element.tag in TAGS.split() else "mrow"
    kept = {name: value for name, value in element.attrib.items() if name in ATTRIBUTES.split()}
    return [tag, kept, *([text] if text else []), *map(_node, element)]
