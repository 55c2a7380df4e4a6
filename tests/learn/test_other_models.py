"""The models of the Compare page, against scikit-learn, cvxpy and exact cases."""

import math

import cvxpy as cp
import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn import linear_model, metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import KNeighborsClassifier

import hsviz
from hsviz.data.presets import preset
from hsviz.geometry.lifts import LIFTS, SPHERE
from hsviz.learn.discriminants import discriminant, least_squares
from hsviz.learn.enclosing import enclosing_circle
from hsviz.learn.gaussians import bayes_plane
from hsviz.learn.hard_margin import train_hard
from hsviz.learn.logistic import train_logistic
from hsviz.learn.losses import LOSSES, descend, mean_loss
from hsviz.learn.neighbours import lead
from hsviz.learn.shattering import possible


def problem(name="overlap", count=120, lift="sphere", seed=0):
    """The classes differ in size."""
    rows = (
        preset(name, count, 0.1, seed)
        if count <= 2000
        else np.vstack([preset(name, 2000, 0.1, k) for k in range(3)])
    )
    rows = rows[(rows[:, 2] > 0) | (np.arange(len(rows)) % 3 > 0)]
    return LIFTS[lift](rows[:, :2] + 1), rows[:, 2]


def theirs(model, features, labels, **weights):
    model.fit(features, labels, **weights)
    return np.append(model.coef_, model.intercept_)


@pytest.mark.parametrize("lift", LIFTS)
@pytest.mark.parametrize(
    ("name", "C", "count"),
    [("overlap", math.inf, 120), ("ring", 1e4, 120), ("moons", 0.01, 9), ("moons", 1, 6000)],
)
def test_logistic_regression_agrees_with_scikit_learn(lift, name, C, count):
    features, labels = problem(name, count, lift)
    peer = linear_model.LogisticRegression(alpha=1 / C, solver="newton-cholesky", tol=1e-13, max_iter=500)
    run = train_logistic(features, labels, C)
    assert run.ending == "optimal" and run.answer == pytest.approx(
        theirs(peer, features, labels), rel=1e-6, abs=1e-6
    )


def test_the_estimator_gives_scikit_learns_probabilities_with_weights():
    points, labels = problem(lift="none")
    weights = np.random.default_rng(0).uniform(0, 3, len(labels))
    ours = hsviz.LogisticRegression(lift="none", C=3).fit(40 * points, labels, weights)
    peer = linear_model.LogisticRegression(alpha=1 / 3, solver="newton-cholesky", tol=1e-13).fit(
        40 * points, labels, weights
    )
    assert ours.predict_proba(40 * points) == pytest.approx(peer.predict_proba(40 * points), abs=1e-6)
    assert hsviz.LogisticRegression().fit(*problem("ring", lift="none")).region_.kind == "ball"


def test_with_no_penalty_separable_points_have_no_minimum():
    features, labels = problem("blobs", 30, "none", seed=2)
    with pytest.warns(ConvergenceWarning, match="grow for ever"):
        hsviz.LogisticRegression(lift="none", C=math.inf).fit(features, labels)
    assert (
        train_logistic(np.array([[0.0], [1], [1], [2]]), np.array([-1.0, -1, 1, 1]), math.inf).ending
        == "unbounded"
    )
    svm, w = train_hard(features, labels).solution.w, train_logistic(features, labels, 1e10).answer[:-1]
    assert w @ svm / np.linalg.norm(w) / np.linalg.norm(svm) > 0.999


@pytest.mark.parametrize("lift", LIFTS)
def test_least_squares_and_lda(lift):
    features, labels = problem(lift=lift)
    squares, lda = least_squares(features, labels), discriminant(features, labels)
    assert squares == pytest.approx(theirs(linear_model.LinearRegression(), features, labels))
    assert lda == pytest.approx(theirs(LinearDiscriminantAnalysis(solver="lsqr"), features, labels))
    assert np.ptp(lda[:-1] / squares[:-1]) < 1e-8


def test_lda_uses_a_direction_in_which_the_classes_do_not_spread():
    rows = preset("rings", 2, 0, 0)
    w = discriminant(SPHERE(rows[:, :2]), rows[:, 2])
    assert w[:2].tolist() == [0, 0] and -w[3] / w[2] == pytest.approx(1.25)


@pytest.mark.parametrize(("count", "k"), [(30, 1), (300, 5), (2000, 15)])
def test_neighbours_vote_as_scikit_learns_do(count, k):
    rng = np.random.default_rng(k)
    points, labels = problem(count=count, lift="none")
    points, queries = points + rng.normal(0, 1e-5, points.shape), rng.uniform(-2, 4, (5000, 2))
    shares = KNeighborsClassifier(k).fit(points, labels).predict_proba(queries)
    assert np.array_equal(lead(points, labels, queries, k) >= 0, shares[:, 1] >= shares[:, 0])


@pytest.mark.parametrize("seed", range(6))
def test_the_smallest_circle_is_that_of_cvxpy(seed):
    points = np.random.default_rng(seed).normal(size=(3 + 20 * seed, 2)) * (1, 0.2 + seed)
    center, radius = cp.Variable(2), cp.Variable()
    cp.Problem(cp.Minimize(radius), [cp.norm(point - center) <= radius for point in points]).solve(
        cp.CLARABEL
    )
    circle = enclosing_circle(points)
    assert circle.radius == pytest.approx(radius.value, rel=1e-6)
    assert np.hypot(*(points - circle.center).T).max() == pytest.approx(circle.radius)


@pytest.mark.parametrize(
    ("points", "radius"),
    [
        ([[1, 1]] * 3, 0),
        ([[k, k] for k in (1, 0, 3, 2)], 1.5 * 2**0.5),
        (preset("rings", 2, 0, 0)[:, :2] + 1e6, 1.5),
    ],
)
def test_the_smallest_circle_of_awkward_points(points, radius):
    assert enclosing_circle(np.array(points, float)).radius == pytest.approx(radius)


def test_the_losses_and_their_descent():
    points, labels = problem(lift="none")
    rows, w = (points - 1) * labels[:, None], np.array([0.7, -0.4])
    scores = (points - 1) @ w
    assert mean_loss(LOSSES["hinge"], rows, w) == pytest.approx(metrics.hinge_loss(labels, scores))
    assert mean_loss(LOSSES["logistic"], rows, w) == pytest.approx(
        metrics.log_loss(labels, 1 / (1 + np.exp(-scores)))
    )
    for loss in LOSSES.values():
        slope = [
            (mean_loss(loss, rows, w + h) - mean_loss(loss, rows, w - h)) / 2e-7 for h in 1e-7 * np.eye(2)
        ]
        assert w - descend(loss, rows, w, 1, 1)[1] == pytest.approx(slope, abs=1e-6)
    assert len(descend(LOSSES["squared"], rows, w, 1e4, 30)) < 5


def test_the_bayes_plane_is_the_log_ratio_of_the_densities():
    blue, orange, points = (
        np.array([0.3, 0.1, 0.3]),
        np.array([-0.2, 1, 0.7]),
        np.random.default_rng(0).normal(size=(9, 2)),
    )
    plus, minus = (multivariate_normal(each[:2], each[2] ** 2).logpdf(points) for each in (blue, orange))
    plane = bayes_plane(blue, orange)
    assert SPHERE(points) @ plane[:3] + plane[3] == pytest.approx(plus - minus)


@pytest.mark.parametrize("lift", LIFTS)
@pytest.mark.parametrize("count", range(1, 8))
def test_the_possible_labellings_are_counted_by_covers_theorem(lift, count):
    features = LIFTS[lift](np.random.default_rng(count).normal(size=(count, 2)))
    assert possible(features).sum() == 2 * sum(math.comb(count - 1, k) for k in range(features.shape[1] + 1))
