"""Accuracy against the number of units and of training points, beside k nearest neighbours and Bayes."""

from dataclasses import replace

import numpy as np

from hsviz.compute.jobs import remembered
from hsviz.data.presets import PRESETS, Cloud, bayes_error, preset
from hsviz.learn.neighbours import lead
from hsviz.limits import MAX_STUDY_POINTS
from hsviz.models.model import Sample
from hsviz.models.network import Trial, network_of, network_step, study
from hsviz.models.split import NetworkSettings, Split, accuracy
from hsviz.picture.blocks import Axis, Block, Button, Chart, Choice, Key, Progress, Text
from hsviz.picture.charts import series
from hsviz.picture.formatting import count, percent
from hsviz.picture.marks import Dots, Lines, Mark
from hsviz.picture.palette import ALARM, GOOD, MUTED, PLANE, Colour
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings
from hsviz.state.view import View
from hsviz.topics.networks.controls import (
    FEWEST_POINTS,
    NetworkTopics,
    model_controls,
    more_controls,
    network_topic,
    seed_slider,
)
from hsviz.topics.networks.race import racers
from hsviz.views.controls import is_preset

UNITS = (1, 2, 3, 4, 6, 8, 12, 16)
SIZES = (8, 16, 32, 64, 128, 256, 512)
SEEDS = 3
TARGET = 0.98
AGAINST = {"units": "Units", "points": "Training points"}


def _some(sample: Sample, size: int) -> Sample:
    """A random few that keep the classes' shares, with at least one of each."""
    order = np.random.default_rng(0).permutation(len(sample.labels))
    labels, place = sample.labels[order], np.empty(len(order))
    for side in labels > 0, labels < 0:
        place[side] = np.linspace(0, 1, np.count_nonzero(side), endpoint=False)
    chosen = order[place.argsort(kind="stable")[:size]]
    return Sample(sample.points[chosen], sample.labels[chosen])


def _samples(split: Split, known: bool) -> tuple[Sample, Sample]:
    """Points to train on and to test on. A known distribution supplies as many fresh ones as are wanted."""
    s = split.scene[DataSettings]
    if not known:
        return _some(split.training, MAX_STUDY_POINTS), _some(split.test, MAX_STUDY_POINTS)
    pool, test = (preset(s.preset, MAX_STUDY_POINTS, s.noise, s.seed + k * 10**6, s.shift) for k in (1, 2))
    training = (
        Sample(split.scaling.apply(pool[:, :2]), pool[:, 2])
        if split.scene[NetworkTopics].against == "points"
        else split.training
    )
    return _some(training, MAX_STUDY_POINTS), Sample(split.scaling.apply(test[:, :2]), test[:, 2])


def _by_neighbours(training: Sample, test: Sample) -> float:
    """The accuracy of five neighbours. Few points get a smaller, odd number."""
    k = min(5, 2 * (len(training.labels) // 6) + 1)
    return float(np.mean(lead(training.points, training.labels, test.points, k) * test.labels > 0))


def _controls(scene: Scene) -> list[Block]:
    second = model_controls(scene, "rival", "rival_units", "Second")
    return [*model_controls(scene, label="First"), *second, seed_slider(scene)]


def picture(split: Split, view: View) -> Picture:
    scene, s, rivals = split.scene, split.scene[DataSettings], racers(split.scene)
    shown = network_step(scene, replace(view, step=None))
    known, by_units = (
        is_preset(scene) and isinstance(PRESETS[s.preset], Cloud),
        split.scene[NetworkTopics].against == "units",
    )
    key = (split.key, known, split.scene[NetworkTopics].against)
    training, test = remembered(("samples", key), lambda: _samples(split, known))
    xs = (
        UNITS
        if by_units
        else [*(size for size in SIZES if size < len(training.labels)), min(SIZES[-1], len(training.labels))]
    )
    xs = list(dict.fromkeys(xs))

    def sample(x: int) -> Sample:
        return training if by_units else _some(training, x)

    def trials() -> list[Trial]:
        return [
            (
                rival.changed(
                    units=x if by_units else rival[NetworkSettings].units,
                    network_seed=(split.scene[NetworkSettings].network_seed + seed) % 1_000_000,
                ).settings,
                sample(x),
            )
            for x in xs
            for rival in rivals
            for seed in range(SEEDS)
        ]

    compared = [(rival.changed(units=1) if by_units else rival)[NetworkSettings] for rival in rivals]
    found, done = study(("curves", key, *compared), trials, lambda network: accuracy(network, test))
    each = len(rivals) * SEEDS
    medians = np.median(np.reshape(found[: len(found) // each * each], (-1, len(rivals), SEEDS)), axis=2)

    def neighbours(x: int) -> float:
        return remembered(
            ("neighbours", key, 0 if by_units else x),
            lambda: _by_neighbours(sample(x), test),
        )

    along, reached = np.log2(xs), xs[: len(medians)]
    marks: list[Mark] = [series(along[: len(reached)], [100 * neighbours(x) for x in reached], MUTED, 2)]
    key_entries: list[tuple[str, Colour, str]] = [("line", MUTED, "5 nearest neighbours")]
    verdicts = []
    for rival, column, colour in zip(rivals, medians.T, (PLANE, ALARM), strict=True):
        places = np.column_stack([along[: len(column)], 100 * column])
        marks += [Lines([places], colour, 2.5), Dots(places, "disc", colour, 4)]
        key_entries.append(("disc", colour, network_of(rival).label))
        enough = [x for x, value in zip(reached, column, strict=True) if value >= TARGET]
        best = f"reaches at best {percent(column.max(initial=0))}"
        found_at = (
            enough and f"reaches {percent(TARGET)} with {count(enough[0], 'unit' if by_units else 'point')}"
        )
        verdicts.append(f"{network_of(rival).label} {found_at or best}")
    if known and done:
        bayes = remembered(("Bayes", s.preset, s.noise), lambda: bayes_error(s.preset, s.noise))
        marks.append(series(along[[0, -1]], [100 * (1 - bayes)] * 2, GOOD, 2, dashed=True))
        key_entries.append(("dashes", GOOD, f"the best possible: Bayes error {percent(round(bayes, 3))}"))

    ticks = [(float(at), str(x)) for at, x in zip(along, xs, strict=True)]
    x_axis = Axis(
        (along[0] - 0.15, along[-1] + 0.15), AGAINST[split.scene[NetworkTopics].against].lower(), ticks
    )
    tested = (
        "fresh points from the preset's distribution"
        if known
        else "held-out points"
        if split.held.any()
        else "training points"
    )
    return Picture(
        Status(
            f"{'. '.join(verdicts)}." if done else "Training many networks…",
            actions=(
                [
                    Button(
                        "count",
                        f"Use {FEWEST_POINTS} points",
                        FEWEST_POINTS,
                        "So few say little about a model.",
                    )
                ]
                if known and by_units and s.count < FEWEST_POINTS
                else []
            ),
        ),
        Plane(region="curved", marks=shown.marks()),
        Blocks(
            panel=[
                Choice("against", "Accuracy against", split.scene[NetworkTopics].against, AGAINST),
                Chart("accuracy", "", x_axis, Axis((45, 101)), marks, 12),
                Key(key_entries),
                Progress(f"{len(found)} of {each * len(xs)} trained", len(found) / (each * len(xs))),
            ],
            side=[
                *_controls(scene),
                more_controls(scene, *(network_of(rival).name for rival in rivals)),
                Text(
                    f"Each dot is the median of {SEEDS} seeds, in percent, on {len(test.labels):,} {tested}.",
                    quiet=True,
                ),
            ],
        ),
        pending=shown.pending or not done,
    )


QUESTION = "How many units will each of these networks need to get 98% right?"
TOPIC = network_topic("How many?", picture, QUESTION, _controls)
