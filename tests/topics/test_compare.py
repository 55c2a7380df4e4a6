import math

import numpy as np
import pytest
from sklearn.svm import SVC

from hsviz.data.presets import preset
from hsviz.limits import Refusal
from hsviz.state.scene import Scene
from hsviz.topics.compare.settings import RIVALS
from tests import support
from tests.support import T, after, cells, named, readouts, scene, texts


def picture(topic, rows="ring", **settings):
    return support.picture(scene(rows, topic=topic, **settings), "compare")


def boundaries(start):
    return {mark["means"]: np.array(mark["lines"]) for mark in support.picture(start, "compare")["marks"]}


def test_a_far_point_moves_least_squares_and_leaves_the_svm_alone():
    start = scene("blobs", lift="none", count=16)
    rows = start.rows.copy()
    rows[np.argmax(rows[:, 0] + rows[:, 1]), :2] = 4, 2
    before, moved = boundaries(start), boundaries(Scene(rows, start.settings))
    assert before["SVM"] == pytest.approx(moved["SVM"])
    assert np.abs(before["Least squares"] - moved["Least squares"]).max() > 0.1


def test_two_to_four_models_are_shown():
    start = scene("ring")
    for name in "lda", "neighbours":
        start = after(start, f"with_{name}", True, "compare").scene
    made = support.picture(start, "compare")
    assert cells(made, "Model") == ["Logistic", "Least squares", "LDA", "Nearest neighbours"]
    assert {"logistic", "squares", "lda"} <= {trace["name"] for trace in made["space"]["traces"]}
    with pytest.raises(Refusal, match="needs two models"):
        after(scene("ring", rivals=["svm", "lda"]), "with_lda", False, "compare")


@pytest.mark.parametrize(
    ("rows", "settings", "said"),
    [
        (T[:2], {}, "All the points are orange"),
        ([[1, 1, 1], [1, 1, -1]], {}, "the SVM has no hard margin"),
        ([[1, 1, 1], [1, 1, -1]], {"rivals": ["logistic", "lda"]}, "has w = 0, and so no boundary"),
        ([[k, 2 * k, 1 if k > 3 else -1] for k in range(8)], {"rivals": RIVALS[1:5]}, "Each makes 0 errors"),
        (T, {"penalised": False}, "weights grow for ever"),
        (T, {"rivals": ["svm", "neighbours"]}, "Every point is a neighbour"),
        ("xor", {"rivals": ["perceptron", "lda"]}, "never stops"),
    ],
)
def test_awkward_points_get_a_true_sentence(rows, settings, said):
    assert said in picture("side-by-side", rows, **settings)["sentence"]


def test_the_study_of_margins_reports_what_it_measured():
    made = picture("margin-helps", "blobs", lift="none", count=10, noise=0.15, seed=4)
    runs, (svm,) = (np.array(mark["at"]) for mark in named(made, "margins and errors")["marks"])
    rows, fresh = preset("blobs", 10, 0.15, 4), preset("blobs", 2000, 0.15, 4 + 10**6)
    peer = SVC(kernel="linear", C=1e6, tol=1e-9).fit(rows[:, :2], rows[:, 2])
    assert svm == pytest.approx(
        [1 / np.linalg.norm(peer.coef_), 100 - 100 * peer.score(fresh[:, :2], fresh[:, 2])], rel=1e-4
    )
    worse, better = (runs[:, 1] > svm[1]).sum(), (runs[:, 1] < svm[1]).sum()
    assert (
        runs[:, 0].max() <= svm[0]
        and better
        and f"{worse} did worse and {better} did better" in made["sentence"]
    )


def test_a_drawing_is_tested_on_its_own_held_out_points():
    rows = preset("moons", 80, 0.2, 1).tolist()
    made = picture("margin-helps", rows, study="gamma", C=10)
    assert "trains on 60 points, and is tested on 20 points that are held out" in texts(made)
    (training,) = named(made, "errors against γ")["marks"][1]["lines"]
    assert training[0][1] > 0 == training[-1][1]
    assert "needs 4 points of each colour" in picture("margin-helps", T)["sentence"]
    assert "no margin to compare" in picture("margin-helps", rows)["sentence"]


def test_the_points_sit_on_the_chosen_loss():
    made = picture("losses", "overlap", lift="none", loss="squared")
    dots = np.vstack([mark["at"] for mark in named(made, "losses")["marks"] if mark["kind"] == "dots"])
    assert len(dots) == 60 and dots[:, 1] == pytest.approx((1 - dots[:, 0]) ** 2)
    assert f"{dots[:, 1].mean():.2f}" in made["sentence"]


@pytest.mark.parametrize(
    ("loss", "rate", "said"),
    [
        ("squared", 0.6, "has settled"),
        ("squared", 0.01, "still moving"),
        ("squared", 5, "overshoot"),
        ("hinge", 20, "too high"),
        ("zero-one", 1, "cannot move"),
    ],
)
def test_what_becomes_of_a_descent(loss, rate, said):
    assert said in picture("descent", "overlap", descent_loss=loss, descent_rate=rate)["sentence"]


def test_the_learned_circle_approaches_the_best():
    def excess(count):
        best, mine = (float(value[:-1]) for value in readouts(picture("gaussians", drawn=count)).values())
        return mine - best

    assert excess(8) > 2 and abs(excess(2000)) < 0.3
    made = picture("gaussians", gaussians=[[0.5, 0, 0.5], [-0.5, 0, 0.5]])
    assert made["region"] == "half-space" and "is a line" in made["sentence"]
    assert float(readouts(made)["Least possible error"][:-1]) == pytest.approx(
        50 * math.erfc(2**-0.5), abs=0.8
    )


@pytest.mark.parametrize(("lift", "most"), [("none", 3), ("sphere", 4), ("quadratic", 6)])
def test_the_most_points_that_are_shattered(lift, most):
    assert (
        f"so they shatter {most} points"
        in picture("shattering", shatter_lift=lift, shattered=most)["sentence"]
    )
    assert "do not shatter" in picture("shattering", shatter_lift=lift, shattered=most + 1)["sentence"]


def test_a_click_on_a_thumbnail_opens_its_boundary_or_its_witness():
    def keys(x, y):
        opened = after(scene([], topic="shattering"), "thumbnail", [x, y], "compare").scene
        return [meaning for *_, meaning in support.picture(opened, "compare")["key"]]

    assert "boundary" in keys(1.2, 0.1) and "witness" in keys(2, -0.8)  # labellings 1 and 6


def test_the_lab_offers_the_smallest_circle_round_one_colour():
    start = scene([[0, 0, -1], [6, 0, -1], [3, 1, -1]])
    (offer,) = support.picture(start)["actions"]
    made = support.picture(after(start, offer["name"], offer["value"]).scene)
    assert readouts(made) == {"Centre": "(3, 0)", "Radius": "3"} and "diameter" in made["sentence"]
    x, _, z = support.trace_points(made, "plane").T
    assert z == pytest.approx(6 * x, abs=1e-3)


def test_logistic_regression_in_the_lab_has_steps_and_shading():
    made = support.picture(scene("ring", learner="logistic"))
    assert made["timeline"]["steps"] > 3 and made["marks"][0]["kind"] == "heat"
    assert made["sentence"] == "Logistic regression predicts blue inside a circle."
