"""Accuracy against the number of units and of training points, beside k nearest neighbours and Bayes."""

from dataclasses import replace

import numpy as np

from hsviz.data.presets import PRESETS, Cloud, bayes_error, preset
from hsviz.learn.networks.clusters import nearest_neighbours
from hsviz.limits import MAX_STUDY_POINTS
from hsviz.pictures.blocks import Axis, Block, Button, Chart, Choice, Key, Progress, Text
from hsviz.pictures.charts import series
from hsviz.pictures.controls import is_preset
from hsviz.pictures.jobs import remembered
from hsviz.pictures.marks import Dots, Lines, Mark
from hsviz.pictures.networks.controls import (
    FEWEST_POINTS,
    model_controls,
    more_controls,
    network_topic,
    seed_slider,
)
from hsviz.pictures.networks.race import racers
from hsviz.pictures.networks.training import MODELS, Sample, Split, Trial, accuracy, study
from hsviz.pictures.networks.views import Shown, network_marks
from hsviz.pictures.palette import GOOD, MUTED, NEGATIVE, PLANE, Colour
from hsviz.pictures.picture import Picture
from hsviz.pictures.words import count, percent
from hsviz.view import View

UNITS = (1, 2, 3, 4, 6, 8, 12, 16)
SIZES = (8, 16, 32, 64, 128, 256, 512)
SEEDS = 3
TARGET = 0.98
AGAINST = {"units": "Units", "points": "Training points"}


def _some(sample: Sample, size: int) -> Sample:
    """A random few that keep the classes' shares, with at least one of each."""
    order = np.random.default_rng(0).permutation(len(sample[1]))
    labels, place = sample[1][order], np.empty(len(order))
    for side in labels > 0, labels < 0:
        place[side] = np.linspace(0, 1, np.count_nonzero(side), endpoint=False)
    chosen = order[place.argsort(kind="stable")[:size]]
    return sample[0][chosen], sample[1][chosen]


def _samples(split: Split, known: bool) -> tuple[Sample, Sample]:
    """Points to train on and to test on. A known distribution supplies as many fresh ones as are wanted."""
    s = split.scene.settings
    if not known:
        return _some(split.training, MAX_STUDY_POINTS), _some(split.test, MAX_STUDY_POINTS)
    pool, test = (preset(s.preset, MAX_STUDY_POINTS, s.noise, s.seed + k * 10**6, s.shift) for k in (1, 2))
    training = (split.scaling.apply(pool[:, :2]), pool[:, 2]) if s.against == "points" else split.training
    return _some(training, MAX_STUDY_POINTS), (split.scaling.apply(test[:, :2]), test[:, 2])


def picture(split: Split, view: View) -> Picture:
    scene, s, recipes = split.scene, split.scene.settings, racers(split.scene)
    shown = Shown.of(split, replace(view, step=None), recipes[0])
    known, by_units = is_preset(scene) and isinstance(PRESETS[s.preset], Cloud), s.against == "units"
    key = (split.key, known, s.against)
    training, test = remembered(("samples", key), lambda: _samples(split, known))
    xs = (
        UNITS
        if by_units
        else [*(size for size in SIZES if size < len(training[1])), min(SIZES[-1], len(training[1]))]
    )
    xs = list(dict.fromkeys(xs))

    def sample(x: int) -> Sample:
        return training if by_units else _some(training, x)

    def trials() -> list[Trial]:
        return [
            (
                replace(recipe, units=x if by_units else recipe.units, network_seed=s.network_seed + seed),
                sample(x),
            )
            for x in xs
            for recipe in recipes
            for seed in range(SEEDS)
        ]

    compared = [replace(recipe, units=0) if by_units else recipe for recipe in recipes]
    found, done = study(("curves", key, *compared), trials, lambda network: accuracy(network, test))
    each = len(recipes) * SEEDS
    medians = np.median(np.reshape(found[: len(found) // each * each], (-1, len(recipes), SEEDS)), axis=2)

    def neighbours(x: int) -> float:
        return remembered(
            ("neighbours", key, 0 if by_units else x),
            lambda: float(np.mean(nearest_neighbours(*sample(x), test[0]) * test[1] > 0)),
        )

    along, reached = np.log2(xs), xs[: len(medians)]
    marks: list[Mark] = [series(along[: len(reached)], [100 * neighbours(x) for x in reached], MUTED, 2)]
    key_entries: list[tuple[str, Colour, str]] = [("line", MUTED, "5 nearest neighbours")]
    verdicts = []
    for recipe, column, colour in zip(recipes, medians.T, (PLANE, NEGATIVE), strict=True):
        places = np.column_stack([along[: len(column)], 100 * column])
        marks += [Lines([places], colour, 2.5), Dots(places, "disc", colour, 4)]
        key_entries.append(("disc", colour, MODELS[recipe.model].label))
        enough = [x for x, value in zip(reached, column, strict=True) if value >= TARGET]
        best = f"reaches at best {percent(column.max(initial=0))}"
        found_at = (
            enough and f"reaches {percent(TARGET)} with {count(enough[0], 'unit' if by_units else 'point')}"
        )
        verdicts.append(f"{MODELS[recipe.model].label} {found_at or best}")
    if known and done:
        bayes = remembered(("Bayes", s.preset, s.noise), lambda: bayes_error(s.preset, s.noise))
        marks.append(series(along[[0, -1]], [100 * (1 - bayes)] * 2, GOOD, 2, dashed=True))
        key_entries.append(("dashes", GOOD, f"the best possible: Bayes error {percent(round(bayes, 3))}"))

    ticks = [(float(at), str(x)) for at, x in zip(along, xs, strict=True)]
    x_axis = Axis((along[0] - 0.15, along[-1] + 0.15), AGAINST[s.against].lower(), ticks)
    tested = (
        "fresh points from the preset's distribution"
        if known
        else "held-out points"
        if split.held.any()
        else "training points"
    )
    side: list[Block] = [
        *model_controls(scene, label="First"),
        *model_controls(scene, "rival", "rival_units", "Second"),
    ]
    return Picture(
        f"{'. '.join(verdicts)}." if done else "Training many networks…",
        region="curved",
        actions=[
            Button("count", f"Use {FEWEST_POINTS} points", FEWEST_POINTS, "So few say little about a model.")
        ]
        * (known and by_units and s.count < FEWEST_POINTS),
        marks=network_marks(shown, view.window),
        panel=[
            Choice("against", "Accuracy against", s.against, AGAINST),
            Chart("accuracy", "", x_axis, Axis((45, 101)), marks, 12),
            Key(key_entries),
            Progress(f"{len(found)} of {each * len(xs)} trained", len(found) / (each * len(xs))),
        ],
        side=[
            *side,
            seed_slider(scene),
            more_controls(scene, *(recipe.model for recipe in recipes)),
            Text(
                f"Each dot is the median of {SEEDS} seeds, in percent, on {len(test[1]):,} {tested}.",
                quiet=True,
            ),
        ],
        pending=shown.pending or not done,
    )


TOPIC = network_topic("How many?", picture)
