"""A boundary placed by hand, which can then be the perceptron's start."""

from hsviz.pictures.blocks import Button, Readouts, Text
from hsviz.pictures.boundaries import boundary_marks
from hsviz.pictures.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.pictures.marks import Badges
from hsviz.pictures.palette import ALARM
from hsviz.pictures.picture import Picture
from hsviz.pictures.readouts import error_rows, scaling_rows, weight_rows
from hsviz.pictures.runs import mistakes, tally_of
from hsviz.pictures.tables import score_table
from hsviz.pictures.units import score_formula
from hsviz.pictures.words import errors_phrase
from hsviz.pictures.working import TEXTBOOK, worked
from hsviz.scene import Scene
from hsviz.view import View


def picture(scene: Scene, view: View) -> Picture:
    mine = hand_classifier(scene)
    tally, start = tally_of(scene, mine.weights), {"start": mine.weights.tolist(), "topic": "updates"}
    wrong, unsettled = tally.wrong, len(mistakes(scene, mine.weights))
    return Picture(
        f"Your boundary makes {errors_phrase(tally)}. Drag its handles."
        if unsettled
        else "Your boundary makes no errors. The perceptron would stop here.",
        region=mine.region.kind,
        actions=[Button("set", "Let the perceptron start from it", start)] if unsettled else [],
        marks=[*boundary_marks(mine, view.window), Badges(wrong, "cross", ALARM), *hand_marks(scene)],
        panel=[
            score_formula(scene, mine),
            Text("A point is right when its score f has the sign of its label t, that is, when *t·f > 0*."),
            score_table(scene, mine),
        ],
        side=[
            Readouts([*weight_rows(scene, mine), *error_rows(scene, tally), *scaling_rows(scene)]),
            TEXTBOOK,
        ],
    )


TOPIC = worked("By hand", picture, HAND_EVENTS)
