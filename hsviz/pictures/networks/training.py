"""The network that a scene asks for, trained in slices."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hsviz.geometry import Floats, Mask
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import LIFTS
from hsviz.geometry.scaling import Scaling
from hsviz.learn.networks import Network, NetworkRun
from hsviz.learn.networks.mlp import Layout, initial, train_mlp
from hsviz.learn.networks.rbf import train_rbf
from hsviz.learn.networks.rce import train_rce
from hsviz.learn.validation import FOLDS, as_answers, folds, smaller_class
from hsviz.limits import HISTORY_BYTES, MAX_BALLS, MAX_EPOCHS
from hsviz.pictures.jobs import JOBS
from hsviz.scene import Scene
from hsviz.settings import Settings

EPOCHS = 2_000  # the most, until the user asks to go on
FEWEST_TO_SPLIT = 8  # points of each class
CURVE_GROWTH = 1.25  # each step at which the losses are noted is this much later than the last


@dataclass(frozen=True)
class Model:
    label: str
    augment: str | None = None  # for an MLP
    noun: str = "Epoch"
    loss: str = "Log loss"


MODELS = {
    "plain": Model("Plain MLP", "none"),
    "augmented": Model("Augmented MLP", "input"),
    "deep": Model("All layers augmented", "all"),
    "rbf": Model("RBF network", noun="Step", loss="Squared error"),
    "rce": Model("RCE network", noun="Step", loss="Share not right"),
}


@dataclass(frozen=True)
class Recipe:
    """All the settings that decide a network's run."""

    model: str
    units: int
    layers: int
    network_rate: float
    network_seed: int
    balls: bool
    bounded: bool
    clustered: bool
    biased: bool
    epochs: int

    @staticmethod
    def of(settings: Settings, **changes: Any) -> Recipe:
        return Recipe(**{name: getattr(settings, name) for name in Recipe.__annotations__} | changes)

    @property
    def layout(self) -> Layout:
        return Layout(2, (self.units,) * self.layers, MODELS[self.model].augment or "none")

    @property
    def most_epochs(self) -> int:
        return min(MAX_EPOCHS, HISTORY_BYTES // (4 * self.layout.size) // 1000 * 1000)

    def train(self, points: Floats, labels: Floats, keep: bool = True) -> Iterator[NetworkRun]:
        rng = np.random.default_rng(self.network_seed)
        if self.model == "rce":
            return train_rce(points, labels, MAX_BALLS)
        if self.model == "rbf":
            return train_rbf(points, labels, self.units, rng, self.clustered, self.biased)
        return train_mlp(
            self.layout,
            initial(self.layout, points, labels, rng, self.balls),
            points,
            labels,
            rate=self.network_rate,
            epochs=min(self.epochs or EPOCHS, self.most_epochs),
            bounded=self.bounded and self.model != "plain",
            stop_early=not self.epochs,
            keep=keep,
        )


Sample = tuple[Floats, Floats]  # scaled points and their labels


@dataclass(frozen=True, eq=False)
class Split:
    """A scene's points as the networks see them: scaled by their own spread, with some kept for testing."""

    scene: Scene

    @cached_property
    def held(self) -> Mask:
        splits = self.scene.settings.hold_out and smaller_class(self.scene.labels) >= FEWEST_TO_SPLIT
        return (folds(self.scene.labels) == FOLDS - 1) & splits

    @cached_property
    def scaling(self) -> Scaling:
        return Scaling.of(self.scene.points[~self.held], self.scene.scaling.stretch)

    @cached_property
    def training(self) -> Sample:
        return self.scaling.apply(self.scene.points[~self.held]), self.scene.labels[~self.held]

    @cached_property
    def test(self) -> Sample:
        """The training points stand in when none are held out."""
        held = self.held if self.held.any() else ~self.held
        return self.scaling.apply(self.scene.points[held]), self.scene.labels[held]

    @property
    def key(self) -> Hashable:
        return self.scene.fingerprint, self.scene.settings.hold_out, self.scene.scaling.stretch

    def field(self, network: Network) -> Callable[[Frame, int], Floats]:
        return lambda frame, side: network.score(self.grid(frame, side)).reshape(side, side)

    def grid(self, frame: Frame, side: int) -> Floats:
        return frame.scaled(self.scaling).grid(side).reshape(-1, 2)

    def in_scene(self, planes: Floats) -> Floats:
        """Planes through the bowl that the scene shows, which stands on the scene's scaling."""
        x, y = self.scene.scaling.apply(np.array(self.scaling.center)).tolist()
        return LIFTS["sphere"].unscale(planes, Scaling((x, y), self.scaling.unit / self.scene.scaling.unit))


def accuracy(network: Network, sample: Sample) -> float:
    return float(np.mean(network.answers(sample[0]) == as_answers(sample[1])))


@dataclass(frozen=True, eq=False)
class Training:
    run: NetworkRun
    noted: dict[int, tuple[float, float]]  # the losses by step, which all the reports of one run share

    def losses(self, split: Split, recipe: Recipe) -> Floats:
        """Rows (step, training loss, test loss), at steps that thin out as the run goes on."""
        steps, least = [0], 5 if MODELS[recipe.model].augment else 1
        while (later := int(CURVE_GROWTH * steps[-1]) + least) <= self.run.steps:
            steps.append(later)
        if self.run.ending != "running" and steps[-1] < self.run.steps:
            steps.append(self.run.steps)
        for step in steps:
            if step not in self.noted:
                network = self.run.at(step)
                self.noted[step] = network.loss(*split.training), network.loss(*split.test)
        return np.array([(step, *self.noted[step]) for step in steps])


def training_of(split: Split, recipe: Recipe, rivals: int = 1) -> Training:
    """The `rivals` in one picture share its first slice, so that a drag is answered as quickly."""

    def reports() -> Iterator[Training]:
        noted: dict[int, tuple[float, float]] = {}
        return (Training(run, noted) for run in recipe.train(*split.training))

    return JOBS.advance(("network", split.key, recipe), reports, 4 * split.scene.size, first=0.25 / rivals)[0]


Trial = tuple[Recipe, Sample]


def study[T](
    key: Hashable, trials: Callable[[], Sequence[Trial]], measure: Callable[[Network], T]
) -> tuple[list[T], bool]:
    """Train many networks in turn. Returns what has been measured so far, and whether that is all."""

    def work() -> Iterator[list[T]]:
        found: list[T] = []
        yield found
        for recipe, sample in trials():
            for run in recipe.train(*sample, keep=False):  # noqa: B007
                yield found
            found = [*found, measure(run.at(run.steps))]
        yield found

    return JOBS.advance(key, work, first=0)
