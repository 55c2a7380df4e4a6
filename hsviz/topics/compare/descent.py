"""The mean loss over two weights as a landscape, and the path of gradient descent across it."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from hsviz.compute.jobs import remembered
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier, errors
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import FLAT_LIFT
from hsviz.geometry.scaling import Scaling
from hsviz.learn.losses import BLOWN_UP, LOSSES, Loss, descend, mean_loss
from hsviz.picture import traces
from hsviz.picture.blocks import Axis, Block, Chart, Choice, Key, Slider, Text
from hsviz.picture.formatting import count, number
from hsviz.picture.marks import Dots, Handle, Heat, Lines, Mark, error_marks
from hsviz.picture.palette import ALARM, FAINT, INK, MUTED, PLANE
from hsviz.picture.picture import Blocks, Camera, Picture, Plane, Space, Status, Timeline
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.compare.losses import OVERLAP
from hsviz.topics.compare.settings import CompareTopics
from hsviz.topics.topic import Topic
from hsviz.views.boundaries import boundary_marks
from hsviz.views.bowl import at_height
from hsviz.views.camera import HIGH
from hsviz.views.controls import data_controls
from hsviz.views.readouts import missing_class

STEPS, SIDE, MOST_POINTS = 30, 25, 300
MAP = Frame(0, 0, 6)  # of the weights (w₁, w₂)


@dataclass(frozen=True, eq=False)
class Descent:
    """The line passes through the mean of the points, so that it has only two weights."""

    loss: Loss
    scaling: Scaling
    rows: Floats  # t·p, once scaled
    path: Floats
    losses: Floats

    @staticmethod
    def of(scene: Scene) -> Descent:
        s, scaling = scene[CompareTopics], Scaling.of(scene.points, scene.scaling.stretch)
        rows = (scaling.apply(scene.points) * scene.labels[:, None])[:: -(-len(scene.rows) // MOST_POINTS)]
        path = descend(loss := LOSSES[s.descent_loss], rows, np.array(s.descent_start), s.descent_rate, STEPS)
        return Descent(loss, scaling, rows, path, mean_loss(loss, rows, path))

    def verdict(self) -> str:
        first, last = (number(float(each), 3) for each in self.losses[[0, -1]])
        moves, rises = (
            np.hypot(*np.diff(self.path, axis=0).T),
            np.diff(self.losses) > 1e-3 * self.losses.min() + 1e-12,
        )
        if not moves.any():
            return f"The loss is flat here, at {last}, so gradient descent cannot move."
        if np.abs(self.path[-1]).max() >= BLOWN_UP or self.losses[-1] > 2 * self.losses[0]:
            return f"The rate is too high: the steps overshoot, and the loss grows from {first} to {last}."
        if rises[-10:].any():
            return f"The rate is too high to settle: the path jumps to and fro, with a loss near {last}."
        if moves[-1] < 2e-3:
            return f"Gradient descent has settled. The loss fell from {first} to {last}."
        return (
            f"After {STEPS} steps the loss has gone from {first} to {last}, and the weights are still moving."
        )


def _space(descent: Descent, heights: Floats, step: int) -> Space:
    top = float(heights.max()) or 1.0
    ground, seen = at_height(MAP.grid(SIDE), heights), at_height(descent.path, descent.losses)[: step + 1]
    reach = 1.2 * MAP.half
    names = np.array([[0, -reach, 0], [reach, 0, 0]])
    drawn = [
        traces.lines("landscape", [*ground[::2], *ground[:, ::2].swapaxes(0, 1)], MUTED, 1.5),
        traces.lines("floor", [at_height(MAP.outline(), 0.0)], FAINT, 1.5),
        traces.texts("axes", names, ["w₁", "w₂"], MUTED, 17),
        traces.lines("path", [seen], ALARM, 6),
        traces.markers("now", seen[-1:], "circle", INK, 6),
    ]
    box = [[-1.3 * MAP.half, 1.3 * MAP.half]] * 2 + [[-0.1 * top, 1.1 * top]]
    return Space("The mean loss as a height", drawn, box, (2.6, 2.6, 1.7), Camera(HIGH, (1.45, 1.35)))


def _controls(scene: Scene) -> list[Block]:
    s, labels = scene[CompareTopics], {name: loss.label for name, loss in LOSSES.items()}
    help = "Each step is this times the slope."
    return [
        Choice("descent_loss", "Loss", s.descent_loss, labels, menu=True),
        Slider(
            "descent_rate", "Rate", s.descent_rate, 0.01, 100, help, step=0.02, log=True, stops=(0.1, 1, 10)
        ),
    ]


def _map(descent: Descent, heights: Floats, step: int) -> Chart:
    contours = Contours(lambda frame, side: heights, MAP, SIDE)
    levels = heights.min() + np.ptp(heights) * np.linspace(0.08, 0.95, 8) ** 2.2
    seen = np.clip(descent.path[: step + 1], -1e3, 1e3)
    marks: list[Mark] = [
        Heat.of((heights - heights.min()) / (np.ptp(heights) or 1), MAP, 0.45, (MUTED, MUTED)),
        Lines([curve for level in levels for curve in contours.curves(level)], MUTED, 1),
        Lines([seen], ALARM, 2),
        Dots(seen[:-1], "disc", ALARM, 3),
        Dots(seen[-1:], "disc", INK, 5.5),
        Handle("descent_start", descent.path[0], "Start"),
    ]
    x, y = (Axis(extent) for extent in MAP.ranges)
    return Chart("landscape", "The loss from above: w₁ across, w₂ up", x, y, marks, 14, equal=True)


def picture(scene: Scene, view: View) -> Picture:
    if not scene.has_both_classes:
        return question(scene, view).changed(sentence=missing_class(scene))
    descent = Descent.of(scene)
    step, key = (
        view.step_of(steps := len(descent.path) - 1),
        (scene.fingerprint, descent.scaling, descent.loss.label),
    )
    heights = remembered(("landscape", key), lambda: mean_loss(descent.loss, descent.rows, MAP.grid(SIDE)))
    line = Classifier(FLAT_LIFT, descent.scaling, np.append(descent.path[step], 0))
    wrong = np.flatnonzero(errors(line.score(scene.points), scene.labels))
    so_far = (
        f"After {count(step, 'step')} against the slope, the mean loss is {number(descent.losses[step], 3)}."
    )
    some = f" It uses {len(descent.rows)} of them." if len(descent.rows) < len(scene.rows) else ""
    return Picture(
        Status(descent.verdict() if step == steps else so_far),
        Plane(line.region.kind, [*boundary_marks(line, view.window), error_marks(wrong)]),
        Blocks(
            data_controls(scene),
            panel=[
                *_controls(scene),
                _map(descent, heights, step),
                Key([("disc", PLANE, "start"), ("line", ALARM, "path"), ("disc", INK, "now")]),
                Text(
                    f"The line passes through the mean of the points, so it has two weights.{some}",
                    quiet=True,
                ),
            ],
        ),
        space=partial(_space, descent, heights, step),
        timeline=Timeline(step, steps),
    )


def question(scene: Scene, view: View) -> Picture:
    sentence = "At this rate, will gradient descent settle, creep along, or overshoot?"
    return Picture(Status(sentence), blocks=Blocks(data_controls(scene), side=_controls(scene)))


TOPIC = Topic("Gradient descent", picture, question, example=OVERLAP)
