"""The estimators beside their peers, on the same lifted points."""

import math
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn import linear_model, svm

import hsviz
from benchmarks.peers import clarabel_svm
from benchmarks.report import Figure
from hsviz.data.presets import preset
from hsviz.geometry.lifts import LIFTS
from hsviz.geometry.scaling import Scaling
from hsviz.learn.perceptron import train_perceptron

SIZES = (20, 200, 2_000, 20_000)
SVM_TARGETS = {200: 1, 2_000: 5, 20_000: 10}


def best_ms(call: Callable[[], Any], seconds: float = 0.08) -> float:
    """The quickest of as many calls as fit in the time."""
    times = []
    while sum(times) < seconds:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def narrow(rng: np.random.Generator, n: int) -> np.ndarray:
    """Uniform points, labelled by an off-centre circle, with none within 0.01 of it."""
    points = rng.uniform(-1, 1, (2 * n, 2))
    depth = 0.65 - np.hypot(*(points - (0.2, -0.1)).T)
    return np.column_stack([points, np.sign(depth)])[np.abs(depth) > 0.01][:n]


def problems(rng: np.random.Generator, name: str, n: int, noise: float) -> Iterator[tuple[np.ndarray, ...]]:
    """Fresh points, their labels, and the features that the estimators make of them."""
    for seed in rng.integers(10**6, size=3 if n > 2_000 else 7).tolist():
        rows = narrow(rng, n) if name == "narrow" else preset(name, n, noise, seed)
        points = np.ascontiguousarray(rows[:, :2])
        yield points, rows[:, 2].copy(), LIFTS["sphere"](Scaling.of(points).apply(points))


def compared(name: str, pairs: list[tuple[float, float]], least: float | None) -> Figure:
    ours, theirs = np.median(pairs, axis=0)
    ratio = float(np.median([b / a for a, b in pairs]))
    return Figure(f"{name}: {ours:.3g} ms against {theirs:.4g} ms", ratio, "×", least=least)


def learners(browser: Any, url: str, rng: np.random.Generator) -> Iterator[Figure]:
    warnings.simplefilter("ignore")
    gaps = []
    for kind, name, noise, C in [
        ("hard margin, wide gap", "ring", 0.01, math.inf),
        ("hard margin, narrow gap", "narrow", 0.01, math.inf),
        ("soft margin, little overlap", "ring", 0.1, 1.0),
        ("soft margin, much overlap", "overlap", 0.02, 1.0),
    ]:
        for n in SIZES:
            pairs = []
            for X, y, lifted in problems(rng, name, n, noise):
                model, peer = hsviz.SVM(C=C), svm.SVC(kernel="linear", C=min(C, 1e10))
                peers = best_ms(partial(peer.fit, lifted, y)), best_ms(partial(clarabel_svm, lifted, y, C))
                pairs.append((best_ms(partial(model.fit, X, y)), min(peers)))
                gaps.append(model.duality_gap_)
            yield compared(f"SVM, {kind}, {n:,} points", pairs, SVM_TARGETS.get(n))
    yield Figure("Largest relative duality gap", max(gaps), "", most=1e-8)

    for (kind, name), n in product([("wide gap", "ring"), ("narrow gap", "narrow")], SIZES):
        pairs = []
        for X, y, lifted in problems(rng, name, n, 0.01):
            model = hsviz.Perceptron().fit(X, y)
            # The peer cannot tell when it is done, so it is told the fewest epochs that separate the points.
            *_, run = train_perceptron(lifted, y, model.max_updates)
            peer = linear_model.Perceptron(shuffle=False, tol=None, max_iter=int(run.visits[-1]) // n + 1)
            pairs.append((best_ms(partial(model.fit, X, y)), best_ms(partial(peer.fit, lifted, y))))
        yield compared(f"Perceptron, {kind}, {n:,} points", pairs, 2)
