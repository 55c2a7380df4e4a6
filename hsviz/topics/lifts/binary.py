"""Binary inputs gain nothing from the lift."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from hsviz.compute.jobs import JOBS
from hsviz.data.presets import preset
from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import LIFTS
from hsviz.learn.boolean import count_separable, cube
from hsviz.models.svm import SvmStep, svm_answer
from hsviz.picture.blocks import Row, Slider, Table, Text
from hsviz.picture.formatting import number
from hsviz.picture.marks import Handle, Lines, Mark
from hsviz.picture.palette import FAINT
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import place
from hsviz.state.view import View
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic

FRAME = Frame(0, 0, 2.0)
MOST_BEND = 0.6
HANDLE_BEYOND = 0.2  # so that the handle does not hide its corner


def rhombus(bend: float) -> Floats:
    """XOR, with the blue diagonal shortened by a fraction `bend`."""
    rows = preset("xor", 4, 0, 0).copy()
    rows[:2, :2] *= 1 - bend
    return rows


def _cube_counts() -> Iterator[dict[tuple[str, int], int]]:
    counts: dict[tuple[str, int], int] = {}
    for inputs in (2, 3):
        for lift in LIFTS.values():
            for found in count_separable(lift(cube(inputs))):  # noqa: B007
                yield counts
            counts = counts | {(lift.name, inputs): found}
    yield counts


def _fit(scene: Scene, view: View) -> SvmStep:
    return svm_answer(Scene(rhombus(scene[LiftTopics].bend)), view.of(FRAME), math.inf)


def _square(bend: float, marks: Sequence[Mark]) -> Plane:
    rows = rhombus(bend)
    outline = Lines([rows[[0, 2, 1, 3, 0], :2]], FAINT, 1.5, means="the square")
    corner = Handle("corner", rows[0, :2] + HANDLE_BEYOND, "Corner")
    return Plane(marks=[outline, *marks, corner], points=rows, frame=FRAME)


def _slider(bend: float) -> Slider:
    return Slider("bend", "Bend", bend, -MOST_BEND, MOST_BEND, "Bend the square into a rhombus.", stops=(0,))


def picture(scene: Scene, view: View) -> Picture:
    bend, step = scene[LiftTopics].bend, _fit(scene, view)
    made = step.picture()
    counts, done = JOBS.advance("Boolean functions", _cube_counts)
    rows = [
        Row([lift.label, *(str(counts.get((name, inputs), "…")) for inputs in (2, 3))])
        for name, lift in LIFTS.items()
    ]
    blue, orange = (number(height) for height in step.scene.features[[0, 2], 2])
    return made.changed(
        plane=_square(bend, made.plane.marks),
        region=made.plane.region,
        sentence=f"All four corners rise to the same height, {orange}, so the lift is no help with XOR."
        if made.status.alarm
        else f"The blue corners rise to {blue} and the orange ones to {orange}, so a plane separates XOR.",
        actions=[],
        timeline=None,
        pending=not done,
        side=[
            _slider(bend),
            Text(
                "The corners of a square lie on one circle. Their squared length is a constant, and the bias "
                "already supplies one. Bend the square, and that ends."
            ),
            Text("*Boolean functions that one unit can learn*, counted by solving each of them:"),
            Table(
                ["Lift", "2 inputs", "3 inputs"], [*rows, Row(["Out of", *(str(2**2**n) for n in (2, 3))])]
            ),
        ],
    )


def question(scene: Scene, view: View) -> Picture:
    bend = scene[LiftTopics].bend
    sentence = "Once these four corners are on the bowl, can a plane separate the colours?"
    return Picture(Status(sentence), _square(bend, []), Blocks(side=[_slider(bend)]))


def _corner(scene: Scene, view: View, value: Any) -> Change:
    bend = 1 + HANDLE_BEYOND - sum(place("The corner", value)) / 2
    return Change(
        scene.changed(bend=0 if abs(bend) < 0.02 else round(float(np.clip(bend, -MOST_BEND, MOST_BEND)), 2))
    )


TOPIC = Topic("Binary inputs", picture, question, {"corner": _corner}, fit=_fit)
