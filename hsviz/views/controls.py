"""The controls that pages share."""

import numpy as np

from hsviz.data.presets import PRESETS, Cloud
from hsviz.geometry.lifts import LIFTS
from hsviz.picture.blocks import Block, Button, Choice, Group, Slider, Toggle
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, ViewSettings


def is_preset(scene: Scene) -> bool:
    return np.array_equal(scene.rows, Scene.of_preset(scene.settings).rows)


def data_controls(scene: Scene, *extras: Block) -> list[Block]:
    """`extras` go among the options."""
    s, untouched = scene[DataSettings], is_preset(scene)
    names = {name: preset.label for name, preset in PRESETS.items()}
    options = names if untouched else {"": "Your points"} | names
    more: list[Block] = []
    if untouched and isinstance(PRESETS[s.preset], Cloud):  # these would replace a drawing
        more += [
            Slider("count", "Points", s.count, 4, 500, "How many there are.", step=2),
            Slider(
                "noise", "Noise", s.noise, 0, 0.3, "The spread of a blur added to each point.", step=0.005
            ),
            Slider("seed", "Seed", s.seed, 0, 100, "The same seed always gives the same points.", step=1),
            Button("seed", "Another sample", (s.seed + 1) % 1_000_000),
        ]
    if untouched:
        more.append(
            Slider("shift", "Shift", s.shift, -3, 3, "Move the preset along x.", step=0.05, stops=(0, 1))
        )
    return [
        Choice("preset", "Data", s.preset if untouched else "", options, "Replace the points.", menu=True),
        Group(
            [*more, scaling_toggle(scene), *([each_column_toggle(scene)] if s.names else []), *extras],
            "Options",
        ),
    ]


def scaling_toggle(scene: Scene) -> Toggle:
    help = "Centre the points and divide them by their RMS radius, as they are now, before the lift."
    return Toggle("scaled", "Scaling", scene[DataSettings].scaling is not None, help)


def each_column_toggle(scene: Scene) -> Toggle:
    help = "For columns in different units: divide each by its own spread. Circles then become ellipses."
    return Toggle("each_column", "Scale each column", scene.scaling.stretch != 1, help)


def lift_choice(scene: Scene) -> Choice:
    help = "None gives lines. Bowl adds x² + y² and gives circles. Quadratic gives any conic."
    return Choice(
        "lift", "Lift", scene[DataSettings].lift, {name: lift.label for name, lift in LIFTS.items()}, help
    )


def rise_slider(scene: Scene) -> Slider:
    return Slider("rise", "Raise", scene[ViewSettings].rise, 0, 1, "Raise the points from the floor, in 3D.")


def space_toggle(scene: Scene) -> Toggle:
    return Toggle("space", "3D view", scene[ViewSettings].space, "Hide it to give the plane the whole stage.")


def margin_planes_toggle(scene: Scene) -> Toggle:
    help = "Show the planes f = 1 and f = −1 in 3D."
    return Toggle("margin_planes", "Margin planes", scene[ViewSettings].margin_planes, help)
