"""Writing a scene's numbers so that arithmetic on them is true as printed: scaled ones are named as such."""

import math

import numpy as np

from hsviz.geometry.classifier import Classifier
from hsviz.geometry.scaling import Scaling
from hsviz.picture.blocks import Formula
from hsviz.picture.formatting import linear_form, number, vector
from hsviz.picture.formulas import formula
from hsviz.state.scene import Scene


def is_scaled(scene: Scene) -> bool:
    return not scene.scaling.is_identity


def named(scene: Scene, name: str) -> str:
    """The name of a quantity that belongs to the points as the learner sees them."""
    return f"{name}, scaled" if is_scaled(scene) else name


def in_units(scene: Scene) -> str:
    """Words to follow a length that is measured on the points as the learner sees them."""
    return " in scaled units" if is_scaled(scene) else ""


def as_feature(scene: Scene) -> str:
    """Words to follow a point that is written as the learner sees it."""
    done = [word for word, so in (("scaled", is_scaled(scene)), ("lifted", not scene.lift.is_flat)) if so]
    return f" once {' and '.join(done)}" if done else ""


def variables(scene: Scene, text: str) -> str:
    """A formula in x and y, rewritten in xₛ and yₛ if the scene is scaled."""
    return text.replace("x", "xₛ").replace("y", "yₛ") if is_scaled(scene) else text


def _lost_digits(scaling: Scaling) -> int:
    """How many leading digits a coordinate shares with all the others."""
    return min(12, int(math.log10(max(1.0, (np.abs(scaling.center) / scaling.units).max()))))


def digits(scene: Scene) -> int:
    """The figures that weights and features need. Far from the origin, the terms of f nearly cancel."""
    lost = _lost_digits(Scaling.of(scene.scaling.apply(scene.points))) if len(scene.rows) else 0
    return min(16, 4 + lost * (1 if scene.lift.is_flat else 2))


def point_columns(scene: Scene, heading: str = "Point") -> list[str]:
    return [heading, "(xₛ, yₛ)"] if is_scaled(scene) else [heading]


def point_cells(scene: Scene, indices: list[int]) -> list[list[str]]:
    """Each point as it is drawn and, if that differs, as it is computed with."""
    figures, points = 4 + _lost_digits(Scaling.of(scene.points, scene.scaling.stretch)), scene.points[indices]
    if not is_scaled(scene):
        return [[vector(point, figures)] for point in points]
    return [[vector(point, figures), vector(scene.scaling.apply(point))] for point in points]


def scaling_lines(scene: Scene) -> list[str]:
    scaling, figures = scene.scaling, 4 + _lost_digits(scene.scaling)
    return [
        f"{name}ₛ = {{{linear_form([1, -middle], [name, ''], figures)}|{number(unit)}}}"
        for name, middle, unit in zip("xy", scaling.center, scaling.units.tolist(), strict=True)
    ]


def scaling_formula(scene: Scene) -> Formula:
    return formula('"On scaled points:  " ' + ' ",   " '.join(scaling_lines(scene)))


def score_line(scene: Scene, classifier: Classifier) -> str:
    terms = [variables(scene, term) for term in classifier.lift.terms]
    return f"f = {linear_form(classifier.weights, [*terms, ''], digits(scene))}"


def score_formula(scene: Scene, classifier: Classifier) -> Formula:
    return formula(score_line(scene, classifier))
