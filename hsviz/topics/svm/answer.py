"""The SVM's finished answer as a picture, for the topics to build on."""

from hsviz.learn.solution import Solution
from hsviz.models.svm import SVM, SvmStep, margin_choice, penalty, svm_answer
from hsviz.models.witness import richer
from hsviz.picture.blocks import Block, Button, Text
from hsviz.picture.picture import Picture
from hsviz.state.scene import Scene
from hsviz.state.view import View

INFEASIBLE = (
    "The marked points' constraints contradict one another, so the program is *infeasible*. There is no "
    "margin to maximise."
)


def answer(scene: Scene, view: View, C: float) -> tuple[Picture, Solution | None]:
    """With no solution, the picture is complete: it shows the witness and the ways on."""
    last = svm_answer(scene, view, C)
    made = last.picture().changed(timeline=None, space=None)
    if last.solution:
        return made, last.solution
    soften = Button("set", "Use the soft margin", {"margin": "soft", "topic": "soft"})
    return made.changed(actions=[*richer(scene), soften], panel=[Text(INFEASIBLE)]), None


def as_set(scene: Scene, view: View) -> SvmStep:
    return svm_answer(scene, view, penalty(scene))


def margin_controls(scene: Scene) -> list[Block]:
    return [margin_choice(scene), *SVM.controls(scene).side]
