"""How the lift stretches distances, which can hurt generalisation."""

import math
from functools import partial

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.sections import unit_vectors
from hsviz.geometry.vectors import squared_length
from hsviz.picture import traces
from hsviz.picture.blocks import Button, Group, Readout, Readouts, Text
from hsviz.picture.formatting import number
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Handle, Heat, Label, Lines, Mark
from hsviz.picture.palette import GOOD, INK, MUTED, PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Space, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic
from hsviz.views.bowl import Bowl, at_height
from hsviz.views.events import moving

FRAME = Frame(0, 0, 1.6)


def _stretch_map(window: Frame) -> list[Mark]:
    """A short step along a radius is stretched by √(1 + 4‖x‖²)."""
    stretch = np.sqrt(1 + 4 * squared_length(window.grid(48)))
    marks: list[Mark] = [Heat.of((stretch - 1) / 4, window, 0.5, (GOOD, GOOD))]
    for factor in (1.25, 2, 3, 4):
        circle = math.sqrt(factor**2 - 1) / 2 * unit_vectors(np.linspace(0, 2 * np.pi, 97))
        marks += [
            Lines([circle], GOOD, 1.25, means="stretch of an outward step"),
            Label(circle[36], f"×{factor}", GOOD),
        ]
    return marks


def _space(lifted: Floats) -> Space:
    bowl = Bowl(max(FRAME.half, 1.02 * math.sqrt(lifted[:, 2].max())))
    space = bowl.space("The bowl z = x² + y²", bowl.floor_traces() + bowl.wires(), bowl.camera(None))
    floor = at_height(lifted, bowl.floor)
    space.traces += [
        traces.lines("drops", np.stack([lifted, floor], axis=1), MUTED, 1.5),
        traces.lines("before", [floor], INK, 7),
        traces.lines("after", [lifted], PLANE, 9),
        traces.markers("pair", np.concatenate([lifted, floor]), "circle", PLANE, 5),
    ]
    return space


def _pair_marks(pair: Floats) -> list[Mark]:
    handles = [Handle(f"pair{i}", at, f"Point {i + 1}") for i, at in enumerate(pair)]
    return [Lines([pair], INK, 3, means="from p to p′"), *handles]


def question(scene: Scene, view: View) -> Picture:
    pair = np.array(scene[LiftTopics].pair)
    sentence = (
        f"These points are {number(math.dist(*pair), 3)} apart. How far apart will they be on the bowl?"
    )
    return Picture(Status(sentence), Plane(marks=_pair_marks(pair), points=False, frame=FRAME))


def picture(scene: Scene, view: View) -> Picture:
    pair = np.array(scene[LiftTopics].pair)
    lifted = SPHERE(pair)
    before, after, climb = math.dist(*pair), math.dist(*lifted), abs(lifted[0, 2] - lifted[1, 2])
    stretch = number(after / before, 3) if before else "1"
    return Picture(
        Status(
            f"The points are {number(before, 3)} apart in the plane. "
            f"On the bowl they are {stretch} times as far."
        ),
        Plane(
            marks=[
                *_stretch_map(view.of(FRAME).window),
                *_pair_marks(pair),
            ],
            points=False,
            frame=FRAME,
        ),
        Blocks(
            strip=[
                formula(
                    '"lifted distance"² = ‖p − p′‖² + (‖p‖² − ‖p′‖²)² '
                    f"= {number(before)}² + {number(climb)}² = {number(after)}²"
                )
            ],
            side=[
                Readouts(
                    [
                        Readout("Before", number(before)),
                        Readout("After", number(after)),
                        Readout("Stretch", f"×{stretch}"),
                    ]
                ),
                Group(
                    [
                        Button("pair", "Outwards", [[1.1, 0], [1.3, 0]]),
                        Button("pair", "Round", [[1.2, -0.1], [1.2, 0.1]]),
                        Button("pair", "Central", [[0, 0], [0.2, 0]]),
                    ]
                ),
                Text(
                    "Drag the two points. The map gives the stretch of a short step *away from the origin*, "
                    "√(1 + 4‖p‖²). A step *round* the origin is not stretched at all."
                ),
                Text(
                    "So a test point that looks close to a training point may be far "
                    "from it where the learner "
                    "works. This can hurt generalisation."
                ),
            ],
        ),
        space=partial(_space, lifted),
    )


TOPIC = Topic("Distortion", picture, question, moving("pair", 2))
