"""Tables that pages share."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier
from hsviz.learn.validation import ANSWERS
from hsviz.limits import MAX_TABLE_ROWS
from hsviz.picture.blocks import Row, Table, Tone
from hsviz.picture.formatting import number, signed
from hsviz.state.scene import Scene
from hsviz.views.scores import scores_of
from hsviz.views.units import point_cells, point_columns


def listed(scores: Floats) -> Indices:
    """A few points in their own order. Of many, those with the lowest scores, lowest first."""
    lowest = (
        np.arange(len(scores))
        if len(scores) <= MAX_TABLE_ROWS
        else np.argpartition(scores, MAX_TABLE_ROWS)[:MAX_TABLE_ROWS]
    )
    return lowest if len(scores) <= 8 else lowest[np.lexsort((lowest, scores[lowest].round(7)))]


def point_table(
    scene: Scene,
    columns: Sequence[str],
    row: Callable[[int], tuple[Sequence[str], Tone]],
    scores: Floats,
    name: str = "",
) -> Table:
    """Each row begins with its point. Given a `name`, it begins with a switch instead."""
    shown = listed(scores).tolist()
    starts = [[] for _ in shown] if name else point_cells(scene, shown)
    rows = []
    for i, start in zip(shown, starts, strict=True):
        cells, tone = row(i)
        rows.append(Row([*start, *cells], tone, i, float(scene.labels[i])))
    note = (
        f"The {MAX_TABLE_ROWS} points of {len(scores):,} with the lowest t·f."
        if len(rows) < len(scores)
        else ""
    )
    return Table(columns if name else [*point_columns(scene), *columns], rows, name, note)


def score_table(scene: Scene, classifier: Classifier, distances: bool = False) -> Table:
    scores, norm = scores_of(scene, classifier.weights), math.hypot(*classifier.weights[:-1]) or 1.0

    def row(i: int) -> tuple[list[str], Tone]:
        t, score = scene.labels[i], scores[i]
        cells = [signed(t), number(t * score, 3), number(score, 3)]
        if distances:
            cells.append(number(t * score / norm, 3))
        if score > 0:
            return [*cells, "right"], ""
        return [*cells, "wrong" if score else "on the boundary"], "alarm"

    return point_table(scene, ["t", "f", "t·f", *(["f/‖w‖"] if distances else []), ""], row, scores)


def confusion_table(counts: Indices | None, title: str) -> Table:
    """Counts that are still to come are shown as dots. Answers that are no class get rows of their own."""
    if counts is not None and counts[:, 2:].any():
        given = [(k, name) for k, name in enumerate(ANSWERS) if k < 2 or counts[:, k].any()]
        rows = [Row([f"as {name}", *(f"{n:,}" for n in counts[:, k].tolist())]) for k, name in given]
        return Table([title, "Blue", "Orange"], rows)
    lines = [["…"] * 2] * 2 if counts is None else [[f"{n:,}" for n in line[:2]] for line in counts.tolist()]
    rows = [
        Row([name, *line], label=label)
        for name, label, line in zip(("Blue", "Orange"), (1, -1), lines, strict=True)
    ]
    return Table([title, "as blue", "as orange"], rows)
