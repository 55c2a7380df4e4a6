"""The soft-margin SVM: interior-point steps, then an exact solve once each point's role is clear."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats, Indices, Mask
from hsviz.learn.run import feature_sizes, remoteness, signed_rows, without_noise
from hsviz.learn.solution import Solution, SvmRun, clean_sum, dual_value, typical_point

MAX_STEPS = 120  # a cap; 10 to 25 are usual
PROMISING = 1e-5  # the gap, relative to Σα, at which the roles are worth trying
CONVERGED = 1e-15  # the gap, relative to Σα, at which further steps only add rounding
SATISFIED = 1e-10  # by how much an optimality condition may fail: in t·f, or relative to the largest α
INDEPENDENT = 1e-13  # a singular value, relative to the largest, above which constraints are independent
FEW = 400  # points: a step on fewer is hardly quicker
MANY = 4_000  # points: more are solved in groups
SAMPLED = 3  # times the number of points to the power 2/3: the size of the sample that makes the first groups
MAX_SPLITS = 40  # a cap; 1 to 10 rounds are usual
SETTLING, CLEAR = 3.0, 1.5  # below this relative gap, a point this far beyond t·f = 1 may be set aside
STIFFENING = 1e-14  # relative to the diagonal: keeps the system solvable when H is lost in rounding
CANCELLED = 1e-14  # a weight this small beside the terms of Σαtφ is what rounding left of zero
IMPERCEPTIBLE = 1e-9  # an effect on f


@dataclass(frozen=True, eq=False)
class Programme:
    """Minimise ½‖w‖² + CΣξ subject to rows·v ≥ 1 − ξ and ξ ≥ 0, where v = (w, b)."""

    rows: Floats  # t(φ, 1)
    C: Floats  # of each point

    @cached_property
    def far(self) -> Floats:
        """A far outlier's t·f is this many times as large as the others', and its α as many times smaller."""
        return remoteness(self.rows[:, :-1])

    def part(self, points: Indices) -> Programme:
        whole = len(points) == len(self.rows)
        return self if whole else Programme(self.rows.T.take(points, axis=1).T, self.C[points])


@dataclass(frozen=True, eq=False)
class Iterate:
    v: Floats
    alpha: Floats
    gap: float  # relative
    outside: Mask  # the points whose α is heading for 0
    bound: Mask  # the points whose α is heading for C
    among: Indices  # the points that the three arrays are about; the rest have been set aside


def interior_points(programme: Programme, thrifty: bool) -> Iterator[Iterate]:
    """Mehrotra's predictor-corrector method. Each step solves one (d + 1) × (d + 1) system.

    The multipliers u = (α, C − α) and the slacks y = (t·f − 1 + ξ, ξ) stay positive while their
    products, which sum to the duality gap, are driven to zero together.
    If `thrifty`, it sets aside the points that are well outside the margin, and hopes that they stay there.
    """
    A, n = np.ascontiguousarray(programme.rows.T), len(programme.rows)
    H = np.diag([1.0] * (len(A) - 1) + [0.0])  # the norm leaves out b
    # Most points end with α = 0, so α starts low.
    v, u, y = (
        np.zeros(len(A)),
        np.outer([0.1, 0.9], programme.C),
        np.outer([0.4, 1.4], np.minimum(1, np.sort(programme.C[:: 1 + n // 8])[-2:][0] / programme.C)),
    )
    u[0], y[0] = u[0] / programme.far, y[0] * programme.far
    u[1] = programme.C - u[0]
    stiffen, du = 1 + STIFFENING * np.eye(len(A)), np.empty((2, n))
    gap, among = np.vdot(u, y), np.arange(n)

    def newton(shortfall: Floats) -> Floats:
        """The change of v. It leaves the relative change of u, Δu/u, in du."""
        dv = inverse.dot(residual + weighted.dot(shortfall))
        np.multiply(give, shortfall - dv.dot(A), out=du[0])
        np.negative(du[0], out=du[1])
        np.divide(du, u, out=du)
        return dv

    for _ in range(MAX_STEPS):
        ratio = y / u
        give = np.reciprocal(ratio[0] + ratio[1])
        weighted = A * give
        inverse = np.linalg.inv((H + weighted.dot(A.T)) * stiffen)
        shortfall, residual = 1 - v.dot(A), A.dot(u[0]) - H.dot(v)
        # Predictor: aim at u·y = 0, which makes the relative change of y equal to −1 − du.
        newton(shortfall)
        step = 1 / max(1.0, -du.min(), 1 + du.max())
        second_order = (du + 1) * du * y
        predicted = gap * (1 - step) - step**2 * np.vdot(u, second_order)
        # Corrector: aim at a smaller common product, allowing for the predictor's second-order term.
        aim = ((predicted / gap) ** 3 * gap / (2 * n)) / u + second_order
        dv = newton(shortfall + aim[0] - aim[1])
        dy = aim / y - 1 - du
        step = 0.995 / max(0.995, -du.min(), -dy.min())
        v, u, y = v + step * dv, u * (1 + step * du), y * (1 + step * dy)
        gap, fading = np.vdot(u, y), du < dy
        relative = float(gap / np.add.reduce(u[0]))
        yield Iterate(v, u[0], relative, fading[0], fading[1] > fading[0], among)
        if not relative > CONVERGED:
            return
        if thrifty and n > FEW and relative < SETTLING:
            (near,) = (y[0] < CLEAR).nonzero()
            if FEW // 8 < len(near) < 0.6 * n:
                A, u, y, among = A.take(near, axis=1), u.take(near, axis=1), y.take(near, axis=1), among[near]
                n, du, gap = len(near), np.empty_like(u), np.vdot(u, y)


def polish(programme: Programme, guess: Iterate, tries: int) -> tuple[Floats, Floats] | None:
    """The exact (v, α) for the guessed roles, if it satisfies every optimality condition.

    A gap of ε only pins w down to √ε. A point that breaks a condition changes role for the next try.
    """
    outside, bound, C, far = guess.outside, guess.bound, programme.C, programme.far
    for _ in range(tries):
        free = ~(outside | bound)
        v, alpha = _solve_roles(programme, free, bound, guess.alpha)
        excess, room = (programme.rows.dot(v) - 1) / far, SATISFIED * np.abs(alpha * far).max() / far
        # A tiny C makes f almost constant, and then what varies in it sets the scale.
        play = SATISFIED * min(1, max(1e-5, np.abs(programme.rows[:, :-1].dot(v[:-1]) / far).max()))
        now_outside = np.where(free, alpha < -room, outside & (excess >= -play))
        now_bound = np.where(free, alpha > C + room, bound & (excess <= play))
        if not np.count_nonzero((now_outside ^ outside) | (now_bound ^ bound)):
            balanced = abs(alpha @ programme.rows[:, -1]) <= room.max()
            if not balanced or np.abs(excess[free]).max(initial=0) > SATISFIED:
                return None
            dust = 1e-3 * room
            return v, np.where(alpha <= dust, 0.0, np.where(alpha >= C - dust, C, alpha))
        outside, bound = now_outside, now_bound
    return None


def _solve_roles(programme: Programme, free: Mask, bound: Mask, near: Floats) -> tuple[Floats, Floats]:
    """The stationary point with t·f = 1 at the free points, α = C at the bound ones and α = 0 elsewhere."""
    rows, t = programme.rows, programme.rows[:, -1]
    alpha = programme.C * bound
    pull, dust = alpha @ rows, CANCELLED * (alpha @ np.abs(rows))  # Σαt(φ, 1), and its rounding
    pull[np.abs(pull) <= dust] = 0
    if not np.count_nonzero(free):
        on_margin_at, floors = t * (1 - rows[:, :-1] @ pull[:-1]), (t > 0) != bound
        ends = on_margin_at[floors].max(initial=-1e30), on_margin_at[~floors].min(initial=1e30)
        return np.append(pull[:-1], sum(ends) / 2), alpha

    # Measuring from one free point eliminates b: w is then the projection of the pull onto edges·w = rises.
    (chosen,) = free.nonzero()
    chosen = chosen[programme.far[chosen].argsort(kind="stable")]
    signs, far = t[chosen], programme.far[chosen]
    points = rows[chosen, :-1] * signs[:, None]
    edges, rises, wish = (
        (points - points[0]) / far[:, None],
        (signs - signs[0]) / far,
        pull[:-1] - pull[-1] * points[0],
    )
    left, sizes, right = np.linalg.svd(edges, full_matrices=len(edges) < len(wish))
    rank = np.count_nonzero(sizes > INDEPENDENT * sizes[0])
    inverse, loose = (right[:rank].T / sizes[:rank]) @ left[:, :rank].T, right[rank:]
    w = np.where(np.abs(along := loose @ wish) <= np.abs(loose) @ dust[:-1], 0.0, along) @ loose
    for _ in range(3):  # the later passes mend the rounding of the first
        w = w + inverse @ (rises - edges @ w)
    # Where α is not unique, the nearest to the interior point is the likeliest to lie within [0, C].
    signed = near[chosen] * signs * far
    for _ in range(2):
        signed += (w - wish - signed @ edges) @ inverse
    signed /= far
    signed[0] -= pull[-1] + signed.sum()
    alpha[chosen] = signed * signs
    return np.array([*w.tolist(), signs[0] - w @ points[0]]), alpha


def solve(programme: Programme, thrifty: bool = True) -> tuple[list[Floats], Floats]:
    """Every v on the way to the optimum, and the optimal α."""
    trail: list[Floats] = [np.zeros(programme.rows.shape[1])]
    late: deque[Iterate] = deque(maxlen=8)
    for now in interior_points(programme, thrifty):
        trail.append(now.v)
        late.append(now)
        if now.gap < PROMISING and (
            exact := polish(programme.part(now.among), now, 2 if now.gap > 1e-7 else 8)
        ):
            alpha: Floats = np.zeros(len(programme.rows))
            excess = programme.rows.dot(exact[0]) - 1
            alpha[now.among], excess[now.among] = exact[1], 0
            if excess.min() >= 0:
                return [*trail, exact[0]], alpha
            break
    if len(now.among) < len(programme.rows):  # a point that was set aside may matter after all
        return solve(programme, thrifty=False)

    # With a huge C and dependent points, rounding spoils α in the last steps while v goes on improving.
    def dual_loss(guess: Iterate) -> float:
        *w, imbalance = guess.alpha @ programme.rows
        return float(np.dot(w, w) / 2 - guess.alpha.sum() + abs(imbalance))

    for guess in reversed(late):
        if exact := polish(programme, guess, tries=12):
            return [*trail, exact[0]], exact[1]
    free = ~(late[-1].outside | late[-1].bound)
    mended = _solve_roles(programme, free, late[-1].bound, late[-1].alpha)[1].clip(0, programme.C)
    alpha = min([*late, replace(late[-1], alpha=mended)], key=dual_loss).alpha
    return trail, np.where(alpha * programme.far < SATISFIED * alpha.max(), 0.0, alpha)


def solve_many(programme: Programme) -> tuple[list[Floats], Floats]:
    """`solve`, in time that grows as the number of points does.

    Points of one class on one side of the margin pay a price that is linear in v, so their mean can stand
    for them all. The answer for a sample makes the first groups, and leaves the points near the margin on
    their own. Groups that an answer's margin cuts are split. Once it cuts none, it is the optimum.
    """
    rows, C, n = programme.rows, programme.C, len(programme.rows)
    if n < MANY:
        return solve(programme)
    size, groups = int(SAMPLED * n ** (2 / 3)), (rows[:, -1] > 0).astype(np.intp)
    sample = np.union1d(np.random.default_rng(0).integers(n, size=size), [groups.argmin(), groups.argmax()])
    excess = rows @ solve_many(Programme(programme.part(sample).rows, C[sample] * (n / size)))[0][-1] - 1
    groups = _split(groups, excess)
    for _ in range(MAX_SPLITS):
        groups[np.argpartition(np.abs(excess), size)[:size]] = groups.max() + 1 + np.arange(size)
        groups, size = _renumbered(groups), len(sample) // 4
        prices = np.bincount(groups, C)
        means = np.array([np.bincount(groups, C * column) / prices for column in rows.T]).T
        trail, alpha = solve(Programme(means, prices), thrifty=False)
        finer = _split(groups, excess := rows @ trail[-1] - 1)
        if finer.max() == groups.max():
            return trail, C * (alpha / prices)[groups]
        groups = finer
    return solve(programme)


def _split(groups: Indices, excess: Floats) -> Indices:
    """Each group into its points inside the margin, on it and outside it."""
    return _renumbered(3 * groups + (excess > -SATISFIED) + (excess > SATISFIED))


def _renumbered(groups: Indices) -> Indices:
    return ((np.bincount(groups) > 0).cumsum() - 1)[groups]


def _best_biases(biases: Floats, labels: Floats, importance: Floats | None) -> Indices:
    """The two points between whose biases, the b that puts each on its margin, every b is optimal.

    The loss in b has the slope −n₊ far to the left, and gains 1 wherever a point crosses its margin.
    """
    if importance is None:
        positives = np.count_nonzero(labels > 0)
        return np.argpartition(biases, [positives - 1, positives])[positives - 1 : positives + 1]
    order = biases.argsort()
    slopes = importance[order].cumsum() - importance[labels > 0].sum()
    level = 1e-12 * importance.sum()
    return order[np.minimum(slopes.searchsorted([-level, level]), len(order) - 1)]


def train_soft(features: Floats, labels: Floats, C: float, importance: Floats | None = None) -> SvmRun:
    """The soft-margin SVM for a finite C > 0. Both classes must be present."""
    origin = typical_point(features)
    centred = features - origin
    sizes = feature_sizes(centred)
    prices = np.full(len(labels), float(C)) if importance is None else C * importance
    trail, alpha = solve_many(Programme(signed_rows(centred, labels), prices))

    weights = np.array(trail)
    w = without_noise(weights[-1, :-1], centred)
    w[(np.abs(w) * sizes <= IMPERCEPTIBLE) & (np.abs(w) <= 100 * CANCELLED * alpha.sum() * sizes.max())] = 0
    heights = centred @ w
    ends = _best_biases(labels - heights, labels, importance)
    low, high = (labels - heights)[ends].tolist()
    middle: list[float] = [float(labels[ends].mean()), *(-centred[ends] * w / 2).ravel().tolist()]
    scores, b = labels * (heights + sum(middle)), clean_sum(*middle, *(-origin * w).tolist())
    solution = Solution(
        w, b, (high - low) / 2, alpha, C, scores, dual_value(centred, labels, alpha), importance
    )
    weights[:, -1] -= weights[:, :-1] @ origin
    weights[-1] = solution.weights
    return SvmRun(weights=weights, ending="optimal", solution=solution)
