import pytest

from hsviz.state.scene import Scene
from tests.fuzzing import TARGETS, attempt
from tests.support import picture


@pytest.mark.parametrize("name", TARGETS)
def test_bad_input_gives_a_result_or_a_refusal(name):
    accepted = [attempt(name, seed) for seed in range(60 if name == "visits" else 200)]
    assert all(accepted) if name == "visits" else 0.05 < sum(accepted) / len(accepted) < 0.95


def test_negligible_numbers_are_zero():
    made = Scene.from_data({"points": [[5e-324, 1e-99, 1]], "settings": {"plane": [1, 0, 5e-324, 0]}})
    assert made.points.tolist() == [[0, 1e-99]] and picture(made, "five_cases")["region"] == "half-space"
