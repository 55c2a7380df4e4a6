"""A network in 3D."""

from collections.abc import Sequence

from hsviz.limits import MAX_PLANES_IN_3D
from hsviz.models.network import NetworkStep
from hsviz.picture import traces
from hsviz.picture.palette import PLANE
from hsviz.picture.picture import Space
from hsviz.views.bowl import Bowl, at_height
from hsviz.views.space import bowl_space, score_space


def planes_space(shown: NetworkStep, picked: int, units: Sequence[int] | None = None) -> Space:
    """One unit's plane through the bowl. Of the other `units`, only the cuts and their shadows are drawn."""
    scene, frame = shown.split.scene, shown.view.frame
    space, bowl = bowl_space(scene, frame, None), Bowl.around(scene, frame)
    units = range(len(shown.planes)) if units is None else units
    if not units:
        return space
    picked = (
        shown.focus
        if shown.focus is not None and shown.focus in units
        else units[min(picked, len(units) - 1)]
    )
    cuts = [bowl.cut(shown.planes[k]) for k in units[:MAX_PLANES_IN_3D] if k != picked]
    space.traces.append(
        traces.lines("others", [*cuts, *(at_height(cut, bowl.floor) for cut in cuts)], PLANE, 2)
    )
    plane = shown.planes[picked]
    if patch := bowl.patch(plane):
        space.traces += [*bowl.plane_traces(patch), *bowl.cut_traces([bowl.cut(plane)], PLANE)]
    space.title = f"The plane of unit {picked + 1}" + (", and the other cuts" if cuts else "")
    if len(units) > MAX_PLANES_IN_3D:
        space.title += f" · the first {MAX_PLANES_IN_3D} of {len(units)}"
    space.camera = bowl.camera(plane, 14)
    return space


def surface_space(shown: NetworkStep) -> Space:
    return score_space(shown.split.scene, shown.view.frame, shown.split.field(shown.network), shown.scores)
