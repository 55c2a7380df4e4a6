"""The SVM's finished answer as a picture, for the topics to build on."""

from dataclasses import replace

from hsviz.learn.solution import Solution
from hsviz.pictures import controls
from hsviz.pictures.blocks import Block, Button, Text
from hsviz.pictures.moments import moment_picture
from hsviz.pictures.picture import Picture
from hsviz.pictures.runs import Moment, svm_run
from hsviz.pictures.verdicts import richer
from hsviz.pictures.working import TEXTBOOK
from hsviz.scene import Scene
from hsviz.view import View

INFEASIBLE = (
    "The marked points' constraints contradict one another, so the programme is *infeasible*. There is no "
    "margin to maximise."
)


def answer(scene: Scene, view: View, C: float) -> tuple[Picture, Solution | None]:
    """With no solution, the picture is complete: it shows the witness and the ways on."""
    run = svm_run(scene, C)
    made = replace(moment_picture(scene, view, Moment(scene, run, run.steps)), timeline=None, space=None)
    if run.solution:
        return made, run.solution
    soften = Button("set", "Use the soft margin", {"margin": "soft", "topic": "soft"})
    return replace(made, actions=[*richer(scene), soften], panel=[Text(INFEASIBLE)], side=[TEXTBOOK]), None


def margin_controls(scene: Scene) -> list[Block]:
    return [
        controls.margin_choice(scene),
        *[controls.penalty_slider(scene)] * (scene.settings.margin == "soft"),
    ]
