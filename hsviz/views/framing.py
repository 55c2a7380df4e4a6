"""Keeping a picture's points and handles in view."""

import numpy as np

from hsviz.geometry.frame import Frame
from hsviz.picture.marks import Handle
from hsviz.picture.picture import Plane
from hsviz.state.scene import Scene

SPECK = 10  # a frame that is this many times wider than what it shows is drawn in
BORDER = 0.98  # of a frame: what lies beyond is as good as out of view


def fitted(plane: Plane, scene: Scene, frame: Frame, always: bool) -> Frame | None:
    """The frame that fits all there is to see or to drag. Unless `always`, it is None if `frame` will do."""
    places = np.vstack(
        [
            scene.typical_points[: None if plane.points is True else 0],
            *(mark.at for mark in plane.marks if isinstance(mark, Handle)),
            *([] if plane.keep is None else plane.keep),
        ]
    )
    if plane.frame or not (len(places) or always):
        return None
    best = Frame.around(places, scene.stretch)
    will_do = frame.grown(BORDER).holds(places) and (len(places) < 2 or frame.half < SPECK * best.half)
    return None if will_do and not always else best
