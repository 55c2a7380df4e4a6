"""From ε to 1: rescaling the weights moves the lines f = ±1 and nothing else."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from hsviz.models.svm import svm_run
from hsviz.picture.blocks import Block, Button, Choice, Readout, Readouts, Slider, Text
from hsviz.picture.formatting import exact_vector, number, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Badges, error_marks
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status
from hsviz.state.checks import one_of
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings
from hsviz.state.view import View
from hsviz.topics.svm.settings import SvmTopics
from hsviz.topics.working import HANDY_LINE, about_hand, worked
from hsviz.views.boundaries import boundary_marks
from hsviz.views.controls import is_preset
from hsviz.views.events import load_preset
from hsviz.views.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.views.scores import scores_of, wrong_points
from hsviz.views.tables import score_table
from hsviz.views.units import digits

THIRD_POINT = {"notes": "Absent", "notes-blue": "Blue", "T": "Orange"}  # by the preset that has it so


def _third_point(scene: Scene) -> list[Block]:
    preset, help = scene[DataSettings].preset, "Try the line x + y = 4 with a third point."
    small = preset in THIRD_POINT and is_preset(scene)
    return [Choice("reading", "The point (2, 1)", preset, THIRD_POINT, help)] if small else []


def picture(scene: Scene, view: View) -> Picture:
    s, given = scene[SvmTopics], hand_classifier(scene)
    scaled = given.with_weights(s.scale * given.weights)
    scores, wrong = scores_of(scene, scaled.weights), wrong_points(scene, given.weights)
    epsilon, marks = float(scores.min()), boundary_marks(scaled, view.window, margins=True)
    stops, actions = [1.0], list[Button]()
    if epsilon <= 0:
        fault = "gets a point wrong" if len(wrong) else "passes through a point"
        sentence = f"This boundary {fault}, so no scale can make every t·f reach 1."
        marks.append(error_marks(wrong))
    elif math.isclose(epsilon, 1):
        sentence, stops = (
            "This is the canonical form: the nearest points have t·f = 1, and all the others have more.",
            [1, s.scale],
        )
        marks.append(Badges(np.flatnonzero(np.isclose(scores, 1)), "ring", means="t·f = 1"))
    else:
        sentence = (
            f"Every t·f is at least ε = {number(epsilon)}. Divide the weights by that, and ε becomes 1."
        )
        stops.append(s.scale / epsilon)
        actions.append(Button("scale", "Make it canonical", stops[1]))
    rows = [Readout("ε, the least t·f", number(epsilon))]
    if best := svm_run(scene, math.inf).solution:
        rows.append(Readout("The SVM's (w, b)", vector(best.weights, 3)))
    return Picture(
        Status(sentence, actions=actions),
        Plane(region=given.region.kind, marks=[*marks, *hand_marks(scene)]),
        Blocks(
            panel=[
                Text(
                    "Multiply w and b by any positive number, and the boundary *stays where it is*. Only the "
                    "dashed lines f = ±1 move. So we may as well ask for t·f ≥ 1."
                ),
                Slider(
                    "scale",
                    "Scale",
                    s.scale,
                    min(0.1, *stops),
                    max(10, *stops),
                    step=0.01,
                    log=True,
                    stops=stops,
                ),
                formula(
                    f"(w, b) = {number(s.scale)}·{vector(given.weights, digits(scene))} "
                    f"= {exact_vector(scaled.weights, digits(scene))}"
                ),
                score_table(scene, scaled),
            ],
            side=[Readouts(rows), *_third_point(scene)],
        ),
    )


def _reading(scene: Scene, view: View, value: Any) -> Change:
    change = load_preset(scene, preset=one_of(THIRD_POINT)("The third point", value), lift="none", shift=0)
    return replace(change, scene=change.scene.changed(hand=HANDY_LINE, scale=1))


QUESTION = about_hand("By what number must w and b be multiplied, so that the nearest point has t·f = 1?")
TWO_POINTS = {"preset": "notes", "lift": "none", "hand": HANDY_LINE}
TOPIC = worked(
    "Canonical form",
    picture,
    QUESTION,
    HAND_EVENTS | {"reading": _reading},
    example=TWO_POINTS,
)
