"""Training and test error against C, and against γ."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from hsviz.compute.jobs import JOBS, remembered
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier, linear_scores
from hsviz.geometry.contours import Contours
from hsviz.learn.kernel_svm import KernelFit
from hsviz.limits import Refusal
from hsviz.models.kernel import GRID, KERNEL_SVM, KernelSettings, kernel_sliders
from hsviz.models.svm import SVM, SvmSettings, penalty_slider
from hsviz.picture.blocks import Block, Chart, Key, Progress, Text
from hsviz.picture.charts import logarithmic, rule, series, spanning
from hsviz.picture.formatting import number, percent
from hsviz.picture.marks import Dots, Mark
from hsviz.picture.palette import FAINT, GOOD, INK
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.compare.trial import Trial, error_rate
from hsviz.views.boundaries import boundary_marks, level_marks

POWERS = {"C": np.linspace(-2, 4, 19).tolist(), "γ": np.linspace(-1, 3, 13).tolist()}  # of ten
Errors = tuple[float, float]  # on the training points and on the test points


def _picture(
    name: str,
    value: float,
    now: Errors | None,
    sweep: Sequence[Errors],
    trial: Trial,
    plane: Plane,
    slider: Block,
) -> Picture:
    powers, rates = POWERS[name], 100 * np.reshape(sweep, (-1, 2))
    done, y = len(sweep) == len(powers) and now is not None, spanning(rates, 100 * np.array(now or 0), 1)
    marks: list[Mark] = [rule(at := math.log10(value), y, FAINT)]
    for k, colour in enumerate((INK, GOOD)):
        marks.append(series(powers[: len(rates)], rates[:, k], colour))
        marks += [Dots(np.array([[at, 100 * now[k]]]), "disc", colour, 5)] if now else []
    sentence = f"The SVM is trained at each {name}…"
    if now and math.isnan(now[0]):
        sentence = f"At {name} = {number(value)} the solver finds no answer. Switch scaling on."
    elif now:
        sentence = (
            f"At {name} = {number(value)} the training error is {percent(now[0])}, "
            f"and the test error is {percent(now[1])}."
        )
    if done and np.isfinite(rates).any():
        least = int(np.nanargmin(rates[:, 1]))
        sentence += (
            f" Along the curve it is least, {percent(sweep[least][1])}, at {number(10 ** powers[least], 2)}."
        )
    panel: list[Block] = [
        slider,
        Chart(
            f"errors against {name}",
            "Errors, in percent",
            logarithmic(powers[0], powers[-1], name),
            y,
            marks,
            13,
        ),
        Key([("line", INK, "training"), ("line", GOOD, "test")]),
        Text(trial.description, quiet=True) if done else Progress("Training", len(sweep) / len(powers)),
    ]
    return Picture(Status(sentence), plane, Blocks(panel=panel), pending=not done)


def _soft(scene: Scene, trial: Trial, C: float) -> tuple[Floats, Errors]:
    weights = SVM.fit(trial.training, lift=scene.lift.name, C=C).weights[-1]
    training, test = (
        error_rate(linear_scores(scene.lift(each.points), weights), each)
        for each in (trial.training, trial.test)
    )
    return weights, (training, test)


def _over_penalties(scene: Scene, trial: Trial) -> Iterator[list[Errors]]:
    found: list[Errors] = []
    for power in POWERS["C"]:
        yield found
        found = [*found, _soft(scene, trial, 10**power)[1]]
    yield found


def against_penalty(scene: Scene, view: View, trial: Trial) -> Picture:
    C, key = scene[SvmSettings].C, (trial.key, scene.lift.name)
    weights, now = remembered(("tested", key, C), lambda: _soft(scene, trial, C))
    sweep, _ = JOBS.advance(("tested", key), lambda: _over_penalties(scene, trial), scene.size, first=0)
    classifier = Classifier(scene.lift, scene.scaling, weights)
    plane = Plane(
        classifier.region.kind, [*boundary_marks(classifier, view.window, True), *trial.marks(scene)]
    )
    return _picture("C", C, now, sweep, trial, plane, penalty_slider(scene))


def _kernel(scene: Scene, trial: Trial, gamma: float) -> tuple[KernelFit | None, Errors | None]:
    """The errors are None until they are known, and NaN if the fit fails."""
    options = {"kernel": "rbf", "gamma": gamma, "degree": 1, "C": scene[SvmSettings].C}
    fit = KERNEL_SVM.fitted(("trial", trial.key), trial.training, options)
    if fit is None or isinstance(fit, Refusal) or not fit.sound:
        return None, None if fit is None else (math.nan, math.nan)
    return fit, remembered(
        ("tested", trial.key, gamma, fit.C),
        lambda: (
            error_rate(fit.scores, trial.training),
            error_rate(fit.score(trial.test.points), trial.test),
        ),
    )


def against_width(scene: Scene, view: View, trial: Trial) -> Picture:
    gamma, sweep = scene[KernelSettings].gamma, list[Errors]()
    fit, now = _kernel(scene, trial, gamma)
    for power in POWERS["γ"] if now else ():
        if (rates := _kernel(scene, trial, 10**power)[1]) is None:
            break
        sweep.append(rates)
    marks = trial.marks(scene)
    if fit:
        contours = Contours(
            lambda frame, side: fit.field(frame.scaled(scene.scaling), side), view.window, GRID
        )
        marks[:0] = level_marks(contours)
    made = _picture("γ", gamma, now, sweep, trial, Plane("curved", marks), width_slider(scene))
    return made.changed(side=[penalty_slider(scene)], unready=now is None)


def width_slider(scene: Scene) -> Block:
    return kernel_sliders(scene.changed(kernel="rbf"), 1e3)[0]
