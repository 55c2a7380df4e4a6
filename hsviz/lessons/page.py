"""The lessons page: the list of lessons, or one step on the picture of the page that it borrows."""

from dataclasses import replace
from typing import Any

from hsviz.lessons import homework, practice
from hsviz.lessons.contents import contents, stops
from hsviz.lessons.course import course, find
from hsviz.lessons.lesson import HAND_IN, TEXT, Lesson, Step
from hsviz.lessons.posing import task_in
from hsviz.lessons.staging import NOTHING
from hsviz.lessons.task import LessonSettings
from hsviz.limits import Refusal
from hsviz.models.model import RunStep
from hsviz.picture.blocks import Block, Button, Cards, Control, Entry, Group, Options, Prose, Text, Trail
from hsviz.picture.filters import flattened, unfolded, with_controls, without
from hsviz.picture.picture import Change, Picture, Plane, Status, Timeline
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
    if (step := found[1]).asks and step.homework:
        return NOTHING.changed(lesson=address), View()  # there is no question until there is a student
    if step.asks:
        posed = practice.pose(step, 0)
        return posed.scene, View(posed.frame or step.view.frame)
    return step.scene.changed(lesson=address, edition=step.edition), step.view


def borrowed(scene: Scene) -> tuple[str, Scene]:
    """The page that a step stands on, and its scene as that page would have it."""
    if not (found := find(scene[LessonSettings].lesson)) or (step := found[1]).page == TEXT:
        return "lab", scene
    page = task_in(step, scene).page if step.asks else step.page
    return page, scene.changed(
        lesson="", edition="", student="", hidden=step.homework or scene[ViewSettings].hidden
    )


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


def _shown(lesson: Lesson, step: Step, scene: Scene, view: View) -> Picture:
    if step.asks:
        made = (
            homework.question(lesson, step, scene, view)
            if step.homework
            else practice.picture(step, scene, view)
        )
        made = _trimmed(made, tuple(task_in(step, scene).controls))
    elif step.page == TEXT:
        made = Picture(Status(step.title), Plane(points=False)).changed(achieved=step.address)
    else:
        made = _trimmed(SUBJECTS[step.page].shown(*_as_played(step, scene, view)), step.controls)
        made = made.changed(achieved=step.address)
    if step.play:
        made.timeline = Timeline(
            view.step_of(PLAY_STEPS), PLAY_STEPS, "Part", (), PLAY_SPEED, [0, PLAY_STEPS]
        )
    if step.page == TEXT:
        return made.changed(
            sentence=step.title, sheet=[Group([step.text, *made.blocks.sheet, *made.blocks.guide])], guide=[]
        )
    words = Prose([["h2", {}, step.title], *step.text.nodes])
    if step.question:  # the place to answer comes before the verdict
        given = [block for block in made.blocks.side if isinstance(block, Entry | Options)]
        made = without(made, lambda block: block in given)
        return made.changed(guide=[words, *given, *made.blocks.guide])
    return made.changed(guide=[words, *made.blocks.guide])


def _neighbours(lesson: Lesson, step: Step) -> tuple[Button, Button]:
    """The steps before and after, through the whole course or one homework. The list is at each end."""
    chain = [lesson] if lesson.homework else [each for each in course().lessons.values() if not each.homework]
    addresses = ["", *(each.address for other in chain for each in other.steps), ""]
    at = addresses.index(step.address)
    onward = "Next" if step is not lesson.steps[-1] else "Next lesson" if addresses[at + 1] else "Finish"
    return Button("lesson", "Back", addresses[at - 1]), Button("lesson", onward, addresses[at + 1])


def _of_homework(lesson: Lesson, step: Step, scene: Scene, view: View) -> Picture:
    work, leave = homework.work_in(lesson, step, scene), Button("lesson", "All lessons", "")
    if not work.student:
        return homework.welcome(lesson).changed(bar=[leave, Trail(lesson.title, [], "")], work=work)
    answered = [name for name, answer in {**view.work, **work.answers}.items() if answer]
    back, on = _neighbours(lesson, step)
    bar: list[Block] = [leave, Trail(lesson.title, stops(lesson, answered)[:-1], step.address)]
    if step.name == HAND_IN:
        made = homework.overview(lesson, scene[LessonSettings].student, view.work)
        return made.changed(bar=bar, work=work, turns=(back, None))
    made = _shown(lesson, step, scene, view)
    onward = [on] if on.value != lesson.steps[-1].address else []
    bar.append(
        Group(
            [*([back] if back.value else []), *onward, Button("lesson", "Hand in", lesson.steps[-1].address)]
        )
    )
    return made.changed(
        bar=[*bar, *made.blocks.bar], turns=(back if back.value else None, on), work=work, achieved=""
    )


def picture(scene: Scene, view: View) -> Picture:
    if not (found := find(scene[LessonSettings].lesson)):
        return contents()
    lesson, step = found
    if lesson.homework:
        return _of_homework(lesson, step, scene, view)
    made, (back, on) = _shown(lesson, step, scene, view), _neighbours(lesson, step)
    playing = made.timeline and made.timeline.stops and made.timeline.step < made.timeline.steps
    trail: list[Block] = [
        Button("lesson", "All lessons", ""),
        Trail(lesson.title, stops(lesson), step.address),
        Group([back, NEXT if playing else replace(on, primary=bool(made.teaching.achieved))]),
    ]
    solve = made.teaching.turns[1] if step.asks else None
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


def _go_in_homework(lesson: Lesson, step: Step, address: str, scene: Scene, view: View) -> Change:
    """The answer that is being left goes with the change, since its own picture may never have been made."""
    change, student = _go(address, NOTHING), scene[LessonSettings].student
    work = homework.work_in(lesson, step, scene)
    if student and (to := next((each for each in lesson.steps if each.address == address), None)):
        change.scene = change.scene.changed(student=student)
        if to.asks:
            change = replace(homework.resumed(to, student, {**view.work, **work.answers}), camera=())
    return replace(change, work=work)


def react(scene: Scene, view: View, name: str, value: Any) -> Change:
    found = find(scene[LessonSettings].lesson)
    if name == "lesson":
        address = phrase("The step", value)
        return (
            _go_in_homework(*found, address, scene, view)
            if found and found[0].homework
            else _go(address, scene)
        )
    if not found:
        return Change(scene)
    lesson, step = found
    if lesson.homework and (change := homework.react(lesson, step, scene, view, name, value)):
        return change
    if name == "reloaded":  # the lecturer may have corrected the step
        corrected = scene[LessonSettings].edition not in ("", step.edition)
        return _go(step.address, scene) if corrected else Change(scene, view.step)
    if step.asks:
        return practice.react(step, scene, view, name, value)
    if step.page == TEXT:
        return Change(scene)
    change = replace(
        handle(SUBJECTS[step.page], scene, _as_played(step, scene, view)[1], name, value), go=None
    )
    if step.play and change.scene.settings.value(step.play.name) == scene.settings.value(step.play.name):
        change.step = view.step
    return change


def _fit(scene: Scene, view: View) -> RunStep | None:
    """An exercise with a picture of its own shows no run, and nor does a question of a homework."""
    if not (found := find(scene[LessonSettings].lesson)) or (step := found[1]).page == TEXT:
        return None
    if not step.asks:
        return SUBJECTS[step.page].fit(*_as_played(step, scene, view))
    if step.homework or (task := task_in(step, scene)).picture:
        return None
    return SUBJECTS[task.page].fit(task.attempt(scene), replace(view, step=None))


def hand_in(scene: Scene, view: View) -> bytes:
    if not (found := find(scene[LessonSettings].lesson)) or not found[0].homework:
        raise Refusal("This is not a homework.")
    return homework.hand_in(found[0], scene, view)


PAGE = Page(picture, picture, fit=_fit, react=react)  # each step shows the question of its own page or task
