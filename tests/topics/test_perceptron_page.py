"""Lecture A: every number in it is computed."""

import numpy as np
import pytest

from tests import support
from tests.support import T, cells, formulas, named, parts, readouts, scene


def picture(rows=T, step=None, **settings):
    return support.picture(scene(rows, **{"lift": "none"} | settings), "perceptron", step=step)


def test_a_line_placed_by_hand_has_an_error_count():
    assert readouts(picture(topic="by-hand", hand=[[1, 3], [3, 1]]))["Errors"] == "0 of 3"
    through_a_point = picture(topic="by-hand", hand=[[2, 0], [2, 4]])
    assert cells(through_a_point, "") == ["right", "on the boundary", "right"]
    assert through_a_point["actions"][0]["value"]["start"] == [1, 0, -2]


def test_an_update_is_spelled_out():
    assert formulas(picture(step=3)) == [
        "p=(1,1),t=−1",
        "f=w·p+b=2×1+2×1+0=4",
        "t·f=−4≤0:amistake",
        "w←w+t·p=(2,2)−(1,1)=(1,1)",
        "b←b+t=0−1=−1",
    ]
    assert formulas(picture(step=3, rate=0.5))[3] == "w←w+ηt·p=(1,1)−0.5(1,1)=(0.5,0.5)"


@pytest.mark.parametrize("stride", ["visit", "mistake", "epoch"])
def test_every_stride_ends_on_the_same_weights(stride):
    made = picture(stride=stride)
    assert (readouts(made)["w"], readouts(made)["b"]) == ("(−1, 3)", "−5")
    assert "13 updates" in made["sentence"]


def test_visits_and_epochs_against_a_plain_loop():
    rows, w, seen = np.array([[t * x, t * y, t] for x, y, t in T]), np.zeros(3), []
    for visit in range(picture(stride="visit")["timeline"]["steps"]):
        w = w + rows[visit % 3] * (rows[visit % 3] @ w <= 0)
        seen.append(f"{w[2]:g}".replace("-", "−"))
        assert readouts(picture(stride="visit", step=visit + 1))["b"] == seen[-1]
    assert [readouts(picture(stride="epoch", step=k))["b"] for k in range(1, 6)] == seen[2:15:3]


@pytest.mark.parametrize(
    ("blue", "updates", "bound"), [((3, 3), 13, 95), ((2.5, 2), 22, 146), ((2.25, 1.5), 77, 341)]
)
def test_updates_against_the_bound(blue, updates, bound):
    shown = readouts(picture([*T[:2], [*blue, 1]], topic="theorem"))
    assert (shown["Updates"], shown["Bound"]) == (str(updates), str(bound))


@pytest.mark.parametrize("seed", range(12))
def test_both_inequalities_and_the_bound_hold_from_any_start(seed):
    start = np.random.default_rng(seed).normal(0, 3 * (seed % 3), 4).tolist()
    made = picture("ring", topic="theorem", lift="sphere", seed=seed, start=start, rate=0.3, shuffled=True)
    for chart, sign in ("progress", 1), ("length", -1):
        run, limit = (np.array(mark["lines"][0])[:, 1] for mark in named(made, chart)["marks"][1:])
        assert (sign * (run - limit) >= -1e-9).all()
    assert made["timeline"]["steps"] <= int(readouts(made)["Bound"].replace(",", ""))


@pytest.mark.parametrize(
    ("rows", "budget", "ending"),
    [(T, 100, "Separated"), ([*T, [1.5, 1, 1]], 100, "Inseparable"), (T, 5, "Out of budget")],
)
def test_the_three_endings(rows, budget, ending):
    made = picture(rows, topic="errors", budget=budget)
    assert [row["cells"][0] for row in parts(made) if row.get("tone") == "lit"] == [ending]


def test_many_orders_and_one_svm():
    twenty = support.after(scene(T, topic="orders"), "twenty", page="perceptron").scene
    best, *margins = map(float, cells(support.picture(twenty, "perceptron"), "Margin"))
    assert len(twenty.rows) == 20 and len(margins) == 10 and len(set(margins)) > 5
    assert min(margins) > 0 and max(margins) < best
