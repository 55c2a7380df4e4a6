"""The list of lessons."""

from collections.abc import Collection
from dataclasses import replace

from hsviz.lessons.course import course
from hsviz.lessons.homework import marks_phrase
from hsviz.lessons.lesson import TEXT, Lesson
from hsviz.picture.blocks import Axis, Button, Chart, Key, Stop, Syllabus, Text
from hsviz.picture.formatting import count, plain
from hsviz.picture.marks import Area, Heat, Lines, classes
from hsviz.picture.palette import GOOD, MUTED, PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Status, Teaching
from hsviz.topics.catalogue import SUBJECTS

COVER_POINTS = 300
SYMBOLS = Key(
    [("ring", MUTED, "a step to read and try"), ("lozenge", PLANE, "an exercise"), ("disc", GOOD, "done")]
)


def stops(lesson: Lesson, answered: Collection[str] = ()) -> list[Stop]:
    return [
        Stop(step.address, step.title, step.asks, step.name in answered if lesson.homework else None)
        for step in lesson.steps
    ]


def _cover(lesson: Lesson) -> tuple[Chart, bool]:
    """A small picture of one step, and whether it is still being worked out."""
    step = max(lesson.steps, key=lambda step: (step.cover, step.page != TEXT, not step.asks))
    seen = replace(step.view, aspect=2.5, step=None)
    made = SUBJECTS.get(step.page, SUBJECTS["lab"]).shown(
        step.scene.changed(hidden=True) if step.question else step.scene, seen
    )
    own = step.scene.rows[: None if made.plane.points is True else 0]
    rows = (own if isinstance(made.plane.points, bool) else made.plane.points)[:COVER_POINTS]
    frame = made.plane.frame or step.view.frame
    marks = [mark for mark in made.plane.marks if isinstance(mark, Area | Heat | Lines)]
    x, y = (Axis(extent, ticks=()) for extent in frame.ranges)
    points = classes(rows[:, :2], rows[:, 2], 3.5 if len(rows) < 60 else 2.2)
    chart = Chart(
        f"A picture from “{lesson.title}”", "", x, y, [*marks, *points], 8, equal=frame.stretch == 1
    )
    return chart, made.pending


def _length(lesson: Lesson) -> str:
    if lesson.homework:
        marks = marks_phrase(sum(step.marks for step in lesson.questions))
        return f"Homework: {count(len(lesson.questions), 'question')}, {marks}"
    return f"{count(len(lesson.steps), 'step')}, about {count(lesson.minutes, 'minute')}"


def contents() -> Picture:
    found = course()
    lessons = list(found.lessons.values())
    first = next((lesson for lesson in lessons if not lesson.homework), lessons[0])
    covers = [_cover(lesson) for lesson in lessons]
    return Picture(
        Status("Choose a lesson. They go from “what is a linear classifier?” to networks of circles."),
        Plane(points=False),
        Blocks(
            sheet=[
                *(Text(plain(fault), tone="alarm") for fault in found.faults),
                *(Text(plain(slip), tone="hint") for slip in found.slips),
                SYMBOLS,
                *(
                    Syllabus(lesson.title, _length(lesson), lesson.summary, cover, stops(lesson))
                    for lesson, (cover, _) in zip(lessons, covers, strict=True)
                ),
            ]
        ),
        Teaching(turns=(None, Button("lesson", "Start", first.steps[0].address))),
        pending=any(pending for _, pending in covers),
    )
