"""An SVM with a polynomial or RBF kernel, in both views."""

from functools import partial

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.learn.kernel_svm import KernelFit
from hsviz.learn.kernels import Kernel
from hsviz.learn.validation import Tally
from hsviz.limits import Refusal
from hsviz.pictures import controls
from hsviz.pictures.blocks import Block, Button, Key, Readout, Readouts, Slider
from hsviz.pictures.boundaries import level_marks
from hsviz.pictures.marks import Badges
from hsviz.pictures.palette import ALARM, INK, MUTED
from hsviz.pictures.picture import Picture
from hsviz.pictures.readouts import error_rows, scaling_rows
from hsviz.pictures.space import Accents, score_space
from hsviz.pictures.verdicts import missing_class
from hsviz.pictures.words import constant_score, count, errors_phrase, number
from hsviz.pictures.workers import elsewhere
from hsviz.scene import Scene
from hsviz.view import View

GRID = 150
KERNELS = {"poly": "Polynomial", "rbf": "RBF"}


def kernel_sliders(scene: Scene) -> list[Block]:
    s = scene.settings
    if s.kernel == "rbf":
        help = "A large γ makes each point's influence short, and the boundary intricate."
        shape = Slider("gamma", "γ", s.gamma, 0.1, 100, help, step=0.02, log=True, stops=(1, 10))
    else:
        shape = Slider("degree", "Degree", s.degree, 1, 8, "The degree of the boundary's equation.", step=1)
    return [shape, controls.penalty_slider(scene)]


def _fit(scene: Scene) -> KernelFit | Refusal | None:
    s = scene.settings
    kernel, points = Kernel(s.kernel, s.gamma, s.degree), scene.scaling.apply(scene.points)
    key = (scene.fingerprint, scene.scaling, kernel, s.C)
    return elsewhere(key, "hsviz.learn.kernel_svm:refit_kernel", points, scene.labels, kernel, s.C)


def kernel_picture(scene: Scene, view: View) -> Picture:
    """Its side panel holds only what is to be read."""
    s = scene.settings
    floor = partial(score_space, scene, view.frame, None, np.zeros(len(scene.rows))) if s.space else None
    if not scene.has_both_classes:
        return Picture(missing_class(scene), space=floor)
    fit, source = _fit(scene), scene.changed(learner="kernel")
    if fit is None:
        sentence = f"Fitting {len(scene.rows):,} points…"
        return Picture(sentence, space=floor, pending=True, unready=True, _source=source)
    scale = [] if s.scaling else [Button("scaled", "Switch scaling on", True)]
    if isinstance(fit, Refusal):
        return Picture(str(fit), alarm=True, actions=scale, space=floor)
    remedy = "Lower C." if s.scaling else "Switch scaling on, or lower C."
    if not fit.sound and not fit.capped:
        spoilt = f"Rounding hides the optimum at these coordinates. {remedy}"
        return Picture(spoilt, alarm=True, actions=scale, space=floor)
    capped = f"The solver reached its cap of {fit.capped:,} iterations, so this is not the optimum. {remedy}"

    def field(frame: Frame, side: int) -> Floats:
        return fit.field(frame.scaled(scene.scaling), side)

    tally = Tally.of(fit.scores, scene.labels)
    name = (
        f"An RBF kernel with γ = {number(s.gamma)}" if s.kernel == "rbf" else f"A kernel of degree {s.degree}"
    )
    sentence = f"{name}: {count(len(fit.support), 'support vector')}, {errors_phrase(tally)}."
    if fit.is_constant:
        sentence = f"The best answer is w = 0. {constant_score(fit.b)}"
    rows = [
        Readout("Support vectors", f"{len(fit.support):,}"),
        *error_rows(scene, tally),
        Readout("b", number(fit.b)),
    ]
    space = partial(
        score_space, scene, view.frame, field, fit.scores, not fit.is_constant, Accents(fit.support)
    )
    return Picture(
        sentence if fit.sound else capped,
        region=("everything" if fit.b >= 0 else "empty") if fit.is_constant else "curved",
        alarm=not fit.sound,
        actions=[] if fit.sound else scale,
        marks=[
            *level_marks(Contours(field, view.window, GRID), margins=not fit.is_constant),
            Badges(fit.support, "ring"),
            Badges(tally.wrong, "cross", ALARM),
        ],
        space=space if s.space else None,
        _source=source,
        side=[
            Readouts(rows + scaling_rows(scene)),
            Key([("dashes", MUTED, "margin, f = ±1"), ("ring", INK, "support vector")]),
        ],
    )
