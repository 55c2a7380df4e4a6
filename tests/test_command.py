import json
import os

import numpy as np
import pytest

import hsviz
from tests.support import T, command, scene

RING = scene("ring", noise=0.1).rows * (40, 40, 1) + (2000, 1e8, 0)


def table(folder, rows, header="a,b,c\n"):
    (folder / "t.csv").write_text(
        header + "".join(",".join(map(str, row)) + "\n" for row in np.array(rows).tolist())
    )
    return folder / "t.csv"


def fitted(*arguments):
    done = command("fit", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("options", "model"), [([], hsviz.SVM()), (["--model", "perceptron"], hsviz.Perceptron())]
)
def test_fit_has_the_librarys_defaults(tmp_path, options, model):
    result, model = fitted(table(tmp_path, RING), *options), model.fit(RING[:, :2], RING[:, 2])
    assert (result["points"], result["columns"], result["classes"]) == (60, ["a", "b", "c"], ["-1", "1"])
    assert result["coef"] == pytest.approx(model.coef_) and result["intercept"] == pytest.approx(
        model.intercept_
    )
    assert result["region"] == {
        "kind": "ball",
        "center": model.region_.center.tolist(),
        "radius": model.region_.radius,
    }
    assert result["errors"] == (model.predict(RING[:, :2]) != RING[:, 2]).sum()


def test_the_lectures_example_and_its_witness(tmp_path):
    result = fitted(table(tmp_path, T), "--lift", "none", "--C", "inf", "--html", tmp_path / "run.html")
    assert [*result["coef"], result["intercept"]] == pytest.approx([0.4, 0.8, -2.6])
    assert (
        result["support"] == [1, 2] and result["separable"] and (tmp_path / "run.html").stat().st_size > 1e6
    )
    result = fitted(table(tmp_path, [*T, [1.5, 1, 1]]), "--lift", "none", "--C", "inf")
    assert (result["separable"], result["coef"], result["witness"]) == (False, None, [2, 3, 5])


def test_words_and_left_out_rows(tmp_path):
    done = command("fit", table(tmp_path, [*T, [np.nan, 0, 1]], "\x1b[2Ja,b,c\n"), "--lift", "none")
    assert "One side of a straight line." in done.stdout and "\x1b" not in done.stdout
    assert done.stderr == "hsviz: Left out 1 row with a missing or unreadable value: line 5.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fit", "none.csv"], "Cannot read none.csv"),
        (["fit", "."], "Is a directory"),
        (["fit", "t.csv"], "3 classes: -1, 1, 2. Choose one with --positive"),
        (["fit", "t.csv", "--C", "nan"], "--C must be"),
        (["fit", "t.csv", "--positive", "2", "--html", "t.csv"], "would overwrite"),
        (["fit", "t.csv", "--positive", "2", "--html", "no/where.html"], "Cannot write"),
        (["fit", "t.csv", "--lift", "cone"], "invalid choice"),
        (["t.csv", "--x", "q"], "no column called 'q'"),
    ],
)
def test_bad_input_is_one_line(tmp_path, arguments, cause):
    table(tmp_path, [*T, [0, 0, 2]])
    done = command(*arguments, cwd=tmp_path, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1) and cause in done.stderr


def test_class_names_are_not_rewritten(tmp_path):
    (tmp_path / "a.csv").write_text("x,y,kind\n0,0,oranges\n0,0,oranges\n0,0,apples\n")
    assert "everything is called oranges." in command("fit", tmp_path / "a.csv").stdout


def test_a_pipe_with_a_narrow_encoding_loses_nothing(tmp_path):
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = command(
        "fit", table(tmp_path, T, "高さ,b,c\n"), "--lift", "quadratic", env=narrow, encoding="utf-8"
    )
    assert done.returncode == 0 and "(√2xy)" in done.stdout and "高さ" in done.stdout
    assert "x² + y²" in command("fit", "--help", env=narrow, encoding="utf-8").stdout


def test_columns_in_different_units_are_each_scaled(tmp_path):
    rows = scene("ring").rows * (10, 30_000, 1) + (40, 70_000, 0)
    done = command("fit", path := table(tmp_path, rows), "--C", "inf", "--json")
    result, (x, y, t) = json.loads(done.stdout), rows.T
    assert (result["scale"], result["errors"]) == ("each", 0) and "times as widely as x" in done.stderr
    scores = np.c_[x, y, x * x, y * y] @ result["coef"] + result["intercept"]
    assert result["terms"] == ["x", "y", "x²", "y²"] and (t * scores).min() == pytest.approx(1)
    (cx, cy), (rx, ry) = result["region"]["center"], result["region"]["radii"]
    assert ((((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2 < 1) == (t > 0)).all()
    assert fitted(path, "--scale", "together")["errors"] > 0
    assert fitted(path, "--lift", "none")["scale"] == "none"
    for lift, features in ("none", [x, y]), ("quadratic", [x, y, x * x, 2**0.5 * x * y, y * y]):
        result = fitted(path, "--scale", "each", "--lift", lift)
        assert (
            ((result["coef"] @ np.array(features) + result["intercept"]) >= 0) != (t > 0)
        ).sum() == result["errors"]
