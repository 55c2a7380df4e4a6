"""Ask cvxpy: the same program, solved independently, and how far that answer can be trusted."""

import math
from pathlib import Path

import numpy as np

from hsviz.compute.executor import run_slowly
from hsviz.geometry import Floats
from hsviz.learn.solution import Solution
from hsviz.limits import MAX_SCRIPT_POINTS, Refusal, needs_installed_app
from hsviz.picture.blocks import Block, Code, Text
from hsviz.picture.formatting import number, vector
from hsviz.state.scene import Scene
from hsviz.views.scores import scores_of
from hsviz.views.units import as_feature, digits, is_scaled

SOLVER = (Path(__file__).parents[2] / "learn" / "cvxpy_solver.py").read_text("utf-8")
AGREES = 1e-3  # relative to w, or to the margin of 1. Clarabel stops once its objective has eight figures


def script(scene: Scene, C: float) -> str:
    lines = [
        f"# The points{as_feature(scene)}, and their labels",
        f"X = np.array({scene.features.tolist()})",
        f"t = np.array({scene.labels.astype(int).tolist()})",
        f"print(solve(X, t, C={'np.inf' if math.isinf(C) else C}))",
    ]
    return "\n".join([SOLVER, "", *lines])


def _solve(features: Floats, labels: Floats, C: float) -> tuple[str, list[float]]:
    with needs_installed_app("Asking cvxpy"):
        from hsviz.learn.cvxpy_solver import solve  # cvxpy takes a second to import

    return solve(features, labels, C)


def _agrees(scene: Scene, theirs: Floats, ours: Solution) -> bool:
    """In w, and in the score of every point, up to the freedom that b has."""
    near = np.abs(theirs[:-1] - ours.w).max() <= AGREES * (np.abs(ours.w).max() or 1.0)
    gaps = np.abs(scores_of(scene, theirs) - ours.scores) - ours.leeway
    return bool(near and (gaps <= AGREES * np.maximum(1, np.abs(ours.scores))).all())


def _verdict(scene: Scene, C: float, status: str, weights: list[float], ours: Solution | None) -> str:
    if status == "infeasible" and not ours:
        return "cvxpy finds the program *infeasible* too."
    if status == "optimal" and ours and _agrees(scene, theirs := np.array(weights), ours):
        # The digits beyond its tolerance would only be noise.
        *w, b = np.where(np.abs(theirs) <= AGREES**2 * max(np.abs(theirs[:-1]).max(), min(C, 1)), 0.0, theirs)
        answer = f"cvxpy agrees: *w = {vector(w, digits(scene))}, b = {number(b, digits(scene))}*."
        if ours.leeway > AGREES:
            answer += f" Any b from {' to '.join(map(number, ours.b_range))} is optimal."
        return answer
    if status == "optimal":
        trouble = (
            "Its answer is not the optimum" if ours else "The marked points prove that there is no answer"
        )
    elif status.startswith("infeasible") and ours:
        trouble = (
            "The answer above meets every constraint" if math.isinf(C) else "A soft margin is always feasible"
        )
    else:
        trouble = "That is no answer to rely on"
    if ours and ours.gap > AGREES**2:
        trouble = "Ours has a duality gap too, so neither answer is certain"
    remedies = [] if is_scaled(scene) else ["switch scaling on"]
    if math.isfinite(C):
        remedies.append("lower C")
    advice = f" To help it, {' or '.join(remedies)}." if remedies else ""
    said = status.replace("_", " ")
    return f"*cvxpy could not solve this accurately.* It reports “{said}”. {trouble}.{advice}"


def cvxpy_check(scene: Scene, C: float, ours: Solution | None) -> tuple[list[Block], bool]:
    """The blocks, and whether cvxpy is still at work."""
    if len(scene.rows) > MAX_SCRIPT_POINTS:
        return [
            Text(f"The script lists every point, so it is offered for up to {MAX_SCRIPT_POINTS:,}.")
        ], False
    theirs = run_slowly((scene.problem, C), _solve, scene.features, scene.labels, C)
    if theirs is None or isinstance(theirs, Refusal):
        verdict = str(theirs or "cvxpy is solving the same program…")
    else:
        verdict = _verdict(scene, C, theirs[0], theirs[1], ours)
    return [Text(verdict), Code(script(scene, C))], theirs is None
