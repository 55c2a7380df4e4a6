"""Errors over time, the pocket, and the three ways in which a run can end."""

import numpy as np

from hsviz.compute.jobs import remembered
from hsviz.learn.perceptron import count_errors
from hsviz.limits import MAX_UPDATES
from hsviz.models.perceptron import PERCEPTRON, PerceptronSettings, perceptron_options
from hsviz.picture.blocks import Axis, Chart, Key, Readouts, Row, Slider, Table, Text
from hsviz.picture.charts import rule, sampled_steps, series, spanning
from hsviz.picture.marks import Dots, Label, Mark
from hsviz.picture.palette import ALARM, FAINT, GOOD
from hsviz.picture.picture import Change, Picture
from hsviz.state.checks import number
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.working import asking, worked
from hsviz.views.readouts import error_rows

SCORES = 1_000_000  # the most that one chart may cost
ENDINGS = {
    "separated": ["Separated", "a whole pass had no mistake"],
    "inseparable": ["Inseparable", "proved by a witness; keep the pocket"],
    "out of budget": ["Out of budget", "separable, but not yet separated"],
}


def picture(scene: Scene, view: View) -> Picture:
    run_step = PERCEPTRON.at(scene, view)
    run = run_step.run
    k = np.union1d(sampled_steps(run.steps, min(300, SCORES // len(scene.rows))), [run.pocket or 0])
    errors = remembered(
        ("errors", PERCEPTRON.key(scene), run.steps, run.pocket),
        lambda: count_errors(scene.features, scene.labels, run.weights[k]),
    )
    y = spanning(errors, whole=True)
    marks: list[Mark] = [rule(run_step.step, y, FAINT), series(k, errors, ALARM, 1.5)]
    marks.append(series(k.repeat(2)[1:], np.minimum.accumulate(errors).repeat(2)[:-1], GOOD))
    if run.pocket is not None:
        best = np.array([run.pocket, errors.min()], dtype=float)
        marks += [
            Dots(best[None], "disc", GOOD),
            Label(best, "pocket", GOOD, (8 if 2 * best[0] < k[-1] else -8, 6)),
        ]
    title = "Errors" if len(k) > run.steps else f"Errors, sampled at {len(k):,} updates"
    endings = [Row(cells, "lit" if name == run.ending else "") for name, cells in ENDINGS.items()]
    budget = Slider(
        "allow",
        "Budget",
        scene[PerceptronSettings].budget,
        1,
        MAX_UPDATES,
        "The most updates.",
        0.02,
        log=True,
    )
    return run_step.picture().changed(
        space=None,
        panel=[
            Chart("errors", title, Axis((0, max(1, run.steps)), "updates", whole=True), y, marks, 9),
            Key([("line", ALARM, "now"), ("line", GOOD, "fewest so far")]),
            Text(
                "An update can make things worse. On inseparable points the weights never settle, so the "
                "best ones seen are kept in a *pocket*."
            ),
            Table(["Three endings", ""], endings),
        ],
        side=[
            perceptron_options(scene),
            budget,
            Readouts(error_rows(scene, run_step.tally)),
        ],
    )


def _allow(scene: Scene, view: View, value: object) -> Change:
    return Change(scene.changed(budget=round(number(1, MAX_UPDATES)("The budget", value))))


QUESTION = asking("Will the perceptron stop on these points? Do its errors fall at every update?")
OVERLAP = {"preset": "overlap", "count": 30, "lift": "none"}
TOPIC = worked("Errors and endings", picture, QUESTION, {"allow": _allow}, fit=PERCEPTRON.at, example=OVERLAP)
