"""Carrying the user's edits of an imported table over to another reading of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from hsviz.data.points import REST, Points
from hsviz.geometry import Floats
from hsviz.limits import MAX_POINTS
from hsviz.picture.formatting import count
from hsviz.state.checks import list_of, mapping, number, phrase, row, whole
from hsviz.state.settings import coordinate

Row = tuple[float, float, float]
Added = tuple[float, float, float, str, str]  # x, y and t; the column of classes, and its class there
_LINES = list_of(whole(0, 10**9), MAX_POINTS)
_ADDED = list_of(row(coordinate, coordinate, number(-1, 1), phrase, phrase), MAX_POINTS)


def _as_shown(added: Added, reading: Points) -> Row | None:
    """A point keeps its class if that is known, or else its colour. None if its class is left out."""
    x, y, t, column, name = added
    if name == REST or column != reading.columns[2]:
        return x, y, 1 if t > 0 else -1
    if name == reading.positive:
        return x, y, 1
    return (x, y, -1) if reading.negative in (REST, name) else None


@dataclass(frozen=True)
class Edits:
    """All of them, those that a reading leaves out too. A moved point counts as one removed and one added."""

    removed: tuple[int, ...] = ()  # lines of the file
    added: tuple[Added, ...] = ()

    @staticmethod
    def from_data(data: Any) -> Edits:
        given = mapping("The edits", data)
        return Edits(
            _LINES("The erased lines", given.get("removed", [])),
            _ADDED("The added points", given.get("added", [])),
        )

    def _shown(self, reading: Points) -> Iterator[tuple[Row, int]]:
        """Each point, with its line. An added point has −1, −2 and so on instead."""
        kept = ~np.isin(reading.lines, self.removed)
        yield from zip(map(tuple, reading.rows[kept].tolist()), reading.lines[kept].tolist(), strict=True)
        for index, added in enumerate(self.added, 1):
            if point := _as_shown(added, reading):
                yield point, -index

    def rows(self, reading: Points) -> Floats:
        return np.array([point for point, _ in self._shown(reading)], float).reshape(-1, 3)

    def updated(self, reading: Points, rows: Floats) -> Edits:
        """With the further edits that have made `rows` of the reading."""
        unmatched, new = defaultdict(list), []
        for point, line in self._shown(reading):
            unmatched[point].append(line)
        for x, y, t in rows.tolist():
            if unmatched[x, y, t]:
                unmatched[x, y, t].pop()
            else:
                new.append((x, y, t, reading.columns[2], reading.positive if t > 0 else reading.negative))
        gone = {line for lines in unmatched.values() for line in lines}
        kept = [added for index, added in enumerate(self.added, 1) if -index not in gone]
        return Edits((*self.removed, *(line for line in gone if line >= 0)), (*kept, *new))

    def carried(self, earlier: Points, reading: Points) -> tuple[Edits, str]:
        """For a new reading, with a remark if they have to stay behind."""
        old, new = earlier.columns[:2], reading.columns[:2]
        if old == new:
            return self, ""
        if old == new[::-1]:
            return Edits(self.removed, tuple((each[1], each[0], *each[2:]) for each in self.added)), ""
        if not (most := max(len(self.added), len(self.removed))):
            return self, ""
        changes = f"Your changes to {count(most, 'point')}"
        return Edits(), f"{changes} belong to “{old[0]}” and “{old[1]}”. Undo brings them back."
