"""Tables that pages share."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier
from hsviz.limits import MAX_TABLE_ROWS
from hsviz.pictures.blocks import Row, Table, Tone
from hsviz.pictures.runs import scores_of
from hsviz.pictures.words import number, signed, vector
from hsviz.scene import Scene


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
    rows = [Row(*row(i), i, float(scene.labels[i])) for i in listed(scores).tolist()]
    note = f"The {MAX_TABLE_ROWS} points of {len(scores):,} with the lowest t·f." * (len(rows) < len(scores))
    return Table(columns, rows, name, note)


def score_table(scene: Scene, classifier: Classifier, distances: bool = False) -> Table:
    scores, norm = scores_of(scene, classifier.weights), math.hypot(*classifier.weights[:-1]) or 1.0

    def row(i: int) -> tuple[list[str], Tone]:
        t, score = scene.labels[i], scores[i]
        cells = [vector(scene.points[i], 3), signed(t), number(t * score, 3), number(score, 3)]
        cells += [number(t * score / norm, 3)] * distances
        return [
            *cells,
            "right" if score > 0 else "wrong" if score else "undecided",
        ], "" if score > 0 else "alarm"

    return point_table(scene, ["Point", "t", "f", "t·f", *["f/‖w‖"] * distances, ""], row, scores)


def confusion_table(counts: Indices | None, title: str) -> Table:
    """Counts that are still to come are shown as dots."""
    lines = [["…"] * 2] * 2 if counts is None else [[f"{n:,}" for n in line] for line in counts.tolist()]
    rows = [
        Row([name, *line], label=label)
        for name, label, line in zip(("Blue", "Orange"), (1, -1), lines, strict=True)
    ]
    return Table([title, "as blue", "as orange"], rows)
