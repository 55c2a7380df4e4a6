"""Logistic regression by Newton's method: minimise ½‖w‖² + CΣ log(1 + exp(−t·f))."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats
from hsviz.learn.hard_margin import train_hard
from hsviz.learn.run import Ending, Run, signed_rows, without_noise
from hsviz.learn.solution import CANCELLED, typical_point

MAX_STEPS = 100
RUNAWAY_STEPS = 20  # shown of a run that has no minimum
SETTLED = 1e-5  # a change of t·f. Newton's next one would be about its square
MANY, SHARE = 4_000, 12  # the first steps on more than so many points are made on one in so many


def probability(scores: Floats) -> Floats:
    """1/(1 + exp(−f)), without overflow."""
    small = np.exp(-np.abs(scores))
    return np.where(scores >= 0, 1, small) / (1 + small)


@dataclass(frozen=True, eq=False)
class _Problem:
    """With the objective divided by C, so that an infinite C is no penalty."""

    rows: Floats  # t·(φ, 1)
    importance: Floats
    penalty: Floats  # 1/C for each weight, and 0 for b

    def value(self, v: Floats, margins: Floats) -> tuple[float, Floats]:
        """The objective, and exp(−|t·f|), which the next step needs too."""
        small = np.exp(-np.abs(margins))
        return float(
            (np.log1p(small) - np.minimum(margins, 0)) @ self.importance + self.penalty @ v**2 / 2
        ), small

    def newton(self, v: Floats, tolerance: float) -> Iterator[tuple[Floats, bool]]:
        """Each step's weights, and whether they have settled."""
        margins = self.rows @ v
        value, small = self.value(v, margins)
        while True:
            share = 1 / (1 + small)
            weighted = share * self.importance
            gradient = self.penalty * v - (np.where(margins < 0, 1, small) * weighted) @ self.rows
            hessian = (self.rows.T * (small * share * weighted)) @ self.rows + np.diag(self.penalty)
            step = _solve(hessian, -gradient)
            change, slope = self.rows @ step, float(gradient @ step)
            for length in 0.5 ** np.arange(40):
                tried = margins + length * change
                lower, small = self.value(v + length * step, tried)
                if lower <= value + 1e-4 * length * slope + 1e-14 * value:
                    break
            v, margins, value = v + length * step, tried, lower
            yield (
                v,
                bool(np.abs(change).max() <= tolerance * min(1, np.abs(margins).max()) or not gradient.any()),
            )


def _solve(hessian: Floats, pull: Floats) -> Floats:
    """Collinear points leave some directions flat, and the step does not move along those."""
    sizes = np.sqrt(hessian.diagonal())
    sizes[sizes < 1e-150] = 1
    even = hessian / sizes / sizes[:, None] + 1e-13 * np.eye(len(pull))
    return np.linalg.solve(even, pull / sizes) / sizes


def _steps(problem: _Problem) -> Iterator[tuple[Floats, bool]]:
    v: Floats = np.zeros(len(problem.penalty))
    if len(problem.rows) > MANY and problem.penalty.any():
        some = _Problem(
            np.asfortranarray(problem.rows[::SHARE]), SHARE * problem.importance[::SHARE], problem.penalty
        )
        if np.ptp(some.rows[:, -1]):
            for _, (v, settled) in zip(range(12), some.newton(v, 0.3), strict=False):  # noqa: B020
                yield v, False
                if settled:
                    break
    yield from problem.newton(v, SETTLED)


def train_logistic(features: Floats, labels: Floats, C: float, importance: Floats | None = None) -> Run:
    """With an infinite C and separable points there is no minimum, and the run ends "unbounded"."""
    origin = typical_point(features)
    centred, penalty = features - origin, np.append(np.full(features.shape[1], 1 / C), 0)
    importance = np.ones(len(labels)) if importance is None else importance
    runaway = math.isinf(C) and not train_hard(features, labels).witness
    path: list[Floats] = [np.zeros(len(penalty))]
    ending = _cut_short(C)
    for v, settled in _steps(_Problem(signed_rows(centred, labels), importance, penalty)):
        path.append(v)
        if settled and not runaway:
            ending = "optimal"
        if ending == "optimal" or len(path) > (RUNAWAY_STEPS if runaway else MAX_STEPS):
            break
    weights = np.array(path)
    flat = np.abs(centred @ weights[-1, :-1]).max() <= CANCELLED * min(1, C)
    weights[-1, :-1] = 0 if flat else without_noise(weights[-1, :-1], centred)
    weights[-1, -1] *= not (flat and abs(weights[-1, -1]) <= CANCELLED)
    weights[:, -1] -= weights[:, :-1] @ origin
    return Run(weights=weights, ending=ending)


def _cut_short(C: float) -> Ending:
    """With no penalty, only a boundary that has no point on its wrong side keeps Newton's method going."""
    return "unbounded" if math.isinf(C) else "out of budget"
