"""Carrying the user's edits of an imported table over to another reading of it."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from hsviz.data.points import REST, Points
from hsviz.geometry import Floats
from hsviz.picture.formatting import count


@dataclass(frozen=True, eq=False)
class Edits:
    """A point that was moved or relabelled counts as one removed and one added."""

    source: Points
    removed: list[int]  # lines of the file
    added: Floats

    @staticmethod
    def between(source: Points, rows: Floats) -> Edits:
        unmatched = defaultdict(list)
        for row, line in zip(source.rows.tolist(), source.lines.tolist(), strict=True):
            unmatched[tuple(row)].append(line)
        added = [row for row in map(tuple, rows.tolist()) if not (unmatched[row] and unmatched[row].pop(0))]
        return Edits(
            source, [line for lines in unmatched.values() for line in lines], np.reshape(added, (-1, 3))
        )

    def applied(self, points: Points) -> tuple[Floats, str]:
        """The rows of the new reading with the edits made, and a remark if some could not be."""
        old, new = self.source.columns, points.columns
        if set(old[:2]) != set(new[:2]):
            edits = count(max(len(self.added), len(self.removed)), "point")
            lost = f"Your changes to {edits} belong to “{old[0]}” and “{old[1]}”. Undo brings them back."
            return points.rows, lost if len(self.added) or self.removed else ""
        added = self.added[:, [old.index(new[0]), old.index(new[1]), 2]]
        if old[2] == new[2]:  # a point keeps its class, where that is known, and otherwise its colour
            for label, name in (1, self.source.positive), (-1, self.source.negative):
                if name != REST:
                    added[self.added[:, 2] == label, 2] = 1 if name == points.positive else -1
        return np.concatenate([points.rows[~np.isin(points.lines, self.removed)], added]), ""
