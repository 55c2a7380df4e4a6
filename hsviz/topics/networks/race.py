"""Two models side by side, on the same points and seed."""

from dataclasses import replace

from hsviz.models.network import NetworkStep, network_step
from hsviz.models.split import Split, accuracy
from hsviz.picture.blocks import Axis, Block, Chart, Row, Table
from hsviz.picture.formatting import count, percent
from hsviz.picture.marks import Label, Mark
from hsviz.picture.picture import Blocks, Picture, Plane, Status, Timeline
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.networks.controls import (
    NetworkTopics,
    model_controls,
    more_controls,
    network_topic,
    seed_slider,
)


def racers(scene: Scene) -> tuple[Scene, Scene]:
    s = scene[NetworkTopics]
    return scene, scene.changed(model=s.rival, units=s.rival_units)


def _standing(shown: NetworkStep) -> str:
    if shown.run.ending == "diverged" and shown.step == shown.run.steps:
        return f"the {shown.model.label} has diverged"
    right = percent(accuracy(shown.network, shown.split.test))
    return f"the {shown.model.label} gets {right} with {count(shown.network.size, 'weight')}"


def _marks(shown: NetworkStep, view: View) -> list[Mark]:
    title = Label(view.frame.center + view.frame.halves * (0, -1), shown.model.label, offset=(0, 14))
    return [*shown.marks(), title]


def _controls(scene: Scene) -> list[Block]:
    right = model_controls(scene, "rival", "rival_units", "Right")
    return [*model_controls(scene, label="Left"), *right, seed_slider(scene)]


def picture(split: Split, view: View) -> Picture:
    scene, frame = split.scene, view.frame
    left, right = both = [network_step(each, replace(view, focus=""), 2) for each in racers(scene)]
    steps = max(each.timeline.steps for each in both)
    noun = left.timeline.noun if left.timeline.noun == right.timeline.noun else "Step"
    rows = [
        Row(["Weights", *(f"{each.network.size:,}" for each in both)]),
        Row([f"{noun}s", *(f"{each.step:,}" for each in both)]),
        Row(["Training", *(percent(accuracy(each.network, split.training)) for each in both)]),
        *(
            [Row(["Test", *(percent(accuracy(each.network, split.test)) for each in both)], "lit")]
            if split.held.any()
            else []
        ),
    ]
    side: list[Block] = [
        *_controls(scene),
        more_controls(scene, left.model.name, right.model.name),
        Table(["", "Left", "Right"], rows),
    ]
    x, y = (Axis(extent, ticks=()) for extent in frame.ranges)
    marks, scored = _marks(right, view), "Test" if split.held.any() else "Training"
    return Picture(
        Status(f"On the {scored.lower()} points {_standing(left)}, and {_standing(right)}."),
        Plane(region="curved", marks=_marks(left, view)),
        Blocks(
            panel=[
                Chart("The model on the right", "", x, y, marks, 18, equal=frame.stretch == 1, points=True)
            ],
            side=side,
        ),
        timeline=Timeline(view.step_of(steps), steps, noun),
        pending=left.pending or right.pending,
    )


QUESTION = "Which of these two networks will do better on these points?"
TOPIC = network_topic("Race", picture, QUESTION, _controls, fit=network_step)
