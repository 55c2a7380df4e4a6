"""The controls that the topics share, and the frame that they all stand in."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from hsviz.limits import MAX_EPOCHS
from hsviz.models.model import NETWORKS
from hsviz.models.split import NetworkSettings, Split
from hsviz.picture.blocks import Block, Choice, Group, Slider, Text, Toggle
from hsviz.picture.picture import Blocks, Change, Handler, Picture, Status
from hsviz.state.checks import number as number_from
from hsviz.state.checks import one_of, whole
from hsviz.state.scene import Scene
from hsviz.state.settings import DECLARED, DataSettings, SettingsGroup, setting
from hsviz.state.view import View
from hsviz.topics.examples import Example
from hsviz.topics.page import Fit
from hsviz.topics.topic import Topic, trainable
from hsviz.views import controls
from hsviz.views.events import load_preset
from hsviz.views.readouts import missing_class

FEWEST_POINTS = 200  # of a preset chosen on this page
ISLANDS: Example = {"preset": "islands", "count": FEWEST_POINTS, "units": 2}
MOONS: Example = {"preset": "moons", "count": FEWEST_POINTS, "units": 4}
FOLDED = ("layers", "network_rate", "balls", "bounded", "clustered", "biased", "hold_out")


class NetworkTopics(SettingsGroup):
    rival: str = setting("plain", one_of(NETWORKS))
    rival_units: int = setting(4, whole(1, 16))
    network_space: str = setting("planes", one_of(["planes", "surface", "none"]), cosmetic=True)
    against: str = setting("units", one_of(["units", "points"]), viewing=True)
    reach: float = setting(22.0, number_from(1, 100), viewing=True)
    equivalence: str = setting("rbf", one_of(["rbf", "rce", "column"]), viewing=True)
    unit: int = setting(1, whole(1, 16), viewing=True)


def model_controls(scene: Scene, model: str = "model", units: str = "units", label: str = "") -> list[Block]:
    """`model` and `units` name the settings."""
    chosen = scene.settings.value(model)
    menu = Choice(
        model, label or "Model", chosen, {name: each.label for name, each in NETWORKS.items()}, menu=True
    )
    if "units" not in NETWORKS[chosen].uses:
        return [menu]
    return [menu, units_slider(scene, units, f"{label} units".strip().capitalize())]


def units_slider(scene: Scene, name: str = "units", label: str = "Units") -> Slider:
    return Slider(name, label, scene.settings.value(name), 1, 16, "Hidden units in each layer.", step=1)


def seed_slider(scene: Scene) -> Slider:
    return Slider(
        "network_seed", "Seed", scene[NetworkSettings].network_seed, 0, 50, "It fixes the start.", step=1
    )


def unit_slider(scene: Scene, count: int) -> Slider:
    help = "The unit that is picked out."
    return Slider(
        "unit", "Show unit", min(scene[NetworkTopics].unit, count), 1, min(16, max(2, count)), help, step=1
    )


def balls_toggle(scene: Scene) -> Toggle:
    return Toggle(
        "balls", "Start as discs", scene[NetworkSettings].balls, "On clusters of blue points, not at random."
    )


def bounded_toggle(scene: Scene) -> Toggle:
    return Toggle(
        "bounded",
        "Bounded units",
        scene[NetworkSettings].bounded,
        "Keep each unit a small disc near the data.",
    )


def more_controls(
    scene: Scene, *models: str, besides: Sequence[str] = (), extras: Sequence[Block] = ()
) -> Group:
    """Those that matter to any of these models, `besides` the ones that the topic shows or fixes itself."""
    s = scene[NetworkSettings]
    used = {"hold_out", *(name for model in models for name in NETWORKS[model].uses)} - {*besides}
    every: list[Slider | Toggle] = [
        Slider("layers", "Layers", s.layers, 1, 3, "Hidden layers.", step=1),
        Slider("network_rate", "Rate", s.network_rate, 0.001, 30, "Adam's step.", 0.02, True, (0.05,)),
        *(
            [Slider("epochs", "Epochs", s.epochs, 0, MAX_EPOCHS, "0 lets training decide.", 100)]
            if s.epochs
            else []
        ),
        balls_toggle(scene),
        bounded_toggle(scene),
        Toggle("clustered", "Centres by k-means", s.clustered, "Otherwise they are random points."),
        Toggle("biased", "Output bias", s.biased, "Without one, everything far away is orange."),
        Toggle("hold_out", "Hold out test points", s.hold_out, "Every fourth, given 8 of each class."),
    ]
    blocks = [block for block in every if block.name in used]
    return Group(
        [*blocks, *extras], "More", any(block.value != DECLARED[block.name].default for block in blocks)
    )


def network_topic(
    label: str,
    build: Callable[[Split, View], Picture],
    question: str,
    side: Callable[[Scene], list[Block]],
    events: Mapping[str, Handler] | None = None,
    fit: Fit | None = None,
    example: Example = ISLANDS,
) -> Topic:
    """While the answer is hidden it shows the points, the `question` and the controls of `side`."""

    def picture(scene: Scene, view: View) -> Picture:
        if scene.has_both_classes:
            made = build(Split(scene), view)
        else:
            waiting = Text("The network appears here once there are points of both classes.", quiet=True)
            made = Picture(Status(missing_class(scene)), blocks=Blocks(panel=[waiting], side=side(scene)))
        return made.changed(bar=controls.data_controls(scene))

    def asked(scene: Scene, view: View) -> Picture:
        return Picture(Status(question), blocks=Blocks(controls.data_controls(scene), side=side(scene)))

    handlers = {"preset": _preset, **RESTARTS, **(events or {})}
    return Topic(label, picture, asked, handlers, fit=trainable(fit) if fit else None, example=example)


def _restart(name: str, scene: Scene, view: View, value: Any) -> Change:
    """The epochs that were added to one network are not wanted for the next."""
    return Change(scene.changed(epochs=0, **{name: value}))


RESTARTS: dict[str, Handler] = {
    name: partial(_restart, name) for name in ("model", "units", "network_seed", *FOLDED)
}


def _preset(scene: Scene, view: View, value: Any) -> Change:
    return load_preset(scene, preset=value, shift=0, count=max(FEWEST_POINTS, scene[DataSettings].count))
