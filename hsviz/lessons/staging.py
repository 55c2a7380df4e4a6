"""The scene, the view and the controls of a step, from its link and its toml block."""

from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlsplit

import numpy as np

from hsviz.data.presets import PRESETS
from hsviz.geometry.frame import Frame
from hsviz.lessons.lesson import Play, Step
from hsviz.lessons.options import Mistake, Options, on_line, unknown
from hsviz.lessons.task import LessonSettings
from hsviz.limits import Refusal
from hsviz.picture.filters import FIXTURES
from hsviz.state.checks import list_of, row, text, word
from hsviz.state.link import read_link
from hsviz.state.scene import Scene, read_rows
from hsviz.state.settings import DECLARED, coordinate, span
from hsviz.state.view import View, step_number
from hsviz.topics.catalogue import SUBJECTS
from hsviz.views.events import SHAPING, chosen, load_preset

SCENE_KEYS = ("page", "data", "points", "settings", "frame", "step", "controls", "play")
NOTHING = Scene(np.empty((0, 3)))
PATHS = {name.replace("_", "-"): name for name in SUBJECTS}


def linked(step: Step, link: str, options: Options) -> Step:
    try:
        url = urlsplit(link, scheme="http")
        scene, view = read_link(url.fragment)
    except ValueError as refusal:
        raise Refusal(f"The link could not be read. {refusal}") from refusal
    if scene[LessonSettings].lesson:
        raise Refusal("The link is to a lesson. Prepare the scene on one of the other pages.")
    if "hide" in parse_qs(url.query) and "controls" not in options:
        raise Refusal("The link hides controls. In a lesson, list those to keep as controls = [...].")
    path = url.path.removesuffix("index.html").rstrip("/").rpartition("/")[2]
    return replace(step, page=PATHS.get(path.replace("_", "-"), "lab"), scene=chosen(scene), view=view)


def staged(step: Step, options: Options) -> Step:
    page = PATHS[_named(options, "page", "page", PATHS)] if "page" in options else step.page
    scene, view = _with_points(_with_settings(step.scene, page, options), step.view, options)
    if play := _play(scene, options):
        scene, view = scene.changed(**{play.name: play.end}), replace(view, step=0)
    if "frame" in options:
        x, y, half = options.get("frame", row(coordinate, coordinate, span), (0, 0, 1))
        view = replace(view, frame=Frame(x, y, half, scene.stretch))
    if "step" in options:
        ends = options.values["step"] == "end"
        view = replace(view, step=None if ends else options.get("step", step_number, 0))
    named = [
        (name, options.line_of("controls", name)) for name in options.get("controls", list_of(word, 100), ())
    ]
    known = sorted({*FIXTURES, *DECLARED, *SUBJECTS[page].handlers})
    for name, line in named:
        if name not in known:
            raise Mistake(line, unknown("control", name, known))
    controls = tuple(name for name, _ in named) if "controls" in options else step.controls
    return replace(step, page=page, scene=scene, view=view, controls=controls, play=play, named=named)


def _named(options: Options, key: str, kind: str, known: Any) -> str:
    if (name := options.get(key, text, "")) not in known:
        raise Mistake(options.line_of(key), unknown(kind, name, known))
    return name


def _set(scene: Scene, name: str, value: Any) -> Scene:
    if name not in DECLARED:
        raise Refusal(unknown("setting", name, DECLARED))
    return scene.changed(**{name: value})


def _with_settings(scene: Scene, page: str, options: Options) -> Scene:
    for name, value in options.table("settings").items():
        with on_line(options.line_of("settings", name)):
            if name == "topic" and value not in SUBJECTS[page].topics:
                raise Refusal(unknown("topic on this page", str(value), SUBJECTS[page].topics))
            if name in SHAPING and "data" not in options:
                raise Refusal(f'{name} shapes the points of a preset, so the step needs data = "…" too.')
            scene = _set(scene, name, value)
    return scene


def _with_points(scene: Scene, view: View, options: Options) -> tuple[Scene, View]:
    if "data" in options:
        change = load_preset(scene, preset=_named(options, "data", "set of data", PRESETS))
        scene, view = change.scene.changed(**options.table("settings")), View(change.frame or view.frame)
    if "points" in options:
        with on_line(options.line_of("points")):
            scene = Scene(read_rows(options.values["points"]), scene.settings)
        view = View(scene.frame)
    return scene, view


def _play(scene: Scene, options: Options) -> Play | None:
    if not (table := options.table("play")):
        return None
    (name, ends), *others = table.items()
    with on_line(options.line_of("play", name)):
        if others or not isinstance(ends, list) or len(ends) != 2:
            raise Refusal("Name one setting, with its first value and its last, as play = { rise = [0, 1] }.")
        if name in SHAPING:
            raise Refusal(f"{name} shapes the points of a preset, and cannot be played.")
        start, end = (_set(scene, name, value).settings.value(name) for value in ends)
        if np.shape(start) != np.shape(end) or np.array([start, end]).dtype.kind not in "if":
            raise Refusal(
                f"Only numbers can be played, as many at the end as at the start. {name} is not so."
            )
    return Play(name, start, end)
