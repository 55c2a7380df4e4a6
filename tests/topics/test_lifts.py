import numpy as np
import pytest

from hsviz.geometry.lifts import LIFTS
from hsviz.topics.lifts.polar import best_threshold
from tests import support
from tests.support import cells, formulas, named, readouts, scene, trace_points


def picture(topic, start="ring", **settings):
    return support.picture(scene(start, topic=topic, **settings), "lifts")


@pytest.mark.parametrize(
    ("slope", "height", "name"),
    [
        (0, 0.4, "a circle"),
        (0.5, 0.4, "an ellipse"),
        (1, 0.4, "a parabola"),
        (1.5, 0.4, "a branch of a hyperbola"),
        (2, -0.3, "a branch of a hyperbola"),
        (2, 0, "a pair of rays"),
        (1, 0, "a ray"),
        (0.5, -0.3, "nothing"),
        (1, -0.3, "nothing"),
    ],
)
def test_each_cut_is_named_and_lies_on_both_plane_and_surface(slope, height, name):
    for surface, power in ("cone", 1), ("bowl", 2):
        made = picture("cone", slope=slope, height=height, surface=surface)
        x, y, z = trace_points(made, "section").T
        assert made["sentence"].endswith(f"the cone gives {name}.")
        assert z == pytest.approx(height + slope * y, abs=1e-5)
        assert z == pytest.approx(np.hypot(x, y) ** power, abs=1e-5)
        assert len(z) or name == "nothing"


@pytest.mark.parametrize("name", ["Ellipse", "Parabola", "Hyperbola"])
def test_the_examples_are_the_conics_they_claim_to_be(name):
    chosen = support.after(scene("ring", topic="conics"), "conic_example", name, "lifts").scene
    assert name.lower() in support.picture(chosen, "lifts")["sentence"]


@pytest.mark.parametrize("inputs", [1, 2, 10])
def test_the_weight_counts_are_those_of_the_lifts(inputs):
    counts = [str(lift(np.ones((1, inputs))).shape[1] + 1) for lift in LIFTS.values()]
    assert cells(picture("conics", inputs=inputs), "") == counts


def test_a_step_is_stretched_outwards_and_not_round():
    assert readouts(picture("distortion", pair=[[1, 0], [2, 0]]))["After"] == "3.162"
    assert readouts(picture("distortion", pair=[[1, 0], [0, 1]]))["Stretch"] == "×1"


def test_boolean_functions_are_counted_and_a_rhombus_gives_way():
    square = picture("binary")
    assert [row[1:] for row in cells(square)] == [["14", "104"], ["14", "104"], ["16", "254"], ["16", "256"]]
    assert square["alarm"] and square["region"] == "none"
    assert [picture("binary", bend=bend)["region"] for bend in (0.1, -0.1)] == ["ball", "exterior"]


def test_the_polar_map_needs_the_centre_that_the_lift_finds():
    wrong = picture("polar")
    assert readouts(wrong)["Polar map"] != "0 errors" == readouts(wrong)["Lift"]
    assert readouts(picture("polar", pole=named(wrong["side"], "pole")["value"]))["Polar map"] == "0 errors"


def test_the_best_threshold_against_trying_them_all():
    rng = np.random.default_rng(0)
    for _ in range(50):
        distances, labels = rng.integers(1, 6, 9).astype(float), rng.choice([-1.0, 1.0], 9)
        radius, inside = best_threshold(distances, labels)
        fewest = min((labels * s * (r - distances) <= 0).sum() for r in np.arange(0.5, 6) for s in (1, -1))
        assert (labels * inside * (radius - distances) <= 0).sum() == fewest


def test_the_difference_neuron_in_numbers():
    assert "(x−1)2+(y+2)2≤32⇔2x−4y−(x2+y2)+4≥0" in formulas(picture("difference", ball=(1, -2, 3)))


def test_shifting_the_rings_explodes_the_count_unless_they_are_scaled():
    updates = [readouts(picture("scaling", offset=shift))["Updates"] for shift in (0, 1, 3)]
    assert updates == ["3", "15", "3,336"]
    assert int(readouts(picture("scaling", offset=3, offset_scaled=True))["Updates"]) < 10
