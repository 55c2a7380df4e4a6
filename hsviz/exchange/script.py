"""A short Python script that reproduces the fit in a picture. It holds none of the user's words."""

import math

from hsviz.geometry.classifier import Classifier
from hsviz.learn.perceptron import PerceptronRun
from hsviz.limits import MAX_BALLS, MAX_SCRIPT_POINTS, Refusal
from hsviz.pictures.networks.training import MODELS
from hsviz.pictures.networks.views import Shown
from hsviz.pictures.runs import Moment, start_of
from hsviz.scene import Scene

WEIGHTS = 'print("w =", model.coef_, " b =", model.intercept_)'
SUPPORT = 'print("support vectors:", model.support_)'
ERRORS = 'print("errors:", np.sum(model.predict(X) != t))'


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
    if scene.scaling.is_identity:
        return []
    return [
        "# The model is trained on scaled points, so w and b are scaled too.",
        f"mean, unit = np.array({scene.scaling.center}), np.array({tuple(scene.scaling.units.tolist())})",
        "X = (X - mean) / unit",
    ]


def _circle(classifier: Classifier) -> list[str]:
    """Its centre and radius, in the units that the points came in."""
    scaling = classifier.scaling
    if classifier.region.radius is None:
        return []
    if scaling.is_identity:
        return ['print("centre:", model.region_.center, " radius:", model.region_.radius)']
    size = (
        '" radius:", model.region_.radius * unit[0]'
        if scaling.stretch == 1
        else '" radii:", model.region_.radius * unit'
    )
    return [f'print("centre:", mean + model.region_.center * unit, {size})']


def _perceptron(scene: Scene, shared: str) -> list[str]:
    s, start = scene.settings, start_of(scene)
    options = [shared, f"max_updates={s.budget}"]
    if s.rate != 1:
        options.append(f"rate={s.rate}")
    if start.any():
        options.append(f"start={start.tolist()}")
    order = (
        f"np.random.default_rng({s.order_seed}).permutation(len(X))" if s.shuffled else "np.arange(len(X))"
    )
    return [f"order = {order}", f"model = hsviz.Perceptron({', '.join(options)}).fit(X[order], t[order])"]


def _linear(moment: Moment) -> list[str]:
    run, shared = moment.run, f"lift={moment.scene.lift.name!r}, standardize=False"
    if isinstance(run, PerceptronRun):
        lines, summary = _perceptron(moment.scene, shared), 'print(model.n_updates_, "updates")'
    elif solution := Moment(moment.scene, run, run.steps).solution:
        C = "np.inf" if math.isinf(solution.C) else solution.C
        lines, summary = [f"model = hsviz.SVM({shared}, C={C}).fit(X, t)"], SUPPORT
    else:
        fit = f"    hsviz.SVM({shared}, C=np.inf).fit(X, t)"
        return ["try:", fit, "except hsviz.NotSeparableError as error:", "    print(error)"]
    assert moment.classifier is not None
    lines.append(summary if moment.at_end else f"model = model.at_step({moment.step})  # the step on screen")
    return [*lines, WEIGHTS, *_circle(moment.classifier), ERRORS]


def _kernel(scene: Scene) -> list[str]:
    s = scene.settings
    shape = f"gamma={s.gamma}" if s.kernel == "rbf" else f"degree={s.degree}"
    return [f"model = hsviz.KernelSVM({s.kernel!r}, {shape}, C={s.C}).fit(X, t)", SUPPORT, ERRORS]


def _network(shown: Shown) -> list[str]:
    r, split = shown.recipe, shown.split
    if r.model == "rce":
        model = f"RCENetwork(max_units={MAX_BALLS}, max_iter={shown.step})"
    elif r.model == "rbf":
        centers = "k-means" if r.clustered else "random"
        model = (
            f"RBFNetwork({r.units}, random_state={r.network_seed}, centers={centers!r}, "
            f"bias={r.biased}, max_iter={shown.step})"
        )
    else:
        model = (
            f"AugmentedMLP(\n    {r.layout.hidden}, augment={MODELS[r.model].augment!r}, "
            f"bounded={r.bounded and r.model != 'plain'}, "
            f"start={'balls' if r.balls else 'random'!r}, learning_rate={r.network_rate},\n"
            f"    max_iter={shown.step}, stop_early=False, "
            f"random_state={r.network_seed},\n)"
        )
    stretch, call = split.scaling.stretch, "answer" if r.model == "rce" else "predict"
    return [
        *[f"X = X / (1, {stretch})  # each column has its own scale"] * (stretch != 1),
        "held = np.zeros(len(X), bool)  # the test points",
        *["for label in 1, -1:", "    held[np.flatnonzero(t == label)[3::4]] = True"]
        * bool(split.held.any()),
        f"model = hsviz.{model}.fit(X[~held], t[~held])",
        f"right = model.{call}(X) == t",
        'print("training accuracy:", right[~held].mean())',
        *['print("test accuracy:", right[held].mean())'] * bool(split.held.any()),
    ]


def script(source: object) -> bytes:
    """`source` is that of a picture."""
    if isinstance(source, Moment):
        body = [*_data(source.scene), *_scaled(source.scene), "", *_linear(source)]
    elif isinstance(source, Shown):
        body = [*_data(source.split.scene), "", *_network(source)]
    elif isinstance(source, Scene):
        body = [*_data(source), *_scaled(source), "", *_kernel(source)]
    else:
        raise Refusal("This picture has no fit to reproduce.")
    return "\n".join(
        [
            '"""Reproduces a fit that was made in hsviz."""',
            "",
            "import numpy as np",
            "",
            "import hsviz",
            "",
            *body,
            "",
        ]
    ).encode()
