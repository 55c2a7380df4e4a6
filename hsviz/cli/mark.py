"""`hsviz mark`: from a homework and its hand-ins to a table of marks."""

import statistics
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from hsviz.cli.fit import printable
from hsviz.cli.output import written
from hsviz.exchange.sheets import as_csv, inert
from hsviz.lessons.collecting import Collection, collect
from hsviz.lessons.course import read_file
from hsviz.lessons.homework import resumed
from hsviz.lessons.lesson import Lesson
from hsviz.lessons.marking import Result, by_student, result_of
from hsviz.lessons.posing import student_key
from hsviz.limits import Refusal
from hsviz.picture.formatting import count, number, percent
from hsviz.state.link import write_link
from hsviz.state.view import View


def _say(line: str) -> None:
    print(printable(line))


def _results(lesson: Lesson, found: Collection) -> Iterator[Result]:
    """A terminal gets one line of progress, and a log gets ten."""
    groups, live = by_student(found.submissions), sys.stderr.isatty()
    for done, group in enumerate(groups, 1):
        yield result_of(lesson, group)
        if live or done % max(10, len(groups) // 10) == 0 or done == len(groups):
            end = "\r" if live and done < len(groups) else "\n"
            print(f"Marked {done:,} of {len(groups):,}", end=end, file=sys.stderr, flush=True)


def _table(lesson: Lesson, results: Sequence[Result]) -> bytes:
    def cell(mark: float | None) -> Any:
        return "" if mark is None else int(mark) if mark == int(mark) else round(mark, 6)

    header = ["student", *(inert(step.title) for step in lesson.questions), "total", "note"]
    rows = [
        [inert(each.student), *map(cell, [*each.marks, each.total]), inert(" ".join(each.notes))]
        for each in results
    ]
    return as_csv([header, *rows])


def _summary(lesson: Lesson, results: Sequence[Result]) -> Iterator[str]:
    if not (marked := [result for result in results if result.marked]):
        return
    width = min(50, max(8, *(len(step.title) for step in lesson.questions)))
    yield f"{'Question':<{width}}  Answered  Right"
    for k, step in enumerate(lesson.questions):
        answered, right = sum(each.answered[k] for each in marked), sum(each.right[k] for each in marked)
        yield f"{step.title[:width]:<{width}}  {answered:>8}  {right:>5}  {percent(right / len(marked)):>6}"
    mean, most = (
        sum(each.total or 0 for each in marked) / len(marked),
        sum(step.marks for step in lesson.questions),
    )
    yield f"The mean of {count(len(marked), 'student')} is {number(mean, 3)} out of {number(most)}."


def _show(lesson: Lesson, found: Collection, student: str, address: str) -> None:
    own = [each for each in found.submissions if student_key(each.hand_in.student) == student_key(student)]
    if not own or (result := result_of(lesson, own)).marked is None:
        raise Refusal(f"No hand-in for this homework has the ID “{student}”.")
    for step, mark, answered in zip(lesson.questions, result.marks, result.answered, strict=True):
        attempt = resumed(step, result.student, result.marked.answers)
        link = write_link(attempt.scene, View(attempt.frame or attempt.scene.frame))
        _say(
            f"{step.title}: {number(mark or 0)} of {number(step.marks)}{'' if answered else ', not answered'}"
        )
        _say(f"{address.rstrip('/')}/lessons/#{link}" if link else "It has too many points for a link.")


def mark(options: Namespace) -> None:
    if not (lesson := read_file(options.lesson)).homework:
        raise Refusal(
            f"{options.lesson.name} is no homework. It needs homework = true in a toml block under its title."
        )
    if options.output.suffix.lower() != ".csv":
        raise Refusal(f"The marks are a CSV file, so end the name in .csv, not {options.output.name}.")
    found = collect(options.handins)
    names = [each.hand_in.homework for each in found.submissions]
    if names and lesson.name not in names:
        usual = statistics.mode(names)
        raise Refusal(f"The hand-ins are for “{usual}”. If this is that homework, name its file {usual}.md.")
    if options.show is not None:
        return _show(lesson, found, options.show, options.address)
    if not found.submissions and not found.unread:
        raise Refusal(f"There are no files in {options.handins}.")
    with written(options.output, options.lesson, options.handins) as file:
        file.write(_table(lesson, results := list(_results(lesson, found))))
    problems = [*found.unread, *(f"{result.student}: {note}" for result in results for note in result.notes)]
    for line in [*_summary(lesson, results), *(["", "To look into:", *problems] if problems else []), ""]:
        _say(line)
    _say(f"The marks are in {options.output}. For links to a student's attempts, add --show ID.")
    return None
