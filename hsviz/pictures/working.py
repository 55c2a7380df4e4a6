"""What the pages that show their working share: the user's points, with a panel of argument beside them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from hsviz.pictures import controls
from hsviz.pictures.blocks import Button, Text
from hsviz.pictures.boundaries import boundary_marks
from hsviz.pictures.events import load_preset
from hsviz.pictures.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.pictures.picture import Change, Handler, Picture, Question
from hsviz.pictures.topics import Topic
from hsviz.pictures.units import is_scaled, scaling_formula
from hsviz.pictures.verdicts import missing_class
from hsviz.scene import Scene
from hsviz.settings import DEFAULTS
from hsviz.view import View

NOTES_LINE = ((1, 3), (3, 1))
READINGS = {"notes": "Absent", "notes-blue": "Blue", "T": "Orange"}


def worked(
    label: str,
    build: Callable[[Scene, View], Picture],
    events: Mapping[str, Handler] | None = None,
    start: int | None = None,
    **fixed: Any,
) -> Topic:
    """`build` is given points of both classes, and the scene's settings with those in `fixed` replaced."""

    def picture(scene: Scene, view: View) -> Picture:
        side = [*controls.data_controls(scene), controls.lift_choice(scene)]
        if not scene.has_both_classes:
            waiting = Text("The working appears here once there are points of both classes.", quiet=True)
            return Picture(missing_class(scene), panel=[waiting], side=[*side, TEXTBOOK])
        made = build(scene.changed(**fixed) if fixed else scene, view)
        if scene.settings.hidden and HAND_EVENTS.keys() <= (events or {}).keys():
            own = boundary_marks(hand_classifier(scene), view.window) + hand_marks(scene)
            made._question = Question("The numbers are hidden. How good is this boundary?", own)
        if is_scaled(scene) and made.panel:
            made = replace(made, panel=[scaling_formula(scene), *made.panel])
        return replace(made, side=[*side, *made.side])

    return Topic(label, picture, {"textbook": _textbook, "preset": _preset, **(events or {})}, start)


TEXTBOOK = Button("textbook", "Three points and a line", help="Load data T, with no lift, to follow by hand.")


def _textbook(scene: Scene, view: View, value: Any) -> Change:
    """Whatever was set before, this gives the worked example."""
    usual = {name: getattr(DEFAULTS, name) for name in ("rate", "shuffled", "budget", "margin", "C")}
    return _preset(scene.changed(**usual), view, "T")


def _preset(scene: Scene, view: View, value: Any) -> Change:
    """The examples that are worked on paper have no lift, and the notes' come with the notes' line."""
    change = load_preset(scene, preset=value, shift=0)
    if value in READINGS:
        change.scene = change.scene.changed(lift="none", hand=() if value == "T" else NOTES_LINE)
    return change
