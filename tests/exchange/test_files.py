"""What goes out comes back, whole."""

import base64
import csv
import gzip
import io
import json
import re
import warnings
from pathlib import Path

import numpy as np
import pytest

from hsviz.exchange.importing import imported
from hsviz.exchange.opening import opened as opening
from hsviz.exchange.scene_file import read_scene
from hsviz.exchange.standalone import finished_fit
from hsviz.geometry.frame import Frame
from hsviz.limits import Refusal
from hsviz.models.svm import SvmSettings
from hsviz.protocol.files import run
from hsviz.state.link import read_link
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings
from hsviz.state.view import View
from tests.support import T, after, flat, picture, readouts, scene

FIXTURES = Path(__file__).parent / "formats"


def export(kind, scene, page="lab", **view):
    return run(kind, json.dumps({"page": page, "view": view, **scene.to_data()}).encode())


def opened(data, **options):
    answer = imported(data.encode() if isinstance(data, str) else data, {"file": True, **options}, scene([]))
    return Scene.from_data(json.loads(json.dumps(answer["change"]))), Frame(*answer["change"]["frame"])


def test_format_1_still_opens():
    """A link leaves out the defaults, so they are part of the format too."""
    settings = json.loads((FIXTURES / "1-settings.json").read_text())
    page, *from_file = read_scene((FIXTURES / "1-scene.json").read_bytes())
    for found, view in from_file, read_link((FIXTURES / "1-link.txt").read_text().strip()):
        assert found.rows.tolist() == [*T, [0.1 + 0.2, -1e-7, 1]]
        assert (
            settings.items()
            <= json.loads(json.dumps({name: found.settings.value(name) for name in settings})).items()
        )
        assert view == View(Frame(2, 1.5, 2.25, 3), 4, (1, -2, 0.5, 0, 0, 0, 1.5))
    assert page == "perceptron"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "format 2"),
        ({"format": 1}, "no hsviz scene"),
        ({"page": "attic"}, "page must"),
        ({"points": 3}, "points must"),
    ],
)
def test_bad_scene_files(change, cause):
    with pytest.raises(Refusal, match=cause):
        read_scene(json.dumps(json.loads(export("scene.json", scene(T))) | change).encode())


def test_points_come_back_exactly_and_names_are_no_formulas():
    rows = np.c_[np.random.default_rng(0).normal(size=(20, 2)) * 1e-7, np.resize([1, -1], 20)]
    data = export("points.csv", scene(rows, names=["=1+1", "-2", "@é", "a;=cmd|x"]))
    header, blue, orange = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[:3]
    assert (header[:2], blue[2], orange[2]) == (["'=1+1", "-2"], "'@é", "a;=cmd|x")
    for exported in data, export("points.csv", scene(rows)):
        assert opened(exported)[0].rows.tolist() == rows.tolist()


@pytest.mark.parametrize("classes", [("apple", "pear"), ("setosa", "the rest"), ("0", "1"), ("-", "=x")])
def test_the_points_csv_keeps_its_names(classes):
    start = scene("ring", names=["length (cm)", "width", *classes])
    found = opened(export("points.csv", start))[0]
    assert (
        found[DataSettings].names == start[DataSettings].names and found.rows.tolist() == start.rows.tolist()
    )


@pytest.mark.parametrize("far", [[999999999, 0.1], [0.2, -999999999], [9999, 9999]])
def test_a_far_outlier_is_pointed_out_and_spoils_no_verdict(far):
    rows = [*scene("ring").rows.tolist(), [*far, -1]]
    text = "".join(f"{x},{y},{t}\n" for x, y, t in rows)
    assert (
        "far from the rest: line 61" in imported(text.encode(), {"file": True}, scene([]))["blocks"][1].text
    )
    found, frame = opened(text)
    assert found[SvmSettings].margin == "hard" and frame.half < 2 and found.scaling.stretch == 1
    for settings in {}, {"margin": "soft"}, {"learner": "perceptron"}:
        assert readouts(picture(found.changed(**settings), frame=frame))["Errors"] == "0 of 61"


def test_the_history_is_the_run():
    rows = list(
        csv.DictReader(io.StringIO(export("history.csv", scene(T, lift="none"), "perceptron").decode()))
    )
    assert len(rows) == 14 and list(rows[1].values()) == ["1", "1", "-1.0", "-1.0", "-1.0", "1"]
    assert list(rows[-1].values())[2:] == ["-1.0", "3.0", "-5.0", "0"]
    *_, last = csv.DictReader(io.StringIO(export("history.csv", scene("ring"), "networks").decode()))
    assert float(last["training accuracy"]) == 1 and float(last["training loss"]) < 0.1


STRETCHED = {"scaling": (0.1, 0.2, 0.5), "stretch": 3}


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("lab", {"lift": "quadratic", "preset": "ring"}),
        ("lab", {"margin": "soft", "C": 3, "count": 2000, **STRETCHED}),
        ("svm", {"topic": "soft", "lift": "none"}),
        ("perceptron", {"shuffled": True, "rate": 0.5, "start": [1, 0, 0, -1]}),
        ("lab", {"learner": "kernel", "kernel": "poly"}),
        ("networks", {"model": "deep", "layers": 2, "network_seed": 7, **STRETCHED}),
        ("networks", {"model": "rbf", "biased": True}),
        ("networks", {"model": "rce"}),
    ],
)
def test_the_script_reproduces_the_fit(page, settings, tmp_path, monkeypatch):
    start = scene(settings.get("preset", "moons"), **settings)
    if len(start.rows) == 2000:  # too many to write out, so it reads them from the CSV
        start = Scene(np.vstack([start.rows, T]), start.settings).changed(names=["é,", "y", "a,b", "c"])
        (tmp_path / "hsviz-points.csv").write_bytes(export("points.csv", start))
        monkeypatch.chdir(tmp_path)
    exec(export("fit.py", start, page), made := {})
    source = finished_fit(page, start, View())
    if settings.get("learner") == "kernel":
        assert readouts(picture(start))["Support vectors"] == str(len(made["model"].support_))
    else:
        scores = source.scores if page == "networks" else source.classifier.score(start.points)
        assert made["model"].decision_function(made["X"]) == pytest.approx(scores, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("degree", [3, 8])
def test_the_script_of_a_kernel_on_large_coordinates(degree, capsys):
    start = scene(
        scene("ring").rows * (20, 20, 1) + (170, 70, 0), learner="kernel", kernel="poly", degree=degree
    )
    made = picture(start)
    if not made["marks"]:  # rounding hides the optimum, so there is nothing to export
        with pytest.raises(Refusal, match="no fit"):
            export("fit.py", start)
        start = after(start, "scaled", True).scene
    with warnings.catch_warnings(action="ignore"):
        exec(export("fit.py", start), {})
    assert f"errors: {readouts(picture(start))['Errors'].split()[0]}\n" in capsys.readouterr().out


def test_the_script_gives_the_circle_in_the_files_units(capsys):
    exec(
        export(
            "fit.py", after(scene(scene("rings").rows * (20, 20, 1) + (170, 70, 0)), "scaled", True).scene
        ),
        {},
    )
    assert "centre: [170.  70.]  radius: 22.3606" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("perceptron", {}),
        ("lab", {"margin": "soft"}),
        *(("networks", {"model": m}) for m in ("plain", "rbf", "rce")),
    ],
)
@pytest.mark.parametrize("step", [0, 2])
def test_exports_are_of_the_step_on_screen(page, settings, step):
    start = scene("moons", **settings)
    exec(export("fit.py", start, page, step=step), made := {})
    source = finished_fit(page, start, View(step=step))
    scores = source.scores if page == "networks" else source.classifier.score(start.points)
    assert made["model"].decision_function(made["X"]) == pytest.approx(scores, rel=1e-3, abs=1e-3)
    assert export("history.csv", start, page, step=step).count(b"\n") == step + 2


def offline(*arguments, **view):
    packed = re.search(rb'id="run">(.*?)<', export("run.html", *arguments, **view))[1]
    run = json.loads(gzip.decompress(base64.b64decode(packed)))
    return run | {"frames": [flat(frame) for frame in run["frames"]]}


def test_the_offline_page_opens_as_the_screen_is():
    start = scene(T, lift="none", learner="perceptron", space=False)
    page = offline(start, step=4)
    assert page["frames"][page["view"]["step"]]["sentence"] == picture(start, step=4)["sentence"]
    assert not any(frame["marks"] for frame in offline(start.changed(hidden=True))["frames"])
    with pytest.raises(Refusal):
        export("fit.py", start.changed(hidden=True))
    (exercise,) = offline(opening("lessons", "step=svm/pick-the-support-vectors")[0], "lessons")["frames"]
    assert exercise["sentence"].endswith("You have chosen 0 points.")


def test_edits_outlive_another_reading_of_the_file():
    text = "a,b,c,kind\n1,2,3,p\n4,5,6,q\n7,8,9,q\n"
    first = opened(text)[0]
    edited = Scene(np.array([*first.rows[:2], [0.5, 0.25, 1]]), first.settings)

    def again(**options):
        answer = imported(text.encode(), {"file": True, "before": {}, **options}, edited)
        return answer["change"]["points"], str(answer["blocks"])

    assert again(each_column=True)[0] == [[1, 2, -1], [4, 5, 1], [0.5, 0.25, 1]]
    assert again(positive="p")[0] == [[1, 2, 1], [4, 5, -1], [0.5, 0.25, -1]]
    assert again(x="b", y="a")[0] == [[2, 1, -1], [5, 4, 1], [0.25, 0.5, 1]]
    assert "belong to “a” and “b”. Undo brings them back" in again(y="c")[1]


def test_edits_outlive_readings_that_leave_their_class_out():
    text, state = b"u,v,kind\n1,1,p\n3,3,q\n4,4,q\n1,4,r\n", {}

    def read(rows, **options):
        now = scene(rows, names=["u", "v", "any", "any"])
        answer = imported(text, {"file": True, **options, **state}, now)
        state.update(before=options, edits=json.loads(json.dumps(answer["edits"])))
        return answer["change"]["points"]

    assert read([], positive="p", negative="q") == [[1, 1, 1], [3, 3, -1], [4, 4, -1]]
    rows = read([[1, 1, 1], [4, 4, -1], [2, 2, 1]], positive="r", negative="p")
    assert rows == [[1, 1, -1], [1, 4, 1], [2, 2, -1]]
    assert (rows := read(rows, positive="r", negative="q")) == [[4, 4, -1], [1, 4, 1]]
    assert (rows := read(rows, positive="r")) == [[1, 1, -1], [4, 4, -1], [1, 4, 1], [2, 2, -1]]
    assert read(rows, positive="p") == [[1, 1, 1], [4, 4, -1], [1, 4, -1], [2, 2, 1]]


def test_the_script_of_inseparable_points_gives_the_witness(capsys):
    exec(export("fit.py", scene("xor")), {})
    assert "rows [0, 1, 2, 3]" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("unit", "offset", "centre", "radius"),
    [
        (300, 300, "(300, 300)", "335.4"),
        (1, 1e8, "(100 000 000, 100 000 000)", "1.118"),
        (1e-6, 3e-6, "(3×10⁻⁶, 3×10⁻⁶)", "1.12×10⁻⁶"),
    ],
)
def test_results_are_in_the_files_units(unit, offset, centre, radius):
    text = "".join(
        f"{x * unit + offset},{y * unit + offset},{t}\n" for x, y, t in scene("rings").rows.tolist()
    )
    found, frame = opened(text)
    rows = readouts(picture(found, frame=frame))
    assert (rows["Centre"].replace("\u202f", " "), rows["Radius"], rows["Errors"]) == (
        centre,
        radius,
        "0 of 16",
    )


def test_unequal_columns_are_each_scaled_unless_that_is_switched_off():
    text = "".join(f"{x},{y * 1000},{t}\n" for x, y, t in scene("rings").rows.tolist())
    assert opened(text)[0].scaling.stretch == 1000
    assert (
        "y spreads 1\u202f000 times as widely as x"
        in imported(text.encode(), {"file": True}, scene([]))["blocks"][-1].text
    )
    found, frame = opened(text, each_column=False)
    assert frame.stretch == 1000 and found.scaling.stretch == 1
    change = after(found, "each_column", True)
    made = picture(change.scene, frame=change.frame)
    assert "inside an ellipse" in made["sentence"] and readouts(made)["Radii"] == "(1.118, 1\u202f118)"
    for each in found, change.scene:
        boundary = np.vstack(picture(each, frame=frame)["marks"][3]["lines"])
        scores = finished_fit("lab", each, View()).classifier.score(boundary)
        assert len(boundary) > 100 and np.abs(scores).max() < 0.01


@pytest.mark.parametrize(("sample", "count"), [("iris", 150), ("wine", 178), ("breast_cancer", 569)])
def test_real_data(sample, count):
    found = opened(b"", sample=sample)[0]
    assert len(found.rows) == count and (found[SvmSettings].margin == "hard") == (sample == "iris")
