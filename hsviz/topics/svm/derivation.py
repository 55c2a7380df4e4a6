"""From the widest margin to the least ½‖w‖², and the feasible weights as a region."""

import math
from functools import partial

import numpy as np

from hsviz.compute.jobs import remembered
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.sections import unit_vectors
from hsviz.learn.programme import best_bias, feasible_polygon
from hsviz.learn.solution import Solution
from hsviz.models.svm import svm_answer
from hsviz.picture.blocks import Axis, Button, Chart, Key, Readout, Readouts, Text
from hsviz.picture.formatting import number
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Area, Badges, Dots, Handle, Label, Lines, Mark
from hsviz.picture.palette import ALARM, GOOD, INK, MUTED, PLANE
from hsviz.picture.picture import Picture, Timeline
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.svm.answer import answer
from hsviz.topics.svm.settings import SvmTopics
from hsviz.topics.working import asking, worked
from hsviz.views.boundaries import boundary_marks
from hsviz.views.readouts import weight_rows
from hsviz.views.scores import scores_of

CIRCLE = unit_vectors(np.linspace(0, 2 * np.pi, 97))
KEY = Key(
    [("area", GOOD, "feasible w"), ("dashes", MUTED, "w as short as the best"), ("disc", PLANE, "your w")]
)
SUBJECT = '"  with every " t·f ≥ 1'


def _lines(best: Solution) -> list[tuple[str, str]]:
    """Each line of the derivation, with its reason."""
    norm, margin = number(1 / best.margin), number(best.margin)
    return [
        (
            '"maximise the least " {t·f|‖w‖}',
            "We want the distance to the nearest point to be as large as it can be.",
        ),
        (
            f'"maximise " {{1|‖w‖}} {SUBJECT}',
            f"In canonical form the nearest point has t·f = 1, so the margin is 1/‖w‖: at best {margin}.",
        ),
        (f'"minimise " ‖w‖ {SUBJECT}', f"A larger 1/‖w‖ is a smaller ‖w‖: at best {norm}."),
        (
            f'"minimise " {{1|2}}‖w‖² {SUBJECT}',
            "Squaring removes a root, and the half tidies the derivative. Neither moves the minimum.",
        ),
    ]


def _axes(w: Floats) -> Floats:
    """A plane of weight space through 0 and the optimum: along its linear part, and along its lifted part."""
    if len(w) == 2:
        return np.eye(2)
    axes = np.array([w, w]) * [np.arange(len(w)) < 2, np.arange(len(w)) >= 2]
    axes[[0, 1], [0, 2]] += ~axes.any(axis=1)
    return axes / np.linalg.norm(axes, axis=1, keepdims=True)


def _weight_space(scene: Scene, best: Solution, axes: Floats, trial: Floats) -> Chart:
    optimum, norm = axes @ best.w, 1 / best.margin
    frame = Frame(0.9 * optimum[0], 0.9 * optimum[1], 1.15 * norm)
    polygon = remembered(
        ("feasible", scene.problem),
        lambda: feasible_polygon(scene.features @ axes.T, scene.labels, frame.grown(3).outline()[:4]),
    )
    marks: list[Mark] = [
        Area([polygon], GOOD, 0.2),
        Lines([np.concatenate([polygon, polygon[:1]])], GOOD),
        Lines([norm * CIRCLE], MUTED, 1.5, dashed=True),
        Lines([np.array([[0, 0], trial])], PLANE),
        Dots(np.stack([np.zeros(2), optimum]), "disc", INK, 4.5),
        Label(np.zeros(2), "0", INK, (-7, -2)),
        Handle("trial", trial, "The weights w"),
    ]
    title = (
        "Weight space: w₁ across, w₂ up"
        if len(best.w) == 2
        else "A slice of weight space: the lifted part is up"
    )
    x, y = (Axis(extent) for extent in frame.ranges)
    return Chart("weights", title, x, y, marks, 13, equal=True)


def picture(scene: Scene, view: View) -> Picture:
    made, best = answer(scene, view, math.inf)
    if best is None:
        return made
    lines, axes, tried = _lines(best), _axes(best.w), scene[SvmTopics].trial
    step = view.step_of(len(lines))
    trial = np.array(tried) if tried and step == len(lines) else axes @ best.w
    w = best.w if np.array_equal(trial, axes @ best.w) else trial @ axes
    b, least = best_bias(scene.features, scene.labels, w)
    mine, norm = Classifier(scene.lift, scene.scaling, np.append(w, b)), math.hypot(*w)
    rows = [*weight_rows(scene, mine), Readout("½‖w‖²", number(norm**2 / 2))]
    rows.append(Readout("1/‖w‖", number(1 / norm) if norm else "∞"))
    note = Text("The length ‖w‖ leaves out b.", quiet=True)
    made = made.changed(timeline=Timeline(step, len(lines), speed=0.3), side=[Readouts(rows), note])
    if step < len(lines):
        shown = formula(*(line for line, _ in lines[: step + 1]), lit=step)
        onward = Button("step", "Next step", step + 1)
        return made.changed(sentence=lines[step][1], actions=[onward], panel=[shown])

    made = made.changed(panel=[formula(lines[-1][0], lit=0), _weight_space(scene, best, axes, trial), KEY])
    if tried is None:
        return made.changed(sentence="The answer is the one feasible w nearest the origin. Drag w.")
    broken = np.flatnonzero(scores_of(scene, mine.weights) < 1 - 1e-9)
    return made.changed(
        sentence=f"This w is infeasible: even with the best b, t·f falls as low as {number(least, 3)}."
        if len(broken)
        else f"This w is feasible, with ½‖w‖² = {number(norm**2 / 2)}. The least is {number(best.primal)}.",
        actions=[Button("trial", "Go to the optimum", None)],
        marks=[
            *boundary_marks(mine, view.window, margins=True),
            Badges(broken, "halo", ALARM, 14, means="t·f < 1"),
        ],
    )


QUESTION = asking("We want the widest margin. What should be made small, and under which conditions?")
TOPIC = worked("Derivation", picture, QUESTION, start=0, fit=partial(svm_answer, C=math.inf))
