"""Rows at the foot of a table that sum up the others."""

import re
from collections.abc import Sequence

import numpy as np

from hsviz.data.columns import Column, class_of
from hsviz.geometry import Floats, Mask

TAIL = 8  # rows among which they are looked for
FEWEST = 5  # rows of data: with fewer, one point is too easily the sum of the others
SUMMARY = re.compile(
    r"((grand |sub)?tota(l|ls|le|al)|sum|summe|gesamt|somme|som+a|suma|razem|итого|всего|合計|合计|总计"
    r"|mean|average|avg|median|min|max|count|sd|std|stdev|mittelwert|moyenne|media)\W*"
)


def summary_rows(columns: Sequence[Column], tail: Sequence[list[str]], places: Floats) -> Mask:
    """They say so in a word that no other row has, or their x and y are the sums of those above."""
    found = np.zeros(len(places), bool)
    for row, cells in enumerate(tail, len(places) - len(tail)):
        words = ((column, class_of(cells[column.place])) for column in columns if column.place < len(cells))
        said = any(
            isinstance(word, str) and column.classes[word] <= 1 and SUMMARY.fullmatch(word)
            for column, word in words
        )
        found[row] = said or (
            SUMMARY.fullmatch(cells[0].strip().casefold()) is not None and columns[0].place > 0
        )
    last = int(np.flatnonzero(~found)[-1]) if not found.all() else 0
    if last >= FEWEST:
        above = np.nan_to_num(places[:last])
        sums = above.sum(axis=0)
        beyond = (np.abs(sums) > 2 * np.abs(above).max(axis=0)).all()  # so it is no ordinary point
        found[last] = beyond and np.allclose(places[last], sums, rtol=0.01, atol=0)
    return found
