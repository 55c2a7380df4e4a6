"""A boundary placed by hand, which can then be the perceptron's start."""

from hsviz.picture.blocks import Button, Readouts, Text
from hsviz.picture.formatting import errors_phrase
from hsviz.picture.marks import error_marks
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.working import about_hand, worked
from hsviz.views.boundaries import boundary_marks
from hsviz.views.hand import HAND_EVENTS, hand_classifier, hand_marks
from hsviz.views.readouts import error_rows, scaling_rows
from hsviz.views.scores import mistakes, tally_of
from hsviz.views.tables import score_table
from hsviz.views.units import score_formula


def picture(scene: Scene, view: View) -> Picture:
    mine = hand_classifier(scene)
    tally, start = tally_of(scene, mine.weights), {"start": mine.weights.tolist(), "topic": "updates"}
    wrong, unsettled = tally.wrong, len(mistakes(scene, mine.weights))
    return Picture(
        Status(
            f"Your boundary makes {errors_phrase(tally)}. Drag its handles."
            if unsettled
            else "Your boundary makes no errors. The perceptron would stop here.",
            actions=[Button("set", "Let the perceptron start from it", start)] if unsettled else [],
        ),
        Plane(
            region=mine.region.kind,
            marks=[*boundary_marks(mine, view.window), error_marks(wrong), *hand_marks(scene)],
        ),
        Blocks(
            panel=[
                score_formula(scene, mine),
                Text(
                    "A point is right when its score f has the sign of its label t, that is, when *t·f > 0*."
                ),
                score_table(scene, mine),
            ],
            side=[
                Readouts([*error_rows(scene, tally), *scaling_rows(scene)]),
            ],
        ),
    )


QUESTION = about_hand("Which points does this boundary get wrong?")
SIX_POINTS = {"preset": "overlap", "count": 6, "seed": 31, "lift": "none"}  # the first guess gets two wrong
TOPIC = worked("By hand", picture, QUESTION, HAND_EVENTS, example=SIX_POINTS)
