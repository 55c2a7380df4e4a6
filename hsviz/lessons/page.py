"""The lessons page: the list of lessons, or one step on the picture of the page that it borrows."""

from dataclasses import replace
from typing import Any

import numpy as np

from hsviz.lessons import practice
from hsviz.lessons.course import course, find
from hsviz.lessons.exercises import task_of
from hsviz.lessons.reading import Lesson
from hsviz.lessons.task import LessonSettings
from hsviz.limits import Refusal
from hsviz.models.model import RunStep
from hsviz.picture.blocks import Axis, Block, Button, Cards, Chart, Group, Prose, Stop, Syllabus, Text, Trail
from hsviz.picture.filters import flattened, with_controls
from hsviz.picture.formatting import plain
from hsviz.picture.marks import Area, Heat, Lines, classes
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status, Teaching
from hsviz.state.checks import phrase
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.page import Page, handle

COVER_POINTS = 300


def enter(address: str) -> tuple[Scene, View]:
    """A step as it was prepared. The empty address is the list of lessons."""
    if not address:
        return Scene(np.empty((0, 3))), View()
    if not (found := find(address)):
        raise Refusal(" ".join([f"The lessons here have no step called {address[:80]!r}.", *course().faults]))
    if (step := found[1]).exercise:
        posed = practice.pose(step, 0)
        return posed.scene, View(posed.frame or step.view.frame)
    return step.scene.changed(lesson=address, edition=step.edition), step.view


def borrowed(scene: Scene) -> tuple[str, Scene]:
    """The page that a step stands on, and its scene as that page would have it."""
    if not (found := find(scene[LessonSettings].lesson)):
        return "lab", scene
    step = found[1]
    page = task_of(step.exercise, scene[LessonSettings].variant).page if step.exercise else step.page
    return page, scene.changed(lesson="", edition="")


def _stops(lesson: Lesson) -> list[Stop]:
    return [Stop(step.address, step.title, bool(step.exercise)) for step in lesson.steps]


def _cover(lesson: Lesson) -> tuple[Chart, bool]:
    """A small picture of one step, and whether it is still being worked out."""
    step = max(lesson.steps, key=lambda step: (step.cover, not step.exercise))
    made = SUBJECTS[step.page].picture(step.scene, replace(step.view, aspect=2.5))
    rows = (
        step.scene.rows[: None if made.plane.points else 0]
        if isinstance(made.plane.points, bool)
        else made.plane.points
    )
    rows, frame = rows[:COVER_POINTS], made.plane.frame or step.view.frame
    marks = [mark for mark in made.plane.marks if isinstance(mark, Area | Heat | Lines)]
    x, y = (Axis(extent, ticks=()) for extent in frame.ranges)
    points = classes(rows[:, :2], rows[:, 2], 3.5 if len(rows) < 60 else 2.2)
    return Chart(
        f"A picture from “{lesson.title}”", "", x, y, [*marks, *points], 8, equal=frame.stretch == 1
    ), made.pending


def _contents() -> Picture:
    found = course()
    lessons = list(found.lessons.values())
    covers = [_cover(lesson) for lesson in lessons]
    return Picture(
        Status("From “what is a linear classifier?” to the dual SVM and networks of circles."),
        Plane(points=False),
        Blocks(
            sheet=[
                *(Text(plain(fault), tone="alarm") for fault in found.faults),
                *(
                    Syllabus(lesson.title, lesson.summary, cover, _stops(lesson))
                    for lesson, (cover, _) in zip(lessons, covers, strict=True)
                ),
            ]
        ),
        Teaching(turns=(None, Button("lesson", "Start", lessons[0].steps[0].address))),
        pending=any(pending for _, pending in covers),
    )


def _trimmed(made: Picture, controls: tuple[str, ...] | None) -> Picture:
    """The page's bar gives way to the lesson's, so what is kept of it moves to the side."""
    made = with_controls(made, lambda name: name != "topic" if controls is None else name in controls)
    cards = [block for block in made.blocks.bar if isinstance(block, Cards)]
    side: list[Block] = [
        block for block in [*made.blocks.bar, *made.blocks.side] if not isinstance(block, Cards)
    ]
    if controls is not None:
        side = [block for block in flattened(side) if not isinstance(block, Text)]
    return made.changed(bar=cards, side=side)


def picture(scene: Scene, view: View) -> Picture:
    if not (found := find(scene[LessonSettings].lesson)):
        return _contents()
    lesson, step = found
    if step.exercise:
        task = task_of(step.exercise, scene[LessonSettings].variant)
        made = _trimmed(practice.picture(step, task, scene, view), tuple(task.controls))
    else:
        made = _trimmed(SUBJECTS[step.page].picture(scene, view), step.controls).changed(
            achieved=step.address
        )

    addresses = ["", *(each.address for each in lesson.steps), ""]
    at = addresses.index(step.address)
    back = Button("lesson", "Back", addresses[at - 1])
    on = Button(
        "lesson",
        "Next" if addresses[at + 1] else "Finish",
        addresses[at + 1],
        primary=bool(made.teaching.achieved),
    )
    trail: list[Block] = [
        Button("lesson", "All lessons", ""),
        Trail(lesson.title, _stops(lesson), step.address),
        Group([back, on]),
    ]
    heading = Prose([["h2", {}, step.title], *step.text.nodes])
    return made.changed(bar=[*trail, *made.blocks.bar], guide=[heading, *made.blocks.guide], turns=(back, on))


def react(scene: Scene, view: View, name: str, value: Any) -> Change:
    if name == "lesson":
        prepared, seen = enter(phrase("The step", value))
        return Change(prepared, seen.step, seen.frame, camera=seen.camera)
    if not (found := find(scene[LessonSettings].lesson)):
        return Change(scene)
    if name == "reloaded":  # the lecturer may have corrected the step
        corrected = scene[LessonSettings].edition not in ("", found[1].edition)
        return react(scene, view, "lesson", found[1].address) if corrected else Change(scene, view.step)
    if (step := found[1]).exercise:
        return practice.react(
            step, task_of(step.exercise, scene[LessonSettings].variant), scene, view, name, value
        )
    return replace(handle(SUBJECTS[step.page], scene, view, name, value), go=None)


def _fit(scene: Scene, view: View) -> RunStep | None:
    """An exercise with a picture of its own shows no run."""
    if not (found := find(scene[LessonSettings].lesson)):
        return None
    if not (step := found[1]).exercise:
        return SUBJECTS[step.page].fit(scene, view)
    task = task_of(step.exercise, scene[LessonSettings].variant)
    return None if task.picture else SUBJECTS[task.page].fit(task.attempt(scene), replace(view, step=None))


PAGE = Page(picture, fit=_fit, react=react)
