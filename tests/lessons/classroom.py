"""A class that does the example homework, for the tests and the benchmarks."""

from pathlib import Path

import hsviz.catalogue  # noqa: F401 (the pages declare the settings that a lesson may hold)
from hsviz.lessons.course import read_file
from hsviz.lessons.handin import HandIn, answer_of
from hsviz.lessons.posing import posed, student_key
from hsviz.lessons.task import added

EXAMPLE = Path(__file__).parents[2] / "examples" / "homework" / "circles-and-margins.md"


def solved(step, task):
    """The example's drawing has no stored solution. A blue point just short of an orange one will do."""
    if task.solution:
        return task.solution
    blue, orange = (task.scene.points[task.scene.labels == t] for t in (1, -1))
    nearest = orange[(orange @ (blue.mean(axis=0) - orange.mean(axis=0))).argmax()]
    return added(task.scene, nearest + 0.1 * (blue.mean(axis=0) - orange.mean(axis=0)), 1)


def hand_in(student, skip=(), saved=1, lesson=None):
    """A file in which every question is right, except that those in `skip` are not answered."""
    lesson, work = lesson or read_file(EXAMPLE), {}
    for step in lesson.questions:
        if step.name not in skip:
            task = posed(step, student_key(student))
            work[step.name] = answer_of(step, task, solved(step, task)) | {"saved": saved}
    return HandIn.of(lesson, student, work).written()
