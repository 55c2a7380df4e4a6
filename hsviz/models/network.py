"""What the networks share."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np

from hsviz.compute.jobs import JOBS, remembered
from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import SPHERE
from hsviz.learn.networks import Network, NetworkRun
from hsviz.learn.validation import as_answers
from hsviz.models.model import NETWORKS, Model, Recipe, RunStep, Sample
from hsviz.models.script import construction, scored_steps
from hsviz.models.split import NetworkSettings, Split, accuracy
from hsviz.picture.formatting import count, percent
from hsviz.picture.marks import Area, Badges, Heat, Lines, Mark, error_marks
from hsviz.picture.palette import INK, PAPER, PLANE, Colour
from hsviz.picture.picture import Picture, Plane, Status, Timeline
from hsviz.state.scene import Scene
from hsviz.state.settings import Settings
from hsviz.state.view import View
from hsviz.views.boundaries import Levels

GRID = 127
CURVE_GROWTH = 1.25  # each step at which the losses are noted is this much later than the last


def unit_name(layer: int, index: int) -> str:
    return f"unit-{layer}-{index}"


def hollow_marks(split: Split) -> list[Mark]:
    """Test points are hollow."""
    positive = split.scene.labels > 0
    return [
        Badges(np.flatnonzero(split.held & positive), "disc", PAPER, 2.9, means="test point (hollow)"),
        Badges(np.flatnonzero(split.held & ~positive), "triangle", PAPER, 2.1, means="test point (hollow)"),
    ]


class NetworkModel(Model[NetworkRun]):
    page = "networks"
    estimator: str
    uses: Sequence[str] = ()  # the settings that matter to it, besides `model` and `hold_out`
    noun = "Step"
    loss = "Loss"
    inputs: Sequence[str] = ("x", "y", "x² + y²")  # what a unit of its first layer sees
    step_type: type[NetworkStep]

    def at(self, scene: Scene, view: View, rivals: int = 1) -> NetworkStep:
        """The `rivals` in one picture share its first slice, so that a drag is answered as quickly."""
        split, options = Split(scene), self.options(scene.settings)
        key = (self.name, split.key, *options.values())
        work = partial(self.train, split.training, **options)
        run, _ = JOBS.advance(key, work, 4 * scene.size, 0.25 / rivals)
        return self.step_type(scene, self, split, run, view, key)


def network_of(scene: Scene) -> NetworkModel:
    return NETWORKS[scene[NetworkSettings].model]


def network_step(scene: Scene, view: View, rivals: int = 1) -> NetworkStep:
    return network_of(scene).at(scene, view, rivals)


@dataclass(frozen=True, eq=False)
class NetworkStep(RunStep):
    model: NetworkModel
    split: Split
    run: NetworkRun
    view: View
    key: Hashable  # of the run

    call: ClassVar[str] = "predict"  # the estimator's method that gives the answers shown
    finest: ClassVar[int] = 1  # the least number of steps between two losses on the chart

    @property
    def step(self) -> int:
        return self.view.step_of(self.run.steps)

    @property
    def pending(self) -> bool:
        return self.run.ending == "running"

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.step, self.run.steps, self.model.noun)

    @cached_property
    def network(self) -> Network:
        return self.run.at(self.step)

    @cached_property
    def planes(self) -> Floats:
        return self.split.in_scene(self.network.planes)

    @cached_property
    def scores(self) -> Floats:
        return self.network.score(self.split.scaling.apply(self.split.scene.points))

    @cached_property
    def wrong(self) -> Indices:
        """The points that are not called by their own class."""
        scene = self.split.scene
        return np.flatnonzero(
            self.network.answers(self.split.scaling.apply(scene.points)) != as_answers(scene.labels)
        )

    @property
    def focus(self) -> int | None:
        """The unit of the first layer that is being pointed at."""
        return next((k for k in range(len(self.planes)) if unit_name(0, k) == self.view.focus), None)

    def unit(self, index: int) -> Classifier:
        return Classifier(SPHERE, self.split.scene.scaling, self.planes[index])

    def colour(self, index: int) -> Colour:
        return PLANE

    def losses(self) -> Floats:
        """Rows (step, training loss, test loss), at steps that thin out as the run goes on."""
        steps, noted = [0], remembered(("losses", self.key), dict[int, list[float]])
        while (later := int(CURVE_GROWTH * steps[-1]) + self.finest) <= self.run.steps:
            steps.append(later)
        if not self.pending and steps[-1] < self.run.steps:
            steps.append(self.run.steps)
        for step in set(steps) - noted.keys():
            network = self.run.at(step)
            noted[step] = [
                network.loss(each.points, each.labels) for each in (self.split.training, self.split.test)
            ]
        return np.array([(step, *noted[step]) for step in steps])

    @abstractmethod
    def verdict(self, steps: str, right: str) -> Status:
        """How the run has ended, given its length and its accuracy in words."""

    def progress(self, steps: str, right: str) -> Status:
        return Status(f"{'After' if self.step < self.run.steps else 'Training:'} {steps}, {right}")

    def status(self) -> Status:
        right = f"{percent(accuracy(self.network, self.split.training))} of the training points are right."
        words = self.progress if self.step < self.run.steps or self.pending else self.verdict
        return words(count(self.step, self.model.noun.lower()), right)

    def region_marks(self, window: Frame, units: bool) -> list[Mark]:
        """With `units`, each unit of the first layer is drawn too."""
        split = self.split
        contours = Contours(
            split.field(self.network), window, GRID + (100 if window.half > 8 * split.scaling.unit else 0)
        )
        # An MLP's score is half its log-odds. An RBF network's runs from about −½ to ½.
        sureness = np.tanh(contours.values[::2, ::2] * (2 / min(2, np.abs(contours.values).max() or 1)) / 2)
        curves = [
            Lines(
                Levels(self.unit(k), window).curves(),
                PLANE,
                1.5,
                opacity=0.75,
                focus=unit_name(0, k),
                means="one unit",
            )
            for k in range(len(self.planes) if units else 0)
        ]
        return [
            Heat.of(np.maximum(sureness, 0.55 * sureness), window, 0.22),
            *curves,
            Lines(contours.curves(), INK, 3, means="boundary"),
        ]

    def marks(self, units: bool = True, focus: int | None = None) -> list[Mark]:
        window, focus = self.view.window, self.focus if focus is None else focus
        marks = self.region_marks(window, units)
        if focus is not None:
            levels = Levels(self.unit(focus), window)
            marks += [
                Area(levels.area(), PLANE, 0.22, "that unit is on"),
                Lines(levels.curves(), PLANE, 4, means="one unit"),
            ]
        return [*marks, *hollow_marks(self.split), error_marks(self.wrong)]

    def picture(self) -> Picture:
        return Picture(
            self.status(), Plane("curved", self.marks()), timeline=self.timeline, pending=self.pending
        )

    def history(self) -> Iterator[list[Any]]:
        split = self.split
        samples = {"training": split.training} | ({"test": split.test} if split.held.any() else {})
        yield ["step", *(f"{name} {measure}" for name in samples for measure in ("loss", "accuracy"))]
        for step in scored_steps(self.step, len(split.scene.rows) * max(1, self.network.size // 4)):
            network = self.run.at(step)
            measures = [
                (network.loss(each.points, each.labels), accuracy(network, each)) for each in samples.values()
            ]
            yield [step, *np.ravel(measures).tolist()]

    def recipe(self) -> Recipe:
        split, options = self.split, self.model.options(self.split.scene.settings) | {"max_iter": self.step}
        if "stop_early" in options:
            options["stop_early"] = False
        return Recipe(self.model.estimator, options, split.scaling, np.flatnonzero(~split.held))

    def script(self) -> list[str]:
        split, options = self.split, self.recipe().options
        lines = ["held = np.zeros(len(X), bool)  # the test points"]
        if split.scaling.stretch != 1:
            lines.insert(0, f"X = X / (1, {split.scaling.stretch})  # each column has its own scale")
        if split.held.any():
            lines += ["for label in 1, -1:", "    held[np.flatnonzero(t == label)[3::4]] = True"]
        lines += [
            f"model = {construction(self.model.estimator, options)}.fit(X[~held], t[~held])",
            f"right = model.{self.call}(X) == t",
            'print("training accuracy:", right[~held].mean())',
        ]
        return [*lines, 'print("test accuracy:", right[held].mean())'] if split.held.any() else lines


Trial = tuple[Settings, Sample]


def study[T](
    key: Hashable, trials: Callable[[], Sequence[Trial]], measure: Callable[[Network], T]
) -> tuple[list[T], bool]:
    """Train many networks in turn. Returns what has been measured so far, and whether that is all."""

    def work() -> Iterator[list[T]]:
        found: list[T] = []
        yield found
        for settings, sample in trials():
            model = NETWORKS[settings[NetworkSettings].model]
            for run in model.train(replace(sample, watched=False), **model.options(settings)):  # noqa: B007
                yield found
            found = [*found, measure(run.at(run.steps))]
        yield found

    return JOBS.advance(key, work, first=0)
