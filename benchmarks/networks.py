"""Epochs a second, in the library beside MLPClassifier and in the browser."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier

import hsviz
from benchmarks.hand import fresh, opened, playback
from benchmarks.library import best_ms, problems
from benchmarks.report import SIZES, Across, Figure
from hsviz.models.mlp import DEEP
from hsviz.models.model import Sample
from hsviz.state.settings import Settings
from tests.browser.harness import Server

EPOCHS = 300


def _pace(rng: np.random.Generator, hidden: tuple[int, ...], n: int) -> Figure:
    X, y, lifted = next(problems(rng, "overlap", n, 0.1))
    ours = hsviz.AugmentedMLP(hidden, max_iter=EPOCHS)
    rate = 1000 / best_ms(partial(ours.fit, X, y)) * ours.n_iter_
    options = {"batch_size": n, "max_iter": EPOCHS, "n_iter_no_change": EPOCHS, "shuffle": False}
    peers = (MLPClassifier(hidden, activation, **options) for activation in ("relu", "tanh"))
    theirs = max(1000 / best_ms(partial(peer.fit, lifted, y)) * peer.n_iter_ for peer in peers)
    return Figure(f"{rate:,.0f}/s", rate / theirs, "×", least=3 if n in (200, 2_000) else None)


def networks(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Across | Figure]:
    warnings.simplefilter("ignore")
    for hidden in (8,), (16, 16):
        yield Across(
            f"Epochs a second over `MLPClassifier`'s, layers {hidden}", [_pace(rng, hidden, n) for n in SIZES]
        )

    with opened(browser, server.url, fresh(rng, preset="spirals", units=8, epochs=6000), "networks") as tab:
        frames = playback(tab, 500)[0]
        steps = tab.page.evaluate("probe.frames.map(({time, step}) => [time, step])")
    yield Figure("Playback of 8 units with both views: 2D", frames, "frames/s", least=30)
    pace = 1000 * (steps[-1][1] - steps[0][1]) / (steps[-1][0] - steps[0][0])
    yield Figure("The same, at the speed named 500 a second", pace, "epochs/s", least=490)

    largest = DEEP.options(Settings().changed({"units": 16, "layers": 3, "epochs": 50_000}))
    X, y, _ = next(problems(rng, "overlap", 20, 0.1))
    history = next(DEEP.train(Sample(X, y), **largest)).history[0]
    yield Figure("History of the largest run", history.nbytes / 1e6, "MB", most=20)
