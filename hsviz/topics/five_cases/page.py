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
from hsviz.picture.formatting import CASE_NAMES, case_name, circle, linear_form, number, shifted, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Badges
from hsviz.picture.palette import ALARM, CASE_COLOURS
from hsviz.picture.picture import Blocks, Picture, Plane, Question, Status, Teaching, Timeline
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.five_cases.case_map import case_map, drag_on_map, reach_of
from hsviz.topics.five_cases.handles import (
    EVENTS,
    PAPER_SIGNS,
    WEIGHTS,
    PlaneSettings,
    handles,
    planes,
    tangent_theta,
)
from hsviz.topics.five_cases.tour import STEPS_A_SECOND, example
from hsviz.topics.page import Page
from hsviz.views import controls
from hsviz.views.boundaries import boundary_marks, case_bands
from hsviz.views.readouts import error_rows
from hsviz.views.scores import tally_of
from hsviz.views.space import bowl_space
from hsviz.views.units import is_scaled, scaling_lines, score_line

REASONS = {
    "empty": "The plane misses the bowl, and the whole bowl is on its negative side.",
    "everything": "The plane misses the bowl, and the whole bowl is on its positive side.",
    "half-space": "With a₃ = 0 the plane stands upright, so the shadow of its cut is a straight line.",
    "ball": "The plane cuts the bowl, and a₃ < 0 makes the cap below it positive.",
    "exterior": "The plane cuts the bowl, and a₃ > 0 makes all of the bowl above it positive.",
}
HELP = {
    "a1": "The weight of x. It tilts the plane, and moves the centre along x.",
    "a2": "The weight of y. It tilts the plane, and moves the centre along y.",
    "a3": "The weight of x² + y². At 0 the plane is upright, and its sign chooses inside or outside.",
    "theta": "The threshold. It slides the plane without turning it. The second notch is where it touches.",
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
        return f"With a₁ = a₂ = a₃ = 0 there is no plane: every point scores −θ = {number(plane[3])}."
    if region.center is not None and region.radius == 0:
        return f"The plane just touches the bowl, so the disc has shrunk to {vector(region.center, 3)}."
    if region.kind == "everything" and region_of(-plane, region.scaling).radius == 0:
        return "The plane just touches the bowl. That point scores 0, which counts as positive like the rest."
    if region.center is None or region.radius is None:
        return REASONS[region.kind]
    return f"{REASONS[region.kind]} {circle(region).capitalize()}."


def _score(scene: Scene, plane: Floats) -> str:
    return score_line(scene, Classifier(SPHERE, scene.scaling, plane))


def completed_square(scene: Scene, plane: Floats) -> Formula:
    score, touching, q = _score(scene, plane), tangent_theta(plane), float(plane[2])
    if touching is None:
        return formula(score, '"With a₃ = 0 there is no square to complete."')
    center = [-a / (2 * q) for a in plane[:2].tolist()]
    squared, low = clean_sum(-float(plane[3]), -touching) / q, "ₛ" if is_scaled(scene) else ""
    inner = f"{shifted(f'x{low}', center[0])}² + {shifted(f'y{low}', center[1])}²"
    inner += f" {'−+'[squared < 0]} {number(abs(squared))}" if squared else ""
    return formula(
        f"{score} = {linear_form([q], [inner])}",
        f'c{low} = −(a₁, a₂)/2a₃ = {vector(center)} ",   " r{low}² = θ/a₃ + ‖c{low}‖² = {number(squared)}'
        + (' "  is negative: no circle."' if squared < 0 else ""),
    )


def _sliders(plane: Floats) -> list[Block]:
    reach, touching = reach_of(plane), tangent_theta(plane)
    stops = {"theta": [0.0] if touching is None else [0.0, touching]}
    return [
        Slider(name, label, value, -reach, reach, HELP[name], reach / 200, stops=stops.get(name, [0.0]))
        for (name, label), value in zip(WEIGHTS.items(), (plane * PAPER_SIGNS + 0.0).tolist(), strict=True)
    ]


def picture(scene: Scene, view: View) -> Picture:
    path, showing = planes(scene, view), scene[PlaneSettings].show_points
    step = view.step_of(len(path) - 1)
    plane = path[step]
    region = region_of(plane, scene.scaling)
    shown = Scene(scene.rows[: None if showing else 0], scene.settings).changed(lift="sphere")
    tally = tally_of(shown, plane)
    marks = boundary_marks(Classifier(shown.lift, scene.scaling, plane), view.window)

    flip = Button("flip", "Flip the side", help="Negate all four weights.")
    touch = Button(
        "case", "Single point", "point", "Lower the plane of a disc until it only touches the bowl."
    )
    rows = error_rows(shown, tally) if showing else []
    side = [
        *_sliders(plane),
        Group([flip, touch]),
        *([Readouts(rows)] if rows else []),
        case_map(plane),
        Toggle("show_points", "The lab's points", showing, "Show them, and separate them by hand."),
        *([controls.rise_slider(scene)] if showing else []),
    ]
    note = (
        "f = a₁x + a₂y + a₃(x² + y²) − θ. Stein's equation (4), c = −a/2 and r² = θ + ‖c‖², assumes *a₃ = 1*."
    )
    if is_scaled(scene):
        note = "The ₛ marks *scaled* values. The sentence gives the circle in the plane's own units."
        side.insert(0, formula(' ",  " '.join(scaling_lines(scene))))
    return Picture(
        Status(f"Case {KINDS.index(region.kind) + 1}, {case_name(region).lower()}. {_why(region)}"),
        Plane(
            region=region.kind,
            marks=[*marks, Badges(tally.wrong, "cross", ALARM), *handles(scene, view, plane)],
            points=showing,
        ),
        Blocks(
            bar=[
                Cards("case", "The five cases", region.kind, CARDS),
                *(controls.data_controls(scene) if showing else []),
            ],
            side=side,
            strip=[completed_square(shown, plane), Text(note, quiet=True)],
        ),
        Teaching(
            question=Question(
                "Which of the five cases is this?",
                (),
                [formula(_score(shown, plane))],
                ["plane", "plane edge"],
            )
        ),
        space=partial(bowl_space, shown, view.frame, plane),
        timeline=Timeline(step, len(path) - 1, "Tour, step", case_bands(path), STEPS_A_SECOND),
    )


PAGE = Page(picture, EVENTS | {"map": drag_on_map})
