import json
import math
from pathlib import Path

import cvxpy as cp
import numpy as np
import pytest
from sklearn.svm import SVC

from hsviz import SVM, NotSeparableError
from hsviz.data.presets import preset
from hsviz.geometry.lifts import LIFTS
from hsviz.learn.hard_margin import train_hard
from hsviz.learn.programme import alpha_is_unique
from hsviz.learn.soft_margin import train_soft
from hsviz.learn.svm import train_svm

CASES = json.loads(Path(__file__).with_name("exact_cases.json").read_text())


def assert_optimal(answer, features, t):
    alpha, scores = answer.alpha, t * (features @ answer.w + answer.b)
    assert alpha.min() >= 0 and alpha.max() <= answer.C
    assert alpha @ t == pytest.approx(0, abs=1e-9 * alpha.sum())
    assert (alpha * t) @ features == pytest.approx(answer.w, abs=1e-9 * alpha.sum())
    assert (scores[alpha < answer.C] > 1 - 1e-7).all() and (scores[alpha > 0] < 1 + 1e-7).all()


def assert_proves(witness, features, labels):
    t, weights = labels[witness.indices], witness.weights
    assert len(t) <= features.shape[1] + 2 and weights.min() > 0
    assert [weights[t > 0].sum(), weights[t < 0].sum()] == pytest.approx([1, 1])
    assert (weights * t) @ features[witness.indices] == pytest.approx(0, abs=1e-10 * np.abs(features).max())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_exact_cases(case):
    rows, expect = np.array(case["points"], dtype=float), case["expect"]
    X, t, C = rows[:, :2], rows[:, 2], case["C"] or math.inf
    lift = {"linear": "none", "lifted": "sphere"}[case["space"]]
    model = SVM(lift=lift, C=C, standardize=False)
    if expect["separable"] is None:
        with pytest.raises(ValueError, match="one class"):
            model.fit(X, t)
        return
    run = train_svm(LIFTS[lift](X), t, C)
    if expect["w"] is None:
        assert_proves(run.witness, LIFTS[lift](X), t)
        with pytest.raises(NotSeparableError) as raised:
            model.fit(X, t)
        assert raised.value.indices.tolist() == run.witness.indices.tolist()
        return
    model.fit(X, t)
    assert np.ravel(model.coef_) == pytest.approx(expect["w"], rel=1e-9, abs=0)
    assert model.intercept_ == pytest.approx(expect["b"], rel=1e-9, abs=1e-9)
    assert run.solution.b_range == pytest.approx(expect["b_range"], rel=1e-9, abs=1e-9)
    assert run.solution.primal == pytest.approx(expect["objective"], rel=1e-9, abs=0)
    assert model.margin_ == pytest.approx(expect["margin"] or math.inf, rel=1e-9, abs=0)
    assert set(expect["support_required"]) <= set(model.support_) <= set(expect["support_possible"])
    assert np.flatnonzero(run.solution.on_margin).tolist() == expect["on_margin"]
    assert model.duality_gap_ < 1e-9
    if expect["alpha_unique"]:
        assert model.alpha_ == pytest.approx(expect["alpha"], rel=1e-8, abs=0)


def problem(seed):
    """General, gridded, collinear or co-circular points, with clean or noisy labels."""
    rng = np.random.default_rng(seed)
    n = rng.choice([3, 6, 20, 80])
    angles = rng.integers(12, size=n) * np.pi / 6
    X = [
        rng.normal(size=(n, 2)),
        rng.integers(-3, 4, (n, 2)) * 0.1,
        np.outer(rng.integers(-9, 9, n) * 0.1, [1, 0.3]) + 0.2,
        np.c_[np.cos(angles), np.sin(angles)] * rng.choice([0.5, 1.5], (n, 1)),
        rng.normal(size=(n, 4)),
    ][seed % 5]
    features = LIFTS[rng.choice(list(LIFTS))](X)
    f = features @ rng.normal(size=features.shape[1]) + rng.choice([0, 0, 0.3, 10]) * rng.normal(size=n)
    labels = np.where(f > np.median(f), 1.0, -1.0)
    labels[[f.argmin(), f.argmax()]] = -1, 1
    labels[0] *= -1 if len(set(labels)) == 1 else 1
    return features, labels, 10.0 ** rng.integers(-2, 4)


@pytest.mark.parametrize("seed", range(60))
def test_against_cvxpy(seed):
    features, t, C = problem(seed)
    w, b = cp.Variable(features.shape[1]), cp.Variable()
    scores = cp.multiply(t, features @ w + b)
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * cp.sum(cp.pos(1 - scores)))).solve(cp.CLARABEL)
    assert train_soft(features, t, C).solution.w == pytest.approx(w.value, abs=2e-3)

    hard, run = cp.Problem(cp.Minimize(cp.norm(w)), [scores >= 1]), train_hard(features, t)
    hard.solve(cp.CLARABEL)
    if run.witness:
        assert hard.status == cp.INFEASIBLE
    else:
        assert run.solution.margin == pytest.approx(1 / hard.value, rel=1e-6)


def test_every_answer_carries_its_own_proof():
    verdicts = set()
    for seed in range(100, 700):
        features, t, C = problem(seed)
        hard = train_hard(features, t)
        verdicts.add(hard.ending)
        if hard.witness:
            assert_proves(hard.witness, features, t)
        for answer in filter(None, [hard.solution, train_soft(features, t, C * 10 ** (seed % 4)).solution]):
            assert_optimal(answer, features, t)
    assert verdicts == {"separated", "inseparable"}


@pytest.mark.parametrize("flipped", [0, 0.01, 0.2])
@pytest.mark.parametrize("name", ["ring", "blobs", "moons", "overlap"])
def test_setting_points_aside_never_changes_the_answer(name, flipped):
    for seed, C in enumerate([0.01, 1, 100, 1e4, 1e6]):
        rows = preset(name, 3_000, 0.02 * seed, seed).copy()
        rows[np.random.default_rng(seed).random(len(rows)) < flipped, 2] *= -1
        features = LIFTS[["sphere", "quadratic"][seed % 2]](rows[:, :2])
        assert_optimal(train_soft(features, rows[:, 2], C).solution, features, rows[:, 2])


@pytest.mark.parametrize("seed", range(10))
def test_c_means_what_it_means_in_svc(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(20, 4, (80, 3))
    y = X[:, 0] + rng.normal(0, 3, 80) > 20
    theirs = SVC(kernel="linear", C=0.5, tol=1e-9).fit(X - 20, y)
    ours = SVM(lift="none", C=0.5).fit(X, y)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X - 20), abs=1e-3)
    assert ours.support_.tolist() == sorted(theirs.support_)


@pytest.mark.parametrize("margin", [1e-4, 1e-7, 1e-10])
def test_thin_tilted_margins(margin):
    rng = np.random.default_rng(0)
    t = np.resize([1.0, -1.0], 60)
    across = t * (margin + np.r_[np.zeros(20), rng.uniform(0, 1, 40)])
    X = np.c_[rng.uniform(-1, 1, 60), across] @ [[0.6, 0.8], [-0.8, 0.6]]
    assert train_hard(X, t).solution.margin == pytest.approx(margin, rel=1e-4)


def test_one_distant_point_does_not_make_a_ring_inseparable():
    X = np.array([[1e6, 0], [0, 0], [0.1, 0], [1, 0], [-1, 0], [0, 1], [0, -1]])
    t = np.array([-1.0, 1, 1, -1, -1, -1, -1])
    near, far = (train_hard(LIFTS["sphere"](X[k:]), t[k:]).solution for k in (1, 0))
    assert far.w == pytest.approx(near.w)


def test_the_hulls_only_ever_approach():
    features, t, _ = problem(10)
    gaps = [np.linalg.norm(approach.gap) for approach in train_hard(features, t).approaches]
    assert len(gaps) > 2 and (np.diff(gaps) < 0).all()


@pytest.mark.parametrize(("seed", "scale", "C"), [(1883, 100, 1e6), (2637, 100, 1e5)])
def test_alpha_survives_a_huge_c_on_degenerate_points(seed, scale, C):
    features, t, _ = problem(seed)
    assert train_soft(scale * features, t, C).solution.gap < 1e-8


@pytest.mark.parametrize("dimensions", [7, 30])
def test_many_dimensions(dimensions):
    X = np.random.default_rng(dimensions).normal(size=(300, dimensions))
    t = np.sign(X[:, 0])
    assert train_hard(X, t).solution.w == pytest.approx(train_soft(X, t, 1e6).solution.w, abs=1e-7)


def test_the_uniqueness_of_alpha_in_the_exact_cases():
    verdicts = []
    for case in (case for case in CASES if case["expect"]["w"] is not None):
        rows = np.array(case["points"], dtype=float)
        features = LIFTS["sphere" if case["space"] == "lifted" else "none"](rows[:, :2])
        solution = train_svm(features, rows[:, 2], case["C"] or math.inf).solution
        verdicts.append(alpha_is_unique(features, rows[:, 2], solution))
        assert verdicts[-1] == case["expect"]["alpha_unique"], case["name"]
    assert set(verdicts) == {True, False}
