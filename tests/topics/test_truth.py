"""What is on screen is true as printed, and the same wherever it is shown."""

import re

import numpy as np
import pytest

from hsviz.exchange.importing import imported
from hsviz.models.network import network_step
from hsviz.models.svm import penalty, svm_run
from hsviz.picture.formatting import percent
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.topics.networks.alarms import STRANGERS
from tests.support import T, after, cells, formulas, named, parts, picture, readouts, scene, texts

FAR_RING = scene("ring").rows + (1000, 1000, 0)


def iris(**settings):
    change = imported(b"", {"sample": "iris"}, scene([]))["change"]
    return Scene.from_data(change).changed(**settings)


def value(text):
    """A number, a point or a formula as it is printed."""
    text = text.replace("−", "-").replace("\u202f", "").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    return eval(text.replace("×10", "e"))


def printed_score(made, x, y):
    line = next(line for line in formulas(made) if line.startswith("f="))[2:].replace("s", "")
    line = re.sub(r"(?<=\d)(?=[xy(])", "*", re.sub(r"([xy])2", r"\1**2", line)).replace("−", "-")
    return eval(line, {"x": x, "y": y})


def words(made):
    strings = [made["sentence"], texts(made), *readouts(made).values(), *formulas(made)]
    return " ".join([*strings, *(cell for part in parts(made) for cell in part.get("cells", []))])


@pytest.mark.parametrize(
    ("rows", "settings", "sentence"),
    [
        ([[0, 0, 1], [0, 0, -1], [0.5, 0.5, 1], [0.5, 0.5, -1]], {"learner": "kernel"}, "f is 0 everywhere"),
        (
            [[1.5, 0.5, -1], [0, 1.5, 1], [1, 0.5, 1], [1.5, 0.5, 1]],
            {"margin": "soft", "lift": "quadratic", "C": 1e4},
            "f is 1 everywhere, so everything is called blue",
        ),
    ],
)
def test_a_constant_score_is_said_plainly(rows, settings, sentence):
    made = picture(scene(rows, **settings))
    assert sentence in made["sentence"] and "×10" not in words(made)
    assert not any(mark["lines"] for mark in made["marks"] if mark["kind"] == "lines")


@pytest.mark.parametrize("page", ["lab", "perceptron", "svm"])
def test_grid_points_show_no_rounding_noise(page):
    rng = np.random.default_rng(0)
    for _ in range(60):
        n = int(rng.integers(2, 7))
        rows = np.c_[rng.integers(-3, 4, (n, 2)) / rng.choice([2, 10]), np.resize([1, -1], n)]
        start = scene(
            rows,
            lift=str(rng.choice(["none", "sphere", "quadratic"])),
            learner=str(rng.choice(["svm", "perceptron"])),
            margin=str(rng.choice(["hard", "soft"])),
            C=float(rng.choice([1, 100, 1e4])),
            budget=300,
            orders=2,
            space=False,
        )
        start = after(start, "scaled", bool(rng.random() < 0.25)).scene
        for topic in SUBJECTS[page].topics or [""]:
            shown = words(picture(start.changed(topic=topic), page)).replace("< 10⁻¹²", "")
            assert not re.search("×10(⁻[¹²³].|−[123]\\d)", shown), (topic, start.to_data(), shown)


def test_xor_has_two_errors():
    made = picture(scene("xor", margin="soft"))
    assert "no boundary" in made["sentence"] and readouts(made)["Errors"] == "2 of 4"


def test_a_blue_point_on_the_boundary_is_no_error_and_is_pointed_out():
    start = scene([[0, 0, -1], [1, 1, 1], [2, 2, 1]], lift="none", hand=[[0, 2], [2, 0]], topic="by-hand")
    made = picture(start, "perceptron")
    assert "0 errors, with 1 blue point exactly on the boundary" in made["sentence"] and made["actions"]
    assert readouts(made)["Errors"] == "0 of 3" and readouts(made)["Blue, on the boundary"] == "1"


@pytest.mark.parametrize("lift", ["none", "sphere"])
@pytest.mark.parametrize("data", ["iris", "each column", "far"])
def test_the_formula_gives_the_table(data, lift):
    start = scene(FAR_RING) if data == "far" else after(iris(), "each_column", data != "iris").scene
    made = picture(start.changed(topic="constraints", lift=lift), "svm")
    used = cells(made, "Point" if data == "far" else "(xₛ, yₛ)")
    for point, f in zip(used, cells(made, "f"), strict=True):
        assert printed_score(made, *value(point)) == pytest.approx(value(f), rel=0.01, abs=0.01)
    if data != "far":
        rules = re.findall(r"[xy]−([\d.]+)/([\d.]+)", formulas(made)[0])
        middle, unit = np.array(rules, float).T
        raw = np.array(list(map(value, cells(made, "Point"))))
        assert (raw - middle) / unit == pytest.approx(np.array(list(map(value, used))), abs=0.005)


@pytest.mark.parametrize("page", ["lab", "five_cases", "perceptron", "svm"])
def test_scaled_values_are_named_on_every_topic(page):
    for topic in SUBJECTS[page].topics or [""]:
        made = picture(iris(topic=topic), page)
        assert "scaled" in words(made) + "".join(readouts(made)), topic
        assert not readouts(made).keys() & {"w", "b", "Margin", "p", "q"}


def test_five_cases_tells_its_two_centres_apart():
    assert any(line.startswith("cs=") for line in formulas(picture(iris(), "five_cases")))


@pytest.mark.parametrize("balls", [True, False])
def test_every_topic_shows_the_same_network(balls):
    start = scene("moons", count=200, balls=balls, epochs=300)
    network = picture(start.changed(topic="network"), "networks")
    assert (
        cells(picture(start.changed(topic="seeds"), "networks"), "Accuracy")[0]
        == readouts(network)["Test accuracy"]
    )
    alarms = picture(start.changed(topic="alarms"), "networks")
    shown = network_step(start, View()).network
    share = (shown.score(STRANGERS) >= 0).mean()
    assert f"calls {percent(share) if share else 'none'} of" in alarms["sentence"]
    assert named(alarms, "balls")["value"] == balls


def test_many_orders_shows_its_start():
    made = picture(scene(T, lift="none", topic="orders", start=[1, 2, -3]), "perceptron")
    assert "starts from w = (1, 2), b = −3" in texts(made)


def test_rce_does_not_count_unknown_as_orange_or_as_right():
    rows = [[k / 10, 0, 1] for k in range(8)] + [[k / 10, 1, -1] for k in range(7)] + [[50, 50, -1]]
    made = picture(scene(rows, model="rce"), "networks")
    assert cells(made) == [["as blue", "2", "0"], ["as orange", "0", "1"], ["as unknown", "0", "1"]]
    assert readouts(made)["Test accuracy"] == "75%"


def test_collinear_points_alternate_along_a_line():
    assert "along one line" in picture(scene([[k, 2 * k, (-1) ** k] for k in range(4)]))["sentence"]
    assert "round one circle" in picture(scene("xor"))["sentence"]


@pytest.mark.parametrize(
    ("rows", "settings"), [("overlap", {"margin": "soft", "C": 1e10}), (FAR_RING, {}), ("ring", {})]
)
def test_cvxpy_is_believed_only_when_it_is_right(rows, settings):
    start = scene(rows, topic="programme", cvxpy_check=True, **settings)
    said = texts(picture(start, "svm"))
    if found := re.search(r"agrees: \*w = (\(.*?\))", said):
        assert value(found[1]) == pytest.approx(svm_run(start, penalty(start)).solution.w, rel=0.002)
    else:
        assert (
            "could not solve this accurately" in said
            and "w =" not in said
            and start.rows.tolist() != scene("ring").rows.tolist()
        )


def test_the_worked_example_forgets_earlier_settings():
    start = scene("ring", rate=0.3, shuffled=True, budget=4, start=[1, 1, 1, 1], margin="soft", C=0.01)
    example = after(start, "textbook", page="perceptron").scene
    assert readouts(picture(example, "perceptron"))["w"] == "(−1, 3)"
    assert "both equal 0.4" in picture(example.changed(topic="dual"), "svm")["sentence"]


def test_the_soft_margin_goes_on_to_the_dual():
    dual = after(scene([*T, [1.5, 1, 1]], lift="none", topic="soft", C=10), "topic", "dual", "svm").scene
    assert cells(picture(dual, "svm"), "ξ") == ["0", "0", "0", "2"]


def test_kernels_names_the_curves_that_it_draws():
    def said(rows, **settings):
        return texts(picture(scene(rows, topic="kernels", **settings), "svm"))

    assert "three concentric circles" in said("ring")
    assert "three parallel lines" in said([[-1, 0, -1], [1, 0, 1]])
    assert "three concentric ellipses" in said("ring", scaling=[0, 0, 1], stretch=2)
