"""A student's answers, and the file that they are handed in as. The format is in docs/formats.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from hsviz.lessons.lesson import Lesson, Step
from hsviz.lessons.posing import student_key
from hsviz.lessons.task import Task
from hsviz.limits import MAX_ANSWER_POINTS, MAX_HAND_IN_BYTES, MAX_ID_CHARACTERS, Refusal
from hsviz.state.checks import mapping, number, phrase, text
from hsviz.state.jsontext import NotJson, dumps, loads
from hsviz.state.scene import Scene, read_rows

FORMAT, VERSION = "hsviz-hand-in", 1
TOO_LARGE = f"It is larger than the limit of {MAX_HAND_IN_BYTES / 1e6:g} MB for a hand-in."


def student_id(value: Any) -> str:
    """As typed, without the spaces round it."""
    typed = text("The student ID", value).strip()
    if not student_key(typed) or len(typed) > MAX_ID_CHARACTERS:
        raise Refusal(f"A student ID has from 1 to {MAX_ID_CHARACTERS} characters.")
    return "".join(each if each.isprintable() else " " for each in typed)


def answer_of(step: Step, task: Task, scene: Scene) -> dict[str, Any] | None:
    """What the student has changed, or None if that is nothing."""
    attempt, answer = task.attempt(scene), dict[str, Any]()
    changed = [name for name in task.free if attempt.settings.value(name) != task.scene.settings.value(name)]
    if changed:
        answer["settings"] = {name: attempt.settings.value(name) for name in changed}
    if not np.array_equal(attempt.rows, task.scene.rows):
        answer["points"] = attempt.to_data()["points"]
    return {"wording": step.wording, **answer} if answer else None


def attempt_of(task: Task, answer: Any) -> Scene:
    """Only what the task leaves free is taken from an answer."""
    parts = mapping("An answer", answer)
    given = mapping("An answer's settings", parts.get("settings", {}))
    rows = read_rows(parts["points"]) if "points" in parts else task.scene.rows
    if len(rows) > len(task.scene.rows) + MAX_ANSWER_POINTS:
        raise Refusal(f"An answer may add at most {MAX_ANSWER_POINTS} points.")
    return task.attempt(
        Scene(rows, task.scene.settings).changed(**{k: given[k] for k in task.free if k in given})
    )


@dataclass(frozen=True, eq=False)
class HandIn:
    homework: str
    student: str
    questions: Mapping[str, Any]  # the wording of each, when the file was saved
    answers: Mapping[str, Mapping[str, Any]]

    @staticmethod
    def of(lesson: Lesson, student: str, work: Mapping[str, Any]) -> HandIn:
        answers = {
            step.name: work[step.name] for step in lesson.questions if isinstance(work.get(step.name), dict)
        }
        return HandIn(lesson.name, student, {step.name: step.wording for step in lesson.questions}, answers)

    @property
    def saved(self) -> float:
        """When its last answer was given, by the student's own clock."""
        return max((answer.get("saved", 0) for answer in self.answers.values()), default=0)

    def written(self) -> bytes:
        if (
            len(data := dumps({"format": FORMAT, "version": VERSION, **vars(self)}) + b"\n")
            > MAX_HAND_IN_BYTES
        ):
            raise Refusal(f"{TOO_LARGE} Erase some points.")
        return data


def read_hand_in(written: str) -> HandIn:
    if len(written) > MAX_HAND_IN_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        parts = loads(written.removeprefix("\ufeff"))
    except NotJson as error:
        raise Refusal("It is cut off or damaged." if FORMAT in written else "It is not a hand-in.") from error
    if not isinstance(parts, dict) or parts.get("format") != FORMAT:
        raise Refusal("It is not a hand-in.")
    if parts.get("version") != VERSION:
        raise Refusal(
            f"It has format {str(parts.get('version'))[:20]}, and this hsviz reads format {VERSION}."
        )
    try:
        answers = mapping("The answers", parts.get("answers"))
        for answer in answers.values():
            number(0, 1e16)("The time of an answer", mapping("An answer", answer).get("saved", 0))
        questions = mapping("The questions", parts.get("questions"))
        return HandIn(
            phrase("The homework", parts.get("homework")),
            student_id(parts.get("student")),
            questions,
            answers,
        )
    except Refusal as refusal:
        raise Refusal(f"It is damaged. {refusal}") from refusal
