"""The 3D view: a plane through the bowl or, for any other model, its score over the floor."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.contours import Contours, Field
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import region_of
from hsviz.geometry.scaling import Scaling
from hsviz.geometry.sections import bowl_section, box_section, unit_vectors
from hsviz.geometry.vectors import squared_length
from hsviz.limits import MAX_POINTS_IN_3D
from hsviz.picture import traces
from hsviz.picture.palette import ALARM, FAINT, INK, MUTED, NEGATIVE, PLANE, POSITIVE, Colour
from hsviz.picture.picture import Space, Trace
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.views.boundaries import lowered

SHAPE = (1.3, 1.3, 1.25)
OBLIQUE, ABOVE = (0.7, -2.0, 0.8), (0.0, -0.002, 2.2)

# The surface of revolution of radius 1, as rings of points on the floor.
_RINGS = np.linspace(0, 1, 13)[:, None, None] * unit_vectors(np.linspace(0, 2 * np.pi, 49))


def _none() -> Indices:
    return np.empty(0, np.intp)


@dataclass
class Accents:
    """Points to single out, and lines to draw between mixtures of points."""

    ringed: Indices = field(default_factory=_none)
    alarmed: Indices = field(default_factory=_none)
    links: Sequence[tuple[Indices, Floats]] = ()  # each: some points, and a row of shares for each corner
    link_colour: Colour = ALARM


def at_height(points: Floats, z: Floats | float) -> Floats:
    return np.concatenate([points[..., :2], np.broadcast_to(z, points.shape[:-1])[..., None]], axis=-1)


def bowl_radius(scene: Scene, frame: Frame) -> float:
    """Wide enough for the 2D view and for every point, in scaled coordinates."""
    seen = frame.scaled(scene.scaling)
    farthest = math.sqrt(squared_length(scene.scaling.apply(scene.typical_points)).max(initial=0))
    return max(max(abs(seen.x), abs(seen.y)) + 0.8 * float(seen.halves.max()), 1.04 * farthest)


def floor_traces(frame: Frame, top: float, label: str) -> list[Trace]:
    rails = at_height(frame.grid(7), 0.0)
    grid = [*rails[:, [0, -1]], *rails[[0, -1]].swapaxes(0, 1)]
    post = at_height(rails[0, [0, 0]], np.array([0, top]))
    x, y, aside = frame.x, frame.y, 1.15 * frame.half
    names = [[x, y - aside, 0], [x + aside, y, 0], post[1] * (1, 1, 1.07)]
    return [
        traces.lines("floor", [*grid, post], FAINT, 1.5),
        traces.texts("axes", np.array(names), ["x", "y", label], MUTED, 16),
    ]


def point_traces(scene: Scene, lifted: Floats, accents: Accents) -> tuple[list[Trace], Floats]:
    """The scene's points, raised part of the way, and the rows (index, x, y, z) of those shown."""
    raised = lifted * (1, 1, scene[ViewSettings].rise)
    thinned = np.arange(0, len(raised), math.ceil(len(raised) / MAX_POINTS_IN_3D) or 1)
    shown = np.union1d(thinned, np.concatenate([accents.ringed, accents.alarmed]))
    links = [shares @ raised[indices] for indices, shares in accents.links]
    return [
        *traces.classes(raised[shown], scene.labels[shown]),
        traces.markers("support", raised[accents.ringed], "circle-open", INK, 10),
        traces.markers("witness", raised[accents.alarmed], "circle-open", ALARM, 11),
        traces.lines("links", links, accents.link_colour, 6),
    ], np.column_stack([shown, raised[shown]])


def _titled(title: str, scene: Scene, shown: Floats) -> str:
    return title if len(shown) == len(scene.rows) else f"{title} · {len(shown):,} of the points shown"


def surface_traces(
    name: str, profile: Callable[[Floats], Floats], radius: float, plane: Floats | None
) -> list[Trace]:
    """A surface of revolution, tinted by the side of the plane that each part is on.

    `profile` gives the height from the squared distance to the axis.
    """
    surface = at_height(radius * _RINGS, profile(radius**2 * squared_length(_RINGS)))
    scores = None if plane is None else surface @ plane[:3] + plane[3]
    return [traces.sheet(name, surface, scores, FAINT, 0.17), traces.lines("lip", [surface[-1]], FAINT, 3)]


def section_traces(sections: Sequence[Floats], colour: Colour = INK) -> list[Trace]:
    """Curves in bold, and their shadows on the floor, joined by a few drop lines."""
    shadows = [at_height(section, 0.0) for section in sections]
    tops = np.concatenate([np.empty((0, 3)), *(section[10::20] for section in sections)])
    return [
        traces.lines("section", sections, colour, 8),
        traces.lines("shadow", shadows, colour, 4),
        traces.lines("drops", np.stack([tops, at_height(tops, 0.0)], axis=1), MUTED, 1.5),
    ]


def plane_traces(plane: Floats, radius: float, top: float, margins: bool = False) -> list[Trace]:
    low, high = np.array([-radius, -radius, -0.1 * top]), np.array([radius, radius, top])

    def cut(name: str, level: float, colour: Colour, opacity: float, width: float) -> list[Trace]:
        corners = box_section(lowered(plane, level), low, high)
        edge = np.concatenate([corners, corners[:1]])
        return [
            traces.polygons(name, [corners], colour, opacity),
            traces.lines(f"{name} edge", [edge], colour, width),
        ]

    drawn = cut("plane", 0, PLANE, 0.2, 3.5)
    if margins:
        drawn += cut("margin +1", 1, POSITIVE, 0.04, 1.5) + cut("margin −1", -1, NEGATIVE, 0.04, 1.5)
    return drawn


def in_box(
    title: str, drawn: list[Trace], frame: Frame, heights: tuple[float, float], slope: Floats
) -> Space:
    """`slope` is the direction on the floor in which the plane climbs; edge-on looks across it."""
    reach, (low, high) = 1.25 * frame.half, heights
    pad = 0.125 * (high - low)
    box = [[frame.x - reach, frame.x + reach], [frame.y - reach, frame.y + reach], [low - pad, high + pad]]
    across = np.array([slope[1], -slope[0]]) / math.hypot(*slope) if slope.any() else np.array([0.0, -1.0])
    across *= 2.2 if across @ OBLIQUE[:2] >= 0 else -2.2
    return Space(
        title, drawn, box, SHAPE, {"Oblique": OBLIQUE, "Above": ABOVE, "Edge-on": (*across.tolist(), 0.0)}
    )


def bowl_space(
    scene: Scene, frame: Frame, plane: Floats | None, margins: bool = False, accents: Accents | None = None
) -> Space:
    """The bowl z = x² + y² over scaled coordinates, the lifted points and the plane (a₁, a₂, q, −θ)."""
    radius = bowl_radius(scene, frame)
    top, floor = radius**2, Frame(0, 0, radius)
    drawn, shown = point_traces(scene, SPHERE(scene.scaling.apply(scene.points)), accents or Accents())
    drawn += floor_traces(floor, top, "z") + surface_traces("bowl", np.positive, radius, plane)
    if plane is not None:
        drawn += plane_traces(plane, radius, top, margins) + section_traces([bowl_section(plane, radius)])
        region = region_of(plane, Scaling.identity())
        if region.radius == 0 and region.center is not None:
            drawn.append(traces.markers("touch", SPHERE(region.center[None]), "circle", INK, 6))
    title = "The bowl z = x² + y²" + ("" if scene.scaling.is_identity else ", after scaling")
    space = in_box(
        _titled(title, scene, shown), drawn, floor, (0, top), np.zeros(2) if plane is None else plane[:2]
    )
    space.points = shown
    return space


def score_space(
    scene: Scene,
    frame: Frame,
    score: Field | None,
    heights: Floats,
    margins: bool = False,
    accents: Accents | None = None,
) -> Space:
    """The surface z = f(x, y), which cuts the floor along the boundary. `heights` is f at the points."""
    # WebGL has single precision, so the floor is measured from the middle of the frame.
    local, floor = Scaling((frame.x, frame.y), frame.half, frame.stretch), Frame(0, 0, 1)
    drawn, shown = point_traces(scene, at_height(local.apply(scene.points), heights), accents or Accents())
    low, high, slope = -1.0, 1.0, np.zeros(2)
    if score:
        contours = Contours(lambda _, side: score(frame, side), floor, 33)
        values = contours.values
        low, high = min(float(values.min()), 0.0), max(float(values.max()), 0.0)
        high += high == low
        slope = np.array([np.diff(values, axis=1).sum(), np.diff(values, axis=0).sum()])
        drawn.append(traces.sheet("score", at_height(floor.grid(len(values)), values), values, FAINT, 0.28))
        for level, colour, width in [(0, INK, 8), (1, POSITIVE, 3), (-1, NEGATIVE, 3)][: 3 if margins else 1]:
            curves = [at_height(curve, level) for curve in contours.curves(level)]
            drawn.append(traces.lines(f"f = {level}", curves, colour, width))
    title = "The score f(x, y) over the floor f = 0" if score else "The floor, with no score to show"
    space = in_box(
        _titled(title, scene, shown), drawn + floor_traces(floor, high, "f"), floor, (low, high), slope
    )
    space.points = shown
    return space


def classifier_space(
    scene: Scene,
    frame: Frame,
    classifier: Classifier | None,
    margins: bool = False,
    accents: Accents | None = None,
) -> Space:
    """The 3D view that the scene's lift asks for."""
    if scene.lift.space == "bowl":
        return bowl_space(scene, frame, classifier.plane if classifier else None, margins, accents)
    if classifier is None:
        return score_space(scene, frame, None, np.zeros(len(scene.rows)), accents=accents)
    return score_space(scene, frame, classifier.field, classifier.score(scene.points), margins, accents)
