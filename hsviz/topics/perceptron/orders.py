"""Many orders give many boundaries. The SVM gives one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from hsviz.compute.jobs import JOBS
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.models.model import Sample
from hsviz.models.perceptron import PERCEPTRON, PerceptronSettings, perceptron_options, start_of
from hsviz.models.svm import svm_answer
from hsviz.picture.blocks import Button, Row, Slider, Table, Text
from hsviz.picture.formatting import count, number, vector
from hsviz.picture.marks import Lines, Mark
from hsviz.picture.palette import PLANE
from hsviz.picture.picture import Change, Picture, Timeline
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.examples import BLOBS
from hsviz.topics.perceptron.settings import PerceptronTopics
from hsviz.topics.working import asking, worked
from hsviz.views.boundaries import Levels
from hsviz.views.events import load_preset
from hsviz.views.scores import margin_of
from hsviz.views.units import named


def _runs(scene: Scene) -> Iterator[list[tuple[int, Floats]]]:
    """The number of updates and the last weights, for each order so far."""
    found: list[tuple[int, Floats]] = []
    for k in range(scene[PerceptronTopics].orders):
        options = PERCEPTRON.options(scene.settings)
        options["shuffle"] = (scene[PerceptronSettings].order_seed + k) % 1_000_000
        for run in PERCEPTRON.train(Sample.of(scene), **options):  # noqa: B007
            yield found
        found = [*found, (run.steps, run.weights[-1].copy())]
    yield found


def _as_svm(mark: Mark) -> Mark:
    return replace(mark, means="SVM") if isinstance(mark, Lines) and mark.means == "boundary" else mark


def picture(scene: Scene, view: View) -> Picture:
    s, svm = scene[PerceptronTopics], svm_answer(scene, view, math.inf)
    made = svm.picture().changed(space=None)
    if svm.solution is None:
        twenty = Button("twenty", "Load 20 separable points")
        return made.changed(panel=[Text("No order separates these points.")], side=[twenty], timeline=None)
    key = ("orders", PERCEPTRON.key(scene), scene[PerceptronSettings].order_seed, s.orders)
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
    return made.changed(
        sentence=f"{count(len(shown), 'order')} gave {count(distinct, 'answer')}. The SVM has only one.",
        marks=[
            made.plane.marks[0],
            Lines(curves, PLANE, 1.75, opacity=0.55, means="perceptrons"),
            *map(_as_svm, made.plane.marks[1:]),
        ],
        timeline=Timeline(view.step_of(s.orders), s.orders, "Order"),
        pending=not done,
        panel=[
            Text(
                "The perceptron stops at the *first* boundary that works, so its answer depends on "
                "the order of the points. The SVM asks for the *best* one."
            ),
            Text(
                f"Every run starts from {origin}, at rate {number(scene[PerceptronSettings].rate)}.",
                quiet=True,
            ),
            Table(["", "Updates", named(scene, "Margin")], rows),
        ],
        side=[
            Slider("orders", "Orders", s.orders, 1, 20, "How many shuffles to overlay.", step=1),
            Button(
                "order_seed", "Shuffle again", (scene[PerceptronSettings].order_seed + s.orders) % 1_000_000
            ),
            perceptron_options(scene, order=False),
        ],
    )


def _twenty(scene: Scene, view: View, value: Any) -> Change:
    return load_preset(scene, preset="blobs", count=20, noise=0, shift=0.6, lift="none")


QUESTION = asking("If the perceptron visits these points in another order, does it find the same boundary?")
TOPIC = worked(
    "Many orders",
    picture,
    QUESTION,
    {"twenty": _twenty},
    fit=partial(svm_answer, C=math.inf),
    example={**BLOBS, "shift": 0.6},
)
