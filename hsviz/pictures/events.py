"""What the events that every page shares do to a scene."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from hsviz.checks import flag, mapping
from hsviz.data.presets import PRESETS, Example
from hsviz.geometry.frame import Frame
from hsviz.geometry.scaling import Scaling, spread_ratio
from hsviz.limits import MIN_SPAN
from hsviz.pictures.picture import Change, Handler, Page
from hsviz.pictures.runs import start_of
from hsviz.scene import Scene
from hsviz.settings import DECLARED
from hsviz.view import View, step_number

# These settings belong to the points that they were chosen for, and go when those are replaced.
UNATTACHED = {
    name: DECLARED[name].default
    for name in ("names", "scaling", "stretch", "hand", "scale", "trial", "off", "start", "epochs")
}


def handle(page: Page, scene: Scene, view: View, name: str, value: Any) -> Change:
    """An event that no handler claims names a setting."""
    if page.react:
        return page.react(scene, view, name, value)
    if handler := page.events.get(name) or SHARED.get(name):
        return handler(scene, view, value)
    return _set(scene, view, {name: value})


def _set(scene: Scene, view: View, value: Any) -> Change:
    values = mapping("The settings", value)
    changed = scene.changed(**values)
    return Change(changed, view.step if all(DECLARED[k].metadata["cosmetic"] for k in values) else None)


def moving(name: str, count: int) -> dict[str, Handler]:
    """The events of the handles name0, name1, …, which move the places in the setting `name`."""

    def move(index: int, scene: Scene, view: View, value: Any) -> Change:
        places = getattr(scene.settings, name)
        return Change(scene.changed(**{name: (*places[:index], value, *places[index + 1 :])}))

    return {f"{name}{index}": partial(move, index) for index in range(count)}


def load_preset(scene: Scene, **values: Any) -> Change:
    loaded = Scene.of_preset(scene.settings.changed(values | UNATTACHED))
    # A worked example is followed on paper, where the axes are in the picture.
    origin = np.zeros((int(isinstance(PRESETS[loaded.settings.preset], Example)), 2))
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
    cleared = Scene(scene.rows[:0], scene.settings).changed(**UNATTACHED)
    return Change(cleared, frame=Frame() if scene.settings.names else None)


def _start(index: int, scene: Scene, view: View, value: Any) -> Change:
    start = start_of(scene).tolist()
    return Change(scene.changed(start=[value if k == index else weight for k, weight in enumerate(start)]))


def _fit(scene: Scene, view: View, value: Any) -> Change:
    return Change(scene, view.step, scene.frame)


SHARED: dict[str, Handler] = {
    "set": _set,
    "in_lab": lambda scene, view, value: replace(_set(scene, view, value), go="lab"),
    "scaled": _scaled,
    "each_column": _each_column,
    "clear": _clear,
    "fit": _fit,
    "step": lambda scene, view, value: Change(scene, step_number("The step", value)),
    **{f"start{index}": partial(_start, index) for index in range(6)},
    "preset": lambda scene, view, value: load_preset(scene, preset=value, shift=0),
    "shift": _shift,
    **{name: _regenerate(name) for name in ("count", "noise", "seed")},
}
