import numpy as np
import pytest
from scipy.spatial import ConvexHull

from hsviz.geometry.hulls import hull_outline, hull_triangles
from hsviz.geometry.lifts import SPHERE


def cloud(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(rng.choice([5, 12, 100, 400]), 2))
    return np.round(2 * points) / 2 if seed % 3 == 0 else points * 10.0 ** rng.integers(-1, 2)


@pytest.mark.parametrize("seed", range(20))
def test_an_outline_has_the_area_and_the_perimeter_of_qhulls(seed):
    theirs, (x, y) = ConvexHull(cloud(seed)), hull_outline(cloud(seed)).T
    assert (x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2 == pytest.approx(theirs.volume)
    assert np.hypot(np.diff(x), np.diff(y)).sum() == pytest.approx(theirs.area)


@pytest.mark.parametrize("seed", range(30))
def test_the_faces_close_up_and_have_the_area_of_qhulls(seed):
    points = SPHERE(cloud(seed))
    a, b, c = points[(faces := hull_triangles(points)).T]
    assert len(faces) == 2 * len(np.unique(faces)) - 4
    area = np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
    assert area == pytest.approx(ConvexHull(points).area, rel=1e-2)


def test_points_in_one_place_on_a_line_and_on_a_circle():
    assert hull_outline(np.ones((5, 2))).tolist() == [[1, 1]] * 3
    assert hull_outline(np.arange(5.0)[:, None] * [1, 2]).tolist() == [[0, 0], [4, 8], [0, 0]]
    square = SPHERE(np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]]))
    assert len(hull_triangles(square)) == 4 and len(hull_triangles(np.ones((9, 3)))) >= 4
