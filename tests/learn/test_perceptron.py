from fractions import Fraction

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning

from hsviz import Perceptron
from hsviz.data.presets import preset
from hsviz.geometry.lifts import LIFTS
from hsviz.learn.perceptron import train_perceptron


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


def test_decimal_ties_fall_as_they_do_by_hand():
    rng = np.random.default_rng(0)
    for _ in range(60):
        tenths = rng.integers(-9, 10, (8, 2))
        t = np.where(tenths @ [2, 1] > 0, 1, -1)
        rows = [[Fraction(int(v * s), 10) for v in (*point, 10)] for point, s in zip(tenths, t, strict=True)]
        w, culprits, clean = np.array([Fraction(0)] * 3), [], False
        while not clean:
            clean = True
            for i, row in enumerate(rows):
                if w @ row <= 0:
                    w, clean = w + row, False
                    culprits.append(i)
        run = run_of(tenths / 10, t)
        assert [run.culprit(k + 1) for k in range(run.steps)] == culprits


def test_inseparable_points_get_a_proof_and_the_best_weights():
    rows = preset("overlap", 80, 0.02, 1)
    run = run_of(rows[:, :2], rows[:, 2])
    mistakes = (rows[:, 2] * (run.weights @ np.c_[rows[:, :2], np.ones(80)].T) <= 0).sum(axis=1)
    assert run.ending == "inseparable" and len(run.witness.indices) <= 4
    assert run.pocket == mistakes.argmin() and mistakes[run.pocket] < mistakes.mean()


def test_running_out_of_budget_is_not_called_inseparable():
    X, t = [[1, 1], [2, 1], [2.25, 1.5]], [-1, -1, 1]
    assert [run_of(X, t, budget).ending for budget in (76, 77)] == ["out of budget", "separated"]
    assert run_of(X, t, 40).weights.tolist() == run_of(X, t).weights[:41].tolist()
    with pytest.warns(ConvergenceWarning, match="separable"):
        assert not Perceptron("none", standardize=False, max_updates=5).fit(X, t).converged_
