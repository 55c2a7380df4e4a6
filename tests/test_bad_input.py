import pytest

from tests.fuzzing import TARGETS, attempt


@pytest.mark.parametrize("name", TARGETS)
def test_bad_input_gives_a_result_or_a_refusal(name):
    accepted = [attempt(name, seed) for seed in range(60 if name == "visits" else 200)]
    assert all(accepted) if name == "visits" else 0.05 < sum(accepted) / len(accepted) < 0.95
