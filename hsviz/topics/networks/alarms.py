"""False alarms: which models claim points unlike any that they have seen."""

from dataclasses import replace
from typing import Any

import numpy as np

from hsviz.geometry.frame import Frame
from hsviz.geometry.sections import unit_vectors
from hsviz.models.network import network_step, study
from hsviz.models.split import NetworkSettings, Split, accuracy
from hsviz.picture.blocks import Button, Choice, Progress, Row, Slider, Table, Text
from hsviz.picture.formatting import percent
from hsviz.picture.marks import Dots
from hsviz.picture.palette import ALARM, MUTED
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status
from hsviz.state.checks import one_of
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.networks.controls import (
    MOONS,
    NetworkTopics,
    balls_toggle,
    bounded_toggle,
    more_controls,
    network_topic,
    seed_slider,
    units_slider,
)

SEEDS = 5
NEAREST, FARTHEST = 5, 20  # RMS radii
_rng = np.random.default_rng(0)
STRANGERS = np.sqrt(_rng.uniform(NEAREST**2, FARTHEST**2, (400, 1))) * unit_vectors(
    _rng.uniform(0, 2 * np.pi, 400)
)
VARIANTS: dict[str, dict[str, Any]] = {
    "Plain MLP": {"model": "plain"},
    "Augmented MLP": {"model": "augmented", "bounded": False},
    "Augmented, bounded": {"model": "augmented", "bounded": True},
    "RBF with output bias": {"model": "rbf", "biased": True},
    "RBF": {"model": "rbf", "biased": False},
    "RCE": {"model": "rce"},
}


def _chosen(scene: Scene) -> str:
    settings = vars(scene[NetworkSettings]).items()
    return next((name for name, variant in VARIANTS.items() if variant.items() <= settings), "")


def _menu(scene: Scene) -> Choice:
    options = ({} if _chosen(scene) else {"": "Your own choice"}) | {name: name for name in VARIANTS}
    return Choice("alarm_model", "Show", _chosen(scene), options, menu=True)


def picture(split: Split, view: View) -> Picture:
    scene, s = split.scene, split.scene[NetworkTopics]
    x, y = split.scaling.center
    frame = Frame(x, y, s.reach * split.scaling.unit, split.scaling.stretch)
    shown = network_step(scene, replace(view, frame=frame, step=None, focus=""))
    alarms, strangers = shown.network.score(STRANGERS) >= 0, split.scaling.undo(STRANGERS)

    base = scene.changed(model="plain", bounded=False, biased=False, network_seed=1)
    found, done = study(
        ("alarms", split.key, base[NetworkSettings]),
        lambda: [
            (base.changed(network_seed=seed, **variant).settings, split.training)
            for variant in VARIANTS.values()
            for seed in range(1, SEEDS + 1)
        ],
        lambda network: (accuracy(network, split.test), float(np.mean(network.score(STRANGERS) >= 0))),
    )
    chosen = _chosen(scene)
    means = np.reshape(found[: len(found) // SEEDS * SEEDS], (-1, SEEDS, 2)).mean(axis=1).tolist()
    rows = [
        Row([name, *(map(percent, means[k]) if k < len(means) else "……")], "lit" if name == chosen else "")
        for k, name in enumerate(VARIANTS)
    ]
    claimed, worst = (
        percent(alarms.mean()) if alarms.any() else "none",
        split.scene[NetworkSettings].network_seed,
    )
    if done and chosen:
        rates = np.reshape(found, (-1, SEEDS, 2))[list(VARIANTS).index(chosen), :, 1]
        worst = 1 + int(rates.argmax()) if rates.max() > alarms.mean() else worst
    return Picture(
        Status(
            f"From seed {split.scene[NetworkSettings].network_seed}, "
            f"this network calls {claimed} of the far points blue.",
            actions=(
                [Button("network_seed", f"See the worst seed, {worst}", worst)]
                if worst != split.scene[NetworkSettings].network_seed
                else []
            ),
        ),
        Plane(
            region="curved",
            marks=[
                *shown.marks(units=False)[: None if s.reach < NEAREST else -3],
                Dots(strangers[~alarms], "diamond", MUTED, 2.5, means="rejected"),
                Dots(strangers[alarms], "diamond", ALARM, 3.5, means="false alarm"),
            ],
            points=scene.rows,
            point_size=min(1, (2 / s.reach) ** 0.5),
            frame=frame,
        ),
        Blocks(
            panel=[
                Text(
                    f"{len(STRANGERS)} points lie {NEAREST} to {FARTHEST} times further out than the data. "
                    "Calling one blue is a *false alarm*."
                ),
                Table([f"Mean of seeds 1 to {SEEDS}", "Accuracy", "False alarms"], rows),
                *([Progress("Training", len(found) / (SEEDS * len(VARIANTS)))] if not done else []),
                Text(
                    "On some data the lift lowers this rate, but it promises nothing: "
                    "a unit can as easily be the outside of a circle. "
                    "Try a random start on the moons. "
                    "*Bounding* the units forbids that."
                ),
            ],
            side=[
                _menu(scene),
                *([balls_toggle(scene), bounded_toggle(scene)] if "bounded" in shown.model.uses else []),
                Slider(
                    "reach",
                    "Zoom out",
                    s.reach,
                    1.5,
                    22,
                    "Half the view, in RMS radii of the data.",
                    0.01,
                    True,
                ),
                units_slider(scene),
                seed_slider(scene),
                more_controls(scene, "plain", "rbf", besides=["biased"]),
            ],
        ),
        pending=shown.pending or not done,
    )


def _variant(scene: Scene, view: View, value: Any) -> Change:
    return Change(scene.changed(**VARIANTS[one_of(VARIANTS)("The model", value)]))


QUESTION = "What will this network say about a point that is far from all of these?"
TOPIC = network_topic(
    "False alarms",
    picture,
    QUESTION,
    lambda scene: [_menu(scene), units_slider(scene), seed_slider(scene)],
    {"alarm_model": _variant},
    example=MOONS,
)
