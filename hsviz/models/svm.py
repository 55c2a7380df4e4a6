"""The support vector machine on lifted points, with a hard margin or a soft one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hsviz.geometry import Indices
from hsviz.geometry.lifts import LIFTS
from hsviz.learn.solution import Solution, SvmRun
from hsviz.learn.svm import train_svm
from hsviz.models.linear import LinearModel, LinearStep
from hsviz.models.model import Options, Recipe, Sample
from hsviz.models.script import SUPPORT, construction, scaling_code
from hsviz.models.witness import richer
from hsviz.picture.blocks import Block, Choice, Readout, Slider
from hsviz.picture.formatting import number
from hsviz.picture.marks import Badges, Mark
from hsviz.picture.palette import FAINT, PLANE
from hsviz.picture.picture import Blocks, Status
from hsviz.state.checks import number as number_from
from hsviz.state.checks import one_of
from hsviz.state.scene import Scene
from hsviz.state.settings import Settings, SettingsGroup, ViewSettings, setting
from hsviz.state.view import View
from hsviz.views.controls import lift_choice, margin_planes_toggle
from hsviz.views.space import Accents
from hsviz.views.units import in_units, is_scaled, named


class SvmSettings(SettingsGroup):
    margin: str = setting("hard", one_of(["hard", "soft"]))
    C: float = setting(100.0, number_from(1e-6, 1e10))


def margin_choice(scene: Scene) -> Choice:
    help = "A hard margin allows no errors. A soft one allows them, at the price C."
    return Choice("margin", "Margin", scene[SvmSettings].margin, {"hard": "Hard", "soft": "Soft"}, help)


def penalty_slider(scene: Scene, help: str = "") -> Slider:
    help = help or "The price of a unit of slack. A small C buys a wide margin with more errors."
    return Slider(
        "C", "C", scene[SvmSettings].C, 0.01, 1e4, help, step=0.02, log=True, stops=(0.1, 1, 10, 100, 1e3)
    )


def penalty(scene: Scene) -> float:
    """C, which is infinite for the hard margin."""
    return SVM.options(scene.settings)["C"]


def svm_run(scene: Scene, C: float) -> SvmRun:
    return SVM.run(scene, C=C)


def svm_answer(scene: Scene, view: View, C: float) -> SvmStep:
    """The last step, whatever margin the scene has."""
    return SvmStep(scene, svm_run(scene, C), replace(view, step=None))


class SvmModel(LinearModel[SvmRun]):
    name, label, subject, solves = "svm", "SVM", "The SVM", True

    def options(self, settings: Settings) -> Options:
        s = settings[SvmSettings]
        return super().options(settings) | {"C": math.inf if s.margin == "hard" else s.C}

    def train(self, sample: Sample, lift: str, C: float) -> Iterator[SvmRun]:
        yield train_svm(LIFTS[lift](sample.points), sample.labels, C, sample.importance)

    def at(self, scene: Scene, view: View) -> SvmStep:
        return SvmStep(scene, self.run(scene), view)

    def controls(self, scene: Scene) -> Blocks:
        soft = math.isfinite(penalty(scene))
        return Blocks(bar=[lift_choice(scene)], side=[penalty_slider(scene)] if soft else [])

    def more_controls(self, scene: Scene) -> list[Block]:
        on_bowl = scene.lift.space == "bowl" and scene[ViewSettings].space
        return [margin_choice(scene), *([margin_planes_toggle(scene)] if on_bowl else [])]

    def report(self, run: SvmRun) -> dict[str, Any]:
        return {"support": run.solution.support.tolist()} if run.solution else {}


@dataclass(frozen=True, eq=False)
class SvmStep(LinearStep[SvmRun]):
    subject: str = SvmModel.subject

    has_margins = True

    @property
    def solution(self) -> Solution | None:
        return self.run.solution if self.at_end else None

    def status(self) -> Status:
        if self.witness:
            return super().status()
        if solution := self.solution:
            if not solution.w.any():
                return Status(f"The best answer is w = 0. {self.outcome}", richer(self.scene))
            return Status(self.outcome)
        if self.run.approaches:
            gap = f"{number(math.hypot(*self.run.approaches[self.step].gap), 3)} apart{in_units(self.scene)}"
            return Status(f"The solver seeks the nearest points of the two hulls. So far they are {gap}.")
        if not self.step:
            return Status("The solver starts at w = 0, with every constraint softened.")
        return Status(f"The solver tightens the constraints. {self.outcome}")

    def accents(self) -> Accents:
        if self.solution:
            return Accents(ringed=self.solution.support)
        if self.witness or not self.run.approaches:
            return super().accents()
        approach = self.run.approaches[self.step]
        ends = np.kron(np.eye(2), approach.shares)
        return Accents(np.unique(approach.pairs), links=[(approach.pairs.T.ravel(), ends)], link_colour=PLANE)

    @property
    def _idle(self) -> Indices:
        """The points on the margin with α = 0."""
        solution = self.solution
        return np.flatnonzero(solution.on_margin & (solution.alpha == 0) if solution else [])

    def own_marks(self, stepping: bool) -> list[Mark]:
        return [Badges(self._idle, "ring", FAINT, means="on the margin, α = 0")] if self.solution else []

    def own_rows(self) -> list[Readout]:
        if not (self.solution and self.solution.w.any()):
            return []
        help = "1/‖w‖, measured in the lifted space."
        return [Readout(named(self.scene, "Margin"), number(self.solution.margin), help)]

    def own_details(self) -> list[Readout]:
        scene, rows = self.scene, self.clearance()
        if not (solution := self.solution):
            return rows
        if scene.lift.is_flat and not is_scaled(scene):
            rows = []  # the margin is then the clearance
        rows.append(Readout("Support vectors", f"{len(solution.support):,}"))
        if math.isfinite(solution.C):
            gap = "< 10⁻¹²" if solution.gap < 1e-12 else number(solution.gap, 2)
            rows.append(
                Readout("Duality gap", gap, "Relative to the objective. Zero proves the answer optimal.")
            )
        return rows

    def recipe(self) -> Recipe | None:
        if not (solution := self.run.solution):
            return None
        return self.recipe_with("SVM", {"lift": self.scene.lift.name, "C": solution.C})

    def script(self) -> list[str]:
        C = self.run.solution.C if self.run.solution else math.inf
        fit = f"{construction('SVM', {'lift': self.scene.lift.name, 'C': C, 'standardize': False})}.fit(X, t)"
        if self.run.solution:
            return self.script_around([f"model = {fit}"], SUPPORT)
        failing = ["try:", f"    {fit}", "except hsviz.NotSeparableError as error:", "    print(error)"]
        return [*scaling_code(self.scene), *failing]


SVM = SvmModel()
