"""Rosenblatt's perceptron, with every update kept."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.learn.hard_margin import train_hard
from hsviz.learn.run import Ending, Run, signed_rows

# Relative to R²: a score this small is a zero that rounding has moved. Decimal inputs then give the
# same updates as a calculation by hand.
TIE = 1e-14
PATIENCE = 1_000  # updates after which the run asks whether it can ever end
BLOCK = 512  # points that are scored at once
SCORES_PER_PIECE = 1_000_000  # the work between two reports of a long run


def mistakes(blocks: list[Floats], w: Floats, tie: Floats) -> Iterator[int]:
    """A row is t·(x, 1), so row·w = t·f."""
    n, visit, last = sum(map(len, blocks)), 0, 0
    for rows in cycle(blocks):
        i = -1
        while True:
            # Score many points at once.
            wrong = rows.dot(w) <= tie
            i = wrong.tobytes().find(True, i + 1)
            if i < 0:  # no more among these
                break
            w = w + rows[i]  # update
            yield (last := visit + i)
        visit += len(rows)
        if visit > last + n:
            return  # all are right


@dataclass(frozen=True, eq=False, kw_only=True)
class PerceptronRun(Run):
    visits: Indices  # the visit, counted from 0, at which each update was made
    order: Indices  # the points in the order in which they are visited
    tie: float  # t·f up to this is a mistake
    pocket: int | None = None  # on inseparable points, the first step with the fewest mistakes

    @property
    def answer(self) -> Floats:
        return self.weights[-1 if self.pocket is None else self.pocket]

    def culprit(self, step: int) -> int:
        """The point whose update led to this step, from 1."""
        return int(self.order[self.visits[step - 1] % len(self.order)])


def count_mistakes(rows: Floats, weights: Floats, tie: float) -> Indices:
    """For each row of weights, the number of points with t·f ≤ 0."""
    return (weights @ rows.T <= tie).sum(axis=1)


def train_perceptron(
    features: Floats,
    labels: Floats,
    budget: int,
    *,
    rate: float = 1.0,
    start: Floats | None = None,
    order: Indices | None = None,
    pauses: bool = True,
) -> Iterator[PerceptronRun]:
    """The run so far, again and again, if the caller wants `pauses`. The last one has the verdict."""
    rows = signed_rows(features, labels)
    rows, order = (rows, np.arange(len(rows))) if order is None else (rows[order], order)
    tie = TIE * float(((rows * rows) @ np.ones(rows.shape[1])).max())
    # Working at rate 1 and rescaling keeps the rate from changing the run through rounding.
    w = np.zeros(rows.shape[1]) if start is None else start / rate
    blocks = [np.asfortranarray(rows[k : k + BLOCK]) for k in range(0, len(rows), BLOCK)]
    updates = mistakes(blocks, w, np.array(tie))  # NumPy compares with an array sooner than with a float
    weights, visits, done = rate * w[None], np.empty(0, np.intp), 0
    piece = max(16, SCORES_PER_PIECE // max(rows.size, 4_000))

    def so_far(ending: Ending) -> PerceptronRun:
        history = weights[: done + 1]
        return PerceptronRun(
            weights=history, visits=visits[:done], order=order, tie=rate * tie, ending=ending
        )

    for goal in sorted({min(PATIENCE, budget), budget}):
        while done < goal:
            wanted = min(piece if pauses else goal, goal - done)
            made = np.fromiter(islice(updates, wanted), np.intp)
            if done + len(made) > len(visits):
                weights = np.concatenate([weights, np.empty((done + len(made), len(w)))])
                visits = np.concatenate([visits, np.empty(done + len(made), np.intp)])
            sums = np.cumsum(np.concatenate([w[None], rows[made % len(rows)]]), axis=0)
            weights[done : done + len(sums)], visits[done : done + len(made)] = rate * sums, made
            w, done = sums[-1], done + len(made)
            if len(made) < wanted or (done == goal and not count_mistakes(rows, w[None], tie)[0]):
                yield so_far("separated")
                return
            yield so_far("running")
        if goal <= PATIENCE and (witness := train_hard(features, labels).witness):
            counts = []
            for first in range(0, done + 1, piece):
                counts.append(count_mistakes(rows, weights[first : min(first + piece, done + 1)], rate * tie))
                yield so_far("running")
            yield replace(so_far("inseparable"), witness=witness, pocket=int(np.concatenate(counts).argmin()))
            return
    yield so_far("out of budget")
