"""Two models side by side, on the same points and seed."""

from dataclasses import replace

from hsviz.pictures.blocks import Axis, Block, Chart, Row, Table
from hsviz.pictures.marks import Label, Mark
from hsviz.pictures.networks.controls import model_controls, more_controls, network_topic, seed_slider
from hsviz.pictures.networks.training import MODELS, Recipe, Split, accuracy
from hsviz.pictures.networks.views import Shown, network_marks
from hsviz.pictures.picture import Picture, Timeline
from hsviz.pictures.words import count, percent
from hsviz.scene import Scene
from hsviz.view import View


def racers(scene: Scene) -> tuple[Recipe, Recipe]:
    s = scene.settings
    return Recipe.of(s), Recipe.of(s, model=s.rival, units=s.rival_units)


def _standing(shown: Shown) -> str:
    if shown.training.run.ending == "diverged" and shown.step == shown.training.run.steps:
        return f"{MODELS[shown.recipe.model].label}: diverged"
    right = percent(accuracy(shown.network, shown.split.test))
    return f"{MODELS[shown.recipe.model].label}: {right} with {count(shown.network.size, 'weight')}"


def _marks(shown: Shown, view: View) -> list[Mark]:
    title = Label(
        view.frame.center + view.frame.halves * (0, 1), MODELS[shown.recipe.model].label, offset=(0, -4)
    )
    return [*network_marks(shown, view.window), title]


def picture(split: Split, view: View) -> Picture:
    scene, frame = split.scene, view.frame
    left, right = both = [Shown.of(split, replace(view, focus=""), recipe, 2) for recipe in racers(scene)]
    steps = max(each.timeline.steps for each in both)
    noun = left.timeline.noun if left.timeline.noun == right.timeline.noun else "Step"
    rows = [
        Row(["Weights", *(f"{each.network.size:,}" for each in both)]),
        Row([f"{noun}s", *(f"{each.step:,}" for each in both)]),
        Row(["Training", *(percent(accuracy(each.network, split.training)) for each in both)]),
        *[Row(["Test", *(percent(accuracy(each.network, split.test)) for each in both)], "lit")]
        * bool(split.held.any()),
    ]
    side: list[Block] = [
        *model_controls(scene, label="Left"),
        *model_controls(scene, "rival", "rival_units", "Right"),
        seed_slider(scene),
        more_controls(scene, left.recipe.model, right.recipe.model),
        Table(["", "Left", "Right"], rows),
    ]
    x, y = (Axis(extent, ticks=()) for extent in frame.ranges)
    marks, scored = _marks(right, view), "Test" if split.held.any() else "Training"
    return Picture(
        f"{scored} accuracy. Left, {_standing(left)}. Right, {_standing(right)}.",
        region="curved",
        marks=_marks(left, view),
        panel=[Chart("The model on the right", "", x, y, marks, 18, equal=frame.stretch == 1, points=True)],
        side=side,
        timeline=Timeline(view.step_of(steps), steps, noun),
        pending=left.pending or right.pending,
        _source=left,
    )


TOPIC = network_topic("Race", picture)
