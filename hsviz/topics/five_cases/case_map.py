"""The map of the cases over (w₃, b)."""

from typing import Any

import numpy as np

from hsviz.geometry import Floats
from hsviz.picture.blocks import Axis, Chart
from hsviz.picture.charts import round_up
from hsviz.picture.marks import Area, Handle, Label, Lines, Mark
from hsviz.picture.palette import CASE_COLOURS, INK
from hsviz.picture.picture import Change
from hsviz.state.scene import Scene
from hsviz.state.settings import place
from hsviz.state.view import View
from hsviz.topics.five_cases.handles import plane_now, tangent_bias, with_plane

MAGNET = 0.035  # of the map's half-width: how near the handle must come to w₃ = 0 or to tangency to stick


def reach_of(weights: Floats) -> float:
    """Half the range of a slider or an axis that holds these weights."""
    return round_up(max(2.0, float(np.abs(weights).max())))


def case_map(plane: Floats) -> Chart:
    reach = reach_of(plane)
    q = reach * np.linspace(0, 1, 60) ** 3
    # The tangency curve b = (w₁² + w₂²)/4w₃, for w₃ > 0. The other branch is its mirror image in the origin.
    touching = np.minimum(plane[:2] @ plane[:2] / (4 * np.maximum(q, 1e-9 * reach)), 2 * reach)
    branch = np.column_stack([q, touching])
    above, below = (np.vstack([branch, [[reach, end], [0, end]]]) for end in (2 * reach, -2 * reach))
    marks: list[Mark] = []
    for kind, name, outline, (x, y) in [
        ("exterior", "5 Outside", below, (0.55, -0.84)),
        ("everything", "2 Everything", above, (0.52, 0.8)),
        ("ball", "4 Disc", -below, (-0.55, 0.8)),
        ("empty", "1 Empty", -above, (-0.55, -0.84)),
    ]:
        marks += [Area([outline], CASE_COLOURS[kind], 0.25), Label(reach * np.array([x, y]), name, size=13)]
    marks.append(Lines([branch, -branch], INK, 1.5))
    if plane[:2].any():
        marks.append(Lines([np.array([[0, -reach], [0, reach]])], CASE_COLOURS["half-space"], 3))
        marks.append(Label(np.array([0, 0.42 * reach]), "3", CASE_COLOURS["half-space"], (5, 0), 13))
    marks.append(Handle("map", plane[2:], "w₃ and b", INK))
    axis = Axis((-reach, reach))
    return Chart("cases", "The cases over w₃ (across) and b (up)", axis, axis, marks, 9, pick="map")


def drag_on_map(scene: Scene, view: View, value: Any) -> Change:
    plane = plane_now(scene, view).copy()
    (q, b), near = place("The place", value), MAGNET * reach_of(plane)
    plane[2] = 0 if abs(q) < near else q
    touching = tangent_bias(plane)
    plane[3] = touching if touching is not None and abs(b - touching) < near else b
    return Change(with_plane(scene, plane))
