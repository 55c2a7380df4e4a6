"""The estimators beside their peers, on the same lifted points."""

import math
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import linear_model, svm

import hsviz
from benchmarks.peers import clarabel_svm
from benchmarks.report import SIZES, Across, Figure, rounded
from hsviz.data.presets import preset
from hsviz.geometry.lifts import LIFTS
from hsviz.geometry.scaling import Scaling
from hsviz.learn.kernel_svm import fit_kernel
from hsviz.learn.kernels import Kernel
from hsviz.learn.perceptron import train_perceptron
from hsviz.learn.work import done
from hsviz.models.kernel import KernelSettings
from hsviz.models.svm import SvmSettings
from hsviz.state.settings import DEFAULTS
from tests.browser.harness import Server

ESTIMATORS = ["SVM", "Perceptron", "AugmentedMLP", "RBFNetwork", "RCENetwork"]
SVM_TARGETS = {200: 1, 2_000: 5, 20_000: 10}


def best_ms(call: Callable[[], Any], seconds: float = 0.08) -> float:
    """The quickest of as many calls as fit in the time."""
    times = []
    while sum(times) < seconds:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def in_turns(*calls: Callable[[], Any]) -> list[float]:
    """The best time of each. They take turns, so that a slow spell of the machine falls on all alike."""
    return np.min([[best_ms(call, 0.005) for call in calls] for _ in range(3)], axis=0).tolist()


def narrow(rng: np.random.Generator, n: int) -> np.ndarray:
    """Uniform points, labelled by an off-centre circle, with none within 0.01 of it."""
    points = rng.uniform(-1, 1, (2 * n, 2))
    depth = 0.65 - np.hypot(*(points - (0.2, -0.1)).T)
    return np.column_stack([points, np.sign(depth)])[np.abs(depth) > 0.01][:n]


def problems(
    rng: np.random.Generator, name: str, n: int, noise: float, flips: float = 0
) -> Iterator[tuple[np.ndarray, ...]]:
    """Fresh points, their labels, and the features that the estimators make of them."""
    for seed in rng.integers(10**6, size=5 if n > 2_000 else 21).tolist():
        rows = narrow(rng, n) if name == "narrow" else preset(name, n, noise, seed)
        points, flipped = np.ascontiguousarray(rows[:, :2]), rng.random(len(rows)) < flips
        yield (
            points,
            np.where(flipped, -rows[:, 2], rows[:, 2]),
            LIFTS["sphere"](Scaling.of(points).apply(points)),
        )


def _compared(pairs: list[list[float]], least: float | None) -> Figure:
    ours, theirs = np.transpose(pairs)
    return Figure(f"{rounded(np.median(ours))} ms", float(np.median(theirs / ours)), "×", least=least)


def _svm(rng: np.random.Generator, name: str, noise: float, C: float, n: int, gaps: list[float]) -> Figure:
    pairs = []
    for X, y, lifted in problems(rng, name, n, noise):
        model, peer = hsviz.SVM(C=C), svm.SVC(kernel="linear", C=min(C, 1e10))
        ours, *peers = in_turns(
            partial(model.fit, X, y), partial(peer.fit, lifted, y), partial(clarabel_svm, lifted, y, C)
        )
        pairs.append([ours, min(peers)])
        gaps.append(model.duality_gap_)
    return _compared(pairs, SVM_TARGETS.get(n))


def _perceptron(rng: np.random.Generator, name: str, n: int) -> Figure:
    pairs = []
    for X, y, lifted in problems(rng, name, n, 0.01):
        model = hsviz.Perceptron().fit(X, y)
        # The peer cannot tell when it is done, so it is told the fewest epochs that separate the points.
        *_, run = train_perceptron(lifted, y, model.max_updates)
        peer = linear_model.Perceptron(shuffle=False, tol=None, max_iter=int(run.visits[-1]) // n + 1)
        pairs.append(in_turns(partial(model.fit, X, y), partial(peer.fit, lifted, y)))
    return _compared(pairs, 1 if name == "narrow" else 2)


def _noisy(rng: np.random.Generator, name: str) -> Iterator[Figure]:
    """How the time grows when 5% of the labels are flipped."""
    before = None
    for n in 5_000, 50_000, 500_000:
        fits = (partial(hsviz.SVM().fit, X, y) for X, y, _ in problems(rng, name, n, 0.02, 0.05))
        now = float(np.median([best_ms(fit) for fit in fits]))
        yield Figure(f"SVM on {name}, 5% of labels flipped, {n:,} points", now, "ms")
        if before:
            yield Figure("The same, over a tenth of the points", now / before, "×", most=15)
        before = now


def _kernel(rng: np.random.Generator, name: str, n: int) -> Figure:
    """A first fit, with no earlier one to start from, and its scores."""
    (X, y, _), kernel = next(problems(rng, name, n, 0.1)), Kernel("rbf", DEFAULTS[KernelSettings].gamma, 1)
    peer = svm.SVC(gamma=kernel.gamma, C=DEFAULTS[SvmSettings].C)
    calls = (
        lambda: done(fit_kernel(X, y, kernel, DEFAULTS[SvmSettings].C)),
        lambda: peer.fit(X, y).decision_function(X),
    )
    return _compared([[best_ms(call) for call in calls]], 2 if n >= 2_000 else None)


def _alone(rng: np.random.Generator, call: Callable[..., Any], n: int) -> Figure:
    """The time, and the most memory that it allocates at once."""
    X, y, _ = next(problems(rng, "moons", n, 0.05))
    elapsed = best_ms(partial(call, X, y), 0.5)
    tracemalloc.start()
    call(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return Figure(f"{rounded(peak / 1e6)} MB", elapsed, "ms")


def learners(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Across | Figure]:
    warnings.simplefilter("ignore")
    gaps: list[float] = []
    for kind, *problem in [
        ("hard margin, wide gap", "ring", 0.01, math.inf),
        ("hard margin, narrow gap", "narrow", 0.01, math.inf),
        ("soft margin, little overlap", "ring", 0.1, 1.0),
        ("soft margin, much overlap", "overlap", 0.02, 1.0),
    ]:
        yield Across(f"SVM, {kind}", [_svm(rng, *problem, n, gaps) for n in SIZES])
    for name in "ring", "moons":
        yield from _noisy(rng, name)
    for kind, name in ("wide gap", "ring"), ("narrow gap", "narrow"):
        yield Across(f"Perceptron, {kind}", [_perceptron(rng, name, n) for n in SIZES])
    for name in "moons", "overlap":
        yield Across(f"The app's RBF kernel on {name}, over `SVC`", [_kernel(rng, name, n) for n in SIZES])
    calls = {f"`{name}().fit`": getattr(hsviz, name)().fit for name in ESTIMATORS}
    calls["`SVM().fit` and `plot`"] = lambda X, y: hsviz.plot(hsviz.SVM().fit(X, y), X, y)
    for name, call in calls.items():
        yield Across(f"{name} on moons", [_alone(rng, call, n) for n in SIZES])
    yield Figure("Largest relative duality gap", max(gaps), "", most=1e-8)
