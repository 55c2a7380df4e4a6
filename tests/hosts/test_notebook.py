"""`hsviz.Lab` and `hsviz.load`, without a browser."""

import json
import math
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from sklearn.svm import SVC

import hsviz
from hsviz import Lab
from hsviz.catalogue import fit_of
from hsviz.exchange.loading import scene_from
from hsviz.exchange.scene_file import write_scene
from hsviz.exchange.standalone import finished
from hsviz.state.settings import DECLARED
from hsviz.topics.catalogue import SUBJECTS
from tests.support import picture, readouts, scene

RING = scene("ring", noise=0.15)
X, y = RING.points, np.where(RING.labels > 0, "in", "a-out")
UNITS = {"ordinary": (1, 0), "far": (1e4, 1e6), "lopsided": ((1, 500), 0)}


def on_screen(lab):
    page, drawn, view = scene_from(lab.link)
    finished(page, drawn, view)
    return fit_of(page, drawn, view)


def test_the_model_has_the_margin_of_the_app_and_not_of_the_defaults():
    lab = Lab()
    shown = float(readouts(picture(scene("ring")))["Margin"])
    assert lab.model.margin_ == pytest.approx(shown, abs=1e-3) == pytest.approx(0.11, abs=0.005)
    assert Lab(*hsviz.load(lab.link)).model.margin_ == lab.model.margin_


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"lift": "quadratic", "C": 3},
        {"lift": "none"},
        {"learner": "perceptron", "shuffled": True, "step": 7},
        {"learner": "logistic"},
        {"learner": "kernel"},
        {"page": "networks", "epochs": 30},
        {"page": "networks", "model": "rbf"},
    ],
)
def test_the_model_gives_the_scores_on_screen_in_the_callers_units(units, settings):
    points = X * UNITS[units][0] + UNITS[units][1]
    lab = Lab(points, y, **settings)
    step, model = on_screen(lab), lab.model
    shown = (
        step.classifier.score(points) if hasattr(step, "classifier") else getattr(step, "fit", step).scores
    )
    assert model.decision_function(points) == pytest.approx(shown, abs=1e-6)
    assert (
        np.array_equal(lab.X, points)
        and lab.y.tolist() == y.tolist()
        and set(model.predict(points)) <= set(y)
    )
    if hasattr(step, "classifier") and hasattr(model, "coef_"):
        assert step.scene.lift(points) @ model.coef_ + model.intercept_ == pytest.approx(shown, abs=1e-6)


def test_C_is_that_of_scikit_learn():
    overlap = scene("overlap")
    lab = Lab(overlap.points, overlap.labels, lift="none")
    lab.C = np.float64(0.5)
    reference = SVC(kernel="linear", C=0.5, tol=1e-9).fit(lab.X, lab.y)
    assert lab.model.coef_ == pytest.approx(reference.coef_[0], abs=1e-5)
    lab.C = math.inf
    assert lab.model is None and lab.margin == "hard"


@pytest.mark.parametrize("page", SUBJECTS)
def test_every_topic_opens_on_the_callers_points(page):
    for topic in SUBJECTS[page].topics or [None]:
        lab = Lab(X[:20], y[:20], page=page, epochs=5, **({"topic": topic} if topic else {}))
        assert np.array_equal(lab.X, X[:20]) and scene_from(lab.link)[0] == page


def test_changes_from_either_side_are_observed_once():
    lab, seen = Lab(pd.DataFrame(X, columns=["a", "b"]), y), []
    lab.observe(lambda change: seen.append(change.name), ["X", "y", "lift"])
    lab.lift = "none"
    lab.X = lab.X + 1
    lab.X, lab.y = X[:10], y[:10]
    drawn = json.loads(json.dumps(lab.state))
    drawn["points"].append([0, 0, 1])
    lab.set_state({"state": drawn})
    assert seen == ["lift", "X", "X", "y", "X", "y"] and lab.y[-1] == "in" and lab.names[:2] == ("a", "b")


def test_a_blank_plane_and_one_class():
    assert (
        Lab([], []).X.shape == (0, 2)
        and Lab([[0, 0]], [True]).y.tolist() == [True]
        and Lab([], []).model is None
    )


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"X": X}, "both X and y"),
        ({"X": np.ones((4, 3)), "y": [0, 1, 0, 1]}, r"shape \(n, 2\)"),
        ({"X": [["a", "b"]], "y": [1]}, "only numbers"),
        ({"X": [[0, 0], [math.nan, 1]], "y": [0, 1]}, "Row 1"),
        ({"X": X, "y": y[:5]}, "60 rows and y has 5"),
        ({"X": X[:3], "y": [0, 1, 2]}, "two classes, not 3"),
        ({"X": X[:2], "y": [1, None]}, "missing"),
        ({"X": X[:2], "y": [1, math.nan]}, "missing"),
        ({"X": np.ones((50_001, 2)), "y": np.ones(50_001)}, "at most 50,000"),
        ({"X": X, "y": y, "seed": 3}, "seed would replace"),
        ({"lfit": "none"}, "Did you mean lift"),
        ({"c": 1}, "Did you mean C"),
        ({"C": -1}, "C must be"),
        ({"page": "nowhere"}, "page must be"),
        ({"page": "svm", "topic": "story"}, "topic must be"),
    ],
)
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(ValueError, match=cause):
        Lab(**given)


def test_a_refused_change_leaves_all_as_it_was():
    lab = Lab(X, y)
    with pytest.raises(ValueError, match="lift must be"):
        lab.update(X[:4], y[:4], lift="cube")
    assert len(lab.X) == 60
    lab.X = X[:4]
    with pytest.raises(ValueError, match="Set y too"):
        _ = lab.model


def test_load_reads_a_file_and_refuses_a_bad_link(tmp_path):
    (file := tmp_path / "a.json").write_bytes(write_scene(*scene_from(Lab(X, y).link)))
    assert np.array_equal(np.column_stack(hsviz.load(file)), RING.rows)
    with pytest.raises(ValueError, match="cut off"):
        hsviz.load(Lab().link[:-30])


def test_the_example_notebook_runs():
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "notebook.ipynb", 4)
    printed = json.dumps(NotebookClient(notebook, timeout=60).execute())
    assert "margin: 0.11" in printed and "['versicolor' 'virginica']" in printed


def test_no_setting_hides_an_attribute_of_the_widget():
    assert set(dir(Lab())) & DECLARED.keys() == {"model"}


def test_what_is_drawn_while_a_cell_runs_is_kept_with_what_the_cell_sets():
    lab = Lab(X, y)
    drawn = json.loads(json.dumps(lab.state))
    drawn["points"].append([0, 0, 1])
    lab.C = 3
    lab.set_state({"state": drawn})
    assert (len(lab.X), lab.C) == (61, 3) == (len(lab.state["points"]), lab.state["settings"]["C"])
    assert not DECLARED.keys() & {"page", "points", "frame", "step", "camera"}


def test_new_points_leave_the_callers_choices_alone():
    lab = Lab(100 * X, y, scaled=False, lift="none", margin="hard")
    lab.X = 200 * X
    lab.y = y[::-1]
    assert (lab.scaling, lab.margin) == (None, "hard")
    lab.scaled = True
    scaling, lab.y = lab.scaling, y
    assert lab.scaling == scaling is not None


@pytest.mark.parametrize(("name", "value"), [("lerner", "svm"), ("pixels", 100), ("step", -1)])
def test_a_bad_assignment_is_refused(name, value):
    with pytest.raises(ValueError, match=name):
        setattr(Lab(), name, value)
