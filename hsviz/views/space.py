"""The 3D view: a plane through the bowl or, for any other model, its score over the floor."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.contours import Contours, Field
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import region_of
from hsviz.geometry.scaling import Scaling
from hsviz.limits import MAX_POINTS_IN_3D
from hsviz.picture import traces
from hsviz.picture.palette import ALARM, FAINT, INK, MUTED, NEGATIVE, POSITIVE, Colour
from hsviz.picture.picture import Camera, Space, Trace
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.views.bowl import Bowl, at_height
from hsviz.views.camera import OBLIQUE

SCORE_SHAPE = (2.5, 2.5, 2.4)


def _none() -> Indices:
    return np.empty(0, np.intp)


@dataclass
class Accents:
    """Points to single out, and lines to draw between mixtures of points."""

    ringed: Indices = field(default_factory=_none)
    alarmed: Indices = field(default_factory=_none)
    links: Sequence[tuple[Indices, Floats]] = ()  # each: some points, and a row of shares for each corner
    link_colour: Colour = ALARM


def point_traces(
    scene: Scene, lifted: Floats, floor: float, accents: Accents, shadows: bool = False
) -> tuple[list[Trace], Floats]:
    """The scene's points, as far as they are raised, and the rows (index, x, y, z) of those shown."""
    rise = scene[ViewSettings].rise
    raised = lifted if rise == 1 else at_height(lifted, floor + rise * (lifted[:, 2] - floor))
    thinned = np.arange(0, len(raised), math.ceil(len(raised) / MAX_POINTS_IN_3D) or 1)
    shown = np.union1d(thinned, np.concatenate([accents.ringed, accents.alarmed]))
    links = [shares @ raised[indices] for indices, shares in accents.links]
    below = thinned[:: 1 + len(thinned) // 300] if shadows and rise else thinned[:0]
    return [
        *traces.classes(raised[shown], scene.labels[shown]),
        *traces.classes(at_height(lifted[below], floor), scene.labels[below], faint=True),
        traces.markers("support", raised[accents.ringed], "circle-open", INK, 10),
        traces.markers("witness", raised[accents.alarmed], "circle-open", ALARM, 11),
        traces.lines("links", links, accents.link_colour, 6),
    ], np.column_stack([shown, raised[shown]])


def _titled(title: str, scene: Scene, shown: Floats) -> str:
    return title if len(shown) == len(scene.rows) else f"{title} · {len(shown):,} of the points shown"


def plane_traces(bowl: Bowl, plane: Floats, margins: bool = False) -> list[Trace]:
    """A plane with its two sides named, its cut, and the region that it gives."""
    patch, normal, drawn = bowl.patch(plane), bowl.normal(plane), [bowl.tint(plane)]
    if patch is None or normal is None:
        return drawn
    drawn += [*bowl.plane_traces(patch), *bowl.cut_traces([bowl.cut(plane)])]
    region = region_of(plane, Scaling.identity())
    if region.radius == 0 and region.center is not None and not bowl.cone:
        touch = SPHERE(region.center[None])
        ends = np.vstack([touch, at_height(touch, bowl.floor)])
        drawn += [
            traces.markers("touch", ends, "circle", POSITIVE, 7),
            traces.lines("drop", [ends], MUTED, 1),
        ]
    if not margins:
        return drawn + bowl.side_names(patch, normal)
    step = normal * bowl.unit / (plane[:3] @ (normal * bowl.unit))  # f grows by 1 along this
    for name, level, colour in ("margin +1", 1, POSITIVE), ("margin −1", -1, NEGATIVE):
        drawn += bowl.plane_traces(replace(patch, middle=patch.middle + level * step), name, colour)
    return drawn


def bowl_space(
    scene: Scene, frame: Frame, plane: Floats | None, margins: bool = False, accents: Accents | None = None
) -> Space:
    """The bowl over scaled coordinates, and the lifted points. The plane waits until they are up."""
    bowl, s = Bowl.around(scene, frame, plane), scene[ViewSettings]
    risen = s.rise == 1 or not len(scene.rows)
    lifted = SPHERE(scene.scaling.apply(scene.points))
    drawn, shown = point_traces(scene, lifted, bowl.floor, accents if accents and risen else Accents(), True)
    drawn += bowl.floor_traces() + bowl.wires()
    if plane is not None and risen:
        drawn += plane_traces(bowl, plane, margins and s.margin_planes)
    title = "The bowl z = x² + y²" + ("" if scene.scaling.is_identity else ", after scaling")
    space = bowl.space(_titled(title, scene, shown), drawn, bowl.camera(plane, 6 if len(shown) else 14))
    return replace(space, points=shown)


def _rounded_up(height: float) -> float:
    """To one of a few sizes, so that a drag seldom rescales the view."""
    return 2 ** (math.ceil(4 * math.log2(height)) / 4) if height > 0 else 0.0


def _score_floor(top: float) -> list[Trace]:
    rails = at_height(Frame(0, 0, 1).grid(7), 0.0)
    grid = [*rails[:, [0, -1]], *rails[[0, -1]].swapaxes(0, 1), np.array([[-1, -1, 0], [-1, -1, top]])]
    names = np.array([[0, -1.15, 0], [1.15, 0, 0], [-1, -1, 1.07 * top]])
    return [traces.lines("floor", grid, FAINT, 1.5), traces.texts("axes", names, ["x", "y", "f"], MUTED, 17)]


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
    drawn, shown = point_traces(scene, at_height(local.apply(scene.points), heights), 0, accents or Accents())
    low, high = -1.0, 1.0
    if score:
        contours = Contours(lambda _, side: score(frame, side), floor, 29)
        values = contours.values
        low, high = -_rounded_up(-float(values.min())), _rounded_up(float(values.max()))
        high += high == low
        drawn.append(traces.sheet("score", at_height(floor.grid(len(values)), values), values, 0.28))
        for level, colour, width in [(0, INK, 7), (1, POSITIVE, 3), (-1, NEGATIVE, 3)][: 3 if margins else 1]:
            curves = [at_height(curve, level) for curve in contours.curves(level)]
            drawn.append(traces.lines(f"f = {level}", curves, colour, width))
    title = "The score f as a height. The floor is f = 0" if score else "The points, before they have a score"
    pad = 0.125 * (high - low)
    box = [[-1.25, 1.25], [-1.25, 1.25], [low - pad, high + pad]]
    camera = Camera(OBLIQUE, (1.4, 1.4))
    return Space(_titled(title, scene, shown), drawn + _score_floor(high), box, SCORE_SHAPE, camera, shown)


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
