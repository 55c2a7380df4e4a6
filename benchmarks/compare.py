"""The Compare page, and logistic regression beside scikit-learn's solvers."""

import time
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn import linear_model

import hsviz
from benchmarks.hand import drag, fresh, load, opened
from benchmarks.library import in_turns, problems
from benchmarks.report import Figure
from tests.browser.harness import STAGE, Server

ACCURACY = 1e-6
RIVALS = (["svm", "logistic", "squares", "lda"], ["perceptron", "svm", "logistic", "neighbours"])


def _accurate_peers(features: np.ndarray, labels: np.ndarray, exact: np.ndarray) -> Iterator[Any]:
    """Each solver at the loosest tolerance that reaches the accuracy."""
    for solver in "lbfgs", "newton-cholesky", "newton-cg":
        for tolerance in 10.0 ** -np.arange(3, 13):
            peer = linear_model.LogisticRegression(solver=solver, tol=tolerance, max_iter=1000)
            with warnings.catch_warnings(action="ignore"):
                peer.fit(features, labels)
            if np.abs(np.append(peer.coef_, peer.intercept_) - exact).max() <= ACCURACY:
                yield partial(peer.fit, features, labels)
                break


def _logistic(rng: np.random.Generator, name: str, count: int) -> Figure:
    ratios, times = [], []
    for points, labels, features in list(problems(rng, name, count, 0.1))[:7]:
        exact = hsviz.LogisticRegression(lift="none").fit(features, labels).history_[-1]
        ours, *theirs = in_turns(
            partial(hsviz.LogisticRegression().fit, points, labels), *_accurate_peers(features, labels, exact)
        )
        ratios.append(min(theirs) / ours)
        times.append(ours)
    label = (
        f"Logistic regression on {count:,} points of {name}, {np.median(times):.2g} ms: "
        "the quickest peer over ours"
    )
    return Figure(label, float(np.median(ratios)), "×", least=2 if count >= 2_000 else None)


def compare(browser: Any, server: Server, rng: np.random.Generator) -> Iterator[Figure]:
    for count in 200, 2_000, 20_000:
        yield from (_logistic(rng, name, count) for name in ("ring", "overlap"))
    with opened(browser, server.url, fresh(rng, 10), "compare") as tab:
        for rivals in RIVALS:
            for count, most in (200, 30), (2_000, 50):
                load(tab, scene := fresh(rng, count, rivals=rivals), "compare")
                latency = float(np.median(drag(tab, tab.pixel(*scene.points[0]), 12)))
                yield Figure(
                    f"A drag among {count:,} points, with {', '.join(rivals)}", latency, "ms", most=most
                )
    for study, preset in ("margin", "ring"), ("C", "overlap"), ("gamma", "moons"):
        scene = fresh(
            rng, topic="margin-helps", study=study, preset=preset, noise=0.02 if study == "margin" else 0.15
        )
        with opened(browser, server.url, scene, "compare") as tab:
            revision, start = tab.data("revision"), time.perf_counter()
            tab.page.get_by_test_id("hsviz-plane").click(position={"x": 60, "y": 200}, button="right")
            tab.page.wait_for_function(f"{STAGE}.dataset.revision > {revision}")
            tab.stage.get_by_text("held out").wait_for()
            yield Figure(
                f"The study against {study}, at 200 points",
                1000 * (time.perf_counter() - start),
                "ms",
                most=2000,
            )
