"""Why scaling matters: the same rings, further from the origin, take far more updates."""

from collections.abc import Iterator

import numpy as np

from hsviz.compute.jobs import JOBS
from hsviz.geometry.frame import Frame
from hsviz.models.model import Sample
from hsviz.models.perceptron import PERCEPTRON, PerceptronStep
from hsviz.picture.blocks import Axis, Block, Chart, Key, Readout, Readouts, Slider, Text, Toggle
from hsviz.picture.charts import logarithmic, series
from hsviz.picture.formatting import count, number
from hsviz.picture.marks import Dots, Mark
from hsviz.picture.palette import ALARM, GOOD, INK
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS
from hsviz.state.view import View
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic
from hsviz.views.events import with_scaling

SHIFTS = np.linspace(0, 3, 13)
FRAME = Frame(1.5, 0, 3.3)


def rings(shift: float, scaled: bool) -> Scene:
    scene = Scene.of_preset(DEFAULTS.changed({"preset": "rings", "shift": shift}))
    return with_scaling(scene) if scaled else scene


def _sweep() -> Iterator[list[list[int]]]:
    """The updates at each shift so far, without scaling and with it."""
    counts: list[list[int]] = []
    for shift in SHIFTS.tolist():
        both = []
        for scene in rings(shift, False), rings(shift, True):
            for run in PERCEPTRON.train(Sample.of(scene), **PERCEPTRON.options(scene.settings)):  # noqa: B007
                yield counts
            both.append(run.steps)
        counts = [*counts, both]
    yield counts


def _fit(scene: Scene, view: View) -> PerceptronStep:
    s = scene[LiftTopics]
    return PERCEPTRON.at(rings(s.offset, s.offset_scaled), view.of(FRAME))


def _controls(s: LiftTopics) -> list[Block]:
    return [
        Slider("offset", "Shift", s.offset, 0, 3, "Move the rings along x.", step=0.05, stops=(0, 1, 2, 3)),
        Toggle(
            "offset_scaled", "Scaling", s.offset_scaled, "Centre the points, and divide by their RMS radius."
        ),
    ]


def question(scene: Scene, view: View) -> Picture:
    s = scene[LiftTopics]
    return Picture(
        Status("As these rings move away from the origin, will the perceptron need more updates?"),
        Plane(points=rings(s.offset, False).rows, frame=FRAME),
        Blocks(side=_controls(s)),
    )


def picture(scene: Scene, view: View) -> Picture:
    s, run_step = scene[LiftTopics], _fit(scene, view)
    made, updates = run_step.picture(), run_step.run.steps
    counts, done = JOBS.advance("updates against shift", _sweep)
    plain, scaled = np.log10(np.reshape(counts, (-1, 2))).T
    curves: list[Mark] = [
        series(SHIFTS[: len(plain)], plain, ALARM),
        series(SHIFTS[: len(plain)], scaled, GOOD),
    ]
    curves.append(Dots(np.array([[s.offset, np.log10(updates)]]), "disc", INK))
    finished = run_step.at_end and run_step.run.ending == "separated"
    how = "and scaled" if s.offset_scaled else "with no scaling"
    return made.changed(
        sentence=f"Shifted by {number(s.offset)} {how}, the rings take {count(updates, 'update')}."
        if finished
        else made.status.sentence,
        actions=[],
        points=run_step.scene.rows,
        frame=FRAME,
        pending=made.pending or not done,
        side=[
            *_controls(s),
            Readouts([Readout("Updates", f"{updates:,}")]),
            Chart("shifts", "Updates against the shift", Axis((0, 3.1)), logarithmic(0, 4), curves),
            Key([("line", ALARM, "as given"), ("line", GOOD, "scaled"), ("disc", INK, "now")]),
            Text(
                "Far from the origin the bowl is tall and locally almost flat, so the lifted classes are "
                "long and barely apart. Centring the points first undoes that."
            ),
        ],
    )


TOPIC = Topic("Scaling", picture, question, fit=_fit)
