"""What the events that every page shares do to a scene."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from hsviz.data.presets import PRESETS, Example
from hsviz.geometry.frame import Frame
from hsviz.geometry.scaling import Scaling, spread_ratio
from hsviz.limits import MIN_SPAN
from hsviz.picture.picture import Change, Handler
from hsviz.state.checks import flag, mapping
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, with_trait
from hsviz.state.view import View, step_number

SHAPING = ("preset", "count", "noise", "seed", "shift")  # the settings that make a preset's points


def chosen(scene: Scene) -> Scene:
    """With its points as the user's own, which no topic's example replaces."""
    return scene.changed(example="")


def _set(scene: Scene, view: View, value: Any) -> Change:
    values = mapping("The settings", value)
    changed = scene.changed(**values)
    return Change(changed, view.step if values.keys() <= with_trait("cosmetic").keys() else None)


def moving(name: str, count: int) -> dict[str, Handler]:
    """The events of the handles name0, name1, …, which move the places in the setting `name`."""

    def move(index: int, scene: Scene, view: View, value: Any) -> Change:
        places = scene.settings.value(name)
        return Change(scene.changed(**{name: (*places[:index], value, *places[index + 1 :])}))

    return {f"{name}{index}": partial(move, index) for index in range(count)}


def load_preset(scene: Scene, **values: Any) -> Change:
    loaded = Scene.of_preset(scene.settings.changed(values | with_trait("attached")))
    # A worked example is followed on paper, where the axes are in the picture.
    origin = np.zeros((int(isinstance(PRESETS[loaded[DataSettings].preset], Example)), 2))
    return Change(loaded, frame=Frame.around(np.vstack([loaded.points, origin])))


def _regenerate(name: str) -> Handler:
    return lambda scene, view, value: load_preset(scene, **{name: value})


def _shift(scene: Scene, view: View, value: Any) -> Change:
    """The origin stays in view, or the points would not seem to move."""
    moved = load_preset(scene, shift=value).scene
    return Change(moved, frame=Frame.around(np.vstack([moved.points, [0, 0]])))


def with_scaling(scene: Scene, each: bool = False) -> Scene:
    """Scaled by one number or, with `each`, by one for each column."""
    stretch = spread_ratio(scene.points) if each else 1.0
    scaling = Scaling.of(scene.points, stretch) if len(scene.rows) else Scaling.identity()
    return scene.changed(scaling=(*scaling.center, max(scaling.unit, MIN_SPAN)), stretch=stretch)


def _each_column(scene: Scene, view: View, value: Any) -> Change:
    scaled = with_scaling(scene, flag("Scaling each column", value))
    return Change(scaled, frame=scaled.frame)


def _scaled(scene: Scene, view: View, value: Any) -> Change:
    return Change(with_scaling(scene) if flag("Scaling", value) else scene.changed(scaling=None))


def _clear(scene: Scene, view: View, value: Any) -> Change:
    """A table's units go with its points."""
    cleared = Scene(scene.rows[:0], scene.settings).changed(**with_trait("attached"))
    return Change(cleared, frame=Frame() if scene[DataSettings].names else None)


SHARED: dict[str, Handler] = {
    "set": _set,
    "in_lab": lambda scene, view, value: replace(_set(chosen(scene), view, value), go="lab"),
    "scaled": _scaled,
    "each_column": _each_column,
    "clear": _clear,
    "fit": lambda scene, view, value: Change(scene, view.step),
    "step": lambda scene, view, value: Change(scene, step_number("The step", value)),
    "preset": lambda scene, view, value: load_preset(scene, preset=value, shift=0),
    "shift": _shift,
    **{name: _regenerate(name) for name in ("count", "noise", "seed")},
}
