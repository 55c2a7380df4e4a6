"""What a lesson file is read into."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hsviz.lessons.asking import OwnQuestion
from hsviz.lessons.options import Mistake
from hsviz.picture.blocks import Prose
from hsviz.state.jsontext import dumps
from hsviz.state.scene import Scene
from hsviz.state.view import View

TEXT = "text"  # stands for the page of a step that has only words
HAND_IN = "hand-in"  # the last step of a homework, which lists its questions
STEP_MINUTES, EXERCISE_MINUTES = 2, 3
WIDE = 20  # a setting that grows by this factor is played along a logarithmic scale


@dataclass(frozen=True)
class Play:
    """A setting that a step moves from one value to another."""

    name: str
    start: Any
    end: Any

    def value(self, share: float) -> Any:
        start, end = np.array(self.start, float), np.array(self.end, float)
        if start.ndim == 0 and min(start, end) > 0 and not 1 / WIDE < end / start < WIDE:
            between = np.array(float(f"{start * (end / start) ** share:.3g}"))
        else:
            between = (start + share * (end - start)).round(4)
        within = np.clip(between, np.minimum(start, end), np.maximum(start, end)).tolist()
        return round(within) if isinstance(self.end, int) else within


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
    play: Play | None = None
    notes: Prose | None = None
    question: OwnQuestion | None = None
    homework: bool = False
    marks: float = 1
    wording: str = (
        ""  # a fingerprint of all in the file that decides what is asked. It never changes its form
    )
    named: Sequence[tuple[str, int]] = ()  # the controls that the step itself lists, each with its line

    @property
    def asks(self) -> bool:
        return bool(self.exercise or self.question)

    @property
    def name(self) -> str:
        return self.address.partition("/")[2]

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
    stated_minutes: int | None = None
    images: Sequence[str] = ()  # paths within the lesson's folder
    slips: Sequence[Mistake] = ()  # mistakes that do not keep it from opening
    offers_check: bool = True

    @property
    def name(self) -> str:
        return self.steps[0].address.partition("/")[0]

    @property
    def homework(self) -> bool:
        return self.steps[0].homework

    @property
    def questions(self) -> list[Step]:
        return [step for step in self.steps if step.asks]

    @property
    def minutes(self) -> int:
        guess = sum(EXERCISE_MINUTES if step.asks else STEP_MINUTES for step in self.steps)
        return self.stated_minutes or (guess if guess < 10 else 5 * round(guess / 5))
