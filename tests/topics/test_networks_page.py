"""Lecture D."""

import math
import subprocess
import sys

import numpy as np
import pytest

from hsviz.data.presets import bayes_error
from hsviz.geometry.frame import Frame
from hsviz.topics.networks.equivalences import SNIPPET, profiles
from tests import support
from tests.support import cells, named, readouts, scene


def picture(name="islands", view=None, **settings):
    return support.picture(scene(name, count=200, **settings), "networks", **view or {})


def share(text):
    return float(text.rstrip("%"))


def test_two_islands_defeat_one_unit_and_not_two():
    one, two = (share(readouts(picture(units=units))["Test accuracy"]) for units in (1, 2))
    assert one < 90 and two >= 98


def test_going_back_and_going_on_stay_in_the_same_run():
    first = picture("moons")
    steps, more = first["timeline"]["steps"], first["actions"][0]["value"]
    assert picture("moons", epochs=more)["timeline"]["steps"] == more > steps
    assert picture("moons", {"step": steps}, epochs=more)["marks"] == first["marks"]


def test_pointing_at_a_unit_names_its_case_and_marks_it_everywhere():
    plain, pointed = picture("ring", units=1), picture("ring", {"focus": "unit-0-0"}, units=1)
    assert pointed["sentence"].startswith("Unit 1 is case 4: disc, centre (0.2")
    assert len(pointed["marks"]) > len(plain["marks"]) and named(pointed["space"], "plane")
    assert "half-plane" in picture("ring", {"focus": "unit-0-0"}, model="plain")["sentence"]


def test_a_units_plane_cuts_the_bowl_above_its_circle():
    rows = scene("ring", count=200).rows * (3, 3, 1) + (1, 0, 0)
    made = support.picture(scene(rows, units=1), "networks", frame=Frame(1.7, -0.4, 3))
    circle = np.array(next(mark for mark in made["marks"] if mark.get("focus"))["lines"][0])
    assert support.trace_points(made, "section")[:, :2].mean(axis=0) == pytest.approx(
        circle.mean(axis=0), abs=0.05
    )


def test_the_race_counts_weights():
    assert cells(picture(topic="race", units=2, rival_units=5))[0] == ["Weights", "11", "21"]


def test_an_augmented_network_needs_fewer_units():
    assert picture("ring", topic="curves")["sentence"].endswith(
        "Augmented MLP reaches 98% with 1 unit. Plain MLP reaches 98% with 3 units."
    )


def test_accuracy_grows_with_the_training_set():
    curves = named(picture("spirals", topic="curves", against="points"), "accuracy")["marks"]
    assert all(mark["lines"][0][0][1] < 80 < mark["lines"][0][-1][1] for mark in curves[:2])


@pytest.mark.parametrize("noise", [0, 0.1, 0.3])
def test_the_bayes_error_of_two_gaussians(noise):
    exact = math.erfc(0.3 / math.hypot(0.26, noise) / math.sqrt(2)) / 2
    assert bayes_error("overlap", noise) == pytest.approx(exact, abs=1e-3)
    assert bayes_error("ring", 0) == pytest.approx(0, abs=1e-6)


def test_bounding_and_not_the_lift_ends_false_alarms():
    rates = {row[0]: share(row[2]) for row in cells(picture("moons", topic="alarms"))}
    assert min(rates["Plain MLP"], rates["Augmented MLP"]) > 20
    assert rates["Augmented, bounded"] == rates["RBF"] == rates["RCE"] == 0


def test_seeds_differ():
    assert len(set(cells(picture(topic="seeds", units=2), "Log loss"))) > 2


@pytest.mark.parametrize(("q", "squared_radius"), [(-3, 0.5), (2, 1), (-1, -0.4), (-400, 2)])
def test_the_gaussian_meets_the_bump_at_the_top_and_half_way(q, squared_radius):
    _, bump, gaussian = profiles(q, squared_radius)
    assert gaussian[0] == pytest.approx(bump[0])
    assert abs((bump > bump[0] / 2).sum() - (gaussian > bump[0] / 2).sum()) == 0


def test_an_or_of_hard_units_is_the_union_of_the_balls():
    assert (
        "agree at 3,600 of 3,600" in picture("spirals", topic="equivalences", equivalence="rce")["sentence"]
    )


def test_the_snippet_runs_and_makes_its_point():
    printed = subprocess.run(
        [sys.executable, "-c", SNIPPET], capture_output=True, text=True, check=True
    ).stdout
    before, after = map(float, printed.split())
    assert before < 0.8 and after > 0.99


@pytest.mark.parametrize("model", ["plain", "augmented", "deep", "rbf", "rce"])
def test_every_model_at_its_first_and_last_step(model):
    for step in 0, 1, None:
        made = picture("overlap", {"step": step}, model=model, layers=3, units=16, network_space="surface")
        assert "nan" not in made["sentence"] and made["timeline"]["steps"] > 1
