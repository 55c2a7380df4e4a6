"""Why scaling matters: the same rings, further from the origin, take far more updates."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hsviz.geometry.frame import Frame
from hsviz.learn.perceptron import train_perceptron
from hsviz.pictures.blocks import Axis, Chart, Key, Readout, Readouts, Slider, Text, Toggle
from hsviz.pictures.charts import logarithmic, series
from hsviz.pictures.events import with_scaling
from hsviz.pictures.jobs import JOBS
from hsviz.pictures.marks import Dots, Mark
from hsviz.pictures.moments import moment_picture
from hsviz.pictures.palette import ALARM, GOOD, INK
from hsviz.pictures.picture import Picture
from hsviz.pictures.runs import Moment
from hsviz.pictures.topics import Topic
from hsviz.pictures.words import count, number
from hsviz.scene import Scene
from hsviz.settings import Settings
from hsviz.view import View

SHIFTS = np.linspace(0, 3, 13)
FRAME = Frame(1.5, 0, 3.3)


def rings(shift: float, scaled: bool) -> Scene:
    scene = Scene.of_preset(Settings(preset="rings", shift=shift, learner="perceptron"))
    return with_scaling(scene) if scaled else scene


def _sweep() -> Iterator[list[list[int]]]:
    """The updates at each shift so far, without scaling and with it."""
    counts: list[list[int]] = []
    for shift in SHIFTS.tolist():
        both = []
        for scene in rings(shift, False), rings(shift, True):
            for run in train_perceptron(scene.features, scene.labels, scene.settings.budget):  # noqa: B007
                yield counts
            both.append(run.steps)
        counts = [*counts, both]
    yield counts


def picture(scene: Scene, view: View) -> Picture:
    s, fixed = scene.settings, view.of(FRAME)
    shown = rings(s.offset, s.offset_scaled)
    moment = Moment.of(shown, fixed)
    assert moment is not None
    made, updates = moment_picture(shown, fixed, moment), moment.run.steps
    counts, done = JOBS.advance("updates against shift", _sweep)
    plain, scaled = np.log10(np.reshape(counts, (-1, 2))).T
    curves: list[Mark] = [
        series(SHIFTS[: len(plain)], plain, ALARM),
        series(SHIFTS[: len(plain)], scaled, GOOD),
    ]
    curves.append(Dots(np.array([[s.offset, np.log10(updates)]]), "disc", INK))
    finished = moment.at_end and moment.run.ending == "separated"
    how = "and scaled" if s.offset_scaled else "with no scaling"
    return replace(
        made,
        sentence=f"Shifted by {number(s.offset)} {how}, the rings take {count(updates, 'update')}."
        if finished
        else made.sentence,
        actions=[],
        points=shown.rows,
        frame=FRAME,
        pending=made.pending or not done,
        side=[
            Slider(
                "offset", "Shift", s.offset, 0, 3, "Move the rings along x.", step=0.05, stops=(0, 1, 2, 3)
            ),
            Toggle(
                "offset_scaled",
                "Scaling",
                s.offset_scaled,
                "Centre the points, and divide by their RMS radius.",
            ),
            Readouts([Readout("Updates", f"{updates:,}")]),
            Chart("shifts", "Updates against the shift", Axis((0, 3.1)), logarithmic(0, 4), curves),
            Key([("line", ALARM, "as given"), ("line", GOOD, "scaled")]),
            Text(
                "Far from the origin the bowl is tall and locally almost flat, so the lifted classes are "
                "long and barely apart. Centring the points first undoes that."
            ),
        ],
    )


TOPIC = Topic("Scaling", picture)
