from fractions import Fraction

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning

from hsviz import Perceptron
from hsviz.data.presets import preset
from hsviz.geometry.lifts import LIFTS
from hsviz.learn.perceptron import train_perceptron
from hsviz.learn.perceptron_rule import perceptron


def run_of(X, t, budget=100_000, **options):
    *_, run = train_perceptron(np.array(X, dtype=float), np.array(t, dtype=float), budget, **options)
    return run


@pytest.mark.parametrize("rate", [1, 0.1, 0.3, 7])
@pytest.mark.parametrize(("third", "updates"), [([3, 3], 13), ([2.5, 2], 22), ([2.25, 1.5], 77)])
def test_data_t_at_any_rate(third, updates, rate):
    assert run_of([[1, 1], [2, 1], third], [-1, -1, 1], rate=rate).steps == updates


@pytest.mark.parametrize(("shift", "updates"), [(0, 3), (1, 15), (3, 3336)])
def test_shifted_rings(shift, updates):
    rows = preset("rings", 0, 0, 0)
    assert Perceptron(standardize=False).fit(rows[:, :2] + [shift, 0], rows[:, 2]).n_updates_ == updates


@pytest.mark.parametrize("seed", range(12))
def test_weight_for_weight_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(-6, 7, (rng.choice([10, 100, 900]), 2))
    y = ((X - [1, 2]) ** 2).sum(axis=1) <= 20
    y[0], X[0] = True, [1, 2]
    ours = Perceptron(standardize=False).fit(X, y)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=ours.n_updates_ + 1)
    theirs.fit(LIFTS["sphere"](X.astype(float)), y)
    assert ours.converged_
    assert ours.history_[-1].tolist() == [*theirs.coef_[0], *theirs.intercept_]


def by_fractions(points, t, lift, most=3000):
    """The points that are corrected. The quadratic lift's √2xy enters through the kernel, as 2·xy·x′y′."""

    def kernel(a, b):
        dot = a[0] * b[0] + a[1] * b[1]
        extra = {"none": 0, "sphere": (a[0] ** 2 + a[1] ** 2) * (b[0] ** 2 + b[1] ** 2), "quadratic": dot**2}
        return 1 + dot + extra[lift]

    exact = [[Fraction(str(value)) for value in point] for point in points]
    gram = [
        [s * u * kernel(a, b) for b, u in zip(exact, t, strict=True)] for a, s in zip(exact, t, strict=True)
    ]
    scores, culprits = [0] * len(t), []
    while min(scores) <= 0 and len(culprits) < most:
        for i in range(len(t)):
            if scores[i] <= 0:
                scores = [score + change for score, change in zip(scores, gram[i], strict=True)]
                culprits.append(i)
    return culprits[:most]


@pytest.mark.parametrize("lift", LIFTS)
def test_decimal_ties_fall_as_they_do_by_hand(lift):
    rng, long_runs = np.random.default_rng(0), 0
    for _ in range(120):
        n = int(rng.integers(3, 5))
        points, t = rng.integers(-4, 5, (n, 2)) / rng.choice([10, 20]), [1, -1, 1, -1][:n]
        run = run_of(LIFTS[lift](points), t, 3000)
        culprits = by_fractions(points.tolist(), t, lift, 1000 if run.witness else 3000)
        assert [run.culprit(k + 1) for k in range(run.steps)] == culprits
        long_runs += run.steps > 400
    assert long_runs > 5


def test_a_long_run_ends_on_the_exact_weights():
    run = run_of([[-0.3, 0.1], [-0.2, 0], [0, -0.1]], [1, -1, 1])
    assert (run.steps, run.answer.tolist()) == (535, [5.1, 5.4, 1])


@pytest.mark.parametrize("count", [5, 60, 1500])
def test_the_fast_search_makes_the_updates_of_the_rule_that_is_shown(count):
    rng = np.random.default_rng(count)
    X = rng.normal(size=(count, 3))
    t = np.where(X @ [1, 2, -1] > 0.3, 1.0, -1.0)
    X += 0.05 * t[:, None] * [1, 2, -1]
    assert run_of(X, t).answer.tolist() == perceptron(X, t).tolist()


def test_inseparable_points_get_a_proof_and_the_best_weights():
    rows = preset("overlap", 80, 0.02, 1)
    run = run_of(rows[:, :2], rows[:, 2])
    errors = ((run.weights @ np.c_[rows[:, :2], np.ones(80)].T >= 0) != (rows[:, 2] > 0)).sum(axis=1)
    assert run.ending == "inseparable" and len(run.witness.indices) <= 4
    assert run.pocket == errors.argmin() and errors[run.pocket] < errors.mean()


def test_running_out_of_budget_is_not_called_inseparable():
    X, t = [[1, 1], [2, 1], [2.25, 1.5]], [-1, -1, 1]
    assert [run_of(X, t, budget).ending for budget in (76, 77)] == ["out of budget", "separated"]
    assert run_of(X, t, 40).weights.tolist() == run_of(X, t).weights[:41].tolist()
    with pytest.warns(ConvergenceWarning, match="separable"):
        assert not Perceptron("none", standardize=False, max_updates=5).fit(X, t).converged_
