"""An exercise in progress: checking an attempt, then offering a hint, then a solution."""

import hashlib
from dataclasses import replace
from typing import Any

from hsviz.lessons.exercises import task_of
from hsviz.lessons.lesson import Step
from hsviz.lessons.task import LessonSettings, Task
from hsviz.picture.blocks import Block, Button, Group, Text
from hsviz.picture.picture import Change, Picture
from hsviz.state.jsontext import dumps
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.page import handle

KEPT = ("lesson", "variant", "checked", "help", "hidden")  # the settings that are not the task's


def _fingerprint(attempt: Scene) -> str:
    return hashlib.blake2b(dumps(attempt.to_data()), digest_size=5).hexdigest()


def _in_lesson(scene: Scene, within: Scene, **values: Any) -> Scene:
    return scene.changed(**{name: within.settings.value(name) for name in KEPT} | values)


def pose(step: Step, variant: int) -> Change:
    task = task_of(step.exercise, variant)
    return Change(
        task.scene.changed(lesson=step.address, variant=variant), frame=task.frame or task.scene.frame
    )


def bare_picture(task: Task, attempt: Scene, view: View) -> Picture:
    """A task's own picture is its question, unless it has a barer one. Failing both, its page's will do."""
    if own := task.bare or task.picture:
        return own(attempt, view).changed(guide=[Text(task.question)], turns=(None, None))
    return SUBJECTS[task.page].question(attempt, view).changed(sentence=task.question, turns=(None, None))


def picture(step: Step, task: Task, scene: Scene, view: View) -> Picture:
    """With all of the page's controls still in it. A clicker leads to the solution, until that is known."""
    s, attempt, view = scene[LessonSettings], task.attempt(scene), replace(view, step=None)
    if scene[ViewSettings].hidden:
        return bare_picture(task, task.scene if s.help == "solution" else attempt, view)
    made = (task.picture or SUBJECTS[task.page].picture)(attempt, view)
    verdict = task.check(attempt, view) if s.checked == _fingerprint(attempt) else None
    right, shown = verdict is not None and verdict.right, s.help == "solution"
    guide: list[Block] = [Text(task.question)]
    if verdict and verdict.right is None:
        guide.append(Text(verdict.reason, quiet=True))
    elif verdict:
        lead = "Not yet." if not right else "One solution." if shown else "Right."
        guide.append(Text(f"*{lead}* {verdict.reason}", tone="good" if right else "alarm"))
    if s.help == "hint" and not right:
        guide.append(Text(f"*Hint.* {task.hint}", tone="hint"))
    buttons = [] if right else [Button("check", "Check", primary=True)]
    if not right and s.help in ("offered", "hint"):
        buttons.append(
            Button("solve", "Show a solution") if s.help == "hint" else Button("help", "Hint", "hint")
        )
    if "points" in task.controls and not right:
        buttons.append(Button("variant", "Start again", s.variant))
    buttons.append(Button("variant", "Another one", (s.variant + 1) % 1_000_000))
    return made.changed(
        marks=[*made.plane.marks, *(verdict.marks if verdict else ())],
        guide=[*guide, Group(buttons)],
        pending=made.pending or (verdict is not None and verdict.right is None),
        achieved=step.address if right and not shown else "",
        turns=(None, None if right or shown else Button("solve", "Show a solution")),
    )


def react(step: Step, task: Task, scene: Scene, view: View, name: str, value: Any) -> Change:
    attempt, s = task.attempt(scene), scene[LessonSettings]
    if name == "variant":
        posed = pose(step, scene.changed(variant=value)[LessonSettings].variant)
        return replace(posed, camera=())
    if name == "check":
        return Change(
            scene.changed(checked=_fingerprint(attempt), help="offered" if s.help == "none" else s.help)
        )
    if name == "hidden":
        return Change(scene.changed(hidden=value))
    if name == "solve":
        checked = _fingerprint(task.attempt(task.solution))
        return Change(_in_lesson(task.solution, scene, checked=checked, help="solution"))
    page = SUBJECTS[task.page]
    change = handle(
        replace(page, events={**page.events, **task.events}), _in_lesson(attempt, scene), view, name, value
    )
    return Change(task.follow(change.scene) if task.follow else change.scene, frame=change.frame)
