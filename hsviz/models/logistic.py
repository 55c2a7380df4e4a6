"""Logistic regression on lifted points."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from hsviz.geometry.lifts import LIFTS
from hsviz.learn.logistic import probability, train_logistic
from hsviz.learn.losses import LOSSES
from hsviz.learn.run import Run
from hsviz.models.linear import LinearModel, LinearStep
from hsviz.models.model import Options, Recipe, Sample
from hsviz.models.script import construction
from hsviz.models.svm import SvmSettings, penalty_slider
from hsviz.picture.blocks import Block, Button, Readout, Toggle
from hsviz.picture.formatting import number
from hsviz.picture.marks import Heat, Lines, Mark
from hsviz.picture.palette import NEGATIVE, POSITIVE
from hsviz.picture.picture import Blocks, Status
from hsviz.state.checks import flag
from hsviz.state.scene import Scene
from hsviz.state.settings import Settings, SettingsGroup, setting
from hsviz.state.view import View
from hsviz.views.boundaries import Levels
from hsviz.views.controls import lift_choice
from hsviz.views.scores import scores_of

SHADING = 64  # samples along a side
SURE = math.log(9)  # the score at which blue has probability 90%


class LogisticSettings(SettingsGroup):
    penalised: bool = setting(True, flag)


class LogisticModel(LinearModel[Run]):
    name, label, subject = "logistic", "Logistic", "Logistic regression"

    def options(self, settings: Settings) -> Options:
        C = settings[SvmSettings].C if settings[LogisticSettings].penalised else math.inf
        return super().options(settings) | {"C": C}

    def train(self, sample: Sample, lift: str, C: float) -> Iterator[Run]:
        yield train_logistic(LIFTS[lift](sample.points), sample.labels, C, sample.importance)

    def at(self, scene: Scene, view: View) -> LogisticStep:
        return LogisticStep(scene, self.run(scene), view, self.subject)

    def controls(self, scene: Scene) -> Blocks:
        help = "A small C keeps the weights small, so the probability changes gently."
        return Blocks(
            [lift_choice(scene)],
            side=[penalty_slider(scene, help)] if scene[LogisticSettings].penalised else [],
        )

    def more_controls(self, scene: Scene) -> list[Block]:
        return [
            Toggle(
                "penalised", "Penalty on ‖w‖", scene[LogisticSettings].penalised, "Without it, C is infinite."
            )
        ]

    def report(self, run: Run) -> dict[str, Any]:
        return {"converged": run.ending == "optimal"}


@dataclass(frozen=True, eq=False)
class LogisticStep(LinearStep[Run]):
    def remark(self) -> str:
        if self.run.ending == "unbounded":
            return "With no penalty and no point on the wrong side, the logistic weights grow for ever."
        if self.run.ending == "out of budget":
            return "Logistic regression has not settled. Switch scaling on."
        return super().remark()

    def status(self) -> Status:
        if not self.step:
            return Status("The weights start at zero, so each colour has probability 50% everywhere.")
        if self.at_end and self.run.ending != "optimal":
            penalty = [Button("penalised", "Add a penalty", True)] if self.run.ending == "unbounded" else []
            return Status(self.remark(), penalty)
        return Status(self.outcome if self.at_end else f"Newton's method lowers the loss. {self.outcome}")

    def boundary(self) -> list[Mark]:
        """The shade deepens with the probability."""
        assert self.classifier is not None
        window, levels = self.view.window, Levels(self.classifier, self.view.window)
        return [
            Heat.of(2 * probability(self.classifier.field(window, SHADING)) - 1, window, 0.25),
            Lines(levels.curves(SURE), POSITIVE, 1.5, dashed=True, means="90% blue"),
            Lines(levels.curves(-SURE), NEGATIVE, 1.5, dashed=True, means="90% orange"),
            Lines(levels.curves(), width=3, means="boundary, 50%"),
        ]

    def _loss(self, step: int) -> float:
        return float(np.mean(LOSSES["logistic"].value(scores_of(self.scene, self.run.weights[step]))))

    def own_rows(self) -> list[Readout]:
        return [Readout("Mean loss", number(self._loss(self.step), 3), "The mean of ln(1 + exp(−t·f)).")]

    def own_columns(self, step: int) -> dict[str, Any]:
        return {"mean loss": self._loss(step)}

    def recipe(self) -> Recipe:
        return self.recipe_with("LogisticRegression", LOGISTIC.options(self.scene.settings))

    def script(self) -> list[str]:
        fitting = f"model = {construction('LogisticRegression', self.recipe().options)}.fit(X, t)"
        return self.script_around([fitting], 'print(model.n_iter_, "steps")')


LOGISTIC = LogisticModel()
