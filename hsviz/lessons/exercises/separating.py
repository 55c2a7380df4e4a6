"""Exercises on what can be separated, and what cannot."""

import math

import numpy as np

from hsviz.data.chance import Chance
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import LIFTS
from hsviz.learn.solution import Solution
from hsviz.lessons.task import (
    Task,
    Verdict,
    added,
    drawn,
    is_personal,
    moved,
    not_one_added,
    not_one_moved,
    sample,
    scene_of,
    turned,
)
from hsviz.models.svm import svm_answer, svm_run
from hsviz.picture.formatting import count
from hsviz.picture.marks import Badges, Lines, Mark
from hsviz.picture.palette import ALARM, GOOD
from hsviz.picture.picture import Picture, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.views.boundaries import Levels
from hsviz.views.hand import hand_classifier
from hsviz.views.scores import mistakes, wrong_points


def best(scene: Scene) -> Solution | None:
    """The hard margin, if there is one."""
    return svm_run(scene, math.inf).solution if scene.has_both_classes else None


def outline(scene: Scene, weights: Floats, view: View, means: str = "it separates them") -> Mark:
    """A boundary that a verdict points to."""
    return Lines(
        Levels(Classifier(scene.lift, scene.scaling, weights), view.window).curves(),
        GOOD,
        3,
        True,
        means=means,
    )


def placed_best(scene: Scene) -> Scene:
    """The scene with the hand's two handles on the SVM's line."""
    solution = best(scene)
    assert solution is not None
    foot = Classifier(scene.lift, scene.scaling, solution.weights).feet(scene.points.mean(axis=0)[None], 0)
    along = 0.5 * solution.margin * solution.w[::-1] * (1, -1)
    return scene.changed(hand=(foot + [along, -along]).tolist())


def errors_verdict(scene: Scene, weights: Floats, praise: str) -> Verdict:
    if not len(wrong := mistakes(scene, weights)):
        return Verdict(True, praise)
    reason = f"That leaves {count(len(wrong), 'point')} on the wrong side or on the boundary, marked in red."
    return Verdict(False, reason, [Badges(wrong, "halo", ALARM, 16, means="not yet right")])


def by_hand(rng: Chance) -> Task:
    def draw() -> Scene:
        return sample(rng, "blobs", 14, lift="none", topic="by-hand", hand=[[-0.6, -0.1], [0.6, 0.1]])

    start = drawn(draw, lambda scene: len(wrong_points(scene, hand_classifier(scene).weights)) > 2)
    praise = "Every t·f is positive. Many other lines would do as well."
    return Task(
        question="Drag the two handles until the line has every point on its own side.",
        hint="Put both handles in the empty lane between the two groups, far apart.",
        scene=start,
        solution=placed_best(start),
        check=lambda scene, view: errors_verdict(scene, hand_classifier(scene).weights, praise),
        free=["hand"],
        page="perceptron",
    )


def _unfitted(scene: Scene, view: View) -> Picture:
    """Only the points, so that the student has to think before looking."""
    return Picture(Status(f"Is there a {scene.lift.boundary} between the colours of these points?"))


def witness_marks(scene: Scene, view: View) -> list[Mark]:
    return list(svm_answer(scene, view, math.inf).picture().plane.marks)


def defeat(lift: str, rng: Chance) -> Task:
    preset, points = ("blobs", 10) if LIFTS[lift].is_flat else ("ring", 16)
    start = sample(rng, preset, points, lift=lift)
    boundary = start.lift.boundary

    def check(scene: Scene, view: View) -> Verdict:
        if objection := not_one_added(start, scene):
            return objection
        if solution := best(scene):
            reason = "The dashed boundary still separates them."
            return Verdict(False, reason, [outline(scene, solution.weights, view)])
        reason = f"The marked points are the witness: no {boundary} separates even those."
        return Verdict(True, reason, witness_marks(scene, view))

    middle = start.points[start.labels > 0].mean(axis=0)
    return Task(
        question=f"Add *one* point, of either colour, so that no {boundary} can separate the classes.",
        hint="A half-plane or a disc that holds some points also holds everything between them.",
        scene=start,
        solution=drawn(lambda: added(start, middle + rng.normal(0, 0.03, 2), -1), lambda s: not best(s)),
        check=check,
        controls=["points"],
        picture=_unfitted,
    )


def bend_xor(rng: Chance) -> Task:
    a, b = rng.integers(250, 1001, 2) / 1000 if is_personal(rng) else rng.integers(1, 5, 2) / 4
    corners = turned(np.array([[a, b], [-a, -b], [a, -b], [-a, b]]), rng.integers(2) * np.pi / 2)
    start = scene_of(corners, np.array([1, 1, -1, -1]), lift="sphere")

    def check(scene: Scene, view: View) -> Verdict:
        if objection := not_one_moved(start, scene):
            return objection
        if line := best(flat := scene.changed(lift="none")):
            return Verdict(False, "Now a line separates them too.", [outline(flat, line.weights, view)])
        if circle := best(scene):
            reason = "The four no longer lie on one circle, so the lift gives them different heights."
            return Verdict(True, reason, [outline(scene, circle.weights, view)])
        return Verdict(False, "The four points still lie on one circle.", witness_marks(scene, view))

    return Task(
        question="Move *one* corner so that a circle separates the colours, but still no line does.",
        hint="Slide a corner along its diagonal. The diagonals must go on crossing.",
        scene=start,
        solution=moved(start, 0, corners[0] / 2),
        check=check,
        controls=["points"],
        picture=lambda scene, view: _unfitted(scene, view).changed(sentence="This is XOR, on a rectangle."),
        frame=Frame(0, 0, 1.5),
    )
