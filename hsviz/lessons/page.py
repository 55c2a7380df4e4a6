"""The lessons page: the list of lessons, or one step on the picture of the page that it borrows."""

from dataclasses import replace
from typing import Any

from hsviz.lessons import practice
from hsviz.lessons.contents import contents, stops
from hsviz.lessons.course import course, find
from hsviz.lessons.exercises import task_of
from hsviz.lessons.lesson import TEXT, Lesson, Step
from hsviz.lessons.staging import NOTHING
from hsviz.lessons.task import LessonSettings
from hsviz.limits import Refusal
from hsviz.models.model import RunStep
from hsviz.picture.blocks import Block, Button, Cards, Control, Group, Prose, Text, Trail
from hsviz.picture.filters import flattened, unfolded, with_controls
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status, Timeline
from hsviz.state.checks import phrase
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.page import Page, handle
from hsviz.views.story import NEXT

PLAY_STEPS, PLAY_SPEED = 72, 24


def enter(address: str) -> tuple[Scene, View]:
    """A step as it was prepared. The empty address is the list of lessons."""
    if not address:
        return NOTHING, View()
    if not (found := find(address)):
        raise Refusal(" ".join([f"The lessons here have no step called {address[:80]!r}.", *course().faults]))
    if (step := found[1]).exercise:
        posed = practice.pose(step, 0)
        return posed.scene, View(posed.frame or step.view.frame)
    return step.scene.changed(lesson=address, edition=step.edition), step.view


def borrowed(scene: Scene) -> tuple[str, Scene]:
    """The page that a step stands on, and its scene as that page would have it."""
    if not (found := find(scene[LessonSettings].lesson)) or (step := found[1]).page == TEXT:
        return "lab", scene
    page = task_of(step.exercise, scene[LessonSettings].variant).page if step.exercise else step.page
    return page, scene.changed(lesson="", edition="")


def _as_played(step: Step, scene: Scene, view: View) -> tuple[Scene, View]:
    """What the step's page is to show. A link that names none of that page's topics gets the step's."""
    if scene[ViewSettings].topic not in SUBJECTS[step.page].topics:
        scene = scene.changed(topic=step.scene[ViewSettings].topic)
    if step.play and (share := view.step_of(PLAY_STEPS) / PLAY_STEPS) < 1:
        scene = scene.changed(**{step.play.name: step.play.value(share)})
    return scene, replace(view, step=None) if step.play else view


def _trimmed(made: Picture, controls: tuple[str, ...] | None) -> Picture:
    """The page's bar gives way to the lesson's, so what is kept of it moves to the side."""
    teaching = made.teaching
    made = with_controls(made, lambda name: name != "topic" if controls is None else name in controls)
    cards = [block for block in made.blocks.bar if isinstance(block, Cards)]
    side: list[Block] = []
    for block in [*made.blocks.bar, *made.blocks.side]:
        if (
            isinstance(block, Group) and controls is not None
        ):  # a control that was asked for is not folded away
            inner = list(flattened(block.blocks))
            rest = [each for each in inner if not isinstance(each, Control)]
            side += [
                *(each for each in inner if isinstance(each, Control)),
                *[replace(block, blocks=rest)][: len(rest)],
            ]
        elif not isinstance(block, Cards) and (controls is None or not isinstance(block, Text)):
            side.append(block)
    actions = [action for action in made.status.actions if action is not NEXT]
    timeline = unfolded(made.timeline)
    return made.changed(
        teaching=teaching, bar=cards, side=side, actions=actions, brief=False, timeline=timeline
    )


def _shown(step: Step, scene: Scene, view: View) -> Picture:
    if step.page == TEXT:
        return Picture(Status(step.title), Plane(points=False), Blocks(sheet=[step.text])).changed(
            achieved=step.address
        )
    if step.exercise:
        task = task_of(step.exercise, scene[LessonSettings].variant)
        made = _trimmed(practice.picture(step, task, scene, view), tuple(task.controls))
    else:
        made = _trimmed(SUBJECTS[step.page].shown(*_as_played(step, scene, view)), step.controls)
        made = made.changed(achieved=step.address)
    if step.play:
        made.timeline = Timeline(
            view.step_of(PLAY_STEPS), PLAY_STEPS, "Part", (), PLAY_SPEED, [0, PLAY_STEPS]
        )
    return made.changed(guide=[Prose([["h2", {}, step.title], *step.text.nodes]), *made.blocks.guide])


def _neighbours(lesson: Lesson, step: Step) -> tuple[Button, Button]:
    """The steps before and after, through the whole course. The list of lessons is at each end."""
    addresses = ["", *(each.address for other in course().lessons.values() for each in other.steps), ""]
    at = addresses.index(step.address)
    onward = "Next" if step is not lesson.steps[-1] else "Next lesson" if addresses[at + 1] else "Finish"
    return Button("lesson", "Back", addresses[at - 1]), Button("lesson", onward, addresses[at + 1])


def picture(scene: Scene, view: View) -> Picture:
    if not (found := find(scene[LessonSettings].lesson)):
        return contents()
    lesson, step = found
    made, (back, on) = _shown(step, scene, view), _neighbours(lesson, step)
    playing = made.timeline and made.timeline.stops and made.timeline.step < made.timeline.steps
    trail: list[Block] = [
        Button("lesson", "All lessons", ""),
        Trail(lesson.title, stops(lesson), step.address),
        Group([back, NEXT if playing else replace(on, primary=bool(made.teaching.achieved))]),
    ]
    solve = made.teaching.turns[1] if step.exercise else None
    turns = (back, solve or (on if on.value else None))
    return made.changed(bar=[*trail, *made.blocks.bar], turns=turns, notes=step.notes)


def _go(address: str, scene: Scene) -> Change:
    """An answer that is hidden stays so, unless it is only that step's own puzzle and the class moves on."""
    prepared, seen = enter(address)
    if address and scene[ViewSettings].hidden and (found := find(scene[LessonSettings].lesson)):
        own_puzzle = found[1].scene[ViewSettings].hidden
        if not own_puzzle or address == _neighbours(*found)[0].value:
            prepared = prepared.changed(hidden=True)
    return Change(prepared, seen.step, seen.frame, camera=seen.camera or ())


def react(scene: Scene, view: View, name: str, value: Any) -> Change:
    if name == "lesson":
        return _go(phrase("The step", value), scene)
    if not (found := find(scene[LessonSettings].lesson)) or (step := found[1]).page == TEXT:
        return Change(scene)
    if name == "reloaded":  # the lecturer may have corrected the step
        corrected = scene[LessonSettings].edition not in ("", step.edition)
        return _go(step.address, scene) if corrected else Change(scene, view.step)
    if step.exercise:
        return practice.react(
            step, task_of(step.exercise, scene[LessonSettings].variant), scene, view, name, value
        )
    change = replace(
        handle(SUBJECTS[step.page], scene, _as_played(step, scene, view)[1], name, value), go=None
    )
    if step.play and change.scene.settings.value(step.play.name) == scene.settings.value(step.play.name):
        change.step = view.step
    return change


def _fit(scene: Scene, view: View) -> RunStep | None:
    """An exercise with a picture of its own shows no run."""
    if not (found := find(scene[LessonSettings].lesson)) or (step := found[1]).page == TEXT:
        return None
    if not step.exercise:
        return SUBJECTS[step.page].fit(*_as_played(step, scene, view))
    task = task_of(step.exercise, scene[LessonSettings].variant)
    return None if task.picture else SUBJECTS[task.page].fit(task.attempt(scene), replace(view, step=None))


PAGE = Page(picture, picture, fit=_fit, react=react)  # each step shows the question of its own page or task
