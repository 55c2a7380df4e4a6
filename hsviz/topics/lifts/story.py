"""The whole idea, one movement at a time, on the user's own points."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.models.svm import SvmSettings, svm_run
from hsviz.picture.formatting import count
from hsviz.picture.marks import Area, Lines, Mark, error_marks
from hsviz.picture.picture import Blocks, Camera, Picture, Plane, Space, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.examples import RING
from hsviz.topics.topic import Topic
from hsviz.views.boundaries import boundary_marks
from hsviz.views.bowl import Bowl
from hsviz.views.camera import HIGH, between, overhead
from hsviz.views.controls import data_controls
from hsviz.views.readouts import missing_class
from hsviz.views.scores import wrong_points
from hsviz.views.space import Accents, point_traces
from hsviz.views.story import Moment

RISE, SLIDE, CUT, FALL, LOOK = range(1, 6)
SLID = 4.5  # how far the plane comes, in halves of its own length


def _plane(scene: Scene) -> Floats:
    """That of the hard margin or, if there is none, of a soft one."""
    hard = svm_run(scene, math.inf).answer
    return svm_run(scene, SvmSettings().C).weights[-1] if hard is None else hard


def _opening(scene: Scene) -> str:
    if svm_run(scene.changed(lift="none"), math.inf).witness:
        return "No straight line separates the blue points from the orange ones."
    return "A straight line can separate these points. The same method also works where none can."


def _sentences(scene: Scene, classifier: Classifier, wrong: int) -> list[str]:
    kind = classifier.region.kind
    rise = "Each point rises onto a bowl, to the height z = x² + y². The far ones rise highest."
    slide = "Up here, a flat plane can slide between blue and orange."
    if wrong:
        slide = f"No plane separates them, even up here. This one makes {count(wrong, 'error')}."
    if kind in ("empty", "everything"):
        cut, fall = "This plane misses the bowl, so there is no cut.", "With no cut, there is no shadow."
    elif kind == "half-space":
        cut, fall = (
            "The plane is upright, and cuts the bowl in a parabola.",
            "The cut's shadow is a straight line.",
        )
    else:
        curve = "a circle" if scene.scaling.stretch == 1 else "a circle, drawn here on scaled axes"
        cut, fall = (
            "The plane cuts the bowl in an ellipse.",
            f"The cut's shadow falls to the floor. It is {curve}.",
        )
    look = "Seen from above, the two views are the same. A flat plane has drawn the boundary."
    return [_opening(scene), rise, slide, cut, fall, look]


def _space(scene: Scene, frame: Frame, plane: Floats | None, moment: Moment) -> Space:
    bowl, risen, looked = Bowl.around(scene, frame), moment.done(RISE), moment.done(LOOK)
    points, shown = point_traces(scene.changed(rise=risen), scene.features, bowl.floor, Accents(), True)
    drawn = [*points, *bowl.floor_traces(), *(bowl.wires(risen) if risen else [])]
    if plane is not None and (patch := bowl.patch(plane)) and moment.part >= SLIDE:
        away = SLID * (1 - moment.done(SLIDE) + looked) * (patch.upper_end - patch.middle)
        if looked < 1:  # it slides in along itself, and out again as the camera rises
            drawn += bowl.plane_traces(replace(patch, middle=patch.middle + away))
        cut = bowl.cut(plane)
        if moment.part >= CUT:
            drawn += bowl.cut_traces([cut[: round(moment.done(CUT) * len(cut))]], fallen=moment.done(FALL))
        if moment.done(FALL) == 1:
            drawn.append(bowl.tint(plane, on_bowl=False))
    # The camera is on its way to its place beside the plane while the points rise.
    beside, seen = bowl.camera(plane, 9), frame.scaled(scene.scaling)
    start = Camera(HIGH, (1.35, 1.1), bowl.as_drawn(np.array([0, 0, bowl.floor])).tolist())
    above = overhead(bowl.as_drawn(np.array([seen.x, seen.y, 0])), seen.half / bowl.radius)
    camera = between(between(start, beside, risen), above, looked)
    title = "The bowl z = x² + y²" if risen else "The same points, on a floor"
    return replace(bowl.space(title, drawn, camera), points=shown)


def _faded(mark: Mark, share: float) -> Mark:
    return replace(mark, opacity=share * mark.opacity) if isinstance(mark, Area | Lines) else mark


def _before(scene: Scene, view: View, sentence: str) -> Picture:
    space = partial(_space, scene.changed(lift=SPHERE.name), view.frame, None, Moment(0, LOOK))
    return Picture(Status(sentence), blocks=Blocks(bar=data_controls(scene)), space=space)


def picture(scene: Scene, view: View) -> Picture:
    if not scene.has_both_classes:
        return _before(scene, view, missing_class(scene))
    scene, moment = scene.changed(lift=SPHERE.name), Moment.of(view, LOOK)
    classifier = Classifier(SPHERE, scene.scaling, plane := _plane(scene))
    wrong, seen = wrong_points(scene, plane), Plane()
    if moment.part >= FALL:
        marks = [_faded(mark, moment.done(FALL) ** 3) for mark in boundary_marks(classifier, view.window)]
        seen = Plane(classifier.region.kind, [*marks, error_marks(wrong)])
    return Picture(
        moment.status(_sentences(scene, classifier, len(wrong))),
        seen,
        Blocks(bar=data_controls(scene)),
        space=partial(_space, scene, view.frame, plane, moment),
        timeline=moment.timeline,
    )


def question(scene: Scene, view: View) -> Picture:
    return _before(scene, view, "How could a flat plane separate the blue points from the orange ones?")


TOPIC = Topic("The story", picture, question, start=0, example=RING)
