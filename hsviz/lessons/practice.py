"""An exercise in progress: checking an attempt, then offering a hint, then a solution."""

import hashlib
from dataclasses import replace
from typing import Any

from hsviz.lessons.lesson import Step
from hsviz.lessons.posing import task_in
from hsviz.lessons.staging import NOTHING
from hsviz.lessons.task import LessonSettings, Task
from hsviz.picture.blocks import Block, Button, Group, Text
from hsviz.picture.picture import Change, Picture
from hsviz.state.jsontext import dumps
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.page import handle

KEPT = ("lesson", "student", "variant", "checked", "help", "hidden")  # the settings that are not the task's


def _fingerprint(attempt: Scene) -> str:
    return hashlib.blake2b(dumps(attempt.to_data()), digest_size=5).hexdigest()


def is_checked(scene: Scene, attempt: Scene) -> bool:
    return scene[LessonSettings].checked == _fingerprint(attempt)


def _asked(task: Task) -> list[Block]:
    """A lecturer's own question is in the text of its step."""
    return [Text(task.question)] if task.question else []


def _in_lesson(scene: Scene, within: Scene, **values: Any) -> Scene:
    return scene.changed(**{name: within.settings.value(name) for name in KEPT} | values)


def pose(step: Step, variant: int) -> Change:
    task = task_in(step, NOTHING.changed(variant=variant))
    return Change(
        task.scene.changed(lesson=step.address, variant=variant), frame=task.frame or task.scene.frame
    )


def bare_picture(task: Task, attempt: Scene, view: View) -> Picture:
    """A task's own picture is its question, unless it has a barer one. Failing both, its page's will do."""
    if own := task.bare or task.picture:
        return own(attempt, view).changed(guide=_asked(task), turns=(None, None))
    return SUBJECTS[task.page].question(attempt, view).changed(sentence=task.question, turns=(None, None))


def picture(step: Step, scene: Scene, view: View) -> Picture:
    """With all of the page's controls still in it. A clicker leads to the solution, until that is known."""
    s, task, view = scene[LessonSettings], task_in(step, scene), replace(view, step=None)
    attempt = task.attempt(scene)
    if scene[ViewSettings].hidden:
        return bare_picture(task, task.scene if s.help == "solution" else attempt, view)
    made = (task.picture or SUBJECTS[task.page].picture)(attempt, view)
    verdict = task.check(attempt, view) if is_checked(scene, attempt) else None
    right, shown = verdict is not None and verdict.right, s.help == "solution"
    guide = _asked(task)
    if verdict and verdict.right is None:
        guide.append(Text(verdict.reason, quiet=True))
    elif verdict:
        lead = "Not yet." if not right else "One solution." if shown else "Right."
        guide.append(Text(f"*{lead}* {verdict.reason}", tone="good" if right else "alarm"))
    if s.help == "hint" and not right:
        guide.append(Text(f"*Hint.* {task.hint}", tone="hint"))
    buttons = [] if right else [Button("check", "Check", primary=True)]
    solve = Button("solve", "Show a solution") if task.solution and not right else None
    if not right and s.help == "offered" and task.hint:
        buttons.append(Button("help", "Hint", "hint"))
    elif solve and s.help in ("offered", "hint"):
        buttons.append(solve)
    if "points" in task.controls and not right:
        buttons.append(Button("variant", "Start again", s.variant))
    if not step.question or step.question.random:
        buttons.append(Button("variant", "Another one", (s.variant + 1) % 1_000_000))
    return made.changed(
        marks=[*made.plane.marks, *(verdict.marks if verdict else ())],
        guide=[*guide, Group(buttons)],
        pending=made.pending or (verdict is not None and verdict.right is None),
        achieved=step.address if right and not shown else "",
        turns=(None, None if shown else solve),
    )


def react(step: Step, scene: Scene, view: View, name: str, value: Any) -> Change:
    task = task_in(step, scene)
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
    if name == "solve" and task.solution:
        checked = _fingerprint(task.attempt(task.solution))
        return Change(_in_lesson(task.solution, scene, checked=checked, help="solution"))
    page = SUBJECTS[task.page]
    change = handle(
        replace(page, events={**page.events, **task.events}), _in_lesson(attempt, scene), view, name, value
    )
    changed = _in_lesson(task.attempt(change.scene), change.scene)
    return Change(task.follow(changed) if task.follow else changed, frame=change.frame)
