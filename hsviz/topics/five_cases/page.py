"""The plane in the user's hands: its region, its case, and the algebra that joins them."""

from functools import partial

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import KINDS, Region, region_of
from hsviz.geometry.sections import area_in, curve_in
from hsviz.learn.solution import clean_sum
from hsviz.picture.blocks import Block, Button, Card, Cards, Formula, Group, Readouts, Slider, Text, Toggle
from hsviz.picture.formatting import CASE_NAMES, case_name, linear_form, number, shifted, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import error_marks
from hsviz.picture.palette import CASE_COLOURS
from hsviz.picture.picture import Blocks, Picture, Plane, Space, Status, Timeline
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.five_cases.case_map import case_map, drag_on_map, reach_of
from hsviz.topics.five_cases.grips import GRIP_EVENTS, with_grips
from hsviz.topics.five_cases.handles import (
    EVENTS,
    WEIGHTS,
    PlaneSettings,
    handles,
    kept_in_view,
    plane_now,
    planes,
    tangent_bias,
    tour_step,
)
from hsviz.topics.five_cases.tour import STEPS_A_SECOND, example
from hsviz.topics.page import Page
from hsviz.views import controls
from hsviz.views.boundaries import boundary_marks, case_bands
from hsviz.views.bowl import Bowl
from hsviz.views.readouts import circle_rows, error_rows
from hsviz.views.scores import tally_of
from hsviz.views.space import bowl_space
from hsviz.views.units import is_scaled, scaling_lines, score_line

REASONS = {
    "empty": "The plane misses the bowl, and the whole bowl is on its orange side.",
    "everything": "The plane misses the bowl, and the whole bowl is on its blue side.",
    "half-space": "With w₃ = 0 the plane stands upright, so the shadow of its cut is a straight line.",
    "ball": "The plane cuts the bowl, and w₃ < 0 makes the part below it blue.",
    "exterior": "The plane cuts the bowl, and w₃ > 0 makes the part above it blue.",
}
HELP = {
    "a1": "The weight of x. It tilts the plane, and moves the centre along x.",
    "a2": "The weight of y. It tilts the plane, and moves the centre along y.",
    "a3": "The weight of x² + y². At 0 the plane is upright, and its sign chooses inside or outside.",
    "theta": "The bias. It slides the plane without turning it. At the second notch the plane touches.",
}


def _card(kind: str) -> Card:
    plane, frame = example(kind, Frame(0, 0, 1.1)), Frame(0.15, -0.1, 0.85)
    area, curves = (
        [
            ((line[:: 1 + len(line) // 60] - frame.center) / frame.half).round(2)
            for line in trace(plane, frame)
        ]
        for trace in (area_in, curve_in)
    )
    closed = [np.vstack([curve, curve[:1]]) for curve in curves]
    return Card(kind, CASE_NAMES[kind], REASONS[kind], CASE_COLOURS[kind], area, closed)


CARDS = [_card(kind) for kind in KINDS]


def _why(region: Region) -> str:
    plane = region.weights
    if not plane[:3].any():
        return f"With w = 0 there is no plane: every point scores b = {number(plane[3])}."
    if region.center is not None and region.radius == 0:
        return f"The plane just touches the bowl, so the disc has shrunk to {vector(region.center, 3)}."
    if region.kind == "everything" and region_of(-plane, region.scaling).radius == 0:
        return "The plane just touches the bowl. That point scores 0, so it is blue like the rest."
    return REASONS[region.kind]


def _score(scene: Scene, plane: Floats) -> str:
    return score_line(scene, Classifier(SPHERE, scene.scaling, plane))


def completed_square(scene: Scene, plane: Floats) -> Formula:
    score, touching, q = _score(scene, plane), tangent_bias(plane), float(plane[2])
    if touching is None:
        return formula(score, '"With w₃ = 0 there is no square to complete."')
    center = [-a / (2 * q) for a in plane[:2].tolist()]
    squared, low = clean_sum(-float(plane[3]), touching) / q, "ₛ" if is_scaled(scene) else ""
    inner = f"{shifted(f'x{low}', center[0])}² + {shifted(f'y{low}', center[1])}²"
    inner += f" {'−+'[squared < 0]} {number(abs(squared))}" if squared else ""
    return formula(
        f"{score} = {linear_form([q], [inner])}",
        f'c{low} = −(w₁, w₂)/2w₃ = {vector(center)} ",   " r{low}² = ‖c{low}‖² − b/w₃ = {number(squared)}'
        + (' "  is negative, so there is no circle."' if squared < 0 else ""),
    )


def _sliders(plane: Floats, notched: bool) -> list[Block]:
    reach, touching = reach_of(plane), tangent_bias(plane)
    stops = {"theta": [0.0, touching]} if notched and touching is not None else {}
    return [
        Slider(name, label, value, -reach, reach, HELP[name], reach / 200, stops=stops.get(name, [0.0]))
        for (name, label), value in zip(WEIGHTS.items(), plane.tolist(), strict=True)
    ]


def _shown(scene: Scene) -> Scene:
    rows = scene.rows[: None if scene[PlaneSettings].show_points else 0]
    return Scene(rows, scene.settings).changed(lift="sphere")


def _more(scene: Scene) -> Group:
    showing = scene[PlaneSettings].show_points
    blocks: list[Block] = [
        Button("flip", "Flip the side", help="Negate all four weights."),
        Toggle("show_points", "The lab's points", showing, "Show them, and separate them by hand."),
    ]
    return Group([*blocks, *([controls.rise_slider(scene)] if showing else [])], "More")


def _bar(scene: Scene, kind: str) -> list[Block]:
    data = controls.data_controls(scene) if scene[PlaneSettings].show_points else []
    return [Cards("case", "The five cases", kind, CARDS), *data]


def _space(shown: Scene, frame: Frame, plane: Floats) -> Space:
    return with_grips(bowl_space(shown, frame, plane), Bowl.around(shown, frame, plane), plane)


def picture(scene: Scene, view: View) -> Picture:
    path, showing, shown = planes(scene, view), scene[PlaneSettings].show_points, _shown(scene)
    plane = path[step := tour_step(path, view)]
    classifier, tally = Classifier(SPHERE, scene.scaling, plane), tally_of(shown, plane)
    region = region_of(plane, scene.scaling)
    touch = Button("case", "Single point", "point", "Move the plane until it only touches the bowl.")
    rows = [*circle_rows(classifier), *(error_rows(shown, tally) if showing else [])]
    side = [*_sliders(plane, True), touch, case_map(plane), Readouts(rows), _more(scene)]
    strip: list[Block] = [completed_square(shown, plane)]
    if is_scaled(scene):
        strip.append(Text("The ₛ marks *scaled* values. Centre and Radius are not scaled.", quiet=True))
        side.insert(0, formula(' ",  " '.join(scaling_lines(scene))))
    return Picture(
        Status(f"Case {KINDS.index(region.kind) + 1}, {case_name(region).lower()}. {_why(region)}"),
        Plane(
            region.kind,
            [
                *boundary_marks(classifier, view.window),
                error_marks(tally.wrong),
                *handles(scene, view, plane),
            ],
            points=showing,
            keep=kept_in_view(scene, plane),
        ),
        Blocks(bar=_bar(scene, region.kind), side=side, strip=strip),
        space=partial(_space, shown, view.frame, plane),
        timeline=Timeline(step, len(path) - 1, "Tour, step", case_bands(path), STEPS_A_SECOND, circular=True),
    )


def question(scene: Scene, view: View) -> Picture:
    """A picture of the plane would show whether it cuts the bowl, so only its formula is given."""
    plane, shown = plane_now(scene, view), _shown(scene)
    return Picture(
        Status("Where is f ≥ 0? Which of the five cases is this?"),
        Plane(points=scene[PlaneSettings].show_points),
        Blocks(_bar(scene, ""), strip=[formula(_score(shown, plane))], side=_sliders(plane, False)),
        space=partial(bowl_space, shown, view.frame, None),
    )


PAGE = Page(picture, question, EVENTS | GRIP_EVENTS | {"map": drag_on_map})
