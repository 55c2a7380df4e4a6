"""The perceptron."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.lifts import LIFTS
from hsviz.learn.perceptron import PerceptronRun, train_perceptron
from hsviz.limits import MAX_UPDATES
from hsviz.models.linear import LinearModel, LinearStep
from hsviz.models.model import Options, Recipe, Sample
from hsviz.models.script import construction
from hsviz.picture.blocks import Block, Button, Group, Slider, Toggle
from hsviz.picture.formatting import count, errors_phrase, subscript, vector
from hsviz.picture.marks import Badges, Mark
from hsviz.picture.palette import PLANE
from hsviz.picture.picture import Change, Handler, Status
from hsviz.state.checks import flag, list_of, whole
from hsviz.state.checks import number as number_from
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, Settings, SettingsGroup, seed_number, setting, weight
from hsviz.state.view import View


class PerceptronSettings(SettingsGroup):
    budget: int = setting(100_000, whole(1, MAX_UPDATES))
    rate: float = setting(1.0, number_from(1e-6, 1e6))
    shuffled: bool = setting(False, flag)
    order_seed: int = setting(1, seed_number)
    # (w, b). It counts as zero unless it suits the lift.
    start: tuple[float, ...] = setting((), list_of(weight, 6), attached=True)


def start_of(scene: Scene) -> Floats:
    start = PERCEPTRON.options(scene.settings)["start"]
    return np.array(start) if start else np.zeros(len(scene.lift.terms) + 1)


def _set_start(index: int, scene: Scene, view: View, value: Any) -> Change:
    start = start_of(scene).tolist()
    return Change(scene.changed(start=[value if k == index else each for k, each in enumerate(start)]))


def perceptron_options(scene: Scene, order: bool = True) -> Group:
    s, start = scene[PerceptronSettings], start_of(scene)
    names = [*(f"w{subscript(k)}" for k in range(1, len(start))), "b"]
    blocks: list[Block] = [
        Slider("rate", "Rate", s.rate, 0.01, 10, "η, which multiplies each update.", 0.02, True, (0.1, 1))
    ]
    shuffled = order and s.shuffled
    if order:
        help = "Otherwise the points are visited as they were drawn."
        blocks.append(Toggle("shuffled", "Shuffle the order", s.shuffled, help))
    if shuffled:
        blocks.append(Slider("order_seed", "Seed", s.order_seed, 0, 100, "It fixes the order.", step=1))
    blocks += [
        Slider(f"start{k}", name, weight, -5, 5, "Its value at the start.", 0.1, stops=(0,))
        for k, (name, weight) in enumerate(zip(names, start.tolist(), strict=True))
    ]
    if start.any():
        blocks.append(Button("start", "Start from zero", []))
    changed = s.rate != 1 or shuffled or start.any()
    return Group(blocks, "Rate, order and start" if order else "Rate and start", bool(changed))


class PerceptronModel(LinearModel[PerceptronRun]):
    name, label, subject = "perceptron", "Perceptron", "The perceptron"
    events: ClassVar[Mapping[str, Handler]] = {f"start{k}": partial(_set_start, k) for k in range(6)}

    def options(self, settings: Settings) -> Options:
        s, lift = settings[PerceptronSettings], settings[DataSettings].lift
        start = s.start if len(s.start) == len(LIFTS[lift].terms) + 1 else None
        shuffle = s.order_seed if s.shuffled else None
        return {"lift": lift, "max_updates": s.budget, "rate": s.rate, "start": start, "shuffle": shuffle}

    def train(
        self, sample: Sample, lift: str, max_updates: int, rate: float, start: Any, shuffle: int | None = None
    ) -> Iterator[PerceptronRun]:
        """`shuffle` is the seed of the order of the points, if that is not the order given."""
        features = LIFTS[lift](sample.points)
        if start is not None and np.shape(start) != (features.shape[1] + 1,):
            raise ValueError(f"start must list {features.shape[1]} weights and then the intercept.")
        return train_perceptron(
            features,
            sample.labels,
            max_updates,
            rate=rate,
            start=None if start is None else np.array(start, float),
            order=None if shuffle is None else np.random.default_rng(shuffle).permutation(len(features)),
            importance=sample.importance,
            pauses=sample.watched,
        )

    def at(self, scene: Scene, view: View) -> PerceptronStep:
        return PerceptronStep(scene, self.run(scene), view)

    def more_controls(self, scene: Scene) -> list[Block]:
        return [perceptron_options(scene)]

    def report(self, run: PerceptronRun) -> dict[str, Any]:
        return {"updates": run.steps}


@dataclass(frozen=True, eq=False)
class PerceptronStep(LinearStep[PerceptronRun]):
    subject: str = PerceptronModel.subject

    noun = "Update"

    def remark(self) -> str:
        if self.witness:
            return "The perceptron never stops on these points, so its best weights are shown."
        return (
            "The perceptron ran out of updates." if self.run.ending == "out of budget" else super().remark()
        )

    def status(self) -> Status:
        run, updates = self.run, count(self.run.steps, "update")
        if self.witness:
            proof, errors = super().status(), errors_phrase(self.tally)
            return replace(proof, sentence=f"{proof.sentence} The best weights seen make {errors}.")
        if not self.at_end:
            if self.step:
                culprit = vector(self.scene.points[run.culprit(self.step)])
                return Status(f"The point {culprit} caused an update. {self.outcome}")
            if not run.weights[0].any():
                return Status("The weights start at zero, so every score is 0, which counts as a mistake.")
            return Status(f"These are the starting weights. {self.outcome}")
        if run.ending == "running":
            return Status(f"The perceptron is still training. It has made {updates} so far.")
        if run.ending == "separated":
            return Status(f"{self.outcome} It needed {updates}.")
        actions = [] if self.scene[DataSettings].scaling else [Button("scaled", "Switch scaling on", True)]
        if run.steps < MAX_UPDATES:
            actions.insert(0, Button("budget", "Go on", min(MAX_UPDATES, 4 * run.steps)))
        actions.append(Button("in_lab", "Use the SVM", {"learner": "svm"}))
        return Status(f"These points can be separated, but {updates} were not enough.", actions)

    def own_marks(self, stepping: bool) -> list[Mark]:
        culprit = [self.run.culprit(self.step)] if stepping else []
        return [Badges(np.array(culprit, np.intp), "halo", PLANE, 17, means="the mistake")]

    def own_columns(self, step: int) -> dict[str, Any]:
        return {"point": self.run.culprit(step) + 1 if step else ""}

    def recipe(self) -> Recipe:
        options, count = PERCEPTRON.options(self.scene.settings), len(self.scene.rows)
        order = (
            None
            if (seed := options.pop("shuffle")) is None
            else np.random.default_rng(seed).permutation(count)
        )
        return self.recipe_with("Perceptron", options, order)

    def script(self) -> list[str]:
        options, seed = self.recipe().options, PERCEPTRON.options(self.scene.settings)["shuffle"]
        order = "np.arange(len(X))" if seed is None else f"np.random.default_rng({seed}).permutation(len(X))"
        fitting = [
            f"order = {order}",
            f"model = {construction('Perceptron', options)}.fit(X[order], t[order])",
        ]
        return self.script_around(fitting, 'print(model.n_updates_, "updates")')


PERCEPTRON = PerceptronModel()
