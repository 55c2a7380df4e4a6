"""Which line? The user's own, against the best."""

import math
from functools import partial

import numpy as np

from hsviz.models.svm import svm_answer
from hsviz.picture.blocks import Progress, Text, Toggle
from hsviz.picture.formatting import errors_phrase, number, percent
from hsviz.picture.marks import Area, Badges, Lines, error_marks
from hsviz.picture.palette import GOOD, PLANE
from hsviz.picture.picture import Picture
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.examples import BLOBS
from hsviz.topics.svm.answer import answer
from hsviz.topics.svm.settings import SvmTopics
from hsviz.topics.working import about_hand, worked
from hsviz.views.boundaries import Levels, boundary_marks
from hsviz.views.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.views.scores import margin_of, scores_of, tally_of
from hsviz.views.units import in_units, score_formula


def picture(scene: Scene, view: View) -> Picture:
    made, best = answer(scene, view, math.inf)
    if best is None:
        return made
    mine, revealed = hand_classifier(scene), scene[SvmTopics].show_best
    tally, scores = tally_of(scene, mine.weights), scores_of(scene, mine.weights)
    margin, least = max(0.0, margin_of(scene, mine.weights)), float(scores.min())
    marks, levels = boundary_marks(mine, view.window), Levels(mine, view.window)
    if not margin:
        sentence = f"Your boundary makes {errors_phrase(tally)}, so it has no margin. Drag its handles."
        marks.append(error_marks(tally.wrong))
    else:
        sentence = (
            f"Your boundary has margin {number(margin)}{in_units(scene)}. The best has {number(best.margin)}."
        )
        marks.insert(1, Area(levels.area(-least) + levels.area(least), PLANE, 0.2, "your margin"))
        marks.append(
            Badges(np.flatnonzero(scores <= least * (1 + 1e-9)), "ring", PLANE, means="nearest point")
        )
    if revealed:
        marks.append(
            Lines(
                Levels(mine.with_weights(best.weights), view.window).curves(),
                GOOD,
                3,
                dashed=True,
                means="the best",
            )
        )
    where = "" if scene.lift.is_flat else " Here it is measured after the lift, where the boundary is flat."
    return made.changed(
        sentence=sentence,
        region=mine.region.kind,
        marks=[*marks, *hand_marks(scene)],
        panel=[
            Text("Many boundaries make no errors. The safest stays as far as it can from *every* point."),
            Text(f"The *margin* is the distance from the boundary to the nearest point.{where}"),
            score_formula(scene, mine),
            Progress(f"{percent(margin / best.margin)} of the best", margin / best.margin),
            Text("Widen the purple band. You are done when no turn or shift can widen it.", quiet=True),
        ],
        side=[Toggle("show_best", "Show the best", revealed)],
    )


QUESTION = about_hand("How wide is the margin of this boundary? Where would it be widest?")
TOPIC = worked(
    "Which line?", picture, QUESTION, HAND_EVENTS, fit=partial(svm_answer, C=math.inf), example=BLOBS
)
