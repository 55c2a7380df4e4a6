"""One inequality for both classes, and the score as a distance."""

import numpy as np

from hsviz.pictures.blocks import Readout, Readouts, Text
from hsviz.pictures.boundaries import boundary_marks
from hsviz.pictures.formulas import formula
from hsviz.pictures.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.pictures.marks import Badges, Label, Lines, Mark
from hsviz.pictures.palette import ALARM, PLANE
from hsviz.pictures.picture import Picture
from hsviz.pictures.readouts import error_rows, weight_rows
from hsviz.pictures.runs import scores_of, tally_of
from hsviz.pictures.tables import listed, score_table
from hsviz.pictures.units import as_feature, is_scaled, named, score_formula
from hsviz.pictures.words import count, number
from hsviz.pictures.working import TEXTBOOK, worked
from hsviz.scene import Scene
from hsviz.view import View


def picture(scene: Scene, view: View) -> Picture:
    mine = hand_classifier(scene)
    scores, tally = scores_of(scene, mine.weights), tally_of(scene, mine.weights)
    norm, shown, lifted = float(np.linalg.norm(mine.weights[:-1])), listed(scores), scene.lift.name != "none"
    drops = np.stack([scene.points[shown], mine.feet(scene.points[shown], 0.0)], axis=1)
    marks: list[Mark] = [
        *boundary_marks(mine, view.window),
        Lines(drops, PLANE, 1.75),
        Badges(tally.wrong, "cross", ALARM),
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
        sentence,
        region=mine.region.kind,
        marks=[*marks, *hand_marks(scene)],
        panel=[
            Text("With labels t = ±1, one inequality serves both classes: a point is right when *t·f > 0*."),
            score_formula(scene, mine),
            score_table(scene, mine, distances=True),
            formula(f'"signed distance{as_feature(scene)} " = {{f|‖w‖}} = {{f|{number(norm)}}}'),
        ],
        side=[
            Readouts(
                [
                    *weight_rows(scene, mine),
                    Readout(named(scene, "‖w‖"), number(norm)),
                    *error_rows(scene, tally),
                ]
            ),
            Text(
                "The output is the sign of f. A score of −2 outputs −1, where the notes print 1.", quiet=True
            ),
            TEXTBOOK,
        ],
    )


TOPIC = worked("Constraints", picture, HAND_EVENTS)
