"""Polar coordinates also straighten a circle, but only when told its centre."""

import math

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier, errors
from hsviz.geometry.regions import plane_of
from hsviz.geometry.scaling import Scaling
from hsviz.models.svm import SvmSettings, svm_run
from hsviz.picture.blocks import Axis, Block, Button, Chart, Readout, Readouts, Text
from hsviz.picture.charts import series, spanning
from hsviz.picture.formatting import count, place
from hsviz.picture.marks import Dots, Handle, Lines, Mark, classes, error_marks
from hsviz.picture.palette import ALARM, GOOD, INK
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.examples import RING
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic
from hsviz.views import controls
from hsviz.views.boundaries import Levels, boundary_marks
from hsviz.views.readouts import missing_class
from hsviz.views.scores import wrong_points

ANGLES = Axis(
    (-180, 180), "angle", [(angle, f"{angle}°".replace("-", "−")) for angle in range(-180, 181, 90)]
)


def best_threshold(distances: Floats, labels: Floats) -> tuple[float, float]:
    """The radius, and the class to give to points within it, that make the fewest errors."""
    order = distances.argsort()
    edges = np.concatenate([[0], distances[order], [1.1 * distances.max() + 1e-9]])
    # Calling the k nearest points positive gains 1 for each that is, and loses 1 for each that is not.
    gains = np.append(0, labels[order].cumsum()) - labels.sum() / 2
    k = int(np.where(edges[1:] > edges[:-1], np.abs(gains), -1).argmax())
    return float(edges[k] + edges[k + 1]) / 2, 1.0 if gains[k] >= 0 else -1.0


def _pole(scene: Scene) -> Floats:
    """Until it is moved, it stands among the points, wherever those are."""
    pole, frame = np.array(scene[LiftTopics].pole), scene.frame
    astray = scene[LiftTopics].pole == LiftTopics().pole and not frame.holds(pole)
    return frame.center + pole * frame.halves if astray else pole


def question(scene: Scene, view: View) -> Picture:
    return Picture(
        Status(
            "Plot each point's distance from this centre against its angle. Will a level line separate them?"
        ),
        Plane(marks=[Handle("pole", _pole(scene), "Centre")]),
        Blocks(controls.data_controls(scene)),
    )


def picture(scene: Scene, view: View) -> Picture:
    bar = controls.data_controls(scene)
    if not scene.has_both_classes:
        return Picture(Status(missing_class(scene)), blocks=Blocks(bar))
    pole, lifted = _pole(scene), scene.changed(lift="sphere")
    x, y = (scene.points - pole).T
    polar = np.column_stack([np.degrees(np.arctan2(y, x)), np.hypot(x, y)])
    radius, inside = best_threshold(polar[:, 1], scene.labels)
    wrong = np.flatnonzero(errors(inside * (radius - polar[:, 1]), scene.labels))
    circle = Classifier(lifted.lift, Scaling(tuple(pole.tolist())), plane_of(np.zeros(2), radius, -inside))

    weights = svm_run(lifted, math.inf).answer
    margin = f"C = {SvmSettings().C:g}" if weights is None else "hard margin"
    weights = svm_run(lifted, SvmSettings().C).weights[-1] if weights is None else weights
    learned = Classifier(lifted.lift, scene.scaling, weights)
    marks: list[Mark] = [*boundary_marks(circle, view.window), error_marks(wrong)]
    marks.append(
        Lines(
            Levels(learned, view.window).curves(), GOOD, 2, dashed=True, means=f"found by the lift ({margin})"
        )
    )
    rows = [Readout("Polar map", count(len(wrong), "error"))]
    rows.append(Readout("Lift", count(len(wrong_points(lifted, weights)), "error")))
    side: list[Block] = [Readouts(rows)]
    if (center := learned.region.center) is not None and view.window.holds(center):
        marks.append(Dots(center[None], "diamond", GOOD, means="its centre"))
        side.append(Button("pole", "Go to the lift's centre", center.tolist()))
    side.append(
        Text(
            "In polar coordinates a circle is a level line, but *only about its own centre*, which you must "
            "know in advance. Drag yours. The lift learns the centre along with everything else."
        )
    )
    polar = np.column_stack([polar[:, 0].round(2), polar[:, 1]])  # less to send for the chart
    unrolled = [series(ANGLES.range, [radius] * 2, INK, 3), *classes(polar, scene.labels)]
    unrolled.append(Dots(polar[wrong], "cross", ALARM, 11))
    outcome = (
        f"the best level line makes {count(len(wrong), 'error')}"
        if len(wrong)
        else "a level line separates them"
    )
    return Picture(
        Status(f"In polar coordinates about {place(pole, view.frame.half)}, {outcome}."),
        Plane(region=circle.region.kind, marks=[*marks, Handle("pole", pole, "Centre")]),
        Blocks(
            bar=bar,
            panel=[
                Chart(
                    "polar", "Distance from your centre", ANGLES, spanning(polar[:, 1], radius), unrolled, 14
                )
            ],
            side=side,
        ),
    )


TOPIC = Topic("Polar map", picture, question, example=RING)
