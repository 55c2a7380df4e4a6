"""Several seeds overlaid: local minima, against the SVM's one answer."""

from dataclasses import replace

from hsviz.geometry.contours import Contours
from hsviz.learn.kernel_svm import KernelFit
from hsviz.learn.kernels import Kernel
from hsviz.pictures.blocks import Key, Progress, Row, Table, Text
from hsviz.pictures.marks import Lines
from hsviz.pictures.networks.controls import model_controls, more_controls, network_topic, seed_slider
from hsviz.pictures.networks.training import MODELS, Recipe, Split, accuracy, study
from hsviz.pictures.networks.views import GRID, hollow_marks
from hsviz.pictures.palette import INK, PLANE
from hsviz.pictures.picture import Picture
from hsviz.pictures.words import number, percent
from hsviz.pictures.workers import elsewhere
from hsviz.view import View

SEEDS = 6
KERNEL, C = Kernel("rbf", 1.5, 1), 100.0  # on scaled coordinates


def picture(split: Split, view: View) -> Picture:
    scene, recipe = split.scene, Recipe.of(split.scene.settings)
    seeds = range(recipe.network_seed, recipe.network_seed + SEEDS)
    networks, done = study(
        ("seeds", split.key, recipe),
        lambda: [(replace(recipe, network_seed=seed), split.training) for seed in seeds],
        lambda network: network,
    )
    marks = hollow_marks(split)
    rows, losses = [], [network.loss(*split.training) for network in networks]
    for seed, network, loss in zip(seeds, networks, losses, strict=False):
        name, curves = f"seed-{seed}", Contours(split.field(network), view.window, GRID).curves()
        pointed = view.focus == name
        marks.append(Lines(curves, PLANE, 4 if pointed else 2, opacity=1 if pointed else 0.55, focus=name))
        rows.append(
            Row(
                [str(seed), number(loss, 3), percent(accuracy(network, split.test))], "lit" if pointed else ""
            )
        )
    svm = elsewhere(("seeds", split.key), "hsviz.learn.kernel_svm:refit_kernel", *split.training, KERNEL, C)
    if isinstance(svm, KernelFit):
        curves = Contours(svm.field, view.window.scaled(split.scaling), GRID).curves()
        marks.append(Lines([split.scaling.undo(curve) for curve in curves], INK, 3))
    spread = (
        f"end with losses from {number(min(losses), 3)} to {number(max(losses), 3)}"
        if done
        else "are training"
    )
    return Picture(
        "An RCE network has no seed: only the order of the points decides it."
        if recipe.model == "rce"
        else f"{SEEDS} seeds {spread}. The SVM's programme has one answer.",
        region="curved",
        marks=marks,
        panel=[
            Text(
                "A network's loss has many *local minima*, and its random start picks one. "
                "The SVM's objective is convex, "
                "so it has no seed. The seeds differ most with few units, and when they "
                "do not start as balls."
            ),
            Table(["Seed", MODELS[recipe.model].loss, "Accuracy"], rows),
            Key(
                [
                    ("line", PLANE, "networks"),
                    ("line", INK, f"SVM with an RBF kernel, γ = {KERNEL.gamma:g} once scaled, C = {C:g}"),
                ]
            ),
            *[Progress("Training", len(networks) / SEEDS)] * (not done),
        ],
        side=[*model_controls(scene), seed_slider(scene), more_controls(scene, recipe.model)],
        pending=not done or svm is None,
        unready=not done,
    )


TOPIC = network_topic("Seeds", picture)
