"""What the pages that show their working share: the user's points, with a panel of argument beside them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hsviz.picture.blocks import Block, Button, Text
from hsviz.picture.picture import Blocks, Change, Handler, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS
from hsviz.state.view import View
from hsviz.topics.examples import THREE_POINTS, Example
from hsviz.topics.page import Build, Fit
from hsviz.topics.topic import Topic, trainable
from hsviz.views import controls
from hsviz.views.boundaries import boundary_marks
from hsviz.views.events import load_preset
from hsviz.views.hand import hand_classifier, hand_marks
from hsviz.views.readouts import missing_class
from hsviz.views.units import is_scaled, scaling_formula, score_formula

HANDY_LINE = ((1, 3), (3, 1))  # x + y = 4
ON_PAPER = ("notes", "notes-blue", "T")  # the presets that are small enough to work by hand
TEXTBOOK = Button("textbook", "Three points and a line", help="Load an example to follow with a pencil.")


def worked(
    label: str,
    build: Build,
    question: Build,
    events: Mapping[str, Handler] | None = None,
    start: int | None = None,
    fit: Fit | None = None,
    example: Example = THREE_POINTS,
) -> Topic:
    """`build`, `question` and `fit` are given points of both classes."""

    def with_data(make: Build, scene: Scene, view: View) -> Picture:
        bar = [*controls.data_controls(scene, TEXTBOOK), replace(controls.lift_choice(scene), menu=True)]
        if not scene.has_both_classes:
            waiting = Text("The working appears here once there are points of both classes.", quiet=True)
            return Picture(Status(missing_class(scene)), blocks=Blocks(bar, [waiting]))
        made = make(scene, view)
        if is_scaled(scene) and made.blocks.panel:
            made = made.changed(panel=[scaling_formula(scene), *made.blocks.panel])
        return made.changed(bar=bar)

    return Topic(
        label,
        partial(with_data, build),
        partial(with_data, question),
        {"textbook": _textbook, "preset": _preset, **(events or {})},
        start,
        trainable(fit) if fit else None,
        example,
    )


def asking(sentence: str, *panel: Block, side: Callable[[Scene], list[Block]] = lambda scene: []) -> Build:
    """A question about the points alone."""
    return lambda scene, view: Picture(Status(sentence), blocks=Blocks(panel=panel, side=side(scene)))


def about_hand(sentence: str, *panel: Block) -> Build:
    """A question about the user's own boundary."""

    def question(scene: Scene, view: View) -> Picture:
        mine = hand_classifier(scene)
        marks = boundary_marks(mine, view.window) + hand_marks(scene)
        return Picture(
            Status(sentence), Plane(marks=marks), Blocks(panel=[*panel, score_formula(scene, mine)])
        )

    return question


def _textbook(scene: Scene, view: View, value: Any) -> Change:
    """Whatever was set before, this gives the worked example."""
    usual = {name: DEFAULTS.value(name) for name in ("rate", "shuffled", "budget", "margin", "C")}
    return _preset(scene.changed(**usual), view, "T")


def _preset(scene: Scene, view: View, value: Any) -> Change:
    """The examples that are worked on paper have no lift, and two of them come with a line."""
    change = load_preset(scene, preset=value, shift=0)
    if value in ON_PAPER:
        change.scene = change.scene.changed(lift="none", hand=() if value == "T" else HANDY_LINE)
    return change
