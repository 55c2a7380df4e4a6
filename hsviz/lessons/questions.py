"""A lecturer's own question as a task: multiple choice, a number, or a drawing."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hsviz.data.chance import Chance
from hsviz.data.presets import PRESETS, Cloud
from hsviz.lessons.asking import OwnQuestion
from hsviz.lessons.lesson import TEXT, Step
from hsviz.lessons.quantities import is_by_hand, quantities
from hsviz.lessons.task import LessonSettings, Task, Verdict, drawn
from hsviz.limits import MAX_TABLE_ROWS, Refusal
from hsviz.picture.blocks import Block, Entry, Options, Row, Table
from hsviz.picture.formatting import number
from hsviz.picture.picture import Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import DECLARED, DataSettings
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.five_cases.handles import WEIGHTS
from hsviz.topics.page import Build
from hsviz.views.units import point_cells, point_columns

NOT_ANSWERS = {*vars(LessonSettings()), *vars(DataSettings()), "topic", "hidden"} - {"lift"}


def _start(step: Step, own: OwnQuestion, rng: Chance, fair: Callable[[Scene], bool], unfair: str) -> Scene:
    s, cloud = step.scene[DataSettings], PRESETS[step.scene[DataSettings].preset]
    if not own.random:
        if not fair(step.scene):
            raise Refusal(unfair)
        return step.scene
    assert isinstance(cloud, Cloud)
    try:
        return drawn(
            lambda: Scene(cloud.drawn(rng, s.count, s.noise, s.shift), step.scene.settings), fair, own.draws
        )
    except Refusal as refusal:
        raise Refusal(f"{unfair} That is so for most draws of its points.") from refusal


def _task(step: Step, own: OwnQuestion, start: Scene, **parts: Any) -> Task:
    page, frame = "lab" if step.page == TEXT else step.page, start.frame if own.random else step.view.frame
    return Task(question="", hint=own.hint, scene=start, page=page, frame=frame, **parts)


def _givens(step: Step, own: OwnQuestion, control: Callable[[Scene], Block], sentence: str) -> Build:
    """The scene with no answer in it, unless the lecturer shows the fit. A few points are listed."""

    def picture(scene: Scene, view: View) -> Picture:
        if step.page == TEXT:
            return Picture(Status(sentence), Plane(points=False)).changed(sheet=[control(scene)])
        page, seen = SUBJECTS[step.page], replace(view, step=step.view.step)
        made = (page.picture if own.show_fit else page.question)(scene, seen)
        side = [control(scene)]
        if made.plane.points is True and 0 < len(scene.rows) <= MAX_TABLE_ROWS and not made.blocks.panel:
            cells = point_cells(scene, list(range(len(scene.rows))))
            rows = [Row(each, "", i, float(scene.labels[i])) for i, each in enumerate(cells)]
            side.append(Table(point_columns(scene), rows))
        marks = [mark for mark in made.plane.marks if mark.kind != "handle"]
        return made.changed(sentence=sentence, actions=[], alarm=False, marks=marks, side=side, timeline=None)

    return picture


def _choice(step: Step, own: OwnQuestion, rng: Chance) -> Task:
    def check(scene: Scene, view: View) -> Verdict:
        answer = scene[LessonSettings].answer
        return Verdict(answer == str(own.right), "" if answer else "Choose an answer first.")

    def control(scene: Scene) -> Block:
        return Options("answer", "Your answer", scene[LessonSettings].answer, own.choices)

    start, answers = _start(step, own, rng, lambda scene: True, ""), ["answer"]
    return _task(
        step,
        own,
        start,
        solution=start.changed(answer=str(own.right)),
        check=check,
        free=answers,
        controls=answers,
        picture=_givens(step, own, control, "Choose one answer."),
        bare=_givens(step, replace(own, show_fit=False), control, "Choose one answer."),
        as_set=own.show_fit,
    )


def _number(step: Step, own: OwnQuestion, rng: Chance) -> Task:
    def measured(scene: Scene) -> dict[str, float]:
        return quantities(step.page, scene, step.view, scene)

    start = _start(step, own, rng, lambda scene: own.ask in measured(scene), f"The scene has no “{own.ask}”.")
    right, sentence = measured(start)[own.ask], f"Type your answer. {own.tolerance.words(own.ask)}"

    def check(scene: Scene, view: View) -> Verdict:
        if (guess := scene[LessonSettings].guess) is None:
            return Verdict(False, "Type a number first.")
        near = own.tolerance.allows(own.ask, guess, right)
        return Verdict(near, f"It is {number(right)}." if near else "")

    def control(scene: Scene) -> Block:
        guess = scene[LessonSettings].guess
        return Entry("guess", "Your answer", "" if guess is None else f"{guess:.12g}", number=True)

    return _task(
        step,
        own,
        start,
        solution=start.changed(guess=float(f"{right:.12g}")),
        check=check,
        free=["guess"],
        controls=["guess"],
        picture=_givens(step, own, control, sentence),
        bare=_givens(step, replace(own, show_fit=False), control, sentence),
        as_set=own.show_fit,
    )


def _drawing(step: Step, own: OwnQuestion, rng: Chance) -> Task:
    def unmet(scene: Scene, start: Scene) -> list[str]:
        now, before = (quantities(step.page, each, step.view, start) for each in (scene, start))
        return [each.written for each in own.conditions if not each.holds(now, before, own.tolerance)]

    def fair(scene: Scene) -> bool:
        known = quantities(step.page, scene, step.view, scene)
        return all(each.name in known for each in own.conditions if each.of_start) and bool(
            unmet(scene, scene)
        )

    start = _start(
        step, own, rng, fair, "The conditions hold already, or compare with a start that the scene lacks."
    )

    def check(scene: Scene, view: View) -> Verdict:
        failing = unmet(scene, start)
        return Verdict(
            not failing, f"Still to meet: {', '.join(failing)}.".replace("*", "×") if failing else ""
        )

    by_hand, on_plane = is_by_hand(step.page, start), step.page == "five_cases"
    usual = list(WEIGHTS) if on_plane else [] if by_hand else ["points"]
    controls = usual if step.controls is None else list(step.controls)
    free = [name for name in controls if name in DECLARED and name not in NOT_ANSWERS]
    free += [name for name, moved in (("hand", by_hand), ("plane", on_plane)) if moved]
    free += ["start"] if any(name.startswith("start") for name in controls) else []

    def bare(scene: Scene, view: View) -> Picture:
        made = SUBJECTS[step.page].question(scene, view)
        return made.changed(sentence="Change the picture so that it does what is asked.")

    return _task(
        step,
        own,
        start,
        solution=None,
        check=check,
        free=free,
        controls=controls,
        bare=bare,
        as_set=own.show_fit,
    )


def own_task(step: Step, own: OwnQuestion, rng: Chance) -> Task:
    return (_choice if own.choices else _number if own.ask else _drawing)(step, own, rng)
