"""The dual: a multiplier for each point, and the conditions that prove the answer."""

import math

import numpy as np

from hsviz.learn.programme import alpha_is_unique
from hsviz.learn.solution import ON_MARGIN, Solution
from hsviz.models.svm import penalty
from hsviz.picture.blocks import Block, Choice, Row, Table, Text, Tone
from hsviz.picture.formatting import exact, exact_vector, number, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Label
from hsviz.picture.picture import Picture
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.svm.answer import answer, as_set, margin_controls
from hsviz.topics.svm.settings import SvmTopics
from hsviz.topics.working import asking, worked
from hsviz.views.tables import point_table
from hsviz.views.units import digits

PARTS = {"multipliers": "The multipliers", "proof": "Why it is optimal"}
ROUNDING = 1e-7  # relative to the terms of a condition: by how much it may fail and still hold


def role(solution: Solution, i: int) -> str:
    if solution.alpha[i] == solution.C:
        return "at the bound"
    return "on the margin" if solution.on_margin[i] else "outside"


def _multipliers(scene: Scene, solution: Solution) -> list[Block]:
    soft, support = math.isfinite(solution.C), solution.support

    def row(i: int) -> tuple[list[str], Tone]:
        cells = [exact(solution.alpha[i]), *([exact(solution.slack[i])] if soft else [])]
        return [*cells, role(solution, i)], "lit" if solution.alpha[i] else ""

    signed, figures = solution.alpha * scene.labels, digits(scene)
    terms = " ".join(
        f"{'+−'[int(signed[i] < 0)]} {number(abs(signed[i]), figures)}{vector(scene.features[i], figures)}"
        for i in support[:4]
    )
    spelled = f"= {terms.removeprefix('+')}" if len(support) * len(solution.w) <= 9 else ""
    return [
        Text("Each constraint has a price, α. Only the *support vectors*, with α > 0, have a say in w."),
        point_table(scene, ["α", *(["ξ"] if soft else []), "Role"], row, solution.scores),
        formula(f"w = Σαᵢtᵢpᵢ {spelled} = {exact_vector(solution.w)}"),
    ]


def _proof(scene: Scene, solution: Solution) -> list[Block]:
    """Each condition, with by how much it fails when it is worked out afresh."""
    alpha, slack, soft = solution.alpha, solution.slack, math.isfinite(solution.C)
    signed, spare, size = alpha * scene.labels, solution.scores - 1 + slack, alpha.sum()
    terms = float((alpha @ np.abs(scene.features)).max()) or 1.0
    checks = [
        ("w = Σαtp", "w cannot improve", np.abs(signed @ scene.features - solution.w).max() / terms),
        ("Σαt = 0", "b cannot improve", abs(signed.sum()) / size),
        ("t·f ≥ 1" + (" − ξ" if soft else ""), "every constraint holds", -spare.min()),
        (
            "0 ≤ α" + (" ≤ C" if soft else ""),
            "the prices are allowed",
            max(-alpha.min(), alpha.max() - solution.C) / size,
        ),
        (
            f"α(t·f − 1{(' + ξ' if soft else '')}) = 0",
            "only tight ones are priced",
            np.abs(alpha * spare).max() / size,
        ),
    ]
    if soft:
        checks.append(("(C − α)ξ = 0", "slack costs the full C", ((1 - alpha / solution.C) * slack).max()))
    rows = [
        Row([rule, meaning, "✓"]) if error <= ROUNDING else Row([rule, meaning, "✗"], "alarm")
        for rule, meaning, error in checks
    ]
    return [
        Table(["KKT condition", "Meaning", "Holds"], rows),
        Text("Any allowed α gives a floor under the objective. When the two meet, nothing can do better."),
        formula(
            f'"primal " = {{1|2}}‖w‖² {("+ CΣξ" if soft else "")} = {exact(solution.primal)}',
            f'"dual " = Σα − {{1|2}}‖Σαtp‖² = {exact(solution.dual)}',
        ),
    ]


def _uniqueness(scene: Scene, solution: Solution) -> str:
    low, high = solution.b_range
    notes = []
    if not alpha_is_unique(scene.features, scene.labels, solution):
        notes.append("α is not unique: others give the same w.")
    if high - low > ON_MARGIN:
        notes.append(f"b is not unique: any from {number(low)} to {number(high)} will do.")
    return " ".join(notes) or "No other α or b is optimal."


def picture(scene: Scene, view: View) -> Picture:
    made, solution = answer(scene, view, penalty(scene))
    if solution is None:
        return made.changed(side=[*margin_controls(scene)])
    part = scene[SvmTopics].dual_part
    prices = [
        Label(scene.points[i], f"α = {number(solution.alpha[i])}", offset=(0, 16), size=14)
        for i in solution.support[: 6 * (len(solution.support) <= 6)]
    ]
    agreed = (
        f"The primal and the dual both equal {number(solution.primal)}."
        if solution.gap < 1e-6
        else "Rounding leaves a gap."
    )
    return made.changed(
        sentence=f"{agreed} {_uniqueness(scene, solution)}",
        marks=[*made.plane.marks, *prices],
        panel=[
            Choice("dual_part", "", part, PARTS),
            *(_proof if part == "proof" else _multipliers)(scene, solution),
        ],
        side=[*margin_controls(scene)],
    )


QUESTION = asking("Which points will have a price α above zero?", side=margin_controls)
TOPIC = worked("Dual", picture, QUESTION, fit=as_set)
