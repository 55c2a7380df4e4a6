import time

import numpy as np
import pytest

from hsviz.compute.jobs import Jobs


def test_a_long_job_comes_in_slices_and_is_then_remembered():
    made = []

    def slow():
        for k in range(3):
            time.sleep(0.02)
            made.append(k)
            yield k

    jobs = Jobs(1000)
    assert [jobs.advance("a", slow) for _ in range(5)] == [
        (0, False),
        (1, False),
        (2, False),
        (2, True),
        (2, True),
    ]
    assert made == [0, 1, 2]


def test_the_oldest_results_make_room():
    jobs = Jobs(2000)
    first = [jobs.advance(key, lambda: iter([np.zeros(100)]))[0] for key in "abc"]
    assert jobs.size == 1600
    assert jobs.advance("c", lambda: iter([None]))[0] is first[2]
    assert jobs.advance("a", lambda: iter([None]))[0] is None


def test_a_failure_is_not_remembered_as_a_result():
    jobs = Jobs(1000)
    with pytest.raises(ZeroDivisionError):
        jobs.advance("a", lambda: (1 / k for k in (1, 0)))
    assert jobs.advance("a", lambda: iter([5])) == (5, True)
