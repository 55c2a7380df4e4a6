import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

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


def test_what_cannot_be_drawn():
    with pytest.raises(ValueError, match="must be fitted"):
        hsviz.plot(hsviz.SVM(), X, Y)
    with pytest.raises(ValueError, match=r"shape \(n, 2\)"):
        hsviz.plot(hsviz.SVM().fit(X.assign(c=1), Y), X.assign(c=1), Y)


def test_the_library_does_not_import_streamlit():
    code = "import sys, hsviz; hsviz.plot, hsviz.SVM; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
