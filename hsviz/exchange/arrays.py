"""Between a scene, and the arrays X and y of a program."""

from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hsviz.exchange.loading import scene_from
from hsviz.geometry import Floats
from hsviz.geometry.scaling import Scaling, units_differ
from hsviz.limits import MAX_COORDINATE, MAX_NAME_CHARACTERS, Refusal
from hsviz.state.scene import Scene
from hsviz.state.settings import with_trait
from hsviz.views.events import with_scaling

Labels = NDArray[Any]
SIGNS = np.array([-1, 1])  # the labels of orange and blue, unless others are given
ORDINARY = 10  # points whose spread is within this factor of 1, and near the origin, need no scaling


def points_in(X: Any) -> Floats:
    try:
        points = np.array(X, float)
    except (TypeError, ValueError) as error:
        raise Refusal(f"X must hold only numbers, in two columns: {error}") from error
    if points.size and (points.ndim != 2 or points.shape[1] != 2):
        raise Refusal(f"X must have shape (n, 2), not {points.shape}. Choose two columns.")
    if not (usable := (np.abs(points := points.reshape(-1, 2)) <= MAX_COORDINATE).all(axis=1)).all():
        raise Refusal(f"Row {usable.argmin()} of X is NaN, infinite or beyond ±{MAX_COORDINATE:g}.")
    return points


def labels_in(y: Any, known: Labels) -> tuple[Floats, Labels]:
    """±1 for each, and the two classes in order. If it has fewer, the `known` ones may fill in."""
    given = np.asarray(y)
    if given.ndim != 1 and given.shape[1:] != (1,):
        raise Refusal(f"y must have shape (n,), not {given.shape}.")
    try:
        found = np.unique(given := given.ravel())
        if any(each is None or each != each for each in found.tolist()):
            raise TypeError
    except TypeError as error:
        raise Refusal("y has missing labels, or mixes numbers with text.") from error
    if len(found) > 2:
        raise Refusal(
            f"y must have two classes, not {len(found):,}. For one against the rest, pass y == label."
        )
    usual = [known, np.array([0, 1], given.dtype if given.dtype.kind in "bf" else int), SIGNS]
    classes = next(
        (each for each in [found, *usual] if len(each) == 2 and {*found.tolist()} <= {*each.tolist()}), None
    )
    if classes is None:
        raise Refusal(f"y has only the class {found.tolist()[0]!r}, so the other class has no name.")
    return np.array([1.0 if each == classes[1] else -1.0 for each in given.tolist()]), classes


def with_points(scene: Scene, points: Floats, signs: Floats, columns: list[str], classes: Labels) -> Scene:
    """New points are scaled only where their size calls for it. The same points keep their scaling."""
    if len(points) != len(signs):
        raise Refusal(f"X has {len(points):,} rows and y has {len(signs):,}.")
    same, each = np.array_equal(points, scene.rows[:, :2]), len(points) > 2 and units_differ(points)
    scene = Scene(np.column_stack([points, signs]), scene.settings).changed(example="", names=None)
    if not same:
        scene = scene.changed(**with_trait("attached"))
        own = Scaling.of(points) if len(points) > 1 else Scaling.identity()
        ordinary = 1 / ORDINARY <= own.unit <= ORDINARY and np.abs(own.center).max() <= ORDINARY * own.unit
        scene = with_scaling(scene, each) if each or not ordinary else scene
    if each or columns != ["x", "y"] or classes.tolist() != SIGNS.tolist():
        names = (*columns, *map(str, classes[::-1].tolist()))
        scene = scene.changed(names=[name[:MAX_NAME_CHARACTERS] for name in names])
    return scene


def load(link_or_file: str | PathLike[str]) -> tuple[Floats, Labels]:
    """The points of a link or a scene file: X of shape (n, 2), and y, which is 1 for blue and −1 for orange.

    Nothing is fetched, since a link holds the whole scene.

    >>> X, y = load("http://127.0.0.1:8501/lessons#step=lift/up-onto-the-bowl")
    >>> X.shape, set(y.tolist()) == {-1, 1}
    ((16, 2), True)
    """
    scene = scene_from(link_or_file)[1]
    return scene.rows[:, :2].copy(), scene.labels.astype(int)
