"""The lab: any learner, on any points."""

from dataclasses import replace

from hsviz.pictures import controls
from hsviz.pictures.blocks import Block
from hsviz.pictures.moments import moment_key, moment_picture
from hsviz.pictures.picture import Page, Picture
from hsviz.pictures.readouts import moment_readouts
from hsviz.pictures.runs import Moment
from hsviz.scene import Scene
from hsviz.view import View


def picture(scene: Scene, view: View) -> Picture:
    s, moment = scene.settings, Moment.of(scene, view)
    bar = [*controls.data_controls(scene), controls.learner_choice(scene), controls.lift_choice(scene)]
    side: list[Block] = [controls.space_toggle(scene)]
    if s.space:
        side.append(controls.rise_slider(scene))
    if s.learner == "svm":
        bar.append(controls.margin_choice(scene))
        if s.margin == "soft":
            side.append(controls.penalty_slider(scene))
    if moment:
        side += [moment_readouts(moment), moment_key(moment)]
    return replace(moment_picture(scene, view, moment), bar=bar, side=side)


PAGE = Page(picture)
