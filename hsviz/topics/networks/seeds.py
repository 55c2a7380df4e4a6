"""Several seeds overlaid: local minima, against the SVM's one answer."""

from hsviz.geometry.contours import Contours
from hsviz.limits import Refusal
from hsviz.models.kernel import KERNEL_SVM
from hsviz.models.network import GRID, hollow_marks, network_of, study
from hsviz.models.split import NetworkSettings, Split, accuracy
from hsviz.picture.blocks import Progress, Row, Table, Text
from hsviz.picture.formatting import number, percent
from hsviz.picture.marks import Lines
from hsviz.picture.palette import INK, PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.view import View
from hsviz.topics.networks.controls import MOONS, model_controls, more_controls, network_topic, seed_slider

SEEDS = 6
RIVAL = {"kernel": "rbf", "gamma": 1.5, "degree": 1, "C": 100.0}  # on scaled coordinates


def picture(split: Split, view: View) -> Picture:
    scene, model, first = split.scene, network_of(split.scene), split.scene[NetworkSettings].network_seed
    seeds = [(first + k) % 1_000_000 for k in range(SEEDS)]
    networks, done = study(
        ("seeds", split.key, scene[NetworkSettings]),
        lambda: [(scene.changed(network_seed=seed).settings, split.training) for seed in seeds],
        lambda network: network,
    )
    marks = hollow_marks(split)
    rows, losses = [], [network.loss(split.training.points, split.training.labels) for network in networks]
    for seed, network, loss in zip(seeds, networks, losses, strict=False):
        name, curves = f"seed-{seed}", Contours(split.field(network), view.window, GRID).curves()
        pointed = view.focus == name
        marks.append(
            Lines(
                curves,
                PLANE,
                4 if pointed else 2,
                opacity=1 if pointed else 0.55,
                focus=name,
                means="networks",
            )
        )
        rows.append(
            Row(
                [str(seed), number(loss, 3), percent(accuracy(network, split.test))], "lit" if pointed else ""
            )
        )
    svm = KERNEL_SVM.fitted(split.key, split.training, RIVAL)
    if svm and not isinstance(svm, Refusal):
        curves = Contours(svm.field, view.window.scaled(split.scaling), GRID).curves()
        marks.append(Lines([split.scaling.undo(curve) for curve in curves], INK, 3, means="SVM"))
    spread = (
        f"end with losses from {number(min(losses), 3)} to {number(max(losses), 3)}"
        if done
        else "are training"
    )
    return Picture(
        Status(
            f"An {model.label} has no seed: only the order of the points decides it."
            if "network_seed" not in model.uses
            else f"{SEEDS} seeds {spread}. The SVM has only one answer."
        ),
        Plane(region="curved", marks=marks),
        Blocks(
            panel=[
                Text(
                    "A network's loss has many *local minima*, and its random start picks one. "
                    "The SVM's objective is convex, "
                    "so it has no seed. The seeds differ most with few units, and when they "
                    "do not start as discs."
                ),
                Table(["Seed", model.loss, "Accuracy"], rows),
                Text(
                    f"The SVM has an RBF kernel, with γ = {RIVAL['gamma']} once scaled "
                    f"and C = {RIVAL['C']:g}.",
                    quiet=True,
                ),
                *([Progress("Training", len(networks) / SEEDS)] if not done else []),
            ],
            side=[*model_controls(scene), seed_slider(scene), more_controls(scene, model.name)],
        ),
        pending=not done or svm is None,
        unready=not done,
    )


QUESTION = "Will six random starts all end at the same boundary?"
TOPIC = network_topic("Seeds", picture, QUESTION, model_controls, example=MOONS)
