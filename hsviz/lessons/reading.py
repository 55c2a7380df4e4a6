"""Reading a lesson from its Markdown file. The format is in docs/teaching.md."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from hsviz.data.presets import PRESETS, Cloud
from hsviz.lessons.asking import QUESTION_KEYS, own_question
from hsviz.lessons.exercises import EXERCISES
from hsviz.lessons.lesson import HAND_IN, TEXT, Lesson, Step
from hsviz.lessons.options import Mistake, Options, on_line, unknown
from hsviz.lessons.prose import Typesetter, markdown
from hsviz.lessons.staging import NOTHING, SCENE_KEYS, linked, staged
from hsviz.lessons.vetting import doubts, idle_penalty
from hsviz.limits import Refusal
from hsviz.picture.blocks import Prose
from hsviz.state.checks import flag, number, text, whole, word
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS
from hsviz.state.view import View

if TYPE_CHECKING:
    from markdown_it.token import Token

LESSON_KEYS = ("minutes", "homework", "check")
ANY_STEP_KEYS = ("address", "notes")
KEYS = (*SCENE_KEYS, "cover", "exercise", "marks", *QUESTION_KEYS, *ANY_STEP_KEYS)
UNWORDED = ("marks", "hint", "cover", *ANY_STEP_KEYS)  # a change to these leaves a question as it was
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
    words: list[str] = field(default_factory=list)

    @staticmethod
    def of(tokens: Sequence[Token], typesetter: Typesetter) -> _Parts:
        parts = _Parts(
            words=[word for token in tokens if not _is_toml(token) for word in token.content.split()]
        )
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
    homework, steps = options.get("homework", flag, False), list[Step]()
    for start, end in pairwise([*starts, len(tokens)]):
        with on_line(line := _line(tokens[start])):
            parts = _Parts.of(tokens[start + 3 : end], typesetter)
            step = _step(name, tokens[start + 1].content, line, parts, steps, typesetter)
            steps.append(replace(step, homework=homework))
            if homework and step.name == HAND_IN:
                raise Refusal("A homework ends with its own step “Hand in”. Give this one another title.")
    if homework:
        if not any(step.asks for step in steps):
            raise Mistake(options.line_of("homework"), "A homework needs at least one question.")
        steps.append(Step(f"{name}/{HAND_IN}", "Hand in", Prose([]), TEXT, NOTHING, View(), homework=True))
    minutes, check = options.get("minutes", whole(1, 1000), None), options.get("check", flag, not homework)
    return Lesson(tokens[1].content, summary, steps, minutes, typesetter.images, typesetter.slips, check)


def _opening(tokens: Sequence[Token], typesetter: Typesetter) -> tuple[Options, Prose]:
    """A toml block that cannot be the lesson's own stays in the summary, as code."""
    options = Options("", 1, ())
    if block := next(filter(_is_toml, tokens), None):
        try:
            options = Options(block.content, _line(block) + 1, LESSON_KEYS)
            tokens = [token for token in tokens if token is not block]
        except Mistake as slip:
            if re.search(r"(?im)^\s*homework\b", block.content):  # as a lesson, it would show its solutions
                raise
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
    last = next((each for each in reversed(before) if not each.asks and each.page != TEXT), None)
    inherits = last and not (parts.links or options.values.keys() & {"data", "points", "exercise"})
    step = replace(step, wording=_wording(parts, options, last.wording if last and inherits else ""))
    if "exercise" in options:
        step = _exercise(step, parts, options)
    else:
        step = _asking(_with_scene(step, line, parts, options, last), options, typesetter)
    if "marks" in options and not step.asks:
        raise Mistake(options.line_of("marks"), "This step has marks, but asks nothing.")
    return replace(step, marks=options.get("marks", number(0, 1000), 1))


def _wording(parts: _Parts, options: Options, inherited: str) -> str:
    values = {key: value for key, value in options.values.items() if key not in UNWORDED}
    written = json.dumps([inherited, parts.words, values], sort_keys=True, default=str)
    return hashlib.blake2b(written.encode(), digest_size=4).hexdigest()


def _with_scene(step: Step, line: int, parts: _Parts, options: Options, last: Step | None) -> Step:
    if options.values.get("page") == TEXT or not (last or parts.links or options.values.keys() & SCENE_KEYS):
        _alone(parts, options, ("page", "choices", "answer", "hint"), "A step of text alone has no scene")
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


def _asking(step: Step, options: Options, typesetter: Typesetter) -> Step:
    """The question is posed once here, so that a mistake in it is found by the lecturer."""
    if (own := own_question(options, typesetter)) is None:
        return step
    if own.random and not isinstance(PRESETS.get(options.values.get("data", "")), Cloud):
        clouds = ", ".join(name for name, each in PRESETS.items() if isinstance(each, Cloud))
        raise Mistake(options.line_of("random"), f"Random points need data to be one of {clouds}.")
    if step.play:
        raise Mistake(options.line_of("play"), "A question cannot play a setting.")
    step = replace(step, question=own, controls=step.controls if "controls" in options else None)
    step = replace(step, scene=step.scene.changed(hidden=False))
    if idle_penalty(step):
        raise Mistake(
            options.line_of("settings", "C"), 'C has no effect on a hard margin. Add margin = "soft".'
        )
    with on_line(line := options.line_of("ask" if own.ask else "conditions")):
        typesetter.slips += [Mistake(line, doubt) for doubt in doubts(step, own)]
    return step


def _alone(parts: _Parts, options: Options, keys: Sequence[str], reason: str) -> None:
    if parts.links:
        raise Mistake(parts.links[0][1], f"{reason}, so it takes no link.")
    for other in options.values:
        if other not in (*keys, "marks", *ANY_STEP_KEYS):
            raise Mistake(options.line_of(other), f"{reason}, so it takes no “{other}”.")


def _exercise(step: Step, parts: _Parts, options: Options) -> Step:
    _alone(parts, options, ["exercise"], "An exercise brings its own scene")
    if (name := options.get("exercise", text, "")) not in EXERCISES:
        raise Mistake(options.line_of("exercise"), unknown("exercise", name, EXERCISES, 40))
    return replace(step, exercise=name)
