"""One network, as it trains."""

from functools import partial

from hsviz.geometry.regions import KINDS, region_of
from hsviz.learn.networks.rce import RCE
from hsviz.learn.validation import ANSWERS, confusion
from hsviz.pictures.blocks import Axis, Block, Button, Chart, Choice, Key, Readout, Readouts
from hsviz.pictures.charts import rule, series, spanning
from hsviz.pictures.networks.controls import model_controls, more_controls, network_topic, seed_slider
from hsviz.pictures.networks.diagram import diagram
from hsviz.pictures.networks.training import MODELS, Recipe, Split, accuracy
from hsviz.pictures.networks.views import Shown, network_marks, planes_space, surface_space, unit_name
from hsviz.pictures.palette import FAINT, GOOD, INK
from hsviz.pictures.picture import Picture
from hsviz.pictures.tables import confusion_table
from hsviz.pictures.words import case_name, circle, count, number, percent, vector
from hsviz.settings import DEFAULTS
from hsviz.view import View

SPACES = {"planes": "Planes", "surface": "Surface", "none": "None"}


def _about_focus(shown: Shown) -> str | None:
    network = shown.network
    for layer, onward in enumerate(network.connections):
        for k in (k for k in range(onward.shape[1]) if unit_name(layer, k) == shown.view.focus):
            weights = f"Its weight to the output is {number(onward[0, k], 3)}." * (len(onward) == 1)
            if layer:
                return f"Unit {k + 1} of layer {layer + 1} combines the units above it. {weights}"
            region = region_of(shown.planes[k], shown.split.scene.scaling)
            where = f", {circle(region)}" if region.radius else ""
            return (
                f"Unit {k + 1} is case {KINDS.index(region.kind) + 1}: {case_name(region).lower()}{where}. "
                f"{weights}"
            )
    return None


def _rce_step(shown: Shown, now: RCE) -> str:
    before = shown.training.run.at(shown.step - 1)
    assert isinstance(before, RCE)
    if len(now.radii) > len(before.radii):
        center = vector(shown.split.scaling.undo(now.centers[-1]), 3)
        return f"No ball of its class covered {center}, so ball {len(now.radii)} is committed there."
    return (
        f"Ball {int((now.radii < before.radii).argmax()) + 1} covered a point of the other class, "
        "and shrinks."
    )


def progress(shown: Shown) -> tuple[str, list[Button]]:
    """The sentence on how training stands, and the buttons that lead on."""
    run, recipe, network = shown.training.run, shown.recipe, shown.network
    right = f"{percent(accuracy(network, shown.split.training))} of the training points are right."
    steps = count(shown.step, MODELS[recipe.model].noun.lower())
    if shown.step < run.steps or run.ending == "running":
        if isinstance(network, RCE) and shown.step:
            return _rce_step(shown, network), []
        return f"{'After' if shown.step < run.steps else 'Training:'} {steps}, {right}", []
    if run.ending == "diverged":
        slower = Button("network_rate", "Lower the rate", DEFAULTS.network_rate)
        return f"Training diverged: the loss shot up within {steps}. The rate is too high.", [slower]
    if isinstance(network, RCE):
        limit = ", which is the limit" * (run.ending != "done")
        return (
            f"{count(len(network.radii), 'ball')}{limit}. {right} Outside them all, it answers “unknown”.",
            [],
        )
    if recipe.model == "rbf":
        return f"{count(recipe.units, 'bump')}, weighted by least squares. {right}", []
    more = min(recipe.most_epochs, run.steps + 2000)
    onward = [Button("epochs", "Train on", more)] * (more > run.steps)
    return f"{'Done' if run.ending == 'done' else 'Stopped'} after {steps}. {right}", onward


def _loss_chart(shown: Shown) -> Chart:
    losses = shown.training.losses(shown.split, shown.recipe)
    y = spanning(losses[:, 1:])
    marks = [rule(shown.step, y, FAINT), series(losses[:, 0], losses[:, 1], INK, 2)]
    marks += [series(losses[:, 0], losses[:, 2], GOOD, 2)] * bool(shown.split.held.any())
    return Chart(
        "loss",
        MODELS[shown.recipe.model].loss,
        Axis((0, max(1, shown.timeline.steps)), whole=True),
        y,
        marks,
        6,
    )


def picture(split: Split, view: View) -> Picture:
    scene, s = split.scene, split.scene.settings
    shown = Shown.of(split, view, Recipe.of(s))
    (sentence, actions), network, tested = progress(shown), shown.network, bool(split.held.any())
    name = "Test" if tested else "Training"
    side: list[Block] = [
        *model_controls(scene),
        *[seed_slider(scene)] * (s.model != "rce"),
        more_controls(scene, s.model),
        Choice("network_space", "3D", s.network_space, SPACES),
        _loss_chart(shown),
        Key([("line", INK, "training"), *[("line", GOOD, "test"), ("ring", INK, "test point")] * tested]),
        Readouts([Readout(f"{name} accuracy", percent(accuracy(network, split.test)))]),
        confusion_table(confusion(split.test[1], network.answers(split.test[0]), len(ANSWERS)), name),
    ]
    spaces = {"planes": partial(planes_space, shown), "surface": partial(surface_space, shown)}
    return Picture(
        _about_focus(shown) or sentence,
        region="curved",
        actions=actions,
        alarm=shown.training.run.ending == "diverged",
        marks=network_marks(shown, view.window),
        space=spaces.get(s.network_space),
        panel=[diagram(shown)],
        side=side,
        timeline=shown.timeline,
        pending=shown.pending,
        _source=shown,
    )


TOPIC = network_topic("Network", picture)
