"""Rosenblatt's perceptron, with every update kept. It makes the updates of `perceptron_rule.py`, sooner."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import errors, linear_scores
from hsviz.geometry.vectors import squared_length
from hsviz.learn.decimals import whole_numbers
from hsviz.learn.hard_margin import train_hard
from hsviz.learn.run import Ending, Run, signed_rows

# Where the points are not short decimals, a score this small beside the rows' lengths is a zero that
# rounding has moved. So is a weight this small beside the updates that made it.
TIE = 1e-14
PATIENCE = 1_000  # updates after which the run asks whether it can ever end
BLOCK = 512  # points that are scored at once
SCORES_PER_PIECE = 1_000_000  # the work between two reports of a long run


@dataclass(frozen=True, eq=False)
class Arithmetic:
    """The rows t·(φ, 1) and the start, in whole numbers if they are short decimals.

    Rounding then decides no tie, and the run is the one worked out by hand, however long it is.
    """

    rows: Floats  # what an update adds to w
    scorers: Floats  # scorers·w is t·f, each times a positive number
    start: Floats
    roots: Floats  # (w, b) is w·roots/divisor
    divisor: float
    tie: float  # a score up to this is a mistake

    @staticmethod
    def of(rows: Floats, start: Floats) -> Arithmetic:
        if exact := whole_numbers(np.concatenate([start[None], rows])):
            whole, squares, divisor = exact
            return Arithmetic(whole[1:], whole[1:] * squares, whole[0], np.sqrt(squares), divisor, 0.0)
        lengths = np.sqrt(squared_length(rows))
        return Arithmetic(
            rows, rows / lengths[:, None], start, np.ones(len(start)), 1.0, TIE * float(lengths.min())
        )

    def mistakes(self) -> Iterator[int]:
        """The visits, counted from 0, at which an update is made. Many points are scored at once."""
        n, w, tie = len(self.rows), self.start, np.array(self.tie)
        blocks = [np.asfortranarray(self.scorers[k : k + BLOCK]) for k in range(0, n, BLOCK)]
        first = last = 0  # the visits at the start of this block, and at the last mistake
        for block in cycle(blocks):
            i, rows = -1, self.rows[first % n :]
            while i + 1 < len(block):
                wrong = block.dot(w)[i + 1 :] <= tie
                if not wrong[skipped := int(wrong.argmax())]:
                    break
                i += 1 + skipped
                w = w + rows[i]
                yield (last := first + i)
            first += len(block)
            if first > last + n:
                return  # a whole pass had no mistake

    def weights(self, sums: Floats, updates: Floats) -> Floats:
        """The (w, b) that these sums stand for. `updates` made each from the one before."""
        if self.tie:
            sums = np.where(np.abs(sums) <= TIE * np.abs(updates).cumsum(axis=0), 0.0, sums)
        return sums * self.roots / self.divisor


@dataclass(frozen=True, eq=False, kw_only=True)
class PerceptronRun(Run):
    visits: Indices  # the visit, counted from 0, at which each update was made
    order: Indices  # the points in the order in which they are visited
    pocket: int | None = None  # on inseparable points, the first step with the fewest errors

    @property
    def answer(self) -> Floats:
        return self.weights[-1 if self.pocket is None else self.pocket]

    def culprit(self, step: int) -> int:
        """The point whose update led to this step, from 1."""
        return int(self.order[self.visits[step - 1] % len(self.order)])


def count_errors(
    features: Floats, labels: Floats, weights: Floats, importance: Floats | None = None
) -> Floats:
    """For each row of weights."""
    wrong = errors(linear_scores(features, weights), labels)
    return np.array([np.count_nonzero(row) for row in wrong]) if importance is None else wrong @ importance


def train_perceptron(
    features: Floats,
    labels: Floats,
    budget: int,
    *,
    rate: float = 1.0,
    start: Floats | None = None,
    order: Indices | None = None,
    importance: Floats | None = None,
    pauses: bool = True,
) -> Iterator[PerceptronRun]:
    """The run so far, again and again, if the caller wants `pauses`. The last one has the verdict.

    A point's `importance` multiplies its updates, and its errors when the pocket is chosen.
    """
    rows = (
        signed_rows(features, labels)
        if importance is None
        else signed_rows(features, labels) * importance[:, None]
    )
    rows, order = (rows, np.arange(len(rows))) if order is None else (rows[order], order)
    start = np.zeros(rows.shape[1]) if start is None else start
    # Working at rate 1 and rescaling keeps the rate from changing the run through rounding.
    numbers = Arithmetic.of(rows, start / rate)
    mistakes, w = numbers.mistakes(), numbers.start
    weights, visits, done = np.array([start], float), np.empty(0, np.intp), 0
    piece = max(16, SCORES_PER_PIECE // max(rows.size, 4_000))

    def so_far(ending: Ending) -> PerceptronRun:
        return PerceptronRun(weights=weights[: done + 1], visits=visits[:done], order=order, ending=ending)

    for goal in sorted({min(PATIENCE, budget), budget}):
        while done < goal:
            wanted = min(piece if pauses else goal, goal - done)
            made = np.fromiter(islice(mistakes, wanted), np.intp)
            end = done + len(made)
            if end > len(visits):
                weights = np.concatenate([weights, np.empty((end, len(w)))])
                visits = np.concatenate([visits, np.empty(end, np.intp)])
            updates = np.concatenate([w[None], numbers.rows[made % len(rows)]])
            sums = updates.cumsum(axis=0)
            weights[done + 1 : end + 1], visits[done:end] = rate * numbers.weights(sums, updates)[1:], made
            w, done = sums[-1], end
            if len(made) < wanted or (done == goal and (numbers.scorers @ w).min() > numbers.tie):
                yield so_far("separated")
                return
            yield so_far("running")
        if goal <= PATIENCE and (witness := train_hard(features, labels).witness):
            counts = []
            for first in range(0, done + 1, piece):
                counts.append(
                    count_errors(features, labels, weights[first : min(first + piece, done + 1)], importance)
                )
                yield so_far("running")
            yield replace(so_far("inseparable"), witness=witness, pocket=int(np.concatenate(counts).argmin()))
            return
    yield so_far("out of budget")
