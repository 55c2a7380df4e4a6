"""Lecture C: every number in it is computed."""

import ast
import subprocess
import sys

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from hsviz.learn.validation import folds
from hsviz.topics.svm.settings import SvmTopics
from tests import support
from tests.support import T, cells, formulas, named, parts, readouts, scene, texts, trace_points

WITH_OUTLIER = [*T, [1.5, 1, 1]]


def picture(topic, rows=T, step=None, **settings):
    return support.picture(scene(rows, topic=topic, **{"lift": "none"} | settings), "svm", step=step)


def test_the_notes_line_against_the_best():
    said = picture("which", hand=[[1, 3], [3, 1]])["sentence"]
    assert said == "Your boundary has margin 0.707. The best has 1.118."


def test_scores_and_distances():
    made = picture("constraints", hand=[[1, 3], [3, 1]])
    assert cells(made, "f") == ["−2", "−1", "2"] and cells(made, "f/‖w‖") == ["−1.41", "−0.71", "1.41"]


@pytest.mark.parametrize(
    ("reading", "best", "scaled"),
    [
        ("notes", "(0.5, 0.5, −2)", "(1/2,1/2,−2)=(0.5,0.5,−2)"),
        ("T", "(0.4, 0.8, −2.6)", "(1,1,−4)"),
        ("notes-blue", "(2, 0, −3)", None),
    ],
)
def test_the_three_readings_of_the_notes(reading, best, scaled):
    loaded = support.after(scene("ring", topic="canonical"), "reading", reading, "svm").scene
    made = support.picture(loaded, "svm")
    assert readouts(made)["The SVM's (w, b)"] == best
    if scaled is None:
        assert "gets a point wrong" in made["sentence"]
        return
    canonical = support.picture(loaded.changed(scale=named(made["panel"], "scale")["stops"][1]), "svm")
    assert canonical["sentence"].startswith("This is the canonical") and formulas(canonical)[0].endswith(
        scaled
    )


@pytest.mark.parametrize(
    ("rows", "lift"), [(T, "none"), ("blobs", "none"), ("ring", "sphere"), ("rings", "sphere")]
)
def test_the_optimum_is_the_feasible_point_nearest_the_origin(rows, lift):
    chart = named(picture("derivation", rows, lift=lift), "weights")
    (outline,), optimum = chart["marks"][0]["outlines"], np.array(named(chart, "trial")["at"])
    assert (np.array(outline) @ optimum).min() == pytest.approx(optimum @ optimum)
    places = optimum + np.linalg.norm(optimum) * np.random.default_rng(0).uniform(-1, 1, (25, 2))
    said = [picture("derivation", rows, lift=lift, trial=w)["sentence"] for w in places.tolist()]
    assert [text.startswith("This w is feasible") for text in said] == support.inside(
        [outline], places
    ).tolist()


def test_the_programme_is_written_out():
    made = picture("programme")
    assert cells(made) == [
        ["−w₁ − w₂ − b ≥ 1", "1.4", ""],
        ["−2w₁ − w₂ − b ≥ 1", "1", "active"],
        ["3w₁ + 3w₂ + b ≥ 1", "1", "active"],
    ]
    assert formulas(made)[1:] == ["w=(2/5,4/5)=(0.4,0.8)", "b=−13/5=−2.6"]


@pytest.mark.parametrize(
    ("rows", "index", "outcome"),
    [
        (T, 0, "does not move"),
        (T, 1, "1.118 to 1.414"),
        (T, 2, "one class"),
        (WITH_OUTLIER, 3, "is feasible"),
    ],
)
def test_switching_a_constraint_off(rows, index, outcome):
    off = support.after(scene(rows, topic="programme", lift="none"), "constraint", index, "svm").scene
    assert outcome in support.picture(off, "svm")["sentence"]
    assert support.after(off, "constraint", index, "svm").scene[SvmTopics].off == ()


def test_cvxpy_agrees_and_its_code_runs_as_shown():
    assert "w = (0.4, 0.8), b = −2.6" in texts(picture("programme", cvxpy_check=True))
    assert "infeasible* too" in texts(picture("programme", WITH_OUTLIER, cvxpy_check=True))
    made = picture("programme", WITH_OUTLIER, cvxpy_check=True, margin="soft", C=1)
    code = next(part["text"] for part in parts(made) if part.get("kind") == "code")
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert ast.literal_eval(printed) == ("optimal", pytest.approx([0.25, 0.75, -2], abs=1e-6))


def test_the_dual_of_t():
    made = picture("dual")
    assert cells(made, "α") == ["0", "2/5 = 0.4", "2/5 = 0.4"]
    assert cells(made, "Role") == ["outside", "on the margin", "on the margin"]
    assert made["sentence"] == "The primal and the dual both equal 0.4. No other α or b is optimal."
    assert set(cells(picture("dual", dual_part="proof"), "Holds")) == {"✓"}


def test_the_dual_says_what_is_not_unique():
    assert "α is not unique" in picture("dual", "rings", lift="sphere")["sentence"]
    assert "b is not unique" in picture("dual", [T[0], T[2]], margin="soft", C=0.1)["sentence"]


def test_the_nearest_points_of_the_hulls():
    assert readouts(picture("hulls")) == {"p₊": "(3, 3)", "p₋": "(2, 1)", "‖p₊ − p₋‖": "2.236"}
    ends = trace_points(picture("hulls", "rings", lift="sphere"), "gap")
    assert ends[0] - ends[1] == pytest.approx([0, 0, -2], abs=1e-6)


@pytest.mark.parametrize(
    ("C", "alpha", "slack"),
    [(10, "(4.5,6,0.5,10)", "(0,0,0,2)"), (1, "(0.375,1,0.375,1)", "(0,0.25,0,1.875)")],
)
def test_the_soft_margin_of_the_lecture(C, alpha, slack):
    assert formulas(picture("soft", WITH_OUTLIER, C=C))[1:] == [f"α={alpha}", f"ξ={slack}"]


@pytest.mark.parametrize("lift", ["none", "sphere", "quadratic"])
def test_each_slack_ends_on_its_own_margin(lift):
    start = scene("overlap", lift=lift, C=30)
    model = SVC(kernel="linear", C=30, tol=1e-8).fit(start.features, start.labels)
    drawn = np.array(picture("soft", "overlap", lift=lift, C=30)["marks"][-1]["lines"])
    assert len(drawn) > 3
    assert np.abs(model.decision_function(start.lift(drawn[:, 1]))) == pytest.approx(1, abs=1e-3)


def test_held_out_accuracy_against_scikit_learn():
    start = scene("overlap", lift="none")
    split, model = PredefinedSplit(folds(start.labels)), SVC(kernel="linear", C=5, tol=1e-8)
    called = cross_val_predict(model, start.points, start.labels, cv=split)
    counts = [[str(((start.labels == t) & (called == s)).sum()) for s in (1, -1)] for t in (1, -1)]
    assert [row[1:] for row in cells(picture("soft", "overlap", C=5))] == counts


def test_the_lift_as_a_kernel_gives_three_concentric_circles():
    made = picture("kernels", "rings")
    circles = [np.hypot(*np.array(mark["lines"][0]).T) for mark in made["marks"][1:4]]
    assert [radii.mean() for radii in circles] == pytest.approx([0.5, 1.5, 1.25**0.5])
    assert max(radii.std() for radii in circles) < 1e-9
