import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import hsviz
from hsviz import SVM, NotSeparableError, Perceptron
from hsviz.data.presets import preset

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
    code = f"import sys, hsviz.pictures.catalogue; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


ESTIMATORS = [
    hsviz.Perceptron(),
    hsviz.SVM(),
    hsviz.SVM(lift="quadratic"),
    hsviz.AugmentedMLP(max_iter=200),
    hsviz.RBFNetwork(),
    hsviz.RCENetwork(),
]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_scikit_learns_own_checks(estimator):
    check_estimator(estimator)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=str)
def test_among_scikit_learns_tools(estimator):
    iris = load_iris(as_frame=True)
    X, y = iris.data, iris.target_names[iris.target]
    name, value = next(iter(estimator.get_params().items()))
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), OneVsRestClassifier(estimator))
    search = GridSearchCV(pipeline, {f"onevsrestclassifier__estimator__{name}": [value]}, cv=3).fit(X, y)
    assert search.best_score_ > 0.8
    assert (pickle.loads(pickle.dumps(search)).predict(X) == search.predict(X)).all()
