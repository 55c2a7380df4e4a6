"""Which task a step poses, to whom."""

import unicodedata
from functools import lru_cache

from hsviz.data.chance import Dice
from hsviz.lessons.exercises import EXERCISES, task_of
from hsviz.lessons.lesson import Step
from hsviz.lessons.questions import own_task
from hsviz.lessons.task import LessonSettings, Task
from hsviz.state.scene import Scene


def student_key(typed: str) -> str:
    """An ID without its letter case, its spaces and any invisible characters."""
    plain = unicodedata.normalize("NFKC", typed).casefold()
    return "".join(each for each in plain if unicodedata.category(each)[0] not in "CZ")


@lru_cache(maxsize=256)
def posed(step: Step, whose: str) -> Task:
    """`whose` is a student's key, or the number of a variant."""
    dice = Dice(f"{step.address} {whose}")
    return own_task(step, step.question, dice) if step.question else EXERCISES[step.exercise](dice)


def task_in(step: Step, scene: Scene) -> Task:
    s = scene[LessonSettings]
    if step.homework:
        return posed(step, student_key(s.student))
    return posed(step, str(s.variant)) if step.question else task_of(step.exercise, s.variant)
