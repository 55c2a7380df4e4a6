"""A scene's points as the networks see them, and the settings that the networks share."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats, Mask
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.geometry.scaling import Scaling
from hsviz.learn.networks import Network
from hsviz.learn.validation import FOLDS, as_answers, folds, smaller_class
from hsviz.limits import MAX_EPOCHS
from hsviz.models.model import NETWORKS, Sample
from hsviz.state.checks import flag, number, one_of, whole
from hsviz.state.scene import Scene
from hsviz.state.settings import SettingsGroup, seed_number, setting

FEWEST_TO_SPLIT = 8  # points of each class


class NetworkSettings(SettingsGroup):
    model: str = setting("augmented", one_of(NETWORKS))
    units: int = setting(4, whole(1, 16))
    layers: int = setting(1, whole(1, 3))
    network_rate: float = setting(0.05, number(1e-6, 1e6))
    network_seed: int = setting(1, seed_number)
    balls: bool = setting(True, flag)
    bounded: bool = setting(False, flag)
    clustered: bool = setting(True, flag)
    biased: bool = setting(False, flag)
    epochs: int = setting(0, whole(0, MAX_EPOCHS), attached=True)  # 0 lets training decide when it is done
    hold_out: bool = setting(True, flag)


@dataclass(frozen=True, eq=False)
class Split:
    """The points are scaled by their own spread, and some are kept for testing."""

    scene: Scene

    @cached_property
    def held(self) -> Mask:
        splits = self.scene[NetworkSettings].hold_out and smaller_class(self.scene.labels) >= FEWEST_TO_SPLIT
        return (folds(self.scene.labels) == FOLDS - 1) & splits

    @cached_property
    def scaling(self) -> Scaling:
        return Scaling.of(self.scene.points[~self.held], self.scene.scaling.stretch)

    @cached_property
    def training(self) -> Sample:
        return Sample(self.scaling.apply(self.scene.points[~self.held]), self.scene.labels[~self.held])

    @cached_property
    def test(self) -> Sample:
        """The training points stand in when none are held out."""
        held = self.held if self.held.any() else ~self.held
        return Sample(self.scaling.apply(self.scene.points[held]), self.scene.labels[held])

    @property
    def key(self) -> Hashable:
        return self.scene.fingerprint, self.scene[NetworkSettings].hold_out, self.scene.scaling.stretch

    def field(self, network: Network) -> Callable[[Frame, int], Floats]:
        return lambda frame, side: network.score(self.grid(frame, side)).reshape(side, side)

    def grid(self, frame: Frame, side: int) -> Floats:
        return frame.scaled(self.scaling).grid(side).reshape(-1, 2)

    def in_scene(self, planes: Floats) -> Floats:
        """Planes through the bowl that the scene shows, which stands on the scene's scaling."""
        x, y = self.scene.scaling.apply(np.array(self.scaling.center)).tolist()
        return SPHERE.unscale(planes, Scaling((x, y), self.scaling.unit / self.scene.scaling.unit))


def accuracy(network: Network, sample: Sample) -> float:
    return float(np.mean(network.answers(sample.points) == as_answers(sample.labels)))
