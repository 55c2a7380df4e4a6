import pytest

from hsviz.learn.kernel_svm import fit_kernel
from hsviz.learn.kernels import Kernel
from hsviz.learn.work import done
from tests.support import after, picture, readouts, scene


def test_the_lab_fits_a_kernel_in_a_worker():
    assert readouts(picture(scene("spirals", learner="kernel")))["Errors"] == "0 of 60"


def test_a_fit_that_reaches_its_cap_says_so():
    rows = scene("overlap", count=200, noise=0.3).rows * (10, 10, 1)
    assert "reached its cap" in picture(scene(rows, learner="kernel", kernel="poly", degree=8))["sentence"]


@pytest.mark.parametrize(("degree", "shift"), [(3, 100), (2, 1_000), (2, 30), (5, 8), (1, 1e9)])
def test_far_points_get_the_optimum_or_are_told_that_it_is_not(degree, shift):
    far = scene(scene("ring").rows + (shift, shift, 0), learner="kernel", kernel="poly", degree=degree)
    made, fit = picture(far), done(fit_kernel(far.points, far.labels, Kernel("poly", 1, degree), 100))
    margins = far.labels * ((1 + far.points @ far.points.T) ** degree @ fit.signed + fit.b)
    optimal = margins[abs(fit.signed) < 100].min() > 0.98 and margins[fit.support].max() < 1.02
    assert made["alarm"] == (not optimal) and bool(made["marks"]) == bool(optimal or fit.capped)
    assert not picture(after(far, "scaled", True).scene)["alarm"]


def test_scores_that_are_only_rounding_are_not_drawn():
    rows = [[5, 5, 1], [5, 5, 1], [5, 5, -1], [500, 500, -1]]
    made = picture(scene(rows, learner="kernel", kernel="poly", degree=8, C=0.01))
    assert "Rounding hides" in made["sentence"] and not made["marks"]


def test_huge_coordinates_get_a_message():
    rows = scene("moons").rows * (1e11, 1e11, 1)
    made = picture(scene(rows, learner="kernel", kernel="poly", degree=8))
    assert made["alarm"] and made["actions"][0]["name"] == "scaled"
