"""What the pages that show their working share: the user's points, with a panel of argument beside them."""

from collections.abc import Callable, Mapping
from typing import Any

from hsviz.picture.blocks import Button, Text
from hsviz.picture.picture import Blocks, Change, Handler, Picture, Question, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS, ViewSettings
from hsviz.state.view import View
from hsviz.topics.page import Fit
from hsviz.topics.topic import Topic, trainable
from hsviz.views import controls
from hsviz.views.boundaries import boundary_marks
from hsviz.views.events import load_preset
from hsviz.views.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.views.readouts import missing_class
from hsviz.views.units import is_scaled, scaling_formula

NOTES_LINE = ((1, 3), (3, 1))
READINGS = {"notes": "Absent", "notes-blue": "Blue", "T": "Orange"}


def worked(
    label: str,
    build: Callable[[Scene, View], Picture],
    events: Mapping[str, Handler] | None = None,
    start: int | None = None,
    fit: Fit | None = None,
) -> Topic:
    """`build` and `fit` are given points of both classes."""

    def picture(scene: Scene, view: View) -> Picture:
        side = [*controls.data_controls(scene), controls.lift_choice(scene)]
        if not scene.has_both_classes:
            waiting = Text("The working appears here once there are points of both classes.", quiet=True)
            return Picture(
                Status(missing_class(scene)), blocks=Blocks(panel=[waiting], side=[*side, TEXTBOOK])
            )
        made = build(scene, view)
        if scene[ViewSettings].hidden and HAND_EVENTS.keys() <= (events or {}).keys():
            own = boundary_marks(hand_classifier(scene), view.window) + hand_marks(scene)
            made.teaching.question = Question("The numbers are hidden. How good is this boundary?", own)
        if is_scaled(scene) and made.blocks.panel:
            made = made.changed(panel=[scaling_formula(scene), *made.blocks.panel])
        return made.changed(side=[*side, *made.blocks.side])

    return Topic(
        label,
        picture,
        {"textbook": _textbook, "preset": _preset, **(events or {})},
        start,
        trainable(fit) if fit else None,
    )


TEXTBOOK = Button("textbook", "Three points and a line", help="Load data T, with no lift, to follow by hand.")


def _textbook(scene: Scene, view: View, value: Any) -> Change:
    """Whatever was set before, this gives the worked example."""
    usual = {name: DEFAULTS.value(name) for name in ("rate", "shuffled", "budget", "margin", "C")}
    return _preset(scene.changed(**usual), view, "T")


def _preset(scene: Scene, view: View, value: Any) -> Change:
    """The examples that are worked on paper have no lift, and the notes' come with the notes' line."""
    change = load_preset(scene, preset=value, shift=0)
    if value in READINGS:
        change.scene = change.scene.changed(lift="none", hand=() if value == "T" else NOTES_LINE)
    return change
