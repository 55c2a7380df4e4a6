import numpy as np
import pytest

from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import LIFTS
from hsviz.geometry.quadrics import conic_name
from hsviz.geometry.regions import distances, plane_of
from hsviz.geometry.sections import area_in, bowl_section, curve_in
from tests.support import inside


def planes(count=300):
    rng = np.random.default_rng(0)
    return (
        rng.normal(size=(count, 4))
        * np.c_[np.ones((count, 2)), rng.choice([0, 1e-14, 0.05, 1, 5], count), np.ones(count)]
    )


def test_each_section_lies_on_plane_and_bowl():
    sections = [(plane, bowl_section(plane, 2)) for plane in planes()]
    assert sum(len(section) > 0 for _, section in sections) > 150
    for plane, section in sections:
        assert section @ plane[:3] + plane[3] == pytest.approx(0, abs=1e-9)
        assert section[:, 2] == pytest.approx((section[:, :2] ** 2).sum(axis=1))
        if len(section) and not np.allclose(section[0], section[-1]):
            assert section[[0, -1], 2] == pytest.approx(4)  # an open arc ends at the lip


def test_the_tinted_area_is_the_positive_region():
    rng = np.random.default_rng(1)
    for plane in planes(600):
        frame = Frame(*rng.normal(size=2), rng.choice([0.1, 1, 5]))
        X = frame.center + rng.uniform(-frame.half, frame.half, (80, 2))
        f = LIFTS["sphere"](X) @ plane[:3] + plane[3]
        clear = np.abs(f) > 0.01 * np.abs(f).max()
        assert (inside(area_in(plane, frame), X) == (f > 0))[clear].all()


def test_a_huge_circle_is_an_accurate_arc():
    plane = np.array([1, 0, -1e-15, -0.25])
    (arc,) = curve_in(plane, Frame(0, 0, 1))
    assert arc[:, 0] == pytest.approx(0.25, abs=1e-12)
    assert np.ptp(arc[:, 1]) > 2


def test_a_circle_seen_from_its_centre():
    plane = plane_of(np.zeros(2), 0.5, -1)
    assert distances(plane, curve_in(plane, Frame())[0]) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    ("diagonal", "a", "b", "name"),
    [
        ([1, 1], [2, 0], -1, "circle"),
        ([-1, -2], [0, 0], 1, "ellipse"),
        ([1, -1], [0, 0], 1, "hyperbola"),
        ([1, 0], [0, 1], 0, "parabola"),
        ([1, -1], [2, 0], 1, "pair of crossing lines"),
        ([1, 0], [0, 0], -1, "pair of parallel lines"),
        ([0, 0], [1, 0], 0, "line"),
        ([1, 2], [0, 0], 0, "point"),
        ([1, 2], [0, 0], 1, "nothing"),
    ],
)
def test_conic_names_do_not_depend_on_rotation(diagonal, a, b, name):
    turn = np.array([[0.6, -0.8], [0.8, 0.6]])
    assert conic_name(turn @ np.diag(diagonal) @ turn.T, turn @ a, b) == name
