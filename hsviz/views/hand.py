"""A boundary placed by hand: through two handles for a line, three for a circle and five for a conic."""

import math
from functools import partial
from typing import Any

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier, through
from hsviz.geometry.scaling import Scaling
from hsviz.geometry.sections import unit_vectors
from hsviz.picture.marks import Handle, Mark
from hsviz.picture.picture import Change, Handler
from hsviz.state.checks import list_of
from hsviz.state.scene import Scene
from hsviz.state.settings import Place, SettingsGroup, place, setting
from hsviz.state.view import View


class HandSettings(SettingsGroup):
    hand: tuple[Place, ...] = setting(
        (), list_of(place, 6), attached=True
    )  # the points that a boundary passes through


def hand_places(scene: Scene) -> Floats:
    """Until they are first moved, the handles make a fair guess that leaves something to improve."""
    needed = len(scene.lift.terms)
    if len(scene[HandSettings].hand) == needed:
        return np.array(scene[HandSettings].hand)
    if not scene.has_both_classes:
        return unit_vectors(np.arange(needed) * 2 * np.pi / needed) / 2
    points = scene.points / (1, stretch := scene.stretch)
    inner, outer = sorted((Scaling.of(points[scene.labels == t]) for t in (1, -1)), key=lambda s: s.unit)
    size, apart = Scaling.of(points).unit, np.subtract(outer.center, inner.center)
    if needed == 2:
        angle = math.atan2(*apart[::-1]) + 1.9
        places = inner.center + apart / 2 + 0.9 * size * unit_vectors(angle + np.array([0, np.pi]))
    else:
        places = inner.center + 0.75 * size * unit_vectors(0.4 + np.arange(needed) * 2 * np.pi / needed)
    return places.round(1 - math.floor(math.log10(size))) * (1, stretch)


def hand_classifier(scene: Scene) -> Classifier:
    """Its positive side is the one that gets more points right."""
    weights = through(hand_places(scene), scene.lift, scene.scaling).weights
    votes = np.sign(scene.features @ weights[:-1] + weights[-1]) @ scene.labels
    return Classifier(scene.lift, scene.scaling, weights if votes >= 0 else -weights + 0.0)


def hand_marks(scene: Scene) -> list[Mark]:
    return [
        Handle(f"hand{i}", at, f"Handle {i + 1} of your boundary") for i, at in enumerate(hand_places(scene))
    ]


def _move(index: int, scene: Scene, view: View, value: Any) -> Change:
    places = hand_places(scene).tolist()
    places[index % len(places)] = value
    return Change(scene.changed(hand=places))


HAND_EVENTS: dict[str, Handler] = {f"hand{index}": partial(_move, index) for index in range(5)}
