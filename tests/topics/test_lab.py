import itertools

import numpy as np
import pytest

from hsviz.data.presets import PRESETS
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings
from tests.support import T, after, parts, picture, readouts, scene, trace_points

AWKWARD = {
    "none": [],
    "one": [[0, 0, 1]],
    "both labels": [[1, 1, 1], [1, 1, -1]],
    "duplicates": [[0, 0, 1], [0, 0, 1], [1, 0, -1], [1, 0, -1]],
    "collinear": [[0.1, 0.1, -1], [0.2, 0.2, 1], [0.3, 0.3, -1]],
    "huge": [[1e12, 0, 1], [-1e12, 5, -1], [0, 0, 1]],
    "tiny": [[1e-200, 0, 1], [0, 0, -1]],
}
LEARNERS = [{"learner": "perceptron", "budget": 2000}, {"margin": "hard"}, {"margin": "soft"}]


@pytest.mark.parametrize("data", [*PRESETS, *AWKWARD])
def test_every_scene_has_a_finite_picture_at_every_stage(data):
    for learner, lift, step in itertools.product(LEARNERS, ["none", "sphere", "quadratic"], [0, 1, None]):
        made = picture(scene(AWKWARD.get(data, data), lift=lift, **learner), step=step)
        assert made["sentence"].endswith(".")
        assert "None" not in str(made["marks"]) + str(made["space"]["box"])  # JSON has null for NaN
        assert "nan" not in made["sentence"] + str(readouts(made).values())


def test_the_lab_opens_on_a_separated_ring_under_a_tilted_plane():
    made = picture(scene("ring"))
    assert made["region"] == "ball" and readouts(made)["Errors"] == "0 of 60"
    assert np.ptp(trace_points(made, "section")[:, 2]) > 0.2


def test_readouts_for_data_t():
    assert readouts(picture(scene(T, lift="none"))) == {
        "Case": "3 · Half-plane",
        "w": "(0.4, 0.8)",
        "b": "−2.6",
        "Errors": "0 of 3",
        "Margin": "1.118",
        "Support vectors": "2",
    }


def test_lifted_rings():
    made = picture(scene("rings", margin_planes=True))
    assert made["sentence"] == "The SVM predicts blue inside a circle."
    assert (readouts(made)["Centre"], readouts(made)["Radius"]) == ("(0, 0)", "1.118")
    assert readouts(made)["Margin"] == "1" and readouts(made)["Clearance"] == "0.382"
    rings = [part["indices"] for part in parts(made["marks"]) if part.get("shape") == "ring"]
    assert sorted(itertools.chain(*rings)) == list(range(16))
    for name, height in {"plane": 1.25, "margin +1": 0.25, "margin −1": 2.25}.items():
        assert trace_points(made, name)[:, 2] == pytest.approx(height)


def test_raising_the_points():
    heights = [trace_points(picture(scene("rings", rise=rise)), "negative")[0, 2] for rise in (0, 0.5, 1)]
    floor = trace_points(picture(scene("rings")), "floor")[0, 2]
    assert heights == pytest.approx([floor, (floor + 2.25) / 2, 2.25])


@pytest.mark.parametrize(
    ("rows", "lift", "words"),
    [
        (AWKWARD["both labels"], "sphere", "(1, 1) is both blue and orange"),
        ([*T, [1.5, 1, 1]], "none", "blue point lies between two orange"),
        (
            [[0, 0, 1], [4, 0, 1], [0, 4, 1], [1, 1, -1]],
            "none",
            "orange point lies inside a triangle of blue",
        ),
        ("xor", "none", "crosses"),
        ("xor", "sphere", "four marked points"),
        ("islands", "sphere", "five marked points"),
    ],
)
def test_a_witness_is_explained_and_has_a_way_out(rows, lift, words):
    stuck = scene(rows, lift=lift)
    made = picture(stuck)
    assert words in made["sentence"] and made["region"] == "none"
    soft = made["actions"][-1]
    assert picture(after(stuck, soft["name"], soft["value"]).scene)["region"] != "none"


def test_w_equal_to_zero():
    made = picture(scene([[0, 0, 1], [2, 0, -1], [-1, 2, -1], [-1, -2, -1]], lift="none", margin="soft"))
    assert "w = 0" in made["sentence"] and made["region"] == "empty"


def test_out_of_budget_offers_to_go_on():
    slow = scene(T, lift="none", learner="perceptron", budget=5)
    go_on = picture(slow)["actions"][0]
    assert "It needed 13 updates" in picture(after(slow, go_on["name"], go_on["value"]).scene)["sentence"]


def test_scaling_stays_as_it_was_when_switched_on():
    scaled = after(scene("rings"), "scaled", True).scene
    assert scaled[DataSettings].scaling == pytest.approx((0, 0, 1.25**0.5))
    assert Scene(scaled.rows[:5], scaled.settings).scaling == scaled.scaling


def test_no_slider_replaces_a_drawing():
    preset, drawn = ({part.get("name") for part in parts(picture(scene(rows)))} for rows in ("ring", T))
    assert preset - drawn >= {"count", "noise", "seed", "shift"}
