"""The dual as geometry: the nearest points of the two convex hulls."""

import math
from functools import partial

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.hulls import hull_outline, hull_triangles
from hsviz.limits import MAX_HULL_CORNERS
from hsviz.models.svm import SVM, SvmStep
from hsviz.picture import traces
from hsviz.picture.blocks import Axis, Block, Chart, Readout, Readouts, Text
from hsviz.picture.charts import series, spanning
from hsviz.picture.formatting import number, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Area, Dots, Lines, Mark
from hsviz.picture.palette import NEGATIVE, PLANE, POSITIVE
from hsviz.picture.picture import Picture, Space
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.examples import BLOBS
from hsviz.topics.svm.answer import answer
from hsviz.topics.working import asking, worked
from hsviz.views.space import Accents, bowl_space
from hsviz.views.units import digits, in_units, named

CLASSES = ((1, POSITIVE), (-1, NEGATIVE))


def _space(run_step: SvmStep, view: View, ends: Floats, pairs: Indices) -> Space:
    scene, plane = run_step.scene, run_step.classifier.weights if run_step.classifier else None
    space = bowl_space(scene, view.frame, plane, accents=Accents(np.unique(pairs)))
    space.traces = [
        trace
        for trace in space.traces
        if trace["name"] not in ("bowl", "z", "tint", "section", "shadow", "drops")
    ]
    for label, colour in CLASSES:
        (members,) = np.nonzero(scene.labels == label)
        thinned = members[:: math.ceil(len(members) / MAX_HULL_CORNERS)]
        corners = scene.features[np.union1d(thinned, np.intersect1d(members, pairs))]
        space.traces.append(traces.solid(f"hull {label}", corners, hull_triangles(corners), colour, 0.22))
    space.traces += [traces.lines("gap", [ends], PLANE, 9), traces.markers("ends", ends, "diamond", PLANE, 4)]
    sampled = max(np.count_nonzero(scene.labels == label) for label, _ in CLASSES) > MAX_HULL_CORNERS
    hulls = f"The hulls of {'a sample of ' if sampled else ''}the lifted points"
    space.title = space.title.replace("The bowl z = x² + y²", hulls)
    return space


def _fit(scene: Scene, view: View) -> SvmStep:
    return SVM.at(scene.changed(margin="hard"), view)


def picture(scene: Scene, view: View) -> Picture:
    run_step = _fit(scene, view)
    run, made, approach = run_step.run, run_step.picture(), run_step.run.approaches[run_step.step]
    distances = [math.hypot(*each.gap) for each in run.approaches]
    distance, ends, lift = distances[run_step.step], approach.ends(scene.points), scene.lift
    marks: list[Mark] = [mark for mark in made.plane.marks if not isinstance(mark, Area)]
    for label, colour in CLASSES if lift.is_flat else ():
        outline = hull_outline(scene.points[scene.labels == label])
        name = "blue hull" if label > 0 else "orange hull"
        marks[:0] = [Area([outline], colour, 0.18, name), Lines([outline], colour, means=name)]
    marks += [Lines([ends], PLANE, 3.5, means="gap"), Dots(ends, "diamond", PLANE, means="its ends")]
    if run_step.witness:
        made = made.changed(actions=answer(scene, view, math.inf)[0].status.actions)
    elif run_step.at_end:
        margin = f"The margin is half of that, {number(distance / 2)}."
        made = made.changed(
            sentence=f"The nearest points of the hulls are {number(distance)} apart{in_units(scene)}. "
            + margin
        )

    steps, upper = np.arange(len(distances)), spanning(distances)
    now = Dots(np.array([[run_step.step, distance]]), "disc", PLANE)
    x = Axis((0, max(1, run.steps)), "step", whole=True)
    chart = Chart(
        "approach", "Distance between the two points", x, upper, [series(steps, distances, PLANE), now]
    )
    idea = Text("The best boundary cuts the *shortest segment between the hulls* in half, at right angles.")
    made = made.changed(marks=marks, space=None)
    if lift.space == "bowl":
        space = partial(_space, run_step, view, approach.ends(scene.features), approach.pairs)
        return made.changed(space=space, side=[idea, chart])
    p, q = approach.ends(scene.features)
    panel: list[Block] = [
        idea,
        Text("Each end is a mixture of its own class, with shares λ. Scaled, those shares are the α."),
        formula('α = {2λ|‖p₊ − p₋‖²} ",    " w = {2(p₊ − p₋)|‖p₊ − p₋‖²}'),
        chart,
    ]
    if not lift.is_flat:
        panel.append(
            Text(f"These hulls have {len(p)} dimensions, so only the segment's shadow is drawn.", quiet=True)
        )
    rows = [
        Readout(named(scene, "p₊"), vector(p, digits(scene))),
        Readout(named(scene, "p₋"), vector(q, digits(scene))),
        Readout("‖p₊ − p₋‖", number(distance)),
    ]
    return made.changed(panel=panel, side=[Readouts(rows)])


QUESTION = asking("Stretch a band round each colour. Where are the two bands nearest to each other?")
TOPIC = worked("Hulls", picture, QUESTION, fit=_fit, example=BLOBS)
