"""Marking hand-ins. Every question is posed again from the student's ID, and checked again."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from hsviz.lessons.handin import HandIn, attempt_of
from hsviz.lessons.lesson import Lesson, Step
from hsviz.lessons.posing import posed, student_key
from hsviz.limits import Refusal
from hsviz.picture.formatting import number
from hsviz.state.view import View


@dataclass(frozen=True, eq=False)
class Submission:
    file: str
    hand_in: HandIn


@dataclass
class Result:
    """One student's. A question's mark is None if they handed in nothing for this homework."""

    student: str
    marks: list[float | None]
    answered: list[bool]
    right: list[bool]
    notes: list[str] = field(default_factory=list)
    marked: HandIn | None = None

    @property
    def total(self) -> float | None:
        return sum(mark or 0 for mark in self.marks) if self.marked else None


def _is_right(step: Step, hand_in: HandIn) -> bool:
    task = posed(step, student_key(hand_in.student))
    attempt, view = attempt_of(task, hand_in.answers[step.name]), View(task.frame or task.scene.frame)
    while (right := task.check(attempt, view).right) is None:
        pass
    return bool(right)


def _titles(steps: Iterable[Step]) -> str:
    return ", ".join(f"“{step.title}”" for step in steps)


def _changes(lesson: Lesson, submission: Submission) -> list[str]:
    hand_in, notes = submission.hand_in, []
    changed = [
        step
        for step in lesson.questions
        if step.wording != hand_in.answers.get(step.name, {}).get("wording", hand_in.questions.get(step.name))
    ]
    if changed:
        notes.append(
            f"{submission.file} was made before a change to {_titles(changed)}. "
            "It is marked against the present file."
        )
    if gone := hand_in.questions.keys() - {step.name for step in lesson.questions}:
        names = ", ".join(name[:60] for name in sorted(gone)[:20])
        notes.append(
            f"{submission.file} was made before these questions were removed or renamed: {names}. "
            'Give a renamed step its old name, as address = "…".'
        )
    return notes


def _marked(lesson: Lesson, submission: Submission) -> Result:
    hand_in, notes, right = submission.hand_in, _changes(lesson, submission), []
    for step in lesson.questions:
        try:
            right.append(step.name in hand_in.answers and _is_right(step, hand_in))
        except (ValueError, ArithmeticError) as error:
            cause = error if isinstance(error, Refusal) else "It could not be computed."
            notes.append(f"In {submission.file}, the answer to “{step.title}” is damaged. {cause}")
            right.append(False)
    marks: list[float | None] = [
        step.marks * earned for step, earned in zip(lesson.questions, right, strict=True)
    ]
    answered = [step.name in hand_in.answers for step in lesson.questions]
    return Result(hand_in.student, marks, answered, right, notes, hand_in)


def by_student(submissions: Iterable[Submission]) -> list[list[Submission]]:
    groups = defaultdict[str, list[Submission]](list)
    for submission in submissions:
        groups[student_key(submission.hand_in.student)].append(submission)
    return [groups[key] for key in sorted(groups)]


def result_of(lesson: Lesson, submissions: Sequence[Submission]) -> Result:
    """Of one student's files, that with the latest answer counts."""
    own = sorted(
        (each for each in submissions if each.hand_in.homework == lesson.name),
        key=lambda each: each.hand_in.saved,
    )
    size = len(lesson.questions)
    nothing = Result(submissions[0].hand_in.student, [None] * size, [False] * size, [False] * size)
    result = _marked(lesson, own[-1]) if own else nothing
    for other in own[:-1]:
        total = number(_marked(lesson, other).total or 0)
        result.notes.append(
            f"{other.file} has the same ID, and would get {total}. The one marked is {own[-1].file}."
        )
    for other in submissions:
        if other not in own:
            result.notes.append(f"{other.file} is for another homework, “{other.hand_in.homework}”.")
    return result
