"""From a guess at a kernel SVM's multipliers to the optimal ones, by changing one point's role at a time.

The unknowns are β = αt. They sum to zero, and each lies between 0 and Ct. A point strictly between is free,
and must have f = t. Any other is pulled by t − f, and must be at the end to which it is pulled.
"""

import math
from dataclasses import dataclass
from itertools import count

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.learn.kernels import Gram, Kernel
from hsviz.learn.work import Work

SATISFIED = 1e-7  # by how much t·f may break an optimality condition, besides rounding
BLURRED = 1e-3  # rounding in t·f beyond which no answer is certain
RIDGE = 1e-13  # relative to K(x, x): keeps the system solvable when free points are almost dependent
MOST_FREE = 1_000
WINDOW = 10  # times √n: how many points near the margin may change role between two looks at all of them
PATIENCE = 10  # looks that hardly change any role, after which only rounding is left
EPSILON = np.finfo(float).eps


class Stuck(Exception):
    """The effort is spent, or rounding has taken over."""


@dataclass
class Effort:
    """What is left to spend, in units of one change of role among a few dozen free points."""

    left: float

    def spend(self, amount: float) -> None:
        self.left -= amount
        if self.left < 0:
            raise Stuck


def optimum(
    gram: Gram, labels: Floats, C: Floats | float, guess: Floats, effort: Effort, doubt: Floats | None = None
) -> Work[tuple[Floats, float, Floats]]:
    """The optimal β and b, and f at each point. `doubt` ranks the points whose guess may be wrong."""
    low, high = np.minimum(C * labels, 0), np.maximum(C * labels, 0)
    signed, b, idle = guess.clip(low, high), None, 0
    for look in count():
        effort.spend(gram.terms(signed) / 8_000)
        sums = yield from gram.product(signed)
        pull, rounding = labels - sums, gram.rounding(signed)
        # Every b between these two would be optimal.
        least = np.where(signed < high, pull - rounding, -np.inf).max()
        most = np.where(signed > low, pull + rounding, np.inf).min()
        if least - most <= 2 * SATISFIED and abs(signed.sum()) <= 64 * EPSILON * np.abs(signed).sum():
            b = float(least + most) / 2
            if (rounding > np.maximum(BLURRED, np.abs(pull - b) / 2)).any():
                break
            return signed, b, sums + b
        if idle > PATIENCE:
            break
        free = (low < signed) & (signed < high)
        strain = pull - (b if b is not None else np.median(pull[free] if free.any() else pull))
        size = min(len(labels), int(WINDOW * min(1 + look / 3, 3) * math.sqrt(len(labels))))
        urgencies = [-np.abs(strain), np.where(signed == low, strain, -strain)]
        chosen = np.zeros(len(labels), bool)
        for urgency in urgencies if look or doubt is None else [doubt]:
            chosen[np.argpartition(urgency, -size)[-size:]] = True
        (window,) = (free | chosen).nonzero()
        part = _Window(gram.kernel, gram.points[window], signed[window], low[window], high[window])
        b = yield from part.settle(pull[window], signed.sum(), effort)
        signed[window], idle = part.signed, idle + (part.steps <= 3)
    raise Stuck


class _Window:
    """The points whose β may change while the others' stay."""

    def __init__(self, kernel: Kernel, points: Floats, signed: Floats, low: Floats, high: Floats) -> None:
        self.kernel, self.points = kernel, np.asfortranarray(points)
        self.signed, self.low, self.high = signed, low, high
        self._free: Indices = np.empty(MOST_FREE, np.intp)
        self._rows = np.empty((MOST_FREE, len(points)))  # K between each free point and all of the window
        self._count = self.steps = 0
        self._release(np.flatnonzero((low < signed) & (signed < high)))

    def _release(self, points: Indices) -> None:
        if (end := self._count + len(points)) > MOST_FREE:
            raise Stuck
        self._rows[self._count : end] = self.kernel.between(self.points[points], self.points)
        self._free[self._count : end], self._count = points, end

    def _fix(self, place: int) -> None:
        self._count -= 1
        self._free[place], self._rows[place] = self._free[self._count], self._rows[self._count]

    def settle(self, pull: Floats, excess: float, effort: Effort) -> Work[float]:
        """Make β optimal within the window, and return b. `pull` is t − f without b, and `excess` is Σβ."""
        signed, low, high = self.signed, self.low, self.high
        while True:
            if not self._count:  # the point that most wants to take up the excess
                able = signed > low if excess > 0 else signed < high
                if not able.any():
                    return float(np.median(pull))
                self._release(np.array([np.where(able, pull if excess > 0 else -pull, np.inf).argmin()]))
            free, rows = self._free[: self._count], self._rows[: self._count]
            self.steps += 1
            yield
            effort.spend(1 + (len(free) / 80) ** 2 + rows.size / 100_000)
            # The change of the free β that gives each f = t and Σβ = 0.
            wishes = np.ones((len(free), 2), order="F")
            wishes[:, 0] = pull[free]
            among = rows.take(free, axis=1)
            among.ravel()[:: len(free) + 1] *= 1 + RIDGE
            try:
                answers = np.linalg.solve(among, wishes)
            except np.linalg.LinAlgError as error:
                raise Stuck from error
            asked, granted = np.add.reduce(answers).tolist()
            if not granted > 0 or not math.isfinite(b := (asked + excess) / granted):
                raise Stuck
            change = answers[:, 0] - b * answers[:, 1]
            change[0] -= np.add.reduce(change) + excess
            # Go as far that way as the bounds allow.
            ends = np.where(change > 0, high[free], low[free])
            overshoot = np.abs(change) / (np.abs(ends - signed[free]) + 1e-200)
            blocked = overshoot[first := int(overshoot.argmax())] > 1
            if blocked:
                change /= overshoot[first]
            signed[free] += change
            pull -= change.dot(rows)
            excess *= 1 - 1 / overshoot[first] if blocked else 0
            if blocked:
                signed[free[first]] = ends[first]
                self._fix(first)
                continue
            strain = np.where(signed == low, pull - b, b - pull)
            strain[free] = 0
            if strain[worst := strain.argmax()] <= SATISFIED / 2:
                return b
            self._release(np.array([worst]))
