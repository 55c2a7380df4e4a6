"""The two inequalities of the convergence theorem, on this very run."""

from hsviz.compute.jobs import remembered
from hsviz.geometry import Floats, Indices
from hsviz.geometry.vectors import squared_length
from hsviz.learn.convergence import Guarantee
from hsviz.models.perceptron import PERCEPTRON, PerceptronSettings, perceptron_options
from hsviz.picture.blocks import Axis, Chart, Group, Key, Readout, Readouts, Text
from hsviz.picture.charts import rule, sampled_steps, series, spanning
from hsviz.picture.formatting import count, number
from hsviz.picture.formulas import formula
from hsviz.picture.palette import ALARM, FAINT, INK
from hsviz.picture.picture import Picture
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.working import asking, worked


def _chart(name: str, title: str, k: Indices, values: Floats, limit: Floats, step: int) -> Chart:
    y = spanning(values, limit)
    marks = [rule(step, y, FAINT), series(k, values, INK), series(k, limit, ALARM, 2, dashed=True)]
    return Chart(name, title, Axis((0, max(1, int(k[-1]))), "updates, k", whole=True), y, marks, 9)


def picture(scene: Scene, view: View) -> Picture:
    run_step, rate = PERCEPTRON.at(scene, view), scene[PerceptronSettings].rate
    run, made = run_step.run, run_step.picture().changed(space=None)
    promise = remembered(("guarantee", scene.problem), lambda: Guarantee.of(scene.features, scene.labels))
    if promise is None:
        text = "The proof needs a direction that has every point on its right side. Here there is none."
        return made.changed(panel=[Text(text)], side=[perceptron_options(scene)])

    k = sampled_steps(run.steps)
    weights, bound = run.weights[k] / rate, promise.bound(run.weights[0] / rate)
    ahead, length, R, gamma = weights @ promise.direction, squared_length(weights), promise.R, promise.gamma
    if run.weights[0].any():
        titles, squeeze = ("u·w ≥ u·w₀ + kγ", "‖w‖² ≤ ‖w₀‖² + kR²"), "(u·w₀ + kγ)² ≤ ‖w₀‖² + kR²"
        conclusion = f"k ≤ {number(bound)}"
    else:
        titles, squeeze = ("u·w ≥ kγ", "‖w‖² ≤ kR²"), "kγ ≤ u·w ≤ ‖w‖ ≤ R√k"
        conclusion = f"k ≤ {{R²|γ²}} = {{{number(R * R)}|{number(gamma**2)}}} = {number(bound)}"
    done = run_step.at_end and run.ending == "separated"
    rows = [
        Readout("R", number(R), "The length of the longest (p, 1)."),
        Readout("γ", number(gamma), "The least t·u·(p, 1), for the best unit vector u."),
        Readout("Bound", f"{bound:,.0f}" if bound < 1e10 else number(bound)),
        Readout("Updates", f"{run.steps:,}"),
    ]
    return made.changed(
        sentence=f"The perceptron stopped after {count(run.steps, 'update')}. The bound is {rows[2].value}."
        if done
        else made.status.sentence,
        panel=[
            Text(
                "Let u be the best unit vector. Each update moves w *at least γ* along u. But it is made on "
                "a mistake, so it adds *at most R²* to ‖w‖²."
            ),
            Group(
                [
                    _chart("progress", titles[0], k, ahead, ahead[0] + k * gamma, run_step.step),
                    _chart("length", titles[1], k, length, length[0] + k * R * R, run_step.step),
                ]
            ),
            Key(
                [
                    ("line", INK, "this run" if rate == 1 else "this run, over its rate"),
                    ("dashes", ALARM, "the limit"),
                ]
            ),
            Text("Since u·w ≤ ‖w‖, that cannot go on for ever:"),
            formula(squeeze, conclusion, lit=1),
        ],
        side=[
            perceptron_options(scene),
            Readouts(rows),
            Text(
                "Here w includes b, and each point p ends in a 1. So γ is not the SVM's margin.", quiet=True
            ),
        ],
    )


QUESTION = asking("At most how many updates can the perceptron need on these points? Why must it stop?")
TOPIC = worked("Why it stops", picture, QUESTION, fit=PERCEPTRON.at)
