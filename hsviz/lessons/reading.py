"""Reading a lesson from its Markdown file. The format is in docs/teaching.md."""

import hashlib
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs, urlsplit

from hsviz.geometry.frame import Frame
from hsviz.lessons.exercises import EXERCISES
from hsviz.lessons.prose import markdown, prose
from hsviz.lessons.task import LessonSettings
from hsviz.limits import Refusal
from hsviz.picture.blocks import Prose
from hsviz.picture.filters import FIXTURES
from hsviz.state.checks import flag, list_of, mapping, one_of, optional, row, word
from hsviz.state.jsontext import dumps
from hsviz.state.link import read_link
from hsviz.state.scene import Scene, read_rows
from hsviz.state.settings import DECLARED, DEFAULTS, coordinate, span
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.views.events import load_preset

if TYPE_CHECKING:
    from markdown_it.token import Token

KEYS = ("page", "data", "points", "settings", "frame", "step", "controls", "exercise", "cover")
LINK = re.compile(r"<?(\S*#scene=[^\s>]*)>?")


@dataclass(frozen=True, eq=False)
class Step:
    address: str
    title: str
    text: Prose
    page: str
    scene: Scene
    view: View
    controls: tuple[str, ...] | None = None  # None is all of the page's
    exercise: str = ""
    cover: bool = False

    @cached_property
    def edition(self) -> str:
        """It changes when the step's file gives it another scene."""
        prepared = [self.page, self.exercise, self.scene.to_data(), self.view.to_data()]
        return hashlib.blake2b(dumps(prepared), digest_size=4).hexdigest()


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    summary: Prose
    steps: Sequence[Step]


def slug(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower().replace("'", "")))[:60]


def read_lesson(name: str, text: str) -> Lesson:
    """`name` begins the address of each step."""
    tokens = markdown().parse(text)
    if not tokens or tokens[0].tag != "h1":
        raise Refusal("line 1: A lesson begins with its title, as “# Title”.")
    starts = [
        i
        for i, token in enumerate(tokens)
        if (token.type, token.tag, token.level) == ("heading_open", "h2", 0)
    ]
    if not starts:
        raise Refusal("line 1: The lesson has no steps. Begin each with “## Its title”.")
    steps: list[Step] = []
    for start, end in pairwise([*starts, len(tokens)]):
        title, line = tokens[start + 1].content, (tokens[start].map or [0])[0] + 1
        try:
            if not slug(title) or any(slug(title) == slug(step.title) for step in steps):
                raise Refusal("Each step needs a title of its own, from which its link is made.")
            steps.append(_step(f"{name}/{slug(title)}", title, tokens[start + 3 : end], steps))
        except Refusal as refusal:
            raise Refusal(f"step {len(steps) + 1} (“{title[:60]}”, line {line}): {refusal}") from refusal
    return Lesson(tokens[1].content, prose(tokens[3 : starts[0]]), steps)


def _sorted(tokens: Sequence[Token]) -> Iterator[tuple[str, Any]]:
    """Each token as part of the step's "link", its "options" or its "text"."""
    rest = iter(enumerate(tokens))
    for i, token in rest:
        if token.type == "fence" and token.info.strip().lower() == "toml" and not token.level:
            yield "options", token.content
        elif token.type == "paragraph_open" and not token.level:
            lines = tokens[i + 1].content.splitlines()
            links = {line: match[1] for line in lines if (match := LINK.fullmatch(line.strip()))}
            yield from (("link", link) for link in links.values())
            words = "\n".join(line for line in lines if line not in links)
            yield from (("text", each) for each in markdown().parse(words))
            next(rest), next(rest)  # the paragraph's contents and its end
        else:
            yield "text", token


def _step(address: str, title: str, tokens: Sequence[Token], before: Sequence[Step]) -> Step:
    parts: dict[str, list[Any]] = {"link": [], "options": [], "text": []}
    for kind, part in _sorted(tokens):
        parts[kind].append(part)
    if len(parts["link"]) > 1 or len(parts["options"]) > 1:
        raise Refusal("A step has at most one link on a line of its own, and one toml block.")
    options, text = _options("".join(parts["options"])), prose(parts["text"])
    step = Step(address, title, text, "lab", Scene.of_preset(DEFAULTS), View())
    if "exercise" in options:
        if parts["link"] or len(options) > 1:
            raise Refusal("An exercise brings its own scene, so it takes no link and no other key.")
        return replace(step, exercise=one_of(EXERCISES)("exercise", options["exercise"]))
    if parts["link"]:
        try:
            url = urlsplit(parts["link"][0], scheme="http")
            scene, view = read_link(url.fragment)
        except ValueError as refusal:
            raise Refusal(f"The link could not be read. {refusal}") from refusal
        page = url.path.removesuffix("index.html").rstrip("/").rpartition("/")[2].replace("-", "_")
        if scene[LessonSettings].lesson:
            raise Refusal("The link is to a lesson. Prepare the scene on one of the other pages.")
        if "hide" in parse_qs(url.query) and "controls" not in options:
            raise Refusal("The link hides controls. In a lesson, list those to keep as controls = [...].")
        step = replace(step, page=page if page in SUBJECTS else "lab", scene=scene, view=view)
    elif not options.keys() & {"data", "points"}:
        if not (last := next((each for each in reversed(before) if not each.exercise), None)):
            raise Refusal("It has no scene. Put a link on a line of its own, or give data or points.")
        step = replace(step, page=last.page, scene=last.scene, view=last.view, controls=last.controls)
    return _adjusted(step, options)


def _options(text: str) -> dict[str, Any]:
    try:
        options = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"The toml block cannot be read: {error}.") from error
    if unknown := options.keys() - KEYS:
        raise Refusal(f"There is no key called {min(unknown)[:40]!r}. The keys are {', '.join(KEYS)}.")
    return options


def _adjusted(step: Step, options: dict[str, Any]) -> Step:
    paths = {name.replace("_", "-"): name for name in SUBJECTS}
    page = paths[one_of(paths)("page", options["page"])] if "page" in options else step.page
    settings = mapping("settings", options.get("settings", {}))
    if "topic" in settings:
        one_of(SUBJECTS[page].topics or ["left out"])("On this page, topic", settings["topic"])
    if "data" not in options and (idle := settings.keys() & {"preset", "count", "noise", "seed", "shift"}):
        raise Refusal(f'{min(idle)} shapes the points of a preset, so the step needs data = "…" too.')
    scene, view = step.scene.changed(**settings), step.view.to_data()
    frame: Frame | None = None
    if "data" in options:
        change = load_preset(scene, preset=options["data"])
        scene, frame = change.scene.changed(**settings), change.frame
    if "points" in options:
        scene = Scene(read_rows(options["points"]), scene.settings)
        frame = scene.frame
    view |= View(frame).to_data() if frame else {}
    if "frame" in options:
        view["frame"] = [*row(coordinate, coordinate, span)("frame", options["frame"]), scene.stretch]
    if "step" in options:
        view["step"] = None if options["step"] == "end" else options["step"]

    controls = optional(list_of(word, 100))("controls", options.get("controls", step.controls))
    known = {*FIXTURES, *DECLARED, *SUBJECTS[page].handlers}
    if "controls" in options and (unknown := set(controls or ()) - known):
        raise Refusal(f"This page has no control called {min(unknown)!r}.")
    cover = flag("cover", options.get("cover", False))
    return replace(step, page=page, scene=scene, view=View.from_data(view), controls=controls, cover=cover)
