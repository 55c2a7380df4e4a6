"""Finding the controls that a step lists and its page does not show."""

from collections.abc import Iterator
from functools import lru_cache

from hsviz.lessons.lesson import Lesson, Step
from hsviz.lessons.options import Mistake, unknown
from hsviz.picture.blocks import Button, Choice, Table, Toggle
from hsviz.picture.filters import control_names, flattened
from hsviz.picture.marks import Handle
from hsviz.picture.picture import Picture
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.page import handle

# Buttons that appear above the views only when there is cause, and sliders that need another control first
OCCASIONAL = {"off", "trial", "step", "budget", "in_lab", "set", "scaled", "epochs", "start", "twenty"}


def _names(made: Picture) -> set[str]:
    tables = (block.name for block in flattened(made.blocks.panel) if isinstance(block, Table))
    actions = (action.name for action in made.status.actions if isinstance(action, Button))
    handles = (mark.name for mark in made.plane.marks if isinstance(mark, Handle))
    return {*control_names(made), *tables, *actions, *handles} - {""}


def _pictures(step: Step) -> Iterator[Picture]:
    """As the step opens, and after each choice that it offers."""
    page, scene = SUBJECTS[step.page], step.scene.changed(hidden=False)
    yield (made := page.picture(scene, step.view))
    for block in flattened([*made.blocks.bar, *made.blocks.panel, *made.blocks.side]):
        if isinstance(block, Choice | Toggle) and block.name in (step.controls or ()):
            for value in (
                filter(None, dict(block.options)) if isinstance(block, Choice) else [not block.value]
            ):
                yield page.picture(handle(page, scene, step.view, block.name, value).scene, step.view)


def _lacking(step: Step) -> Iterator[Mistake]:
    shown: set[str] = set()
    wanted = {name for name, _ in step.named} - OCCASIONAL - ({"timeline"} if step.play else set())
    for made in _pictures(step) if wanted else ():
        if not (wanted := wanted - (shown := shown | _names(made))):
            return
    for name, line in step.named:
        if name in wanted:
            yield Mistake(line, unknown("control on this step's page", name, sorted(shown), 40))


@lru_cache(maxsize=64)
def slips_of(lesson: Lesson) -> list[Mistake]:
    """All the mistakes that do not keep a lesson from opening, in order."""
    lacking = (mistake for step in lesson.steps for mistake in _lacking(step))
    return sorted([*lesson.slips, *lacking], key=lambda mistake: mistake.line)
