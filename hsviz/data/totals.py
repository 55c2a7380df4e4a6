"""Rows at the foot of a table that sum up the others."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import compress

import numpy as np

from hsviz.data.columns import Column, class_of
from hsviz.geometry import Floats, Mask

TAIL = 8  # rows among which they are looked for
FEWEST = 5  # rows of data: with fewer, one point is too easily the sum of the others
STATISTICS: list[Callable[..., Floats]] = [np.sum, np.mean, np.median, np.min, np.max]
SUMMARY = re.compile(
    r"((grand |sub)?tota(l|ls|le|al)|sum|summe|gesamt|somme|som+a|suma|razem|итого|всего|合計|合计|总计"
    r"|mean|average|avg|median|min|max|count|sd|std|stdev|mittelwert|moyenne|media)\W*"
)


def _has_summary_word(columns: Sequence[Column], cells: list[str]) -> bool:
    """A word such as Total that no other row has, perhaps in a first column that is otherwise empty."""
    words = ((column, class_of(cells[column.place])) for column in columns if column.place < len(cells))
    return any(
        isinstance(word, str) and column.classes[word] <= 1 and SUMMARY.fullmatch(word)
        for column, word in words
    ) or (columns[0].place > 0 and SUMMARY.fullmatch(cells[0].strip().casefold()) is not None)


def _is_statistic(place: Floats, data: Floats) -> bool:
    data = data[np.isfinite(data).all(axis=1)]
    return len(data) > 0 and any(
        np.allclose(place, statistic(data, axis=0), rtol=0.005, atol=0) for statistic in STATISTICS
    )


def _is_sum(place: Floats, data: Floats) -> bool:
    data = np.nan_to_num(data)
    sums = data.sum(axis=0)
    beyond = (np.abs(sums) > 2 * np.abs(data).max(axis=0)).all()  # so it is no ordinary point
    return bool(beyond) and np.allclose(place, sums, rtol=0.01, atol=0)


def _shares_class(label: str, others: Iterable[str]) -> bool:
    return (found := class_of(label)) is not None and found in map(class_of, set(others))


def summary_rows(
    columns: Sequence[Column], tail: Sequence[list[str]], places: Floats, labels: Sequence[str]
) -> Mask:
    """One sign is enough for a row with no class of the data: a word, or sums. Any other row needs both."""
    worded = np.zeros(len(places), bool)
    worded[len(places) - len(tail) :] = [_has_summary_word(columns, cells) for cells in tail]
    found = worded.copy()
    for row in np.flatnonzero(worded).tolist():
        if _shares_class(labels[row], compress(labels, ~worded)):  # it may be a person called Max
            found[row] = _is_statistic(places[row], places[~worded])
    last = int(np.flatnonzero(~found)[-1]) if not found.all() else 0
    if last >= FEWEST and _is_sum(places[last], places[:last]):
        found[last] = not _shares_class(labels[last], labels[:last])
    return found
