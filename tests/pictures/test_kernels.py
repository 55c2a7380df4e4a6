import time

import numpy as np
import pytest

from hsviz.learn.kernel_svm import fit_kernel
from hsviz.learn.kernels import Kernel
from hsviz.limits import Refusal
from hsviz.pictures import workers
from tests.support import after, picture, readouts, scene


def test_the_lab_fits_a_kernel_in_a_worker():
    assert readouts(picture(scene("spirals", learner="kernel")))["Errors"] == "0 of 60"


def test_a_fit_that_reaches_its_cap_says_so():
    rows = scene("overlap", count=200, noise=0.3).rows * (10, 10, 1)
    assert "reached its cap" in picture(scene(rows, learner="kernel", kernel="poly", degree=8))["sentence"]


@pytest.mark.parametrize(("degree", "shift"), [(3, 100), (2, 1_000), (2, 30), (5, 8), (1, 1e9)])
def test_far_points_get_the_optimum_or_are_told_that_it_is_not(degree, shift):
    far = scene(scene("ring").rows + (shift, shift, 0), learner="kernel", kernel="poly", degree=degree)
    made, fit = picture(far), fit_kernel(far.points, far.labels, Kernel("poly", 1, degree), 100)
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


def until(condition):
    for _ in range(1000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened.")


def test_work_that_nobody_asks_about_is_ended_and_can_be_taken_up_again(monkeypatch):
    monkeypatch.setattr(workers, "ABANDONED", 0.4)
    worker = workers.Worker(0)
    assert next(worker.results("time:sleep", 600)) is None
    until(lambda: worker.process and worker.process.poll() is not None)
    assert list(worker.results("numpy:hypot", 3, 4))[-1] == np.float64(5)


def test_work_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(workers, "WORKER_SECONDS", 1)
    *_, last = workers.Worker(0).results("time:sleep", 600)
    assert isinstance(last, Refusal) and "stopped after" in str(last)


def test_a_fit_that_was_stopped_is_tried_again(monkeypatch):
    answers = iter([workers.Stopped("It was stopped."), "fitted"])
    monkeypatch.setattr(workers.QUICK, "results", lambda *call: iter([next(answers)]))
    first, second = (workers.elsewhere("again", "any:thing", np.zeros((1, 2))) for _ in range(2))
    assert isinstance(first, Refusal) and second == "fitted"
