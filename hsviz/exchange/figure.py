"""The two views as one Plotly figure, for a notebook."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike
from sklearn.utils import check_array, column_or_1d

from hsviz.estimators import SVM, LogisticRegression, Perceptron
from hsviz.estimators.foreign import Fitted
from hsviz.geometry import Floats
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.limits import MAX_NAME_CHARACTERS
from hsviz.picture.formatting import count, describe
from hsviz.picture.marks import Area, Badges, Dots, Lines, Mark
from hsviz.picture.palette import ALARM, GRID, INK, NEGATIVE, PAPER, POSITIVE
from hsviz.picture.picture import Space, Trace, encode
from hsviz.state.jsontext import loads
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS, DataSettings
from hsviz.state.view import View
from hsviz.views.boundaries import boundary_marks, level_marks
from hsviz.views.space import Accents, classifier_space, score_space

GRID_SIDE = 150
SYMBOLS = {"disc": "circle", "triangle": "triangle-up", "ring": "circle-open", "cross": "x-thin-open"}


def _markers(places: Floats, shape: str, colour: str, size: float, **style: Any) -> Trace:
    marker = {
        "symbol": SYMBOLS[shape],
        "color": colour,
        "size": size,
        "line": {"width": 1.5, "color": PAPER.light},
    }
    return {
        "type": "scatter",
        "mode": "markers",
        "x": places[:, 0],
        "y": places[:, 1],
        "marker": marker,
    } | style


def _flat(marks: Sequence[Mark], scene: Scene) -> Iterator[Trace]:
    quiet = {"showlegend": False, "hoverinfo": "skip"}
    for mark in marks:
        if isinstance(mark, Lines):
            x, y = np.vstack(
                [np.empty((0, 2)), *(part for line in mark.lines for part in (line, [np.nan] * 2))]
            ).T
            line = {
                "color": mark.colour.light,
                "width": mark.width,
                "dash": "dash" if mark.dashed else "solid",
            }
            yield {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line} | quiet
        elif isinstance(mark, Dots | Badges):
            places = mark.at if isinstance(mark, Dots) else scene.points[mark.indices]
            yield _markers(places, mark.shape, mark.colour.light, 1.5 * mark.size, **quiet)


def _shape(area: Area) -> dict[str, Any]:
    path = "".join("M" + "L".join(f"{x},{y}" for x, y in outline.tolist()) + "Z" for outline in area.outlines)
    fill = {"fillcolor": area.colour.light, "opacity": area.opacity, "fillrule": "evenodd"}
    return {"type": "path", "path": path, "layer": "below", "line": {"width": 0}} | fill


def _scene_of(fitted: Fitted, y: ArrayLike) -> Scene:
    points, labels = check_array(fitted.X, dtype=float, input_name="X"), column_or_1d(y)
    if points.shape[1] != 2 or len(labels) != len(points):
        raise ValueError(f"X must have shape (n, 2) and y shape (n,), not {points.shape} and {labels.shape}.")
    classes = list(getattr(fitted.model, "classes_", []))
    if len(classes) != 2 or not np.isin(labels, classes).all():
        raise ValueError("The model must be fitted to two classes, and y must hold only those.")
    settings = DEFAULTS.changed(
        {"names": [name[:MAX_NAME_CHARACTERS] for name in (*fitted.names, *map(str, classes[::-1]))]}
    )
    return Scene(np.column_stack([points, np.where(labels == classes[1], 1, -1)]), settings)


def _views(fitted: Fitted, scene: Scene) -> tuple[str, list[Mark], Space]:
    def field(frame: Frame, side: int) -> Floats:
        return fitted.score(frame.grid(side).reshape(-1, 2)).reshape(side, side)

    view, scores, margins = View(scene.frame, aspect=1.5), fitted.score(scene.points), fitted.has_margins
    wrong = np.flatnonzero(fitted.calls(scene.points) != (scene.labels > 0))
    accents, (steps, model) = Accents(fitted.support()), fitted.parts
    badges: list[Mark] = [Badges(accents.ringed, "ring"), Badges(wrong, "cross", ALARM)]
    tally = f"{count(len(wrong), 'error')}."
    if steps or not isinstance(model, SVM | Perceptron | LogisticRegression):
        marks = level_marks(Contours(field, view.window, GRID_SIDE), margins)
        return tally, marks + badges, score_space(scene, view.frame, field, scores, margins, accents)
    classifier = model._classifier
    scaled = scene.changed(
        lift=classifier.lift.name, scaling=(*classifier.scaling.center, classifier.scaling.unit)
    )
    space = classifier_space(scaled, view.frame, classifier, margins, accents)
    return (
        f"{describe(classifier.region)} {tally}",
        boundary_marks(classifier, view.window, margins) + badges,
        space,
    )


def _in_light_colours(trace: Trace) -> Trace:
    arrays = {key: np.asarray(value) for key, value in trace.items() if isinstance(value, np.ndarray)}
    return loads(encode(trace)) | arrays


def plot(model: Any, X: Any, y: ArrayLike) -> go.Figure:
    """A fitted model over the points X, of shape (n, 2), with their labels y: in the plane, and in 3D.

    The model is any two-class classifier, alone or in a pipeline or a search.
    A data frame's columns name the axes. Support vectors are ringed if X is the training set.

    >>> import hsviz
    >>> X, y = [[0, 0], [2, 0], [-2, 0], [0, 2], [0, -2]], ["in", "out", "out", "out", "out"]
    >>> hsviz.plot(hsviz.SVM(C=100).fit(X, y), X, y).layout.title.text
    'Outside a circle, centre (0, 0), radius 1.41. 0 errors.'
    """
    scene = _scene_of(fitted := Fitted(model, X), y)
    (sentence, marks, space), frame = _views(fitted, scene), scene.frame
    # Plotly reads a few HTML tags in its labels, and TeX between dollars.
    across, up, blue, orange = (
        escape(name, False).replace("$", "&#36;") for name in scene[DataSettings].names or ()
    )
    size = float(np.clip(22 / len(scene.rows) ** 0.2, 3, 11))
    points = [
        _markers(scene.points[scene.labels > 0], "disc", POSITIVE.light, size, name=blue),
        _markers(scene.points[scene.labels < 0], "triangle", NEGATIVE.light, size, name=orange),
    ]
    solid = [_in_light_colours(trace) | {"showlegend": False} for trace in space.traces]
    axis = {"gridcolor": GRID.light, "zerolinecolor": GRID.light}
    box = {
        f"{name}axis": {"range": extent, "visible": False}
        for name, extent in zip("xyz", space.box, strict=True)
    }
    layout = {
        "title": {"text": sentence},
        "font": {"color": INK.light},
        "plot_bgcolor": PAPER.light,
        "height": 540,
        "margin": {"l": 60, "r": 10, "t": 60, "b": 50},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "xaxis": axis
        | {"domain": (0, 0.48), "range": frame.ranges[0], "title": {"text": across}, "constrain": "domain"},
        "yaxis": axis
        | {
            "range": frame.ranges[1],
            "title": {"text": up},
            "constrain": "domain",
            "scaleanchor": "x",
            "scaleratio": 1 / frame.stretch,
        },
        "shapes": [_shape(mark) for mark in marks if isinstance(mark, Area) and mark.outlines],
        "scene": box
        | {
            "domain": {"x": (0.5, 1)},
            "aspectmode": "manual",
            "aspectratio": dict(zip("xyz", [0.55 * side for side in space.shape], strict=True)),
            "camera": {
                "eye": dict(zip("xyz", [3 * part for part in space.camera.eye], strict=True)),
                "projection": {"type": "orthographic"},
            },
            "hovermode": False,
        },
    }
    return go.Figure([*points, *_flat(marks, scene), *solid], layout)
