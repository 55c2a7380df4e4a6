import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import hsviz
from tests.support import scene

RING = scene("ring")
X, Y = (
    pd.DataFrame(RING.points * 10 + 2000, columns=["<b>a</b>", "$b$"]),
    np.where(RING.labels > 0, "<i>", "0"),
)


@pytest.mark.parametrize(
    "model",
    [
        hsviz.SVM(),
        hsviz.Perceptron(lift="quadratic"),
        hsviz.AugmentedMLP(random_state=0),
        make_pipeline(StandardScaler(), SVC()),
    ],
)
def test_the_drawn_boundary_is_the_models(model):
    figure = hsviz.plot(model.fit(X, Y), X, Y)
    (curve,) = (trace for trace in figure.data if trace.type == "scatter" and trace.line.width == 3)
    boundary = pd.DataFrame(np.c_[curve.x, curve.y], columns=X.columns).dropna()
    assert len(boundary) > 50 and np.abs(model.decision_function(boundary)).max() < 0.05
    assert any(trace.type == "mesh3d" for trace in figure.data)
    assert (figure.layout.xaxis.title.text, figure.data[0].name) == ("&lt;b&gt;a&lt;/b&gt;", "&lt;i&gt;")


def rings(figure):
    traces = [
        trace for trace in figure.data if trace.type == "scatter" and trace.marker.symbol == "circle-open"
    ]
    return sorted((x, y) for trace in traces for x, y in zip(trace.x, trace.y, strict=True))


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("model", [hsviz.SVM(), KNeighborsClassifier(4), DecisionTreeClassifier()])
def test_any_frame_and_any_classifier(frame, model):
    table = frame({"heat": RING.points[:, 0], "time": RING.points[:, 1]})
    figure = hsviz.plot(model.fit(table, Y), table, Y[:, None])
    assert (figure.layout.xaxis.title.text, figure.layout.yaxis.title.text) == ("heat", "time")
    assert f"{(model.predict(table) != Y).sum()} error" in figure.layout.title.text


@pytest.mark.parametrize(
    "model",
    [
        hsviz.SVM("none", C=100),
        make_pipeline(StandardScaler(), hsviz.SVM("none", C=100)),
        GridSearchCV(make_pipeline(StandardScaler(), SVC(kernel="linear")), {"svc__C": [100]}, cv=2),
    ],
)
def test_only_support_vectors_are_ringed(model):
    train, y = [[0, 0], [4, 0], [-3, 1], [7, 1]], [0, 1, 0, 1]
    figure = hsviz.plot(model.fit(train, y), train, y)
    assert rings(figure) == [(0, 0), (4, 0)] and any(trace.line.dash == "dash" for trace in figure.data[:6])
    assert rings(hsviz.plot(model, [[1, 2], [3, -2], [-2, 0], [6, 3]], y)) == []


@pytest.mark.parametrize("model", [hsviz.SVM(), hsviz.KernelSVM(), SVC()])
@pytest.mark.parametrize("share", [0.25, 0.5])
def test_a_test_point_on_a_support_vector_is_not_ringed(model, share):
    points, labels = load_iris(return_X_y=True)
    train, test, y_train, y_test = train_test_split(
        points[50:, :2], labels[50:], test_size=share, random_state=0
    )
    vectors = sorted(map(tuple, model.fit(train, y_train).support_vectors_))
    assert set(vectors) & set(map(tuple, test)) and rings(hsviz.plot(model, test, y_test)) == []
    assert rings(hsviz.plot(model, train, y_train)) == vectors


@pytest.mark.parametrize("dtype", [np.float32, float])
@pytest.mark.parametrize("lightest", [0, 1])
@pytest.mark.parametrize("svm", [SVC(), hsviz.SVM()])
def test_rings_behind_a_scaler(dtype, lightest, svm):
    points, weights = X.to_numpy(dtype), np.where(np.arange(len(X)) % 3, 1, lightest)
    model = Pipeline([("scale", StandardScaler()), ("svm", svm)]).fit(points, Y, svm__sample_weight=weights)
    vectors = model[0].inverse_transform(svm.support_vectors_)
    found = np.array(rings(hsviz.plot(model, points, Y)))
    assert found == pytest.approx(np.array(sorted(vectors.tolist())), abs=1e-3)


def test_what_cannot_be_drawn():
    with pytest.raises(ValueError, match="must be fitted"):
        hsviz.plot(hsviz.SVM(), X, Y)
    with pytest.raises(ValueError, match=r"shape \(n, 2\)"):
        hsviz.plot(hsviz.SVM().fit(X.assign(c=1), Y), X.assign(c=1), Y)


def test_the_library_does_not_import_streamlit():
    code = "import sys, hsviz; hsviz.plot, hsviz.SVM; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
