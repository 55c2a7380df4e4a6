"""The SVM with a polynomial or RBF kernel."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from hsviz.compute.executor import run_slowly
from hsviz.geometry import Floats
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.learn.kernel_svm import KernelFit, fit_kernel, refit_kernel
from hsviz.learn.kernels import Kernel
from hsviz.learn.validation import Tally
from hsviz.learn.work import Work, done
from hsviz.limits import Refusal
from hsviz.models.model import Model, Options, Recipe, RunStep, Sample
from hsviz.models.script import ERRORS, SUPPORT, construction, scaling_code
from hsviz.models.svm import SvmSettings, penalty_slider
from hsviz.picture.blocks import Block, Button, Choice, Readout, Readouts, Slider
from hsviz.picture.formatting import constant_score, count, errors_phrase, number
from hsviz.picture.marks import error_marks, support_marks
from hsviz.picture.picture import Blocks, Picture, Plane, Space, Status, Timeline
from hsviz.state.checks import number as number_from
from hsviz.state.checks import one_of, whole
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, Settings, SettingsGroup, ViewSettings, setting
from hsviz.state.view import View
from hsviz.views.boundaries import level_marks
from hsviz.views.readouts import error_rows, scaling_rows
from hsviz.views.space import Accents, score_space

GRID = 150
KERNELS = {"poly": "Polynomial", "rbf": "RBF"}


class KernelSettings(SettingsGroup):
    kernel: str = setting("rbf", one_of(KERNELS))
    gamma: float = setting(4.0, number_from(1e-12, 1e12))
    degree: int = setting(3, whole(1, 8))


def kernel_sliders(scene: Scene, most_gamma: float = 100) -> list[Block]:
    s = scene[KernelSettings]
    if s.kernel == "rbf":
        help = "A large γ makes each point's influence short, and the boundary intricate."
        shape = Slider("gamma", "γ", s.gamma, 0.1, most_gamma, help, step=0.02, log=True, stops=(1, 10))
    else:
        shape = Slider("degree", "Degree", s.degree, 1, 8, "The degree of the boundary's equation.", step=1)
    return [shape, penalty_slider(scene)]


class KernelModel(Model[KernelFit]):
    name, label, subject, solves = "kernel", "Kernel SVM", "The kernel SVM", True

    def options(self, settings: Settings) -> Options:
        return vars(settings[KernelSettings]) | {"C": settings[SvmSettings].C}

    def train(self, sample: Sample, kernel: str, gamma: float, degree: int, C: float) -> Iterator[KernelFit]:
        yield done(_fitting(sample, Kernel(kernel, gamma, degree), C))

    def fitted(self, key: Hashable, sample: Sample, options: Options) -> KernelFit | Refusal | None:
        """Parts of it can be slow, so the Executor runs it. None until it is done. `key` names the sample."""
        kernel = Kernel(options["kernel"], options["gamma"], options["degree"])
        return run_slowly((key, kernel, options["C"]), _fitting, sample, kernel, options["C"])

    def at(self, scene: Scene, view: View) -> KernelStep:
        fit = self.fitted((scene.fingerprint, scene.scaling), Sample.of(scene), self.options(scene.settings))
        return KernelStep(scene, fit, view)

    def controls(self, scene: Scene) -> Blocks:
        return Blocks(
            bar=[Choice("kernel", "Kernel", scene[KernelSettings].kernel, KERNELS)],
            side=kernel_sliders(scene),
        )

    def empty_space(self, scene: Scene, view: View) -> Space:
        return score_space(scene, view.frame, None, np.zeros(len(scene.rows)))


def _fitting(sample: Sample, kernel: Kernel, C: float) -> Work[KernelFit]:
    """A fit that is watched may follow a drag, so it starts from a recent one."""
    given = sample.points, sample.labels, kernel, C
    return refit_kernel(*given) if sample.watched else fit_kernel(*given, sample.importance)


@dataclass(frozen=True, eq=False)
class KernelStep(RunStep):
    result: KernelFit | Refusal | None
    view: View

    @property
    def fit(self) -> KernelFit | None:
        """The result, if it is one that can be drawn."""
        result = self.result
        return (
            None
            if result is None or isinstance(result, Refusal) or not (result.sound or result.capped)
            else result
        )

    def status(self) -> Status:
        fit, s, scaled = self.fit, self.scene[KernelSettings], self.scene[DataSettings].scaling
        if self.result is None:
            return Status(f"The SVM is being fitted to {len(self.scene.rows):,} points…")
        if fit and fit.is_constant:
            return Status(f"The best answer is w = 0. {constant_score(fit.b)}")
        if fit and fit.sound:
            name = (
                f"An RBF kernel with γ = {number(s.gamma)}"
                if s.kernel == "rbf"
                else f"A kernel of degree {s.degree}"
            )
            errors = errors_phrase(Tally.of(fit.scores, self.scene.labels))
            return Status(f"{name} needs {count(len(fit.support), 'support vector')}, and makes {errors}.")
        remedy = "Lower C." if scaled else "Switch scaling on, or lower C."
        if fit:
            cap = f"The solver reached its cap of {fit.capped:,} iterations"
            trouble = f"{cap}, so this is not the optimum. {remedy}"
        elif isinstance(self.result, Refusal):
            trouble = str(self.result)
        else:
            trouble = f"Rounding hides the optimum at these coordinates. {remedy}"
        return Status(trouble, [] if scaled else [Button("scaled", "Switch scaling on", True)], alarm=True)

    def picture(self) -> Picture:
        scene, view, fit, waiting = self.scene, self.view, self.fit, self.result is None
        made = Picture(self.status(), timeline=Timeline(0, 0), pending=waiting, unready=waiting)
        space = partial(KERNEL_SVM.empty_space, scene, view)
        if fit:

            def field(frame: Frame, side: int) -> Floats:
                return fit.field(frame.scaled(scene.scaling), side)

            curved, wrong = not fit.is_constant, Tally.of(fit.scores, scene.labels).wrong
            marks = level_marks(Contours(field, view.window, GRID), margins=curved)
            region = "curved" if curved else "everything" if fit.b >= 0 else "empty"
            made.plane = Plane(region, [*marks, support_marks(fit.support), error_marks(wrong)])
            space = partial(score_space, scene, view.frame, field, fit.scores, curved, Accents(fit.support))
        return made.changed(space=space if scene[ViewSettings].space else None)

    def readouts(self) -> list[Readout]:
        return error_rows(self.scene, Tally.of(self.fit.scores, self.scene.labels)) if self.fit else []

    def details(self) -> list[Block]:
        if not (fit := self.fit):
            return []
        rows = [Readout("Support vectors", f"{len(fit.support):,}"), Readout("b", number(fit.b))]
        return [Readouts(rows + scaling_rows(self.scene))]

    def recipe(self) -> Recipe | None:
        if not self.fit:
            return None
        return Recipe("KernelSVM", KERNEL_SVM.options(self.scene.settings), self.scene.scaling)

    def script(self) -> list[str] | None:
        fitting = f"model = {construction('KernelSVM', KERNEL_SVM.options(self.scene.settings))}.fit(X, t)"
        return (
            [*scaling_code(self.scene), fitting, SUPPORT, ERRORS] if self.fit or self.result is None else None
        )


KERNEL_SVM = KernelModel()
