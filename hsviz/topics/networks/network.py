"""One network, as it trains."""

from functools import partial

from hsviz.geometry.regions import KINDS, region_of
from hsviz.learn.validation import ANSWERS, confusion
from hsviz.models.network import NetworkStep, network_of, network_step, unit_name
from hsviz.models.split import Split, accuracy
from hsviz.picture.blocks import Axis, Block, Chart, Choice, Key, Readout, Readouts
from hsviz.picture.charts import rule, series, spanning
from hsviz.picture.formatting import case_name, circle, number, percent
from hsviz.picture.palette import FAINT, GOOD, INK
from hsviz.picture.picture import Picture
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.networks.controls import (
    NetworkTopics,
    model_controls,
    more_controls,
    network_topic,
    seed_slider,
    unit_slider,
)
from hsviz.topics.networks.diagram import diagram
from hsviz.topics.networks.space import planes_space, surface_space
from hsviz.views.tables import confusion_table

SPACES = {"planes": "Planes", "surface": "Surface", "none": "None"}


def _about_focus(shown: NetworkStep) -> str | None:
    network = shown.network
    for layer, onward in enumerate(network.connections):
        for k in (k for k in range(onward.shape[1]) if unit_name(layer, k) == shown.view.focus):
            weights = f"Its weight to the output is {number(onward[0, k], 3)}." if len(onward) == 1 else ""
            if layer:
                return f"Unit {k + 1} of layer {layer + 1} combines the units above it. {weights}"
            region = region_of(shown.planes[k], shown.split.scene.scaling)
            where = f", {circle(region)}" if region.radius else ""
            return (
                f"Unit {k + 1} is case {KINDS.index(region.kind) + 1}: {case_name(region).lower()}{where}. "
                f"{weights}"
            )
    return None


def _loss_chart(shown: NetworkStep) -> Chart:
    losses = shown.losses()
    y = spanning(losses[:, 1:])
    marks = [rule(shown.step, y, FAINT), series(losses[:, 0], losses[:, 1], INK, 2)]
    marks += [series(losses[:, 0], losses[:, 2], GOOD, 2)] if shown.split.held.any() else []
    return Chart(
        "loss",
        shown.model.loss,
        Axis((0, max(1, shown.timeline.steps)), whole=True),
        y,
        marks,
        6,
    )


def _controls(scene: Scene) -> list[Block]:
    model = network_of(scene)
    seed = [seed_slider(scene)] if "network_seed" in model.uses else []
    return [*model_controls(scene), *seed, *model.controls(scene).side]


def picture(split: Split, view: View) -> Picture:
    scene, s = split.scene, split.scene[NetworkTopics]
    shown = network_step(scene, view)
    made, network, tested = shown.picture(), shown.network, bool(split.held.any())
    name = "Test" if tested else "Training"
    planes = s.network_space == "planes"
    answers = confusion(split.test.labels, network.answers(split.test.points), len(ANSWERS))
    extras: list[Block] = [
        Choice("network_space", "3D", s.network_space, SPACES),
        confusion_table(answers, name),
    ]
    side: list[Block] = [
        *_controls(scene),
        *([unit_slider(scene, len(shown.planes))] if planes and len(shown.planes) > 1 else []),
        _loss_chart(shown),
        Key([("line", INK, "training"), *([("line", GOOD, "test")] if tested else [])]),
        Readouts([Readout(f"{name} accuracy", percent(accuracy(network, split.test)))]),
        more_controls(scene, shown.model.name, extras=extras),
    ]
    spaces = {"planes": partial(planes_space, shown, s.unit - 1), "surface": partial(surface_space, shown)}
    sentence = _about_focus(shown) or made.status.sentence
    return made.changed(
        sentence=sentence, space=spaces.get(s.network_space), panel=[diagram(shown)], side=side
    )


QUESTION = "Can this network get every point right? Where will it put its units?"
TOPIC = network_topic("Network", picture, QUESTION, _controls, fit=network_step)
