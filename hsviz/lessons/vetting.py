"""Trying a lecturer's question out as it is read, so that the lecturer finds its faults before the class."""

from collections.abc import Iterator
from dataclasses import replace

from hsviz.data.chance import Dice
from hsviz.lessons.asking import OwnQuestion
from hsviz.lessons.lesson import TEXT, Step
from hsviz.lessons.quantities import OF_POINTS, quantities
from hsviz.lessons.questions import own_task
from hsviz.lessons.task import LessonSettings, Task
from hsviz.limits import Refusal
from hsviz.models.svm import SvmSettings
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS, ViewSettings
from hsviz.topics.catalogue import SUBJECTS

# If so many students each find a fair question in so few draws, no real one will run out of draws.
STUDENTS, FEW_DRAWS = 5, 20


def _check_conditions(step: Step, own: OwnQuestion, task: Task) -> None:
    """A quantity may be missing at first. But it must be there for some points that are easy to separate."""
    names = {each.name for each in own.conditions}
    if "points" not in task.controls and (fixed := names.intersection(OF_POINTS) - {"separable"}):
        raise Refusal(f'The student cannot change “{min(fixed)}” here. Add controls = ["points"].')
    if step.page == "five_cases" or {"lift", "learner"} & {*task.free}:
        return
    easy = (Scene.of_preset(DEFAULTS.changed({"preset": name})).rows for name in ("T", "rings"))
    for scene in task.scene, *(Scene(rows, task.scene.settings) for rows in easy):
        if names:
            names -= quantities(step.page, scene, step.view, scene).keys()
    if names:
        raise Refusal(f"With this page, learner and lift there is never a “{min(names)}”.")


def doubts(step: Step, own: OwnQuestion) -> Iterator[str]:
    """What may not be meant. A question that cannot work is refused."""
    topics = () if step.page == TEXT else SUBJECTS[step.page].topics
    if topics and not own.choices and step.scene[ViewSettings].topic not in topics:
        raise Refusal(f"The answer depends on the topic, so set topic to one of {', '.join(topics)}.")
    hurried = replace(own, draws=FEW_DRAWS)
    tasks = [
        own_task(step, hurried, Dice(f"{step.address} {k}")) for k in range(STUDENTS if own.random else 1)
    ]
    if own.conditions:
        _check_conditions(step, own, tasks[0])
    answers = {task.solution[LessonSettings].guess for task in tasks if task.solution}
    if own.ask and own.random and len(answers) == 1:
        yield f"In {STUDENTS} random draws, “{own.ask}” had the same value every time."


def idle_penalty(step: Step) -> bool:
    """Whether C is set, while the margin is hard and ignores it."""
    s = step.scene[SvmSettings]
    return (
        step.page == "lab"
        and step.scene.settings.value("learner") == "svm"
        and s.margin == "hard"
        and s.C != SvmSettings().C
    )
