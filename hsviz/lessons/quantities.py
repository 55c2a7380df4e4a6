"""The quantities of a scene that a lecturer's own question can ask about."""

import math
from collections import Counter
from dataclasses import replace

import numpy as np

from hsviz.geometry.classifier import Classifier
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import KINDS, Region
from hsviz.models.linear import LinearStep
from hsviz.models.perceptron import PerceptronStep
from hsviz.models.svm import SvmStep, svm_run
from hsviz.picture.marks import Handle
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.five_cases.handles import plane_now
from hsviz.views.hand import hand_classifier
from hsviz.views.scores import margin_of, wrong_points

OF_POINTS = ("points", "blue", "orange", "added", "moved", "separable")
COUNTS = ("errors", "updates", "support_vectors", "case", *OF_POINTS)
QUANTITIES = ("margin", "radius", "centre_x", "centre_y", "w1", "w2", "w3", "w4", "w5", "b", *COUNTS)


def is_by_hand(page: str, scene: Scene) -> bool:
    """Whether the page's boundary is one that the user places."""
    marks = SUBJECTS[page].question(scene, View()).plane.marks
    return any(isinstance(mark, Handle) and mark.name == "hand0" for mark in marks)


def _of_points(scene: Scene, start: Scene) -> dict[str, float]:
    """A point that was removed or relabelled counts as moved."""
    blue = int(np.count_nonzero(scene.labels > 0))
    before, now = (Counter(map(tuple, each.rows.tolist())) for each in (start, scene))
    counts = {"points": len(scene.rows), "blue": blue, "orange": len(scene.rows) - blue}
    return {**counts, "added": len(scene.rows) - len(start.rows), "moved": (before - now).total()}


def _of_boundary(scene: Scene, boundary: Classifier) -> dict[str, float]:
    *w, b = boundary.weights.tolist()
    found, region = {f"w{k}": weight for k, weight in enumerate(w, 1)} | {"b": b}, boundary.region
    if len(scene.rows):
        found["errors"] = len(wrong_points(scene, boundary.weights))
        found |= {"margin": margin_of(scene, boundary.weights)} if any(w) else {}
    if isinstance(region, Region):
        found["case"] = KINDS.index(region.kind) + 1
    if region.center is not None and region.radius is not None:
        found |= {"radius": region.radius, "centre_x": region.center[0], "centre_y": region.center[1]}
    return found


def _of_fit(page: str, scene: Scene, view: View) -> dict[str, float]:
    while isinstance(step := SUBJECTS[page].fit(scene, view), LinearStep) and step.run.ending == "running":
        pass
    if not isinstance(step, LinearStep):
        return {}
    found = _of_boundary(step.scene, step.classifier) if step.classifier else {}
    if isinstance(step, SvmStep) and (solution := step.solution):
        found |= {"margin": solution.margin, "support_vectors": len(solution.support)}
    if isinstance(step, PerceptronStep) and step.run.ending == "separated":
        found["updates"] = step.run.steps
    return found


def quantities(page: str, scene: Scene, view: View, start: Scene) -> dict[str, float]:
    """Those that this scene has: of the boundary placed by hand if there is one, and else of the fit."""
    found = _of_points(scene, start)
    if scene.has_both_classes:
        found["separable"] = svm_run(scene, math.inf).witness is None
    if page == "five_cases":
        plane = plane_now(scene, replace(view, step=None))
        found |= _of_boundary(scene.changed(lift=SPHERE.name), Classifier(SPHERE, scene.scaling, plane))
    elif is_by_hand(page, scene):
        found |= _of_boundary(scene, hand_classifier(scene))
    else:
        found |= _of_fit(page, scene, view)
    return {name: float(value) for name, value in found.items() if math.isfinite(value)}
