"""How the lift stretches distances: the paper's caution about generalisation."""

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
from hsviz.views.events import moving
from hsviz.views.space import at_height, bowl_space

FRAME = Frame(0, 0, 1.6)


def _stretch_map(window: Frame) -> list[Mark]:
    """A short step along a radius is stretched by √(1 + 4‖x‖²)."""
    stretch = np.sqrt(1 + 4 * squared_length(window.grid(48)))
    marks: list[Mark] = [Heat.of((stretch - 1) / 4, window, 0.5, (GOOD, GOOD))]
    for factor in (1.25, 2, 3, 4):
        circle = math.sqrt(factor**2 - 1) / 2 * unit_vectors(np.linspace(0, 2 * np.pi, 97))
        marks += [Lines([circle], GOOD, 1.25), Label(circle[36], f"×{factor}", GOOD)]
    return marks


def _space(lifted: Floats) -> Space:
    reach = max(FRAME.half, math.sqrt(lifted[:, 2].max()) / 0.78)
    space, floor = bowl_space(Scene(np.empty((0, 3))), Frame(0, 0, reach), None), at_height(lifted, 0.0)
    space.traces += [
        traces.lines("drops", np.stack([lifted, floor], axis=1), MUTED, 1.5),
        traces.lines("before", [floor], INK, 7),
        traces.lines("after", [lifted], PLANE, 9),
        traces.markers("pair", np.concatenate([lifted, floor]), "circle", PLANE, 5),
    ]
    return space


def picture(scene: Scene, view: View) -> Picture:
    pair = np.array(scene[LiftTopics].pair)
    lifted = SPHERE(pair)
    before, after, climb = math.dist(*pair), math.dist(*lifted), abs(lifted[0, 2] - lifted[1, 2])
    stretch = number(after / before, 3) if before else "1"
    return Picture(
        Status(
            f"{number(before, 3)} apart in the plane and {number(after, 3)} on the "
            f"bowl: {stretch} times as far."
        ),
        Plane(
            marks=[
                *_stretch_map(view.of(FRAME).window),
                Lines([pair], INK, 3),
                *(Handle(f"pair{i}", at, f"Point {i + 1}") for i, at in enumerate(pair)),
            ],
            points=False,
            frame=FRAME,
        ),
        Blocks(
            strip=[
                formula(
                    '"lifted distance"² = ‖x − x′‖² + (‖x‖² − ‖x′‖²)² '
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
                    "√(1 + 4‖x‖²). A step *round* the origin is not stretched at all."
                ),
                Text(
                    "So a test point that looks close to a training point may be far "
                    "from it where the learner "
                    "works. The paper warns that this can hurt generalisation."
                ),
            ],
        ),
        space=partial(_space, lifted),
    )


TOPIC = Topic("Distortion", picture, moving("pair", 2))
