"""Doing a homework: the student's ID, the questions with nothing that gives them away, and handing in."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hsviz.lessons import practice
from hsviz.lessons.handin import HandIn, answer_of, attempt_of, read_hand_in, student_id
from hsviz.lessons.lesson import HAND_IN, Lesson, Step
from hsviz.lessons.posing import student_key, task_in
from hsviz.lessons.reading import slug
from hsviz.lessons.staging import NOTHING
from hsviz.lessons.task import LessonSettings, Task
from hsviz.limits import MAX_ANSWER_POINTS, Refusal
from hsviz.picture.blocks import Block, Button, Entry, Group, Readouts, Row, Table, Text, Upload
from hsviz.picture.filters import without
from hsviz.picture.formatting import count, number, plain
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status, Work
from hsviz.state.checks import text
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS

OPEN = Upload("reopen", "Open a saved file")
TOO_MANY = (
    f"An answer may add at most {MAX_ANSWER_POINTS} points, so this one is not kept. Undo, or erase some."
)


def marks_phrase(marks: float) -> str:
    return f"{number(marks)}\u00a0mark{'' if marks == 1 else 's'}"


def _is_too_large(task: Task, scene: Scene) -> bool:
    return len(task.attempt(scene).rows) > len(task.scene.rows) + MAX_ANSWER_POINTS


def work_in(lesson: Lesson, step: Step, scene: Scene) -> Work:
    """Whose homework this is, and the answer that the scene holds."""
    key, answers = student_key(scene[LessonSettings].student), {}
    if key and step.asks and not _is_too_large(task := task_in(step, scene), scene):
        answers[step.name] = answer_of(step, task, scene)
    return Work(lesson.name, key, answers)


def resumed(step: Step, student: str, work: Mapping[str, Any]) -> Change:
    """A question as the student left it."""
    task = task_in(step, NOTHING.changed(student=student))
    scene = task.scene
    with suppress(Refusal):  # the lecturer has changed the question, and the answer no longer fits it
        scene = attempt_of(task, work.get(step.name) or {})
    return Change(scene.changed(lesson=step.address, student=student), frame=task.frame or task.scene.frame)


def _sheet(sentence: str, *blocks: Block) -> Picture:
    return Picture(Status(sentence), Plane(points=False), Blocks(sheet=[Group(blocks)]))


def welcome(lesson: Lesson) -> Picture:
    return _sheet(
        "Type your student ID to begin.",
        lesson.summary,
        Entry("student", "Student ID", ""),
        Text(
            "Your ID decides your own numbers, so type it with care. Your answers stay in this browser.",
            quiet=True,
        ),
        Group([Button("begin", "Begin", primary=True), OPEN]),
    )


def _state(step: Step, work: Mapping[str, Any]) -> str:
    if not isinstance(answer := work.get(step.name), dict):
        return "not answered"
    return "answered" if answer.get("wording") == step.wording else "changed since you answered"


def overview(lesson: Lesson, student: str, work: Mapping[str, Any]) -> Picture:
    states = {step: _state(step, work) for step in lesson.questions}
    left = [step for step, state in states.items() if state != "answered"]
    begun = len(left) < len(states)
    rows = [
        Row([step.title, marks_phrase(step.marks), state], "alarm" if begun and step in left else "")
        for step, state in states.items()
    ]
    name = f"{lesson.name}-{slug(student) or 'answers'}.json"
    buttons = [Button("download", "Save the file to hand in", ["hand-in.json", name], primary=not left)]
    if left:
        onward = left[0] if begun else lesson.steps[0]
        buttons.insert(0, Button("lesson", "Go on" if begun else "Start", onward.address, primary=True))
    return _sheet(
        f"You have {count(len(left), 'question')} still to answer."
        if left
        else "You have answered every question.",
        Text(f"Your student ID is *{plain(student)}*."),
        Text("Nothing is sent from here. Save the file, and *upload it to your course's own page*."),
        Group(buttons),
        Table(["Question", "Worth", ""], rows),
        Group([OPEN, Button("lesson_afresh", "Use another ID")]),
    )


def _question(task: Task, attempt: Scene, view: View) -> Picture:
    if not (task.tried or task.as_set):
        return practice.bare_picture(task, attempt, view)
    made = (task.picture or SUBJECTS[task.page].picture)(attempt, view)
    if task.as_set:
        return made
    marks = [mark for mark in made.plane.marks if getattr(mark, "means", "") != "error"]
    made = without(made, lambda block: isinstance(block, Readouts | Table | Text))
    return made.changed(sentence=task.question, actions=[], alarm=False, marks=marks)


def question(lesson: Lesson, step: Step, scene: Scene, view: View) -> Picture:
    """Check says only whether the answer is right, since its reasons would lead to the answer."""
    task, view = task_in(step, scene), replace(view, step=None)
    attempt = task.attempt(scene)
    made, guide = (
        _question(task, attempt, view),
        [Text(f"This is worth {marks_phrase(step.marks)}.", quiet=True)],
    )
    if _is_too_large(task, scene):
        guide.append(Text(TOO_MANY, tone="alarm"))
    elif lesson.offers_check and practice.is_checked(scene, attempt):
        right = task.check(attempt, view).right
        said = {True: Text("*Right.*", tone="good"), False: Text("*Not yet.*", tone="alarm")}
        guide.append(Text("Still training…", quiet=True) if right is None else said[bool(right)])
        made.pending |= right is None
    buttons = [Button("check", "Check", primary=True)] if lesson.offers_check else []
    buttons += [Button("restart", "Start again")] if answer_of(step, task, scene) else []
    return made.changed(guide=[*made.blocks.guide, *guide, *([Group(buttons)] if buttons else [])])


def _at_overview(lesson: Lesson, student: str) -> Scene:
    return NOTHING.changed(lesson=f"{lesson.name}/{HAND_IN}", student=student)


def _reopen(lesson: Lesson, value: Any) -> Change:
    try:
        saved = read_hand_in(text("The file", value))
    except Refusal as refusal:
        raise Refusal(f"That file could not be opened. {refusal}") from refusal
    if saved.homework != lesson.name:
        raise Refusal(f"That file is for the homework “{saved.homework}”, and this is “{lesson.name}”.")
    work = Work(lesson.name, student_key(saved.student), saved.answers)
    return Change(_at_overview(lesson, saved.student), work=work)


def react(lesson: Lesson, step: Step, scene: Scene, view: View, name: str, value: Any) -> Change | None:
    """None leaves the event to the step's own page."""
    student = scene[LessonSettings].student
    if name in ("student", "lesson_afresh"):
        return Change(_at_overview(lesson, student_id(value) if name == "student" else ""))
    if name == "reopen":
        return _reopen(lesson, value)
    if name == "begin" and not student:
        raise Refusal("Type your student ID first.")
    if not student or name in ("solve", "help", "variant", "hidden", "reloaded", "begin"):
        return Change(scene, view.step)
    if name == "restart" and step.asks:
        return resumed(step, student, {})
    return practice.react(step, scene, view, name, value) if step.asks else None


def hand_in(lesson: Lesson, scene: Scene, view: View) -> bytes:
    return HandIn.of(lesson, student_id(scene[LessonSettings].student), view.work).written()
