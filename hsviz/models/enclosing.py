"""What there is to learn from points of one colour: the smallest circle that holds them."""

from functools import partial

import numpy as np

from hsviz.geometry import Indices
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.regions import plane_of
from hsviz.geometry.scaling import Scaling
from hsviz.learn.enclosing import Circle, enclosing_circle
from hsviz.picture.blocks import Readouts
from hsviz.picture.marks import Area, Badges, Lines, Mark
from hsviz.picture.palette import INK, NEGATIVE, POSITIVE
from hsviz.picture.picture import Blocks, Picture, Plane, Space, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.state.view import View
from hsviz.views.boundaries import Levels
from hsviz.views.bowl import Bowl
from hsviz.views.readouts import circle_rows
from hsviz.views.space import Accents, bowl_space


def _space(scene: Scene, frame: Frame, circle: Circle, members: Indices) -> Space:
    plane, own = plane_of(circle.center, circle.radius, -1), Scene(scene.rows[members], scene.settings)
    space, bowl = bowl_space(own, frame, None, accents=Accents(circle.basis)), Bowl.around(own, frame)
    space.points[:, 0] = members[space.points[:, 0].astype(int)]
    if patch := bowl.patch(plane):
        space.traces += [*bowl.plane_traces(patch), *bowl.cut_traces([bowl.cut(plane)])]
    space.title, space.camera = "The plane rests on the lifted points", bowl.camera(plane)
    return space


def enclosing_picture(scene: Scene, view: View, label: float) -> Picture:
    """Of the points that have this label. There is at least one."""
    (members,) = np.nonzero(scene.labels == label)
    scaling, name = scene.scaling, "blue" if label > 0 else "orange"
    circle = enclosing_circle(scaling.apply(scene.points[members]))
    about = Scaling(tuple(scaling.undo(circle.center).tolist()), scaling.unit, scaling.stretch)
    classifier = Classifier(SPHERE, about, plane_of(np.zeros(2), circle.radius, -1))
    levels, curve = Levels(classifier, view.window), "circle" if scaling.stretch == 1 else "scaled circle"
    marks: list[Mark] = [
        Area(levels.area(), POSITIVE if label > 0 else NEGATIVE, means="inside"),
        Lines(levels.curves(), INK, 3, means=f"smallest {curve}"),
        Badges(members[circle.basis], "ring", means="holds it in place"),
    ]
    held = {1: "", 2: "Two points at the ends of a diameter fix it.", 3: "Three points fix it."}[
        len(circle.basis)
    ]
    sentence = f"This is the smallest {curve} round the {name} points. {held}"
    if not circle.radius:
        sentence = f"The {name} points are all at one place, so their smallest circle has radius 0."
    return Picture(
        Status(sentence),
        Plane("ball", marks),
        Blocks(side=[Readouts(circle_rows(classifier))]),
        space=partial(_space, scene, view.frame, circle, members) if scene[ViewSettings].space else None,
    )
