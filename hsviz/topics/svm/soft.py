"""The soft margin: slack, the sweep of C, and accuracy on points that were held out."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hsviz.compute.jobs import JOBS
from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier, linear_scores
from hsviz.learn.soft_margin import train_soft
from hsviz.learn.validation import FOLDS, as_answers, confusion, folds, smaller_class
from hsviz.limits import MAX_SLACKS_DRAWN
from hsviz.models.svm import SvmSettings, penalty_slider, svm_answer
from hsviz.picture.blocks import Block, Chart, Group, Key, Readout, Readouts, Text
from hsviz.picture.charts import logarithmic, rule, series, spanning
from hsviz.picture.formatting import count, errors_phrase, number, percent, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Dots, Lines
from hsviz.picture.palette import ALARM, FAINT, INK, PLANE
from hsviz.picture.picture import Picture
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.svm.answer import answer
from hsviz.topics.working import asking, worked
from hsviz.views.readouts import weight_rows
from hsviz.views.scores import tally_of, wrong_points
from hsviz.views.tables import confusion_table
from hsviz.views.units import in_units

OBJECTIVE = '"minimise " {1|2}‖w‖² + CΣξ "  with every " t·f ≥ 1 − ξ'
POWERS = np.linspace(-2, 4, 25).tolist()  # of ten, in C


def _sweep(scene: Scene) -> Iterator[Floats]:
    """Rows (log C, margin, errors, support vectors), so far."""
    rows: list[tuple[float, ...]] = []
    for power in POWERS:
        yield np.reshape(rows, (-1, 4))
        solution = train_soft(scene.features, scene.labels, 10**power).solution
        assert solution is not None  # a soft margin always has one
        rows.append(
            (power, solution.margin, len(wrong_points(scene, solution.weights)), len(solution.support))
        )
    yield np.array(rows)


def _held_out(scene: Scene) -> Iterator[Indices | None]:
    """Each quarter of the points is scored by the SVM of the other three."""
    fold, scores = folds(scene.labels), np.empty(len(scene.rows))
    for k in range(FOLDS):
        yield None
        solution = train_soft(
            scene.features[fold != k], scene.labels[fold != k], scene[SvmSettings].C
        ).solution
        assert solution is not None
        scores[fold == k] = linear_scores(scene.features[fold == k], solution.weights)
    yield confusion(scene.labels, as_answers(scores))


def _accuracy(scene: Scene) -> tuple[list[Block], bool]:
    if smaller_class(scene.labels) < FOLDS:
        return [Text(f"A held-out test needs {FOLDS} points of each class.", quiet=True)], True
    counts, done = JOBS.advance(
        ("held out", scene.problem, scene[SvmSettings].C), lambda: _held_out(scene), scene.size, first=0
    )
    help = "Each quarter of the points in turn is left out of training, and then classified."
    accuracy = Readouts(
        [
            Readout(
                "Held-out accuracy",
                "…" if counts is None else percent(int(counts.trace()) / int(counts.sum())),
                help,
            )
        ]
    )
    return [accuracy, confusion_table(counts, "Held out")], done


def picture(scene: Scene, view: View) -> Picture:
    C = scene[SvmSettings].C
    made, solution = answer(scene, view, C)
    assert solution is not None
    slack, tally = np.flatnonzero(solution.slack), tally_of(scene, solution.weights)
    classifier = Classifier(scene.lift, scene.scaling, solution.weights)
    drawn = slack[:: math.ceil(len(slack) / MAX_SLACKS_DRAWN) or 1]
    feet = classifier.feet(scene.points[drawn], scene.labels[drawn])

    accuracy, tested = _accuracy(scene)
    sweep, swept = JOBS.advance(("sweep", scene.problem), lambda: _sweep(scene), scene.size, first=0)
    x, at = logarithmic(-2, 4, "C", every=2), math.log10(C)
    margins, counts = spanning(sweep[:, 1]), spanning(sweep[:, 2:], whole=True)
    margin_marks = [rule(at, margins, FAINT), series(sweep[:, 0], sweep[:, 1], PLANE)]
    count_marks = [
        rule(at, counts, FAINT),
        series(sweep[:, 0], sweep[:, 2], ALARM),
        series(sweep[:, 0], sweep[:, 3], INK),
    ]
    now = Dots(np.array([[at, min(solution.margin, 1e30)]]), "disc", PLANE, 5)
    both = Dots(np.array([[at, len(tally.wrong)], [at, len(solution.support)]]), "disc", INK, 4)
    numbers = (
        [f"α = {vector(solution.alpha)}", f"ξ = {vector(solution.slack)}"] if len(scene.rows) <= 6 else []
    )
    rows = [
        *weight_rows(scene, classifier),
        Readout("Total slack", number(float(solution.slack.sum()))),
        Readout("Support vectors", f"{len(solution.support):,}"),
    ]
    some = f" for {len(drawn):,} of them" if len(drawn) < len(slack) else ""
    totals = f"There is slack at {count(len(slack), 'point')}, with {errors_phrase(tally)}"
    return made.changed(
        sentence=f"At C = {number(C)} the margin is {number(solution.margin)}{in_units(scene)}. {totals}."
        if solution.w.any()
        else made.status.sentence,
        marks=[
            *made.plane.marks,
            Lines(np.stack([scene.points[drawn], feet], axis=1), ALARM, 2, opacity=0.75, means="slack ξ"),
        ],
        pending=not (tested and swept),
        panel=[
            Text(f"A point may fall short of its margin by a *slack* ξ, drawn in red{some}, at the price C."),
            formula(OBJECTIVE, *numbers),
            penalty_slider(scene),
            Group(
                [
                    Chart("margins", "Margin", x, margins, [*margin_marks, now], 10, unready=not swept),
                    Chart("counts", "Points", x, counts, [*count_marks, both], 10, unready=not swept),
                ]
            ),
            Key([("line", PLANE, "margin"), ("line", INK, "support vectors"), ("line", ALARM, "errors")]),
        ],
        side=[accuracy[0], Group([*accuracy[1:], Readouts(rows)], "More")],
    )


QUESTION = asking(
    "As C falls, what happens to the margin, and to the number of errors?",
    formula(OBJECTIVE),
    side=lambda scene: [penalty_slider(scene)],
)
OVERLAP = {"preset": "overlap", "count": 40, "lift": "none", "C": 10}
TOPIC = replace(
    worked(
        "Soft margin",
        picture,
        QUESTION,
        fit=lambda scene, view: svm_answer(scene, view, scene[SvmSettings].C),
        example=OVERLAP,
    ),
    keeps={"margin": "soft"},
)
