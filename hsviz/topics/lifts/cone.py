"""One plane through the bowl and through the cone."""

from functools import partial

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.quadrics import cone_section_name
from hsviz.geometry.regions import region_of
from hsviz.geometry.scaling import Scaling
from hsviz.geometry.sections import cone_section, curve_in
from hsviz.picture import traces
from hsviz.picture.blocks import Block, Choice, Slider, Text
from hsviz.picture.formatting import linear_form, with_article
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Dots, Lines, Mark
from hsviz.picture.palette import GOOD, INK
from hsviz.picture.picture import Blocks, Picture, Plane, Space, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic
from hsviz.views.bowl import Bowl, at_height

FRAME = Frame(0, 0, 1.6)
RADIUS = 1.5


def _space(plane: Floats, surface: str, cut: bool = True) -> Space:
    shown, other = (Bowl(RADIUS, cone) for cone in (surface == "cone", surface != "cone"))
    colours, patch = {False: INK, True: GOOD}, shown.patch(plane)
    assert patch is not None
    drawn = [*shown.floor_traces(), *shown.wires(), *shown.plane_traces(patch)]
    if cut:
        drawn += shown.cut_traces([shown.cut(plane)], colours[shown.cone])
        drawn.append(
            traces.lines("other", [at_height(other.cut(plane), shown.floor)], colours[other.cone], 2)
        )
    title = "The cone z = √(x² + y²)" if shown.cone else "The bowl z = x² + y²"
    return shown.space(title, drawn, shown.camera(plane, 14))


def _controls(s: LiftTopics) -> list[Block]:
    return [
        Choice("surface", "In 3D", s.surface, {"bowl": "Bowl", "cone": "Cone"}),
        Slider(
            "slope", "Slope", s.slope, 0, 2, "At 1 the plane is parallel to the cone's side.", stops=(0, 1)
        ),
        Slider("height", "Height", s.height, -0.5, 1.4, "Where the plane crosses the z axis.", stops=(0,)),
        formula(f"z = {linear_form([s.slope, s.height], ['y', ''])}"),
    ]


def picture(scene: Scene, view: View) -> Picture:
    s, window = scene[LiftTopics], view.of(FRAME).window
    plane = np.array([0, s.slope, -1, s.height])
    region, conic = region_of(plane, Scaling.identity()), cone_section_name(s.slope, s.height)
    circle = "nothing" if region.radius is None else "circle" if region.radius else "point"
    bowl_gives, cone_gives = (name if name == "nothing" else with_article(name) for name in (circle, conic))
    cuts = [cut[:, :2] for cut in cone_section(s.slope, s.height, 1.5 * window.half)]
    marks: list[Mark] = [
        Lines(curve_in(plane, window), INK, 3, means="from the bowl"),
        Lines(cuts, GOOD, 3, means="from the cone"),
        Dots(np.zeros((1, 2)), "diamond", GOOD, 5, means="focus"),
    ]
    side = [
        *_controls(s),
        Text(
            "Why the *squared* length? On the bowl, x² and y² get the same weight however the plane "
            "tilts, so the shadow is always a circle."
        ),
        Text(
            "Lift by the plain length, and the shadow is a conic whose focus is stuck at the origin. "
            "Its eccentricity is the slope. Slide that through 1."
        ),
    ]
    return Picture(
        Status(f"From this plane the bowl gives {bowl_gives}, and the cone gives {cone_gives}."),
        Plane(region.kind, marks, points=False, frame=FRAME),
        Blocks(side=side),
        space=partial(_space, plane, s.surface),
    )


def question(scene: Scene, view: View) -> Picture:
    s = scene[LiftTopics]
    return Picture(
        Status("This plane cuts the bowl, and also the cone. What shape is the shadow of each cut?"),
        Plane(points=False, frame=FRAME),
        Blocks(side=_controls(s)),
        space=partial(_space, np.array([0, s.slope, -1, s.height]), s.surface, cut=False),
    )


TOPIC = Topic("Bowl or cone", picture, question)
