"""Does the margin help? Three studies on points that the models were not trained on."""

from typing import Any

from hsviz.learn.validation import FOLDS
from hsviz.picture.blocks import Block, Choice
from hsviz.picture.picture import Blocks, Change, Picture, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.compare import many_runs, sweeps
from hsviz.topics.compare.settings import CompareTopics
from hsviz.topics.compare.trial import Trial
from hsviz.topics.examples import Example, opened_on
from hsviz.topics.working import worked

LABELS = {"margin": "Margin", "C": "C", "gamma": "γ"}
PICTURES = {"margin": many_runs.picture, "C": sweeps.against_penalty, "gamma": sweeps.against_width}
QUESTIONS = {
    "margin": "Do boundaries with a wider margin make fewer errors on new points?",
    "C": "As C grows, what happens to the training error, and to the test error?",
    "gamma": "As γ grows, what happens to the training error, and to the test error?",
}
EXAMPLES: dict[str, Example] = {
    "margin": {"preset": "ring", "count": 24, "noise": 0.04, "seed": 3},
    "C": {"preset": "ring", "count": 24, "noise": 0.15, "seed": 3, "lift": "quadratic"},
    "gamma": {"preset": "moons", "count": 80, "noise": 0.2, "C": 10},
}


def _choice(scene: Scene) -> Block:
    return Choice("study", "Test error against", scene[CompareTopics].study, LABELS)


def picture(scene: Scene, view: View) -> Picture:
    if (trial := Trial.of(scene)) is None:
        made = Picture(Status(f"A test needs {FOLDS} points of each colour, so that some can be held out."))
    else:
        made = PICTURES[scene[CompareTopics].study](scene, view, trial)
    return made.changed(panel=[_choice(scene), *made.blocks.panel])


def question(scene: Scene, view: View) -> Picture:
    return Picture(Status(QUESTIONS[scene[CompareTopics].study]), blocks=Blocks(panel=[_choice(scene)]))


def _study(scene: Scene, view: View, value: Any) -> Change:
    chosen = scene.changed(study=value)
    return opened_on(EXAMPLES[value], chosen, None)


TOPIC = worked(
    "Does the margin help?",
    picture,
    question,
    {"study": _study},
    example={**EXAMPLES["margin"], "study": "margin"},
)
