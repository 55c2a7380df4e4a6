"""One inequality for both classes, and the score as a distance."""

import numpy as np

from hsviz.picture.blocks import Readout, Readouts, Text
from hsviz.picture.formatting import count, number
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Label, Lines, Mark, error_marks
from hsviz.picture.palette import PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.working import about_hand, worked
from hsviz.views.boundaries import boundary_marks
from hsviz.views.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.views.readouts import error_rows
from hsviz.views.scores import scores_of, tally_of
from hsviz.views.tables import listed, score_table
from hsviz.views.units import as_feature, is_scaled, named, score_formula


def picture(scene: Scene, view: View) -> Picture:
    mine = hand_classifier(scene)
    scores, tally = scores_of(scene, mine.weights), tally_of(scene, mine.weights)
    norm, shown, lifted = float(np.linalg.norm(mine.weights[:-1])), listed(scores), not scene.lift.is_flat
    drops = np.stack([scene.points[shown], mine.feet(scene.points[shown], 0.0)], axis=1)
    marks: list[Mark] = [
        *boundary_marks(mine, view.window),
        Lines(drops, PLANE, 1.75, means="distance to the boundary"),
        error_marks(tally.wrong),
    ]
    if len(shown) <= 8 and norm and not lifted and not is_scaled(scene):
        marks += [
            Label(drop.mean(axis=0), number(abs(score) / norm, 3), PLANE, (8, -4))
            for drop, score in zip(drops, scores[shown], strict=True)
        ]
    undecided = np.count_nonzero(scores == 0)
    sentence = f"t·f > 0 holds at {np.count_nonzero(scores > 0):,} of the {len(scores):,} points."
    if undecided:
        sentence += f" It is exactly 0 at {count(int(undecided), 'point')}, on the boundary."
    return Picture(
        Status(sentence),
        Plane(region=mine.region.kind, marks=[*marks, *hand_marks(scene)]),
        Blocks(
            panel=[
                Text(
                    "With labels t = ±1, one inequality serves both classes: a point is right when *t·f > 0*."
                ),
                score_formula(scene, mine),
                score_table(scene, mine, distances=True),
                formula(f'"signed distance{as_feature(scene)} " = {{f|‖w‖}} = {{f|{number(norm)}}}'),
            ],
            side=[
                Readouts(
                    [
                        Readout(named(scene, "‖w‖"), number(norm)),
                        *error_rows(scene, tally),
                    ]
                ),
            ],
        ),
    )


QUESTION = about_hand("At which points is t·f > 0? How far is each from the boundary?")
TOPIC = worked("Constraints", picture, QUESTION, HAND_EVENTS)
