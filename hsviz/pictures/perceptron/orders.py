"""Many orders give many boundaries. The SVM gives one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.pictures.blocks import Button, Key, Row, Slider, Table, Text
from hsviz.pictures.boundaries import Levels
from hsviz.pictures.controls import perceptron_options
from hsviz.pictures.events import load_preset
from hsviz.pictures.jobs import JOBS
from hsviz.pictures.marks import Lines
from hsviz.pictures.moments import moment_picture
from hsviz.pictures.palette import INK, PLANE
from hsviz.pictures.picture import Change, Picture, Timeline
from hsviz.pictures.runs import Moment, margin_of, perceptron_key, start_of, svm_run, train_on
from hsviz.pictures.units import named
from hsviz.pictures.words import count, number, vector
from hsviz.pictures.working import worked
from hsviz.scene import Scene
from hsviz.view import View


def _runs(scene: Scene) -> Iterator[list[tuple[int, Floats]]]:
    """The number of updates and the last weights, for each order so far."""
    found: list[tuple[int, Floats]] = []
    for k in range(scene.settings.orders):
        for run in train_on(scene, (scene.settings.order_seed + k) % 1_000_000):  # noqa: B007
            yield found
        found = [*found, (run.steps, run.weights[-1].copy())]
    yield found


def picture(scene: Scene, view: View) -> Picture:
    s, svm = scene.settings, svm_run(scene, math.inf)
    made = moment_picture(scene, view, Moment(scene, svm, svm.steps))
    twenty = Button("twenty", "Load 20 separable points")
    if svm.solution is None:
        return replace(made, panel=[Text("No order separates these points.")], side=[twenty], timeline=None)
    key = ("orders", perceptron_key(scene), s.orders)
    found, done = JOBS.advance(key, lambda: _runs(scene), scene.size, first=0.5)
    shown = found[: view.step_of(s.orders)]
    curves = [
        curve
        for _, w in shown
        for curve in Levels(Classifier(scene.lift, scene.scaling, w), view.window).curves()
    ]
    rows = [Row(["SVM", "", number(svm.solution.margin)], "lit")]
    for k, (steps, weights) in enumerate(shown, 1):
        margin = margin_of(scene, weights)
        rows.append(Row([f"Order {k}", f"{steps:,}", number(margin) if margin > 0 else "out of budget"]))
    start = start_of(scene)
    origin = f"w = {vector(start[:-1])}, b = {number(start[-1])}" if start.any() else "zero"
    distinct = len({(weights.round(12) + 0.0).tobytes() for _, weights in shown})
    return replace(
        made,
        sentence=f"{count(len(shown), 'order')} gave {count(distinct, 'answer')}. The SVM has only one.",
        marks=[made.marks[0], Lines(curves, PLANE, 1.75, opacity=0.55), *made.marks[1:]],
        timeline=Timeline(view.step_of(s.orders), s.orders, "Order"),
        pending=not done,
        panel=[
            Text(
                "The perceptron stops at the *first* boundary that works, so its answer depends on "
                "the order of the points. The SVM asks for the *best* one."
            ),
            Text(f"Every run starts from {origin}, at rate {number(s.rate)}.", quiet=True),
            Table(["", "Updates", named(scene, "Margin")], rows),
        ],
        side=[
            Slider("orders", "Orders", s.orders, 1, 20, "How many shuffles to overlay.", step=1),
            Button("order_seed", "Shuffle again", (s.order_seed + s.orders) % 1_000_000),
            perceptron_options(scene, order=False),
            twenty,
            Key([("line", PLANE, "perceptrons"), ("line", INK, "SVM")]),
        ],
    )


def _twenty(scene: Scene, view: View, value: Any) -> Change:
    return load_preset(scene, preset="blobs", count=20, noise=0, shift=0.6, lift="none")


TOPIC = worked("Many orders", picture, {"twenty": _twenty}, space=False)
