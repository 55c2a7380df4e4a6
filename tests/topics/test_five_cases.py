import numpy as np
import pytest

from hsviz import region
from hsviz.geometry.frame import Frame
from hsviz.geometry.regions import KINDS, cases
from hsviz.limits import Refusal
from hsviz.topics.five_cases.handles import PlaneSettings
from hsviz.topics.five_cases.tour import tour
from tests import support
from tests.support import T, formulas, named, readouts, scene

DISC = scene("rings", plane=(0.5, -0.25, -1, -0.2))


def picture(scene, **view):
    return support.picture(scene, "five_cases", **view)


def after(scene, name, value=None, **view):
    return support.after(scene, name, value, "five_cases", **view).scene


def circle(scene):
    found = region(scene[PlaneSettings].plane[:3], scene[PlaneSettings].plane[3])
    return found.kind, *np.round([*found.center, found.radius], 9)


@pytest.mark.parametrize("frame", [Frame(), Frame(0.237, -0.1, 0.97), Frame(2, 2, 1.75), Frame(300, -70, 45)])
def test_each_card_leads_to_its_case_within_the_view(frame):
    for kind in KINDS:
        made = picture(after(DISC, "case", kind, frame=frame), frame=frame)
        assert made["region"] == named(made, "case")["value"] == kind
        if kind in KINDS[2:]:
            assert frame.holds(np.array(named(made, "rim")["at"]))
    assert "single point" in picture(after(DISC, "case", "point", frame=frame), frame=frame)["sentence"]


def test_the_stop_of_theta_is_tangency_for_any_plane():
    for a1, a2, q in np.random.default_rng(0).uniform(-2, 2, (100, 3)).round(2).tolist():
        start = DISC.changed(plane=(a1, a2, q or 1, 0))
        touching = picture(after(start, "theta", named(picture(start), "theta")["stops"][1]))
        assert "just touches" in touching["sentence"]
        assert touching["region"] == ("ball" if q < 0 else "everything")


def test_the_plane_follows_the_circle():
    moved = after(after(DISC, "centre", [0.1, 0.2]), "rim", [0.4, 0.6])
    assert circle(moved) == ("ball", 0.1, 0.2, 0.5)
    assert named(picture(moved), "rim")["at"] == pytest.approx([0.4, 0.6])
    assert circle(after(moved, "centre", [-1, 0])) == ("ball", -1, 0, 0.5)
    assert circle(after(moved, "flip")) == ("exterior", 0.1, 0.2, 0.5)


def test_a_single_point_stays_one_when_dragged():
    point = after(DISC, "case", "point")
    for place in np.random.default_rng(1).uniform(-1, 1, (50, 2)).round(3).tolist():
        point = after(point, "centre", place)
        assert circle(point) == ("ball", *place, 0)


def test_the_plane_follows_the_line():
    line = after(DISC.changed(plane=(1, 0, 0, 0)), "rim", [0.25, 0.5])
    assert line[PlaneSettings].plane == (1, 0, 0, 0.25)
    assert after(line, "turn", [0.25, 0.9])[PlaneSettings].plane == pytest.approx((0, 1, 0, 0.5))


def test_the_map_sticks_to_the_half_plane_and_to_tangency():
    assert picture(after(DISC, "map", [0.03, 1]))["region"] == "half-space"
    assert circle(after(DISC, "map", [-1, -0.1]))[3] == 0


def test_the_map_is_coloured_by_the_true_case():
    areas = [mark for mark in named(picture(DISC), "cases")["marks"] if mark["kind"] == "area"]
    places = np.random.default_rng(2).uniform(-2, 2, (400, 2))
    truth = np.array([region([0.5, -0.25, q], -b).kind for q, b in places])
    for kind, area in zip(["exterior", "everything", "ball", "empty"], areas, strict=True):
        assert (support.inside(area["outlines"], places) != (truth == kind)).sum() <= 1


def test_the_tour_visits_all_five_without_a_jump():
    path = tour((0.5, -0.25, -1.0, 0.2), Frame())
    kinds = [KINDS[k] for k in cases(path)]
    visited = [kind for i, kind in enumerate(kinds) if not i or kind != kinds[i - 1]]
    assert visited[:6] == ["ball", "empty", "ball", "half-space", "exterior", "everything"]
    grid = Frame().grid(120).reshape(-1, 2)
    positive = path @ np.column_stack([grid, (grid**2).sum(axis=1), np.ones(len(grid))]).T >= 0
    assert (positive[1:] != positive[:-1]).mean(axis=1).max() < 0.1
    assert path[0].tolist() == path[-1].tolist() == [0.5, -0.25, -1.0, 0.2]


def test_a_slider_takes_over_from_the_tour():
    shown = picture(DISC, step=200)
    assert after(DISC, "a1", 1, step=200)[PlaneSettings].plane[1:] == tuple(
        named(shown, name)["value"] for name in ("a2", "a3", "theta")
    )


def test_the_square_is_completed_for_any_a3():
    first, second = formulas(picture(DISC.changed(plane=(4, -2, -2, 2))))
    assert first.endswith("=−2((x−1)2+(y+0.5)2−0.25)")
    assert "=(1,−0.5)" in second and second.endswith("=0.25")


def test_rings_are_separated_by_hand():
    shown = DISC.changed(show_points=True)
    assert readouts(picture(shown.changed(plane=(0, 0, -1, -1))))["Errors"] == "0 of 16"
    assert readouts(picture(shown.changed(plane=(0, 0, -1, -3))))["Errors"] == "8 of 16"


def test_a_step_of_the_lab_opens_here():
    change = support.after(scene(T, learner="perceptron", lift="none"), "tilt", step=2)
    assert change.go == "five_cases" and change.scene[PlaneSettings].plane == (2, 2, 0, 0)


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 1e308, "1"])
def test_a_weight_that_is_no_finite_number_is_named(value):
    with pytest.raises(Refusal, match="w₃ must be a number"):
        after(DISC, "a3", value)
