"""What an exercise is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hsviz.data.chance import Chance, Dice
from hsviz.data.presets import PRESETS, Cloud
from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.limits import MAX_POINTS, Refusal
from hsviz.picture.marks import Mark
from hsviz.picture.picture import Change, Handler, Picture
from hsviz.state.checks import list_of, number, one_of, optional, phrase, whole, word
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS, SettingsGroup, seed_number, setting
from hsviz.state.view import View

DRAWS = 500  # a poser's condition holds for far more than one draw in this many


class LessonSettings(SettingsGroup):
    lesson: str = setting("", phrase)  # the address of a step, "lesson/step"; empty for the list of lessons
    edition: str = setting("", word)  # the fingerprint of the step as its file had it when it was opened
    variant: int = setting(0, seed_number)  # of the exercise
    student: str = setting("", phrase)  # the ID, as typed, of whoever is doing a homework
    picked: tuple[int, ...] = setting((), list_of(whole(0, MAX_POINTS), 100))
    answer: str = setting("", word)
    guess: float | None = setting(None, optional(number(-1e100, 1e100)))
    checked: str = setting("", word, viewing=True)  # the fingerprint of the attempt that was last checked
    help: str = setting("none", one_of(["none", "offered", "hint", "solution"]), viewing=True)


@dataclass(frozen=True)
class Verdict:
    right: bool | None  # None while the answer is still being worked out
    reason: str
    marks: Sequence[Mark] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Task:
    """One instance of an exercise. `check` computes on the attempt, so any right answer passes."""

    question: str
    hint: str
    scene: Scene  # as the student finds it
    solution: Scene | None  # one right answer, if any is known
    check: Callable[[Scene, View], Verdict]
    free: Sequence[str] = ()  # the settings that the student may change
    controls: Sequence[str] = ()  # with "points" among them, the points may be changed too
    page: str = "lab"  # it interprets the events, and draws the picture unless the task has its own
    picture: Callable[[Scene, View], Picture] | None = None
    bare: Callable[[Scene, View], Picture] | None = None  # with nothing that gives the answer away
    tried: bool = False  # it can be solved only by trying, so homework shows the fit, without its numbers
    as_set: bool = False  # homework shows all of its picture, since the lecturer asks for that
    events: Mapping[str, Handler] = field(default_factory=dict)
    follow: Callable[[Scene], Scene] | None = None  # applied after every event
    frame: Frame | None = None

    def attempt(self, scene: Scene) -> Scene:
        """The task's own scene, with what the student was free to change taken from theirs."""
        rows = scene.rows if "points" in self.controls else self.scene.rows
        return Scene(rows, self.scene.settings).changed(**{k: scene.settings.value(k) for k in self.free})


def drawn[T](draw: Callable[[], T], fits: Callable[[T], object], draws: int = DRAWS) -> T:
    """The first draw that makes a fair question."""
    for _ in range(draws):
        if fits(found := draw()):
            return found
    raise Refusal(f"In {draws} draws, no points were found that suit this question.")


def is_personal(rng: Chance) -> bool:
    """Homework needs numbers of which there are enough for a whole class. Practice has rounder ones."""
    return isinstance(rng, Dice)


def scene_of(points: Floats, labels: ArrayLike, **settings: Any) -> Scene:
    return Scene(np.column_stack([points.round(3) + 0.0, labels]), DEFAULTS.changed(settings))


def sample(rng: Chance, name: str, count: int, **settings: Any) -> Scene:
    """Points of a preset, turned by a random angle."""
    cloud, source = (
        PRESETS[name],
        rng if is_personal(rng) else np.random.default_rng(int(rng.integers(10**6))),
    )
    assert isinstance(cloud, Cloud)
    rows = cloud.drawn(source, count, 0)
    return scene_of(turned(rows[:, :2], rng.uniform(0, 2 * np.pi)), rows[:, 2], **settings)


def turned(points: Floats, angle: float) -> Floats:
    return points @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def added(scene: Scene, point: Floats, label: float) -> Scene:
    return Scene(np.vstack([scene.rows, [*point.round(3), label]]), scene.settings)


def moved(scene: Scene, index: int, point: Floats) -> Scene:
    rows = scene.rows.copy()
    rows[index, :2] = point.round(3)
    return Scene(rows, scene.settings)


def not_one_added(start: Scene, attempt: Scene) -> Verdict | None:
    """The objection, unless the attempt is the start with one more point, in a place of its own."""
    if not np.array_equal(attempt.rows[: len(start.rows)], start.rows):
        return Verdict(False, "The given points must stay as they were. Undo, or start again.")
    if (extra := len(attempt.rows) - len(start.rows)) != 1:
        return Verdict(False, f"Add exactly one point. You have added {extra or 'none'}.")
    if (start.points == attempt.points[-1]).all(axis=1).any():
        return Verdict(False, "Your point lies exactly on another. Find a place of its own.")
    return None


def not_one_moved(start: Scene, attempt: Scene) -> Verdict | None:
    """The objection, unless the attempt is the start with one point moved."""
    if not np.array_equal(attempt.labels, start.labels):
        return Verdict(False, "Keep the same points, with the same classes. Undo, or start again.")
    if (count := np.count_nonzero((attempt.points != start.points).any(axis=1))) != 1:
        return Verdict(False, f"Move exactly one point. You have moved {count or 'none'}.")
    return None


def toggled(scene: Scene, view: View, value: Any) -> Change:
    """A click picks a point, and another takes it back."""
    index = whole(0, len(scene.rows) - 1)("The point", value)
    return Change(scene.changed(picked=sorted({*scene[LessonSettings].picked} ^ {index})))
