"""Each update spelled out, beside the function that makes it."""

import inspect
from dataclasses import replace

import numpy as np

from hsviz.geometry.classifier import Classifier, linear_scores
from hsviz.learn import perceptron_rule
from hsviz.learn.perceptron import PerceptronRun
from hsviz.models.perceptron import PERCEPTRON, PerceptronSettings, PerceptronStep, perceptron_options
from hsviz.picture.blocks import Block, Button, Choice, Code, Group, Readouts, Row, Table, Text
from hsviz.picture.formatting import bracketed, count, number, signed, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Badges, Label, Mark
from hsviz.picture.palette import GOOD, PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Status, Timeline
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.perceptron.settings import PerceptronTopics
from hsviz.topics.working import worked
from hsviz.views.boundaries import boundary_marks, ghost
from hsviz.views.readouts import error_rows, scaling_rows, weight_rows
from hsviz.views.units import as_feature, digits, point_cells, point_columns

STRIDES = {"visit": "Visit", "mistake": "Mistake", "epoch": "Epoch"}
SOURCE = inspect.getsource(perceptron_rule).strip().replace("\n\n\n", "\n")
MAX_LISTED = 12


def _code(*fragments: str) -> Code:
    lines = SOURCE.splitlines()
    return Code(SOURCE, [i for i, line in enumerate(lines) if any(part in line for part in fragments)])


def _scoring(scene: Scene, run: PerceptronRun, point: int, done: int, wrong: bool) -> list[str]:
    x, t = scene.features[point], float(scene.labels[point])
    (*w, b), n = run.weights[done].tolist(), digits(scene)
    f = float(linear_scores(x[None], run.weights[done])[0])
    products = " + ".join(f"{bracketed(a, n)} × {bracketed(value, n)}" for a, value in zip(w, x, strict=True))
    return [
        f'p = {vector(x, n)} "{as_feature(scene)},   " t = {signed(t)}',
        f"f = w·p + b = {(f'{products} + {bracketed(b, n)} =' if len(w) < 4 else '')} {number(f)}",
        f"t·f = {number(t * f)} " + ('≤ 0 ":  a mistake"' if wrong else '> 0 ":  right, so nothing changes"'),
    ]


def _visit(scene: Scene, run: PerceptronRun, point: int, done: int, wrong: bool) -> list[Block]:
    """The visit to a point after `done` updates."""
    x, t, rate = scene.features[point], float(scene.labels[point]), scene[PerceptronSettings].rate
    (*w, b), lines = run.weights[done].tolist(), _scoring(scene, run, point, done, wrong)
    if not wrong:
        return [formula(*lines, lit=2), _code("if t *")]
    (*new_w, new_b), n = run.weights[done + 1].tolist(), digits(scene)
    sign, eta, times = "+" if t > 0 else "−", *(("", "") if rate == 1 else ("η", number(rate)))
    lines += [
        f"w ← w + {eta}t·p = {vector(w, n)} {sign} {times}{vector(x, n)} = {vector(new_w, n)}",
        f"b ← b + {eta}t = {number(b)} {sign} {number(rate)} = {number(new_b)}",
    ]
    return [formula(*lines, lit=3), _code("w, b = w +")]


def _epoch(scene: Scene, run: PerceptronRun, first: int, last: int) -> list[Block]:
    """The updates after number `first`, up to number `last`."""
    if first == last:
        return [
            Text("A whole pass with no mistake: that is how the perceptron knows to stop."),
            _code("while not", "return"),
        ]
    rows = []
    for k in range(first + 1, min(last, first + MAX_LISTED) + 1):
        i, weights = run.culprit(k), run.weights[k]
        cells = [*point_cells(scene, [i])[0], f"{k:,}", vector(weights[:-1], 3), number(weights[-1], 3)]
        rows.append(Row(cells, "", i, float(scene.labels[i])))
    note = f"And {last - first - len(rows):,} more." if last - first > len(rows) else ""
    return [
        Table([*point_columns(scene, "Mistake on"), "Update", "New w", "New b"], rows, note=note),
        _code("w, b = w +"),
    ]


def _position(run: PerceptronRun, stride: str, view: View) -> tuple[Timeline, int, int]:
    """The timeline, and the numbers of updates made before and after its current step."""
    if stride == "mistake":
        step = view.step_of(run.steps)
        return Timeline(step, run.steps, "Update"), max(0, step - 1), step
    n = len(run.order)
    visits = (int(run.visits[-1]) + 1 if run.steps else 0) + n * (run.ending == "separated")
    length = n if stride == "epoch" else 1
    step = view.step_of(steps := -(-visits // length))
    before, after = np.searchsorted(run.visits, [(step - 1) * length, step * length]).tolist()
    return Timeline(step, steps, STRIDES[stride]), before, after


def _visited(run: PerceptronRun, step: int, before: int, after: int) -> int:
    return run.culprit(after) if after > before else int(run.order[(step - 1) % len(run.order)])


def _rule(scene: Scene) -> Block:
    eta = "" if scene[PerceptronSettings].rate == 1 else "η"
    return formula('"For each point " p " in turn, if " t·f ≤ 0 ":"', f"w ← w + {eta}t·p", f"b ← b + {eta}t")


def _controls(scene: Scene) -> list[Block]:
    help = "An epoch is one pass through all the points."
    return [
        Choice("stride", "Step", scene[PerceptronTopics].stride, STRIDES, help),
        perceptron_options(scene),
    ]


def question(scene: Scene, view: View) -> Picture:
    """The weights before a step are given. The timeline is left out, since its length is an answer."""
    run, stride = PERCEPTRON.run(scene), scene[PerceptronTopics].stride
    timeline, before, after = _position(run, stride, view)
    panel, step, marks = [_rule(scene)], view.step or 0, list[Mark]()
    sentence, onward = "How many updates will the perceptron make, and where will it stop?", 1
    if 0 < step <= timeline.steps:
        marks = boundary_marks(Classifier(scene.lift, scene.scaling, run.weights[before]), view.window)
        sentence, onward = (
            f"Pass {step:,} starts from this boundary. How many updates will it make?",
            step + 1,
        )
        if stride != "epoch":
            point = _visited(run, step, before, after)
            marks.append(Badges(np.array([point]), "halo", PLANE, 17, means="this point"))
            sentence = f"{timeline.noun} {step:,}: what does the marked point do to the boundary?"
            weights, n = run.weights[before], digits(scene)
            old = f'w = {vector(weights[:-1], n)} ",   " b = {number(weights[-1], n)}'
            panel.append(formula(old, _scoring(scene, run, point, before, True)[0]))
    steps = Group([Button("step", "Step back", max(0, onward - 2)), Button("step", "Step forward", onward)])
    return Picture(Status(sentence), Plane(marks=marks), Blocks(panel=[*panel, steps], side=_controls(scene)))


def picture(scene: Scene, view: View) -> Picture:
    run, stride = PERCEPTRON.run(scene), scene[PerceptronTopics].stride
    timeline, before, after = _position(run, stride, view)
    run_step, finished = (
        PerceptronStep(scene, run, replace(view, step=after)),
        timeline.step == timeline.steps,
    )
    made = run_step.picture(stepping=False).changed(space=None)
    assert run_step.classifier is not None
    sentence, marks = made.status.sentence, list[Mark](made.plane.marks)
    if run_step.witness:
        panel: list[Block] = [
            Text("No pass can ever be clean, so this loop would never end."),
            _code("while not", "return"),
        ]
    elif not timeline.step:
        panel = [_rule(scene), Text("Step forward, and see each update worked out in numbers."), _code()]
    elif stride == "epoch":
        panel = _epoch(scene, run, before, after)
        sentence = sentence if finished else f"Pass {timeline.step:,} made {count(after - before, 'update')}."
    else:
        point = _visited(run, timeline.step, before, after)
        panel = _visit(scene, run, point, before, after > before)
        marks.append(
            Badges(np.array([point]), "halo", PLANE if after > before else GOOD, 17, means="this point")
        )
        if after == before and not finished:
            sentence = f"The point {vector(scene.points[point])} is on its own side. On to the next."
        elif not finished and run_step.at_end:
            sentence = f"The point {vector(scene.points[point])} caused an update."
    if after > before and not run_step.witness:
        marks.insert(1, ghost(run_step.classifier.with_weights(run.weights[before]), view.window))
    if stride == "mistake" and after < run.steps:
        marks.append(Label(scene.points[run.culprit(after + 1)], "next", PLANE, (0, 18)))
    rows = [
        *weight_rows(scene, run_step.classifier),
        *error_rows(scene, run_step.tally),
        *scaling_rows(scene),
    ]
    return made.changed(
        sentence=sentence,
        marks=marks,
        timeline=timeline,
        panel=panel,
        side=[
            *_controls(scene),
            Readouts(rows),
        ],
    )


def _fit(scene: Scene, view: View) -> PerceptronStep:
    after = _position(PERCEPTRON.run(scene), scene[PerceptronTopics].stride, view)[2]
    return PERCEPTRON.at(scene, replace(view, step=after))


TOPIC = worked("Updates", picture, question, start=0, fit=_fit)
