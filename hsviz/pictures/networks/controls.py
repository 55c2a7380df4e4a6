"""The controls that the topics share, and the frame that they all stand in."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hsviz.limits import MAX_EPOCHS
from hsviz.pictures import controls
from hsviz.pictures.blocks import Block, Choice, Group, Slider, Text, Toggle
from hsviz.pictures.events import load_preset
from hsviz.pictures.networks.training import MODELS, Split
from hsviz.pictures.picture import Change, Handler, Picture
from hsviz.pictures.topics import Topic
from hsviz.pictures.verdicts import missing_class
from hsviz.scene import Scene
from hsviz.settings import DECLARED
from hsviz.view import View

FEWEST_POINTS = 200  # of a preset chosen on this page
FOLDED = ("layers", "network_rate", "balls", "bounded", "clustered", "biased", "hold_out")


def model_controls(scene: Scene, model: str = "model", units: str = "units", label: str = "") -> list[Block]:
    """`model` and `units` name the settings."""
    chosen = getattr(scene.settings, model)
    names = {name: each.label for name, each in MODELS.items()}
    menu = Choice(model, label or "Model", chosen, names, menu=True)
    return [menu, *[units_slider(scene, units, f"{label} units".strip().capitalize())] * (chosen != "rce")]


def units_slider(scene: Scene, name: str = "units", label: str = "Units") -> Slider:
    return Slider(name, label, getattr(scene.settings, name), 1, 16, "Hidden units in each layer.", step=1)


def seed_slider(scene: Scene) -> Slider:
    return Slider("network_seed", "Seed", scene.settings.network_seed, 0, 50, "It fixes the start.", step=1)


def balls_toggle(scene: Scene) -> Toggle:
    return Toggle(
        "balls", "Start as balls", scene.settings.balls, "On clusters of blue points, not at random."
    )


def bounded_toggle(scene: Scene) -> Toggle:
    return Toggle(
        "bounded", "Bounded units", scene.settings.bounded, "Keep each unit a small ball near the data."
    )


def more_controls(scene: Scene, *models: str, besides: Sequence[str] = ()) -> Group:
    """Those that matter to any of these models, `besides` the ones that the topic shows or fixes itself."""
    s, blocks = scene.settings, list[Slider | Toggle]()
    if any(MODELS[model].augment for model in models):
        blocks += [
            Slider("layers", "Layers", s.layers, 1, 3, "Hidden layers.", step=1),
            Slider("network_rate", "Rate", s.network_rate, 0.001, 30, "Adam's step.", 0.02, True, (0.05,)),
        ]
        if s.epochs:
            blocks.append(Slider("epochs", "Epochs", s.epochs, 0, MAX_EPOCHS, "0 lets training decide.", 100))
    if {"augmented", "deep"} & set(models):
        blocks += [balls_toggle(scene), bounded_toggle(scene)]
    if "rbf" in models:
        blocks += [
            Toggle("clustered", "Centres by k-means", s.clustered, "Otherwise they are random points."),
            Toggle("biased", "Output bias", s.biased, "Without one, everything far away is orange."),
        ]
    blocks.append(
        Toggle("hold_out", "Hold out test points", s.hold_out, "Every fourth, given 8 of each class.")
    )
    blocks = [block for block in blocks if block.name not in besides]
    return Group(blocks, "More", any(block.value != DECLARED[block.name].default for block in blocks))


def network_topic(
    label: str, build: Callable[[Split, View], Picture], events: Mapping[str, Handler] | None = None
) -> Topic:
    def picture(scene: Scene, view: View) -> Picture:
        if scene.has_both_classes:
            made = build(Split(scene), view)
        else:
            waiting = Text("The network appears here once there are points of both classes.", quiet=True)
            made = Picture(missing_class(scene), panel=[waiting], side=model_controls(scene))
        return replace(made, bar=controls.data_controls(scene))

    return Topic(label, picture, {"preset": _preset, **RESTARTS, **(events or {})})


def _restart(name: str, scene: Scene, view: View, value: Any) -> Change:
    """The epochs that were added to one network are not wanted for the next."""
    return Change(scene.changed(epochs=0, **{name: value}))


RESTARTS: dict[str, Handler] = {
    name: partial(_restart, name) for name in ("model", "units", "network_seed", *FOLDED)
}


def _preset(scene: Scene, view: View, value: Any) -> Change:
    return load_preset(scene, preset=value, shift=0, count=max(FEWEST_POINTS, scene.settings.count))
