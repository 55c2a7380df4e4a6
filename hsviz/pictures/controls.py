"""The controls that pages share."""

import numpy as np

from hsviz.data.presets import PRESETS, Cloud
from hsviz.geometry.lifts import LIFTS
from hsviz.pictures.blocks import Block, Button, Choice, Group, Slider, Toggle
from hsviz.pictures.runs import start_of
from hsviz.pictures.words import subscript
from hsviz.scene import Scene


def is_preset(scene: Scene) -> bool:
    return np.array_equal(scene.rows, Scene.of_preset(scene.settings).rows)


def data_controls(scene: Scene) -> list[Block]:
    s, untouched = scene.settings, is_preset(scene)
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
        Group([*more, scaling_toggle(scene), *[each_column_toggle(scene)] * bool(s.names)], "Options"),
    ]


def scaling_toggle(scene: Scene) -> Toggle:
    help = "Centre the points and divide them by their RMS radius, as they are now, before the lift."
    return Toggle("scaled", "Scaling", scene.settings.scaling is not None, help)


def each_column_toggle(scene: Scene) -> Toggle:
    help = "For columns in different units: divide each by its own spread. Circles then become ellipses."
    return Toggle("each_column", "Scale each column", scene.scaling.stretch != 1, help)


def learner_choice(scene: Scene) -> Choice:
    help = "The perceptron stops at any boundary that works. The SVM finds the widest margin."
    options = {"perceptron": "Perceptron", "svm": "SVM", "kernel": "Kernel SVM"}
    return Choice("learner", "", scene.settings.learner, options, help)


def perceptron_options(scene: Scene, order: bool = True) -> Group:
    s, start = scene.settings, start_of(scene)
    names = [*(f"w{subscript(k)}" for k in range(1, len(start))), "b"]
    blocks: list[Block] = [
        Slider("rate", "Rate", s.rate, 0.01, 10, "η, which multiplies each update.", 0.02, True, (0.1, 1))
    ]
    shuffled = order and s.shuffled
    if order:
        help = "Otherwise the points are visited as they were drawn."
        blocks.append(Toggle("shuffled", "Shuffle the order", s.shuffled, help))
    if shuffled:
        blocks.append(Slider("order_seed", "Seed", s.order_seed, 0, 100, "It fixes the order.", step=1))
    blocks += [
        Slider(f"start{k}", name, weight, -5, 5, "Its value at the start.", 0.1, stops=(0,))
        for k, (name, weight) in enumerate(zip(names, start.tolist(), strict=True))
    ]
    if start.any():
        blocks.append(Button("start", "Start from zero", []))
    changed = s.rate != 1 or shuffled or start.any()
    return Group(blocks, "Rate, order and start" if order else "Rate and start", bool(changed))


def lift_choice(scene: Scene) -> Choice:
    help = "None gives lines. Sphere adds x² + y² and gives circles. Quadratic gives any conic."
    return Choice(
        "lift", "Lift", scene.settings.lift, {name: lift.label for name, lift in LIFTS.items()}, help
    )


def margin_choice(scene: Scene) -> Choice:
    help = "A hard margin allows no errors. A soft one allows them, at the price C."
    return Choice("margin", "Margin", scene.settings.margin, {"hard": "Hard", "soft": "Soft"}, help)


def penalty_slider(scene: Scene) -> Slider:
    help = "The price of a unit of slack. A small C buys a wide margin with more errors."
    return Slider(
        "C", "C", scene.settings.C, 0.01, 1e4, help, step=0.02, log=True, stops=(0.1, 1, 10, 100, 1e3)
    )


def rise_slider(scene: Scene) -> Slider:
    return Slider("rise", "Raise", scene.settings.rise, 0, 1, "Raise the points from the floor, in 3D.")


def space_toggle(scene: Scene) -> Toggle:
    return Toggle("space", "3D view", scene.settings.space, "Hide it to give the plane the whole stage.")
