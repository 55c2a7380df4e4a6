"""A topic opens on the example that shows it best, until the user has drawn or chosen points."""

from collections.abc import Mapping
from typing import Any

from hsviz.picture.picture import Change
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS, DataSettings
from hsviz.views.events import SHAPING, load_preset

Example = Mapping[str, Any]  # a preset, and the settings that suit it
CHANGEABLE = (*SHAPING, "lift", "margin", "C")  # by an example
RING: Example = {"preset": "ring"}
THREE_POINTS: Example = {"preset": "T", "lift": "none"}
BLOBS: Example = {"preset": "blobs", "count": 20, "noise": 0.1, "seed": 4, "lift": "none"}


def is_example(scene: Scene) -> bool:
    return scene[DataSettings].example == scene.fingerprint[:4].hex()


def as_example(scene: Scene) -> Scene:
    return scene.changed(example=scene.fingerprint[:4].hex())


def opened_on(example: Example | None, scene: Scene, step: int | None) -> Change:
    """If the example has the points that are there already, the settings stay as the user has them."""
    if example is not None and is_example(scene):
        loaded = load_preset(scene, **{name: DEFAULTS.value(name) for name in CHANGEABLE} | dict(example))
        if loaded.scene.fingerprint != scene.fingerprint:
            return Change(
                as_example(loaded.scene.changed(**example)), step, loaded.frame, camera=(), passing=True
            )
    return Change(scene, step, camera=(), passing=True)
