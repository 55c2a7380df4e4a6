"""A short Python script that reproduces the fit in a picture. It holds none of the user's words."""

import math

from hsviz.learn.perceptron import PerceptronRun
from hsviz.limits import MAX_BALLS, MAX_SCRIPT_POINTS, Refusal
from hsviz.pictures.networks.training import MODELS
from hsviz.pictures.networks.views import Shown
from hsviz.pictures.runs import Moment, start_of
from hsviz.scene import Scene

WEIGHTS = 'print("w =", model.coef_, " b =", model.intercept_)'


def _data(scene: Scene) -> list[str]:
    if len(scene.rows) > MAX_SCRIPT_POINTS:
        rows = [
            "# Save “Points, CSV” beside this script.",
            'rows = np.loadtxt("hsviz-points.csv", delimiter=",", quotechar=\'"\', skiprows=1, '
            'usecols=(0, 1, -1), encoding="utf-8")',
        ]
    else:
        points = [f"{point}," for point in scene.to_data()["points"]]
        rows = [
            "rows = np.array([",
            *("    " + " ".join(points[k : k + 4]) for k in range(0, len(points), 4)),
            "])",
        ]
    return [*rows, "X, t = rows[:, :2], rows[:, 2]"]


def _scaled(scene: Scene) -> list[str]:
    scaling = scene.scaling
    return [f"X = (X - {scaling.center}) / {tuple(scaling.units.tolist())}  # the scene's scaling"] * (
        not scaling.is_identity
    )


def _linear(moment: Moment) -> list[str]:
    s, run, shared = moment.scene.settings, moment.run, f"lift={moment.scene.lift.name!r}, standardize=False"
    if isinstance(run, PerceptronRun):
        start = start_of(moment.scene)
        extra = f", rate={s.rate}" * (s.rate != 1) + f", start={start.tolist()}" * bool(start.any())
        order = (
            f"np.random.default_rng({s.order_seed}).permutation(len(X))"
            if s.shuffled
            else "np.arange(len(X))"
        )
        fit = f"hsviz.Perceptron({shared}, max_updates={s.budget}{extra}).fit(X[order], t[order])"
        return [f"order = {order}", f"model = {fit}", 'print(model.n_updates_, "updates")', WEIGHTS]
    solution = Moment(moment.scene, run, run.steps).solution
    model = f"hsviz.SVM({shared}, C={'np.inf' if not solution or math.isinf(solution.C) else solution.C})"
    if solution is None:
        return [
            "try:",
            f"    {model}.fit(X, t)",
            "except hsviz.NotSeparableError as error:",
            "    print(error)",
        ]
    return [f"model = {model}.fit(X, t)", 'print("support vectors:", model.support_)', WEIGHTS]


def _kernel(scene: Scene) -> list[str]:
    s = scene.settings
    shape = f"gamma={s.gamma}" if s.kernel == "rbf" else f"degree={s.degree}, gamma=1, coef0=1"
    return [
        f"model = SVC(kernel={s.kernel!r}, {shape}, C={s.C}).fit(X, t)",
        'print("support vectors:", model.support_)',
    ]


def _network(shown: Shown) -> list[str]:
    r, split = shown.recipe, shown.split
    if r.model == "rce":
        model = f"RCENetwork(max_units={MAX_BALLS})"
    elif r.model == "rbf":
        centers = "k-means" if r.clustered else "random"
        model = f"RBFNetwork({r.units}, random_state={r.network_seed}, centers={centers!r}, bias={r.biased})"
    else:
        model = (
            f"AugmentedMLP(\n    {r.layout.hidden}, augment={MODELS[r.model].augment!r}, "
            f"bounded={r.bounded and r.model != 'plain'}, "
            f"start={'balls' if r.balls else 'random'!r}, learning_rate={r.network_rate},\n"
            f"    max_iter={max(1, shown.training.run.steps)}, stop_early=False, "
            f"random_state={r.network_seed},\n)"
        )
    stretch = split.scaling.stretch
    return [
        *[f"X = X / (1, {stretch})  # each column has its own scale"] * (stretch != 1),
        "held = np.zeros(len(X), bool)  # the test points",
        *["for label in 1, -1:", "    held[np.flatnonzero(t == label)[3::4]] = True"]
        * bool(split.held.any()),
        f"model = hsviz.{model}.fit(X[~held], t[~held])",
        'print("training accuracy:", model.score(X[~held], t[~held]))',
        *['print("test accuracy:", model.score(X[held], t[held]))'] * bool(split.held.any()),
    ]


def script(source: object) -> bytes:
    """`source` is that of a picture."""
    imports = "import hsviz"
    if isinstance(source, Moment):
        body = [*_data(source.scene), *_scaled(source.scene), "", *_linear(source)]
    elif isinstance(source, Shown):
        body = [*_data(source.split.scene), "", *_network(source)]
    elif isinstance(source, Scene):
        imports, body = (
            "from sklearn.svm import SVC",
            [*_data(source), *_scaled(source), "", *_kernel(source)],
        )
    else:
        raise Refusal("This picture has no fit to reproduce.")
    return "\n".join(
        ['"""Reproduces a fit that was made in hsviz."""', "", "import numpy as np", imports, "", *body, ""]
    ).encode()
