"""Saying why no boundary exists, and offering ways on."""

import numpy as np

from hsviz.compute.jobs import remembered
from hsviz.geometry import Floats, Indices
from hsviz.geometry.lifts import LIFTS, SPHERE
from hsviz.learn.hard_margin import train_hard
from hsviz.picture.blocks import Button
from hsviz.picture.formatting import vector
from hsviz.state.scene import Scene

_NUMBERS = ["three", "four", "five", "six", "seven"]


def _collinear(points: Floats) -> bool:
    return bool(np.linalg.matrix_rank(points - points.mean(axis=0), rtol=1e-9) < 2)


def explain_witness(scene: Scene, indices: Indices) -> str:
    blue = int(np.count_nonzero(scene.labels[indices] > 0))
    few, many = ("blue", "orange") if 2 * blue <= len(indices) else ("orange", "blue")
    shape = (min(blue, len(indices) - blue), len(indices))
    if shape == (1, 2):
        proof = f"Nothing can separate these: {vector(scene.points[indices[0]])} is both blue and orange."
    elif scene.lift.is_flat:
        proof = "No line separates these: " + {
            (1, 3): f"the marked {few} point lies between two {many} ones.",
            (1, 4): f"the marked {few} point lies inside a triangle of {many} ones.",
            (2, 4): "the segment between two blue points crosses one between two orange points.",
        }.get(shape, "the hulls of the marked points meet.")
    elif scene.lift.space == "bowl" and shape == (2, 4):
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
    return proof


def ways_out(scene: Scene) -> list[Button]:
    soft = {"learner": "svm", "margin": "soft"}
    return [*richer(scene), Button("in_lab", "Use the soft margin", soft, "Allow errors, at a price.")]


def richer(scene: Scene) -> list[Button]:
    """The bowl, for points with no lift. Beyond that, a lift is offered only where it would separate them."""
    if scene.lift.is_flat:
        return [Button("lift", "Lift onto the bowl", SPHERE.name)]

    def separates(lifted: Scene) -> bool:
        return remembered(
            ("separable", lifted.problem), lambda: not train_hard(lifted.features, lifted.labels).witness
        )

    larger = (lift for lift in LIFTS.values() if len(lift.terms) > len(scene.lift.terms))
    able = (lift for lift in larger if separates(scene.changed(lift=lift.name)))
    return [Button("lift", f"Use the {lift.label.lower()} lift", lift.name) for lift in able][:1]
