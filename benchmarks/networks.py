"""Epochs a second, in the library beside MLPClassifier and in the browser."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier

import hsviz
from benchmarks.gestures import fresh, opened, playback
from benchmarks.library import best_ms, problems
from benchmarks.report import Figure
from hsviz.pictures.networks.training import Recipe
from hsviz.settings import Settings

EPOCHS = 300


def networks(browser: Any, url: str, rng: np.random.Generator) -> Iterator[Figure]:
    warnings.simplefilter("ignore")
    for hidden in (8,), (16, 16):
        for n in 20, 200, 2_000, 20_000:
            X, y, lifted = next(problems(rng, "overlap", n, 0.1))
            ours = hsviz.AugmentedMLP(hidden, max_iter=EPOCHS)
            rate = 1000 / best_ms(partial(ours.fit, X, y)) * ours.n_iter_
            options = {"batch_size": n, "max_iter": EPOCHS, "n_iter_no_change": EPOCHS, "shuffle": False}
            peers = (MLPClassifier(hidden, activation, **options) for activation in ("relu", "tanh"))
            theirs = max(1000 / best_ms(partial(peer.fit, lifted, y)) * peer.n_iter_ for peer in peers)
            name = f"Layers {hidden}, {n:,} points: {rate:,.0f} epochs/s against {theirs:,.0f}"
            yield Figure(name, rate / theirs, "×", least=3 if n in (200, 2_000) else None)

    with opened(browser, url, fresh(rng, preset="spirals", units=8, epochs=6000), "networks") as tab:
        frames = playback(tab, 500)[0]
        steps = tab.page.evaluate("probe.frames.map(({time, step}) => [time, step])")
    yield Figure("Playback of 8 units with both views: 2D", frames, "frames/s", least=30)
    pace = 1000 * (steps[-1][1] - steps[0][1]) / (steps[-1][0] - steps[0][0])
    yield Figure("The same, at the speed named 500 a second", pace, "epochs/s", least=490)

    largest = Recipe.of(Settings(), model="deep", units=16, layers=3, epochs=50_000)
    X, y, _ = next(problems(rng, "overlap", 20, 0.1))
    yield Figure(
        "History of the largest run", next(largest.train(X, y)).history[0].nbytes / 1e6, "MB", most=20
    )
