"""One plane through the bowl and through the cone."""

from functools import partial

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.quadrics import cone_section_name
from hsviz.geometry.regions import region_of
from hsviz.geometry.scaling import Scaling
from hsviz.geometry.sections import bowl_section, cone_section, curve_in
from hsviz.picture import traces
from hsviz.picture.blocks import Choice, Key, Readout, Readouts, Slider, Text
from hsviz.picture.formatting import linear_form, number, with_article
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Dots, Label, Lines
from hsviz.picture.palette import GOOD, INK
from hsviz.picture.picture import Blocks, Picture, Plane, Space, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic
from hsviz.views.space import floor_traces, in_box, plane_traces, section_traces, surface_traces

FRAME = Frame(0, 0, 1.6)
RADIUS = 1.5


def _space(plane: Floats, surface: str) -> Space:
    cuts = {"bowl": [bowl_section(plane, RADIUS)], "cone": cone_section(plane[1], plane[3], RADIUS)}
    colours, floor = {"bowl": INK, "cone": GOOD}, Frame(0, 0, RADIUS)
    cone, other = surface == "cone", "bowl" if surface == "cone" else "cone"
    top = RADIUS if cone else RADIUS**2
    drawn = floor_traces(floor, top, "z") + surface_traces(
        surface, np.sqrt if cone else np.positive, RADIUS, plane
    )
    drawn += plane_traces(plane, RADIUS, top) + section_traces(cuts[surface], colours[surface])
    drawn.append(traces.lines("other", [cut * (1, 1, 0) for cut in cuts[other]], colours[other], 2))
    return in_box(
        "The cone z = √(x² + y²)" if cone else "The bowl z = x² + y²", drawn, floor, (0, top), plane[:2]
    )


def picture(scene: Scene, view: View) -> Picture:
    s, window = scene[LiftTopics], view.of(FRAME).window
    plane = np.array([0, s.slope, -1, s.height])
    region, conic = region_of(plane, Scaling.identity()), cone_section_name(s.slope, s.height)
    circle = "nothing" if region.radius is None else "circle" if region.radius else "point"
    bowl_gives, cone_gives = (name if name == "nothing" else with_article(name) for name in (circle, conic))
    return Picture(
        Status(f"From this plane the bowl gives {bowl_gives}, and the cone gives {cone_gives}."),
        Plane(
            region=region.kind,
            marks=[
                Lines(curve_in(plane, window), INK, 3),
                Lines([cut[:, :2] for cut in cone_section(s.slope, s.height, 1.5 * window.half)], GOOD, 3),
                Dots(np.zeros((1, 2)), "diamond", GOOD, 5),
                Label(np.zeros(2), "focus", GOOD, (0, -10)),
            ],
            points=False,
            frame=FRAME,
        ),
        Blocks(
            side=[
                Choice("surface", "In 3D", s.surface, {"bowl": "Bowl", "cone": "Cone"}),
                Slider(
                    "slope",
                    "Slope",
                    s.slope,
                    0,
                    2,
                    "At 1 the plane is parallel to the cone's side.",
                    stops=(0, 1),
                ),
                Slider(
                    "height", "Height", s.height, -0.5, 1.4, "Where the plane crosses the z axis.", stops=(0,)
                ),
                formula(f"z = {linear_form([s.slope, s.height], ['y', ''])}"),
                Readouts(
                    [Readout("Eccentricity, bowl", "0"), Readout("Eccentricity, cone", number(s.slope))]
                ),
                Key([("line", INK, "from the bowl"), ("line", GOOD, "from the cone")]),
                Text(
                    "Why the *squared* length? On the bowl, x² and y² get the same weight however the plane "
                    "tilts, so the shadow is always a circle."
                ),
                Text(
                    "Lift by the plain length, and the shadow is a conic whose focus is stuck at the origin. "
                    "Slide the slope through 1."
                ),
            ]
        ),
        space=partial(_space, plane, s.surface),
    )


TOPIC = Topic("Bowl or cone", picture)
