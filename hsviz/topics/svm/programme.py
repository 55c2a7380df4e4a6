"""The quadratic program for these points, with a switch on each constraint and a second opinion."""

import math
from typing import Any

import numpy as np

from hsviz.geometry import Mask
from hsviz.geometry.classifier import Classifier
from hsviz.learn.solution import ON_MARGIN, Solution
from hsviz.limits import MAX_TABLE_ROWS
from hsviz.models.svm import penalty, svm_run
from hsviz.picture.blocks import Block, Button, Readout, Readouts, Row, Table, Toggle, Tone
from hsviz.picture.formatting import count, exact, exact_vector, linear_form, number, subscript
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Badges, support_marks
from hsviz.picture.palette import ALARM, PAPER
from hsviz.picture.picture import Blocks, Change, Picture, Status
from hsviz.state.checks import whole
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.svm.answer import answer, as_set, margin_controls
from hsviz.topics.svm.cvxpy import cvxpy_check
from hsviz.topics.svm.settings import SvmTopics
from hsviz.topics.working import worked
from hsviz.views.boundaries import boundary_marks, ghost
from hsviz.views.scores import scores_of
from hsviz.views.tables import point_table
from hsviz.views.units import digits, named


def _switched_on(scene: Scene) -> Mask:
    """Constraints are known by their points, so erasing another point switches none off."""
    on = np.ones(len(scene.rows), bool)
    for row in scene[SvmTopics].off:
        on &= (scene.rows != row).any(axis=1)
    return on


def _unknowns(scene: Scene) -> list[str]:
    return [f"w{subscript(k + 1)}" for k in range(scene.features.shape[1])]


def _objective(scene: Scene) -> Block:
    C, squares = penalty(scene), " + ".join(f"{w}²" for w in _unknowns(scene))
    slack = "" if math.isinf(C) else f' + {number(C)}Σξᵢ ",  with " ξᵢ ≥ 0'
    return formula(f'"minimise " {{1|2}}({squares}){slack}')


def _constraint(scene: Scene, i: int, figures: int) -> str:
    left = linear_form(scene.labels[i] * np.append(scene.features[i], 1), [*_unknowns(scene), "b"], figures)
    return f"{left} ≥ 1" + ("" if math.isinf(penalty(scene)) else f" − ξ{subscript(i + 1)}")


def _written_out(scene: Scene, on: Mask, solution: Solution | None, full: Solution | None) -> list[Block]:
    scores, figures = scores_of(scene, solution.weights) if solution else None, digits(scene)

    def row(i: int) -> tuple[list[str], Tone]:
        active = scores is not None and on[i] and scores[i] <= 1 + ON_MARGIN
        value = "" if scores is None else number(scores[i], 3)
        tone: Tone = "lit" if active else "" if on[i] else "off"
        return [_constraint(scene, i, figures), value, "active" if active else ""], tone

    # The rows keep their places while constraints are switched, and a witness's come first.
    witness = svm_run(scene, penalty(scene)).witness
    order = full.scores if full else 1.0 - np.isin(np.arange(len(on)), witness.indices if witness else [])
    return [_objective(scene), point_table(scene, ["subject to", "t·f", ""], row, order, "constraint")]


def question(scene: Scene, view: View) -> Picture:
    """The constraints are in the order of their points."""
    first, figures = range(min(len(scene.rows), MAX_TABLE_ROWS)), digits(scene)
    rows = [Row([_constraint(scene, i, figures)], "", i, float(scene.labels[i])) for i in first]
    note = f"These are the first {len(rows)} of {len(scene.rows):,}." if len(rows) < len(scene.rows) else ""
    return Picture(
        Status("Which of these constraints will be active at the optimum?"),
        blocks=Blocks(
            panel=[_objective(scene), Table(["subject to"], rows, note=note)], side=margin_controls(scene)
        ),
    )


def picture(scene: Scene, view: View) -> Picture:
    C, on = penalty(scene), _switched_on(scene)
    made, full = answer(scene, view, C)
    kept, solution = Scene(scene.rows[on], scene.settings), full
    if not on.all():
        solution = svm_run(kept, C).solution if kept.has_both_classes else None
        made = _without(scene, view, made, on, solution, full)
    elif full:
        active = np.count_nonzero(full.scores <= 1 + ON_MARGIN)
        made = made.changed(
            sentence=f"{active:,} of the {len(on):,} constraints are active. "
            "Switch one off, and see whether the answer moves."
        )

    asked = scene[SvmTopics].cvxpy_check
    side = [
        *margin_controls(scene),
        Toggle("cvxpy_check", "Ask cvxpy", asked, "Solve it again, independently."),
    ]
    if asked and kept.has_both_classes:
        panel, pending = cvxpy_check(kept, C, solution)
    else:
        panel, pending = _written_out(scene, on, solution, full), False
    if solution:
        panel.insert(
            0 if asked else len(panel),
            formula(
                f"w = {exact_vector(solution.w, digits(scene))}", f"b = {exact(solution.b, digits(scene))}"
            ),
        )
        side.append(
            Readouts(
                [
                    Readout("Objective", number(solution.primal)),
                    Readout(named(scene, "Margin"), number(solution.margin)),
                ]
            )
        )
    return made.changed(panel=panel, side=[*side], pending=pending)


def _without(
    scene: Scene, view: View, made: Picture, on: Mask, solution: Solution | None, full: Solution | None
) -> Picture:
    """The picture when some constraints are switched off."""
    faded, off = (
        Badges(np.flatnonzero(~on), "disc", PAPER, 12, 0.7, "switched off (faded)"),
        count(int((~on).sum()), "constraint"),
    )
    made = made.changed(actions=[Button("off", "Switch all on", [])], alarm=False, region="none")
    if solution is None:
        both = Scene(scene.rows[on]).has_both_classes
        sentence = "it is still infeasible." if both else "one class is left, and w = 0 satisfies it."
        return made.changed(sentence=f"With {off} off, {sentence}", marks=[faded])
    mine = Classifier(scene.lift, scene.scaling, solution.weights)
    marks, sentence = boundary_marks(mine, view.window, margins=True), "the program is feasible."
    if full:
        marks.insert(1, ghost(mine.with_weights(full.weights), view.window, "with all on"))
        still = np.allclose(solution.weights, full.weights, rtol=1e-8, atol=1e-8 * np.abs(full.weights).max())
        moved = f"the answer moves: the margin goes from {number(full.margin)} to {number(solution.margin)}."
        sentence = "the answer does not move." if still else moved
    broken = np.flatnonzero(~on & (scores_of(scene, solution.weights) < 1 - ON_MARGIN))
    marks += [
        support_marks(np.flatnonzero(on)[solution.support]),
        faded,
        Badges(broken, "ring", ALARM, opacity=0.6, means="t·f < 1"),
    ]
    return made.changed(sentence=f"With {off} off, {sentence}", region=mine.region.kind, marks=marks)


def _switch(scene: Scene, view: View, value: Any) -> Change:
    row = tuple(scene.rows[whole(0, len(scene.rows) - 1)("The constraint", value)].tolist())
    off = scene[SvmTopics].off
    return Change(scene.changed(off=[other for other in off if other != row] if row in off else [*off, row]))


TOPIC = worked(
    "Quadratic program",
    picture,
    question,
    {"constraint": _switch},
    fit=lambda scene, view: as_set(scene, view) if _switched_on(scene).all() else None,
)
