"""The one sentence that says what a run is doing, and the buttons that lead on from it."""

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.hard_margin import HardRun
from hsviz.learn.perceptron import PerceptronRun
from hsviz.limits import MAX_UPDATES
from hsviz.pictures.blocks import Button
from hsviz.pictures.runs import Moment, svm_run
from hsviz.pictures.units import in_units
from hsviz.pictures.words import count, describe, errors_phrase, number, vector
from hsviz.scene import Scene

_NUMBERS = ["three", "four", "five", "six", "seven"]


def missing_class(scene: Scene) -> str:
    if not len(scene.rows):
        return "Click on the plane to add a point, or choose a set from Data."
    have, need = ("blue", "Orange") if scene.labels[0] > 0 else ("orange", "Blue")
    return f"All the points are {have}, so there is nothing to separate. Choose {need} and add one."


def verdict(moment: Moment) -> tuple[str, list[Button]]:
    if moment.witness:
        return explain_witness(moment), ways_out(moment.scene)
    if isinstance(moment.run, PerceptronRun):
        return _perceptron(moment, moment.run)
    assert moment.classifier is not None
    region, errors = describe(moment.classifier.region), errors_phrase(moment.tally)
    if solution := moment.solution:
        if not solution.w.any():
            return f"The best answer is w = 0. {region}", richer(moment.scene)
        vectors = count(len(solution.support), "support vector")
        if len(moment.wrong) or moment.tally.on_boundary:
            return f"{region} {vectors}, {errors}.", []
        return f"{region} {vectors}.", []
    if isinstance(moment.run, HardRun):
        distance = number(float(np.linalg.norm(moment.run.approaches[moment.step].gap)), 3)
        apart = f"{distance} apart{in_units(moment.scene)}"
        return (
            f"Seeking the nearest points of the two hulls: {apart} so far. {errors}.",
            [],
        )
    if not moment.step:
        return "The solver starts at w = 0, with every constraint softened.", []
    return f"Tightening the constraints towards the optimum. {region} {errors}.", []


def _perceptron(moment: Moment, run: PerceptronRun) -> tuple[str, list[Button]]:
    assert moment.classifier is not None
    region, errors = describe(moment.classifier.region), errors_phrase(moment.tally)
    if not moment.at_end:
        if moment.step:
            culprit = vector(moment.scene.points[run.culprit(moment.step)])
            return f"Corrected for the point {culprit}. {region} {errors}.", []
        if not run.weights[0].any():
            return "The weights start at zero, so every score is 0, which counts as a mistake.", []
        return f"The starting weights. {region} {errors}.", []
    updates = count(run.steps, "update")
    if run.ending == "running":
        return f"Still training: {updates} so far.", []
    if run.ending == "separated":
        return f"{region} Separated after {updates}.", []
    actions = [] if moment.scene.settings.scaling else [Button("scaled", "Switch scaling on", True)]
    if run.steps < MAX_UPDATES:
        actions.insert(0, Button("budget", "Go on", min(MAX_UPDATES, 4 * run.steps)))
    actions.append(Button("in_lab", "Use the SVM", {"learner": "svm"}))
    return f"These points can be separated, but {updates} were not enough.", actions


def _collinear(points: Floats) -> bool:
    return bool(np.linalg.matrix_rank(points - points.mean(axis=0), rtol=1e-9) < 2)


def explain_witness(moment: Moment) -> str:
    assert moment.witness is not None
    scene, indices = moment.scene, moment.witness.indices
    blue = int(np.count_nonzero(scene.labels[indices] > 0))
    few, many = ("blue", "orange") if 2 * blue <= len(indices) else ("orange", "blue")
    shape = (min(blue, len(indices) - blue), len(indices))
    if shape == (1, 2):
        proof = f"Nothing can separate these: {vector(scene.points[indices[0]])} is both blue and orange."
    elif scene.lift.name == "none":
        proof = "No line separates these: " + {
            (1, 3): f"the marked {few} point lies between two {many} ones.",
            (1, 4): f"the marked {few} point lies inside a triangle of {many} ones.",
            (2, 4): "the segment between two blue points crosses one between two orange points.",
        }.get(shape, "the hulls of the marked points meet.")
    elif scene.lift.name == "sphere" and shape == (2, 4):
        curve = "circle" if scene.scaling.stretch == 1 else "ellipse"
        way = (
            "along one line"
            if _collinear(scene.scaling.apply(scene.points[indices]))
            else f"round one {curve}"
        )
        proof = f"No circle or line splits the four marked points: their colours alternate {way}."
    else:
        size = _NUMBERS[len(indices) - 3]
        proof = (
            f"No {scene.lift.boundary} splits the {size} marked points: once lifted, their two hulls meet."
        )
    if isinstance(moment.run, PerceptronRun):
        return f"{proof} Shown: the best weights seen, with {errors_phrase(moment.tally)}."
    return proof


def ways_out(scene: Scene) -> list[Button]:
    soft = {"learner": "svm", "margin": "soft"}
    return [*richer(scene), Button("in_lab", "Use the soft margin", soft, "Allow errors, at a price.")]


def richer(scene: Scene) -> list[Button]:
    """The next lift up. The quadratic one is offered only where it would separate the points."""
    if scene.lift.name == "none":
        return [Button("lift", "Lift onto the bowl", "sphere")]
    if scene.lift.name == "sphere" and not svm_run(scene.changed(lift="quadratic"), np.inf).witness:
        return [Button("lift", "Use the quadratic lift", "quadratic")]
    return []
