"""A network in 3D."""

from collections.abc import Sequence

from hsviz.geometry.sections import bowl_section
from hsviz.limits import MAX_PLANES_IN_3D
from hsviz.models.network import NetworkStep
from hsviz.picture import traces
from hsviz.picture.palette import INK, NEGATIVE, PLANE, POSITIVE
from hsviz.picture.picture import Space
from hsviz.views.space import at_height, bowl_radius, bowl_space, plane_traces, score_space


def planes_space(shown: NetworkStep, which: Sequence[int] | None = None) -> Space:
    """The units as planes through the one bowl: each a lid on its own cut, and the one pointed at in full."""
    scene, frame = shown.split.scene, shown.view.frame
    space, radius = bowl_space(scene, frame, None), bowl_radius(scene, frame)
    units = range(len(shown.planes)) if which is None else which
    for colour in PLANE, POSITIVE, NEGATIVE:
        cuts = [
            bowl_section(shown.planes[k], radius)[::2]
            for k in units[:MAX_PLANES_IN_3D]
            if shown.colour(k) is colour
        ]
        if cuts:
            space.traces += [
                traces.polygons("lids", cuts, colour, 0.22),
                traces.lines("sections", cuts, colour, 5),
                traces.lines("shadows", [at_height(cut, 0.0) for cut in cuts], colour, 2),
            ]
    if shown.focus is not None:
        plane = shown.planes[shown.focus]
        space.traces += [
            *plane_traces(plane, radius, radius**2),
            traces.lines("section", [bowl_section(plane, radius)], INK, 9),
        ]
    if len(units) > MAX_PLANES_IN_3D:
        space.title += f" · the first {MAX_PLANES_IN_3D} of {len(units)} planes"
    return space


def surface_space(shown: NetworkStep) -> Space:
    return score_space(shown.split.scene, shown.view.frame, shown.split.field(shown.network), shown.scores)
