import numpy as np
import pytest

from hsviz.data.presets import PRESETS, Cloud, preset
from hsviz.learn.hard_margin import train_hard
from hsviz.state.settings import DataSettings
from tests.support import after, scene


@pytest.mark.parametrize("name", PRESETS)
def test_each_opens_in_view(name):
    change = after(scene([], scaling=(5, 5, 2)), "preset", name)
    assert change.scene.has_both_classes and change.scene[DataSettings].scaling is None
    assert 0.5 < np.abs(change.scene.points - change.frame.center).max() / change.frame.half < 1


@pytest.mark.parametrize("name", [name for name, each in PRESETS.items() if isinstance(each, Cloud)])
def test_count_noise_and_seed(name):
    rows = preset(name, 51, 0.05, 4)
    assert rows.shape == (51, 3) and rows[:, 2].sum() == 1
    assert np.array_equal(rows, preset.__wrapped__(name, 51, 0.05, 4))
    assert not np.array_equal(rows, preset(name, 51, 0.05, 5))
    blur = PRESETS[name].blur  # the two Gaussians are drawn as one
    spread = (rows - preset(name, 51, 0, 4))[:, :2].std()
    assert spread == pytest.approx(np.hypot(0.05, blur) - blur, rel=0.25)


@pytest.mark.parametrize(
    ("name", "separable"),
    [
        ("blobs", "none"),
        ("T", "none"),
        ("ring", "sphere"),
        ("rings", "sphere"),
        ("xor", "quadratic"),
        ("spirals", None),
    ],
)
def test_the_simplest_lift_that_separates_each(name, separable):
    scenes = [scene(name, lift=lift) for lift in ("none", "sphere", "quadratic")]
    working = [each.lift.name for each in scenes if train_hard(each.features, each.labels).solution]
    assert next(iter(working), None) == separable
