import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.feature_selection import RFE
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

import hsviz
from hsviz import SVM, NotSeparableError, Perceptron
from hsviz.data.presets import preset
from hsviz.geometry.lifts import LIFTS

RING = preset("ring", 100, 0.01, 3)
X, Y = RING[:, :2], np.where(RING[:, 2] > 0, "within", "beyond")
MODELS = pytest.mark.parametrize("make", [Perceptron, lambda **options: SVM(C=math.inf, **options)])


@MODELS
@pytest.mark.parametrize(("unit", "offset"), [(600, 0), (1e-6, 0), (1, 1e8)])
def test_any_units_give_the_same_circle(make, unit, offset):
    plain, moved = make().fit(X, Y), make().fit(X * unit + offset, Y)
    assert moved.score(X * unit + offset, Y) == 1
    assert (moved.region_.contains(X * unit + offset) == (Y == "within")).all()
    assert (moved.region_.center - offset) / unit == pytest.approx(plain.region_.center, abs=1e-5)
    assert moved.region_.radius / unit == pytest.approx(plain.region_.radius, abs=1e-5)


@MODELS
def test_weights_are_in_the_callers_units(make):
    points = 40 * X + 7
    model = make().fit(points, Y)
    by_hand = np.c_[points, (points**2).sum(axis=1)] @ model.coef_ + model.intercept_
    assert by_hand == pytest.approx(model.decision_function(points))


@MODELS
def test_the_quadratic_lift_learns_an_ellipse_in_three_dimensions(make):
    points = np.random.default_rng(0).normal(size=(300, 3))
    size = ((points - 0.2) ** 2) @ [1, 6, 0.3]
    points, y = points[np.abs(size - 3) > 0.5], size[np.abs(size - 3) > 0.5] < 3
    model = make(lift="quadratic").fit(points, y)
    assert model.coef_.size == 9 and (model.region_.contains(points) == y).all()
    assert model.region_.center == pytest.approx([0.2] * 3, abs=0.3)


def test_mirror_symmetry_gives_a_half_space():
    half = np.random.default_rng(0).uniform(0.1, 1, (9, 2))
    for C in (1, math.inf):
        model = SVM(C=C).fit(np.r_[half, half * [-1, 1]] + 0.3, [1] * 9 + [0] * 9)
        assert model.region_.kind == "half-space"


def test_the_witness_survives_pickling():
    with pytest.raises(NotSeparableError, match="finite C") as raised:
        SVM(lift="none", C=math.inf).fit([[0], [1], [5], [2]], [0, 1, 0, 1])
    assert pickle.loads(pickle.dumps(raised.value)).indices.tolist() == raised.value.indices.tolist()


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (SVM(C=0), "C must"),
        (SVM(C=math.nan), "C must"),
        (SVM(lift="cone"), "lift must"),
        (Perceptron(max_updates=0), "max_"),
    ],
)
def test_bad_parameters_are_named(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(X, Y)


def test_the_core_imports_no_heavy_library():
    heavy = {"streamlit", "sklearn", "cvxpy", "pandas"}
    code = f"import sys, hsviz.topics.catalogue; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


ESTIMATORS = [
    hsviz.Perceptron(),
    hsviz.SVM(),
    hsviz.SVM(lift="quadratic"),
    hsviz.AugmentedMLP(max_iter=200),
    hsviz.LogisticRegression(),
    hsviz.RBFNetwork(),
    hsviz.RCENetwork(),
]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_scikit_learns_own_checks(estimator):
    # A weight is not a repeat where the run depends on the order or the number of the rows.
    ordered = isinstance(estimator, Perceptron | hsviz.AugmentedMLP)
    expected = (
        {"check_sample_weight_equivalence_on_dense_data": "as in scikit-learn's own"} if ordered else {}
    )
    check_estimator(estimator, expected_failed_checks=expected)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_among_scikit_learns_tools(estimator):
    iris = load_iris(as_frame=True)
    X, y = iris.data, iris.target_names[iris.target]
    name, value = next(iter(estimator.get_params().items()))
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), OneVsRestClassifier(estimator))
    search = GridSearchCV(pipeline, {f"onevsrestclassifier__estimator__{name}": [value]}, cv=3).fit(X, y)
    assert search.best_score_ > 0.8
    assert (pickle.loads(pickle.dumps(search)).predict(X) == search.predict(X)).all()


OVERLAP = preset("overlap", 90, 0.02, 2)[:70]
WEIGHTS = np.random.default_rng(0).integers(0, 4, 70) / 2
WEIGHINGS = pytest.mark.parametrize(
    ("class_weight", "sample_weight"),
    [(None, WEIGHTS), ("balanced", None), ({1: 3}, WEIGHTS), ("balanced", WEIGHTS)],
)


@WEIGHINGS
@pytest.mark.parametrize(("ours", "kernel"), [(SVM(lift="none"), "linear"), (hsviz.KernelSVM(), "rbf")])
def test_weights_mean_what_they_do_in_svc(ours, kernel, class_weight, sample_weight):
    X, y = OVERLAP[:, :2], OVERLAP[:, 2].astype(int)
    theirs = SVC(kernel=kernel, gamma=1, class_weight=class_weight, tol=1e-9).fit(X, y, sample_weight)
    ours.set_params(class_weight=class_weight).fit(X, y, sample_weight)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=1e-4)
    assert ours.alpha_.shape == (70,) and X[ours.support_].tolist() == ours.support_vectors_.tolist()


@WEIGHINGS
def test_weights_mean_what_they_do_in_the_perceptron(class_weight, sample_weight):
    X, y = (rows := preset("blobs", 90, 0, 1)[:70])[:, :2] + 0.7, rows[:, 2].astype(int)
    ours = Perceptron("none", standardize=False, class_weight=class_weight).fit(X, y, sample_weight)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, class_weight=class_weight).fit(
        X, y, sample_weight=sample_weight
    )
    assert ours.history_[-1] == pytest.approx([*theirs.coef_[0], *theirs.intercept_])


def test_weights_move_the_mlps_odds_as_they_move_scikit_learns():
    X, y, weights = [[0], [0], [1], [1]], [0, 1, 0, 1], [1, 3, 4, 1]
    theirs = MLPClassifier((4,), "tanh", solver="lbfgs", alpha=0, random_state=0).fit(X, y, weights)
    ours = hsviz.AugmentedMLP(random_state=0, stop_early=False).fit(X, y, weights)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=0.01)


def test_a_failed_refit_leaves_no_old_weights():
    model = SVM(lift="none", C=math.inf).fit([[0], [1]], ["a", "b"])
    with pytest.raises(NotSeparableError):
        model.fit([[0], [1], [2]], ["p", "q", "p"])
    with pytest.raises(NotFittedError):
        model.predict([[0]])
    assert not hasattr(model, "coef_")


def test_an_mlp_that_is_cut_short_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        hsviz.AugmentedMLP(max_iter=2).fit(X, Y)


@pytest.mark.parametrize(("lift", "getter"), [("none", "auto"), ("quadratic", "feature_importances_")])
def test_feature_elimination(lift, getter):
    X = np.random.default_rng(0).normal(size=(200, 5))
    chosen = RFE(SVM(lift=lift), n_features_to_select=2, importance_getter=getter).fit(X, X[:, 1] > X[:, 3])
    assert chosen.get_support(indices=True).tolist() == [1, 3] and chosen.estimator_.coef_.ndim == 1


def test_a_far_outlier_makes_no_false_witness():
    assert SVM(C=math.inf).fit([*X, [999999999, 0]], [*Y, "beyond"]).score(X, Y) == 1


@pytest.mark.parametrize(
    ("name", "lift", "C"),
    [("ring", "sphere", 1), ("ring", "none", 1), ("moons", "quadratic", 100), ("xor", "none", 1)],
)
def test_many_noisy_points_are_solved_exactly(name, lift, C):
    rows, rng = np.resize(preset(name, 9000, 0.02, 1), (9000, 3)), np.random.default_rng(0)
    y = rows[:, 2] * np.where(rng.random(9000) < 0.05, -1, 1)
    model = SVM(lift, C, standardize=False).fit(rows[:, :2], y)
    features, alpha = LIFTS[lift](rows[:, :2]), model.alpha_
    primal = (
        model.coef_ @ model.coef_ / 2 + C * np.maximum(0, 1 - y * model.decision_function(rows[:, :2])).sum()
    )
    assert alpha.sum() - np.sum(((alpha * y) @ features) ** 2) / 2 == pytest.approx(primal, rel=1e-9)
    assert abs(alpha @ y) < 1e-6 and alpha.min() >= 0 and alpha.max() <= C
