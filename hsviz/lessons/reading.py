"""Reading a lesson from its Markdown file. The format is in docs/teaching.md."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from hsviz.lessons.exercises import EXERCISES
from hsviz.lessons.lesson import TEXT, Lesson, Step
from hsviz.lessons.options import Mistake, Options, on_line, unknown
from hsviz.lessons.prose import Typesetter, markdown
from hsviz.lessons.staging import NOTHING, SCENE_KEYS, linked, staged
from hsviz.picture.blocks import Prose
from hsviz.state.checks import flag, text, whole, word
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS
from hsviz.state.view import View

if TYPE_CHECKING:
    from markdown_it.token import Token

LESSON_KEYS = ("minutes",)
ANY_STEP_KEYS = ("address", "notes")
KEYS = (*SCENE_KEYS, "cover", "exercise", *ANY_STEP_KEYS)
LINK = re.compile(r"<?(\S*#scene=[^\s>]*)>?")


def slug(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower().replace("'", "")))[:60]


def _line(token: Token) -> int:
    return (token.map or [0])[0] + 1


def _is_toml(token: Token) -> bool:
    return token.type == "fence" and token.info.strip().lower() == "toml" and not token.level


@dataclass
class _Parts:
    """What stands under a heading. A link and a toml block each come with their line."""

    links: list[tuple[str, int]] = field(default_factory=list)
    blocks: list[tuple[str, int]] = field(default_factory=list)
    nodes: list[object] = field(default_factory=list)

    @staticmethod
    def of(tokens: Sequence[Token], typesetter: Typesetter) -> _Parts:
        parts = _Parts()
        starts = [i for i, token in enumerate(tokens) if not token.level and token.nesting >= 0]
        for start, end in pairwise([*starts, len(tokens)]):
            first, line = tokens[start], _line(tokens[start])
            lines = tokens[start + 1].content.split("\n") if first.type == "paragraph_open" else []
            links = {k: match[1] for k, each in enumerate(lines) if (match := LINK.fullmatch(each.strip()))}
            if _is_toml(first):
                parts.blocks.append((first.content, line + 1))
            elif links:
                parts.links += [(link, line + k) for k, link in links.items()]
                words = "\n".join(each for k, each in enumerate(lines) if k not in links)
                parts.nodes += typesetter.of_text(words, line).nodes
            else:
                parts.nodes += typesetter.prose(tokens[start:end]).nodes
        return parts


def read_lesson(name: str, source: str, folder: Path | None = None) -> Lesson:
    """`name` begins the address of each step, and `folder` holds the images."""
    tokens, typesetter = markdown().parse(source), Typesetter(folder)
    if not tokens or tokens[0].tag != "h1":
        raise Mistake(1, "A lesson begins with its title, as “# Title”.")
    heading = ("heading_open", "h2", 0)
    starts = [i for i, token in enumerate(tokens) if (token.type, token.tag, token.level) == heading]
    if not starts:
        raise Mistake(1, "The lesson has no steps. Begin each with “## Its title”.")
    options, summary = _opening(tokens[3 : starts[0]], typesetter)
    steps: list[Step] = []
    for start, end in pairwise([*starts, len(tokens)]):
        with on_line(line := _line(tokens[start])):
            parts = _Parts.of(tokens[start + 3 : end], typesetter)
            steps.append(_step(name, tokens[start + 1].content, line, parts, steps, typesetter))
    minutes = options.get("minutes", whole(1, 1000), 0) or None
    return Lesson(tokens[1].content, summary, steps, minutes, typesetter.images, typesetter.slips)


def _opening(tokens: Sequence[Token], typesetter: Typesetter) -> tuple[Options, Prose]:
    """A toml block that cannot be the lesson's own stays in the summary, as code."""
    options = Options("", 1, ())
    if block := next(filter(_is_toml, tokens), None):
        try:
            options = Options(block.content, _line(block) + 1, LESSON_KEYS)
            tokens = [token for token in tokens if token is not block]
        except Mistake as slip:
            typesetter.slips.append(slip)
    return options, typesetter.prose(tokens)


def _step(
    name: str, title: str, line: int, parts: _Parts, before: Sequence[Step], typesetter: Typesetter
) -> Step:
    for found, kind in (parts.links, "link to a scene"), (parts.blocks, "toml block"):
        if len(found) > 1:
            raise Mistake(found[1][1], f"This is a second {kind}, and a step has only one.")
    options = Options(*next(iter(parts.blocks), ("", line)), KEYS)
    address = f"{name}/{options.get('address', word, '') or slug(title)}"
    if address.endswith("/") or any(address == step.address for step in before):
        raise Mistake(line, "Each step needs a title of its own, from which its link is made.")
    notes = options.get("notes", text, "")
    step = Step(address, title, Prose(parts.nodes), "lab", Scene.of_preset(DEFAULTS), View())
    step = replace(step, notes=typesetter.of_text(notes, options.line_of("notes")) if notes else None)
    if "exercise" in options:
        return _exercise(step, parts, options)
    last = next((each for each in reversed(before) if not each.exercise and each.page != TEXT), None)
    if options.values.get("page") == TEXT or not (last or parts.links or options.values.keys() & SCENE_KEYS):
        _alone(parts, options, "page", "A step of text alone has no scene")
        return replace(step, page=TEXT, scene=NOTHING)
    if parts.links:
        with on_line(parts.links[0][1]):
            step = linked(step, parts.links[0][0], options)
    elif "data" not in options and "points" not in options:
        if not last:
            raise Mistake(
                line, "This step has no scene. Put a link on a line of its own, or give data or points."
            )
        seen = replace(last.view, step=None) if last.play else last.view
        step = replace(step, page=last.page, scene=last.scene, view=seen, controls=last.controls)
    return replace(staged(step, options), cover=options.get("cover", flag, False))


def _alone(parts: _Parts, options: Options, key: str, reason: str) -> None:
    if parts.links:
        raise Mistake(parts.links[0][1], f"{reason}, so it takes no link.")
    for other in options.values:
        if other not in (key, *ANY_STEP_KEYS):
            raise Mistake(options.line_of(other), f"{reason}, so it takes no “{other}”.")


def _exercise(step: Step, parts: _Parts, options: Options) -> Step:
    _alone(parts, options, "exercise", "An exercise brings its own scene")
    if (name := options.get("exercise", text, "")) not in EXERCISES:
        raise Mistake(options.line_of("exercise"), unknown("exercise", name, EXERCISES, 40))
    return replace(step, exercise=name)
