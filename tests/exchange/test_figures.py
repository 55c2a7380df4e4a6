"""Figures for print: what is in them, what covers what, and the command."""

import io
import re
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from hsviz.catalogue import change_of, picture_of
from hsviz.exchange.latex import in_text, of_formula, of_table, working_of
from hsviz.exchange.loading import scene_from
from hsviz.exchange.opening import opened
from hsviz.exchange.printing.canvas import Canvas
from hsviz.exchange.printing.figures import steps, still
from hsviz.exchange.printing.formats import as_png
from hsviz.exchange.printing.solid import paint_space
from hsviz.exchange.printing.style import Style
from hsviz.exchange.scene_file import write_scene
from hsviz.limits import Refusal
from hsviz.picture import traces
from hsviz.picture.formulas import formula
from hsviz.picture.palette import ALARM, GOOD, PLANE
from hsviz.picture.picture import Camera, Space
from hsviz.state.link import write_link
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from tests.support import T, command, require, scene

TOPICS = [(page, topic) for page, each in SUBJECTS.items() for topic in each.topics or [""]]
HOSTILE = "</text><script>&\0 #1_{x}\\ 50% $"


def on(page, topic):
    start, view = opened(page, None)
    change = change_of(page, start, view, "topic", topic)
    return change.scene, View(change.frame or view.frame)


def svg(drawn, page="lab", seen=None, **style):
    return ElementTree.fromstring(still(page, drawn, seen or View(drawn.frame), Style(**style), "svg", True))


def words(root):
    return ["".join(text.itertext()) for text in root.findall(".//{*}text")]


def numbers(path):
    return np.array(re.findall(r"-?[\d.]+", path.get("d")), float)


@pytest.mark.parametrize(("page", "topic"), TOPICS)
def test_every_topic_has_a_figure_and_a_question_made_of_vectors(page, topic):
    drawn, view = on(page, topic)
    for shown in drawn, drawn.changed(hidden=True):
        root = svg(shown, page, view, size="column")
        assert "x" in words(root) and not root.findall(".//{*}image")
        assert all(np.abs(numbers(path)).max() < 700 for path in root.findall(".//{*}path"))


def test_the_boundary_lies_where_the_axes_say():
    """The SVM on T is 0.4x + 0.8y = 2.6. The points give the map from pixels to coordinates."""
    root = svg(scene(T, lift="none"), view="2d", size="12x8")
    orange, blue = (root.find(f".//{{*}}g[@fill='{fill}']") for fill in ("#ffb65c", "#1f6fe0"))
    pixels = np.array([[*numbers(path)[:2], 1] for path in [*orange, *blue]])
    to_plane = np.linalg.solve(pixels, np.array(T)[:, :2])
    line = numbers(root.find(".//{*}g/{*}path[@stroke='#182033']")).reshape(-1, 2)
    on_line = np.abs(np.c_[line, np.ones(len(line))] @ to_plane @ (0.4, 0.8) - 2.6) < 0.005
    assert np.ptp(line[on_line], axis=0).max() > 150  # the rest is outside the axes, and is clipped
    assert to_plane[0, 0] == pytest.approx(-to_plane[1, 1], rel=1e-3)


def test_names_a_key_and_the_equation_and_none_of_it_when_hidden():
    drawn = scene(T, lift="none", names=[HOSTILE, "height", "yes", "no"])
    shown = words(svg(drawn, names=True, equation=True, size="page"))
    assert {"height", "yes (blue)", "support vector", "p₃", "f = 0.4x + 0.8y − 2.6"} <= set(shown)
    assert any(each.startswith("</text><script>&") for each in shown)
    hidden = svg(drawn.changed(hidden=True), names=True)
    assert "p₃" in words(hidden) and not {"boundary", "support vector"} & set(words(hidden))
    assert hidden.find(".//{*}g/{*}path[@stroke='#182033']") is None


def test_a_question_that_is_a_formula_is_printed():
    asked = words(svg(scene([], plane=[2, 0, -1, -3], hidden=True), "five_cases"))
    assert any("2x − (x² + y²) + 3" in each for each in asked)


def test_lines_with_different_meanings_differ_without_colour():
    root = svg(on("compare", "side-by-side")[0], "compare", size="page")
    samples = [path for path in root.findall("{*}path") if path.get("stroke-width") == "1.40"]
    assert len({path.get("stroke-dasharray") for path in samples}) == len(samples) == 3


@pytest.mark.parametrize("side", [1, -1])
def test_what_is_in_front_covers_what_is_behind(side):
    """An opaque wall at y = 0, a marker on each side of it, and a line that goes through it."""
    wall = np.array([[-1.0, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1]])
    drawn = [
        traces.markers("a", np.array([[0, 0.5, 0.0]]), "circle", ALARM, 12),
        traces.markers("b", np.array([[0, -0.5, 0.0]]), "circle", GOOD, 12),
        traces.lines("through", [np.array([[-0.8, -0.8, 0.5], [0.8, 0.8, 0.5]])], ALARM, 20),
        traces.polygons("wall", [wall], PLANE, 1),
    ]
    canvas, camera = Canvas(200, 200), Camera((0, side, 0), (1, 1))
    paint_space(canvas, canvas.box, Space("", drawn, [[-1, 1]] * 3, (2, 2, 2), camera), camera, False)
    image = Image.open(io.BytesIO(as_png(canvas.svg(5, 5), 5))).convert("RGB")

    def seen(right, up):
        return "#{:02x}{:02x}{:02x}".format(*image.getpixel((1200 * (1 + right), 1200 * (1 - up))))

    assert seen(0, 0) == (ALARM if side > 0 else GOOD).light
    assert (seen(-0.5, 0.5), seen(0.5, 0.5)) == (ALARM.light, PLANE.light)  # its near end is on the left


def test_the_camera_of_the_view_is_used():
    """From above, the cut through the bowl is a circle."""
    drawn = scene("ring")
    above = svg(drawn, seen=View(drawn.frame, camera=(0, -0.001, 1, 0, 0, 0, 1)), view="3d")
    cut = np.concatenate(
        [numbers(path) for path in above.findall(".//{*}g/{*}path[@stroke='#182033']")]
    ).reshape(-1, 2)
    radii = np.hypot(*(cut - (cut.min(axis=0) + cut.max(axis=0)) / 2).T)
    assert radii.std() < 0.01 * radii.mean()


def test_a_pdf_has_a_page_for_each_step_or_each_part():
    drawn = scene(T, lift="none", learner="perceptron")
    run = pypdfium2.PdfDocument(steps("lab", drawn, View(drawn.frame), Style(size="12x8"), "pdf"))
    assert len(run) == 14 and run[0].get_size() == pytest.approx((12 / 2.54 * 72, 8 / 2.54 * 72), abs=0.1)
    assert "3 of 13" in run[3].get_textpage().get_text_range()
    drawn, view = on("lifts", "story")
    story = pypdfium2.PdfDocument(steps("lifts", drawn, view, Style(), "pdf"))
    assert len(story) == len(picture_of("lifts", drawn, view).timeline.stops)
    assert "No straight line" in story[0].get_textpage().get_text_range()


def test_a_slow_animation_has_a_frame_for_every_step():
    drawn, view = on("svm", "derivation")
    gif = Image.open(io.BytesIO(steps("svm", drawn, view, Style(), "gif")))
    assert gif.n_frames == picture_of("svm", drawn, view).timeline.steps + 1 > 3


def test_the_command_writes_each_kind(tmp_path):
    drawn = scene(T, lift="none", learner="perceptron")
    (file := tmp_path / "scene.json").write_bytes(write_scene("lab", drawn, View(drawn.frame)))
    link = f"https://example.org/ml/perceptron/?hide=lift#{write_link(drawn, View(drawn.frame))}"
    command("figure", link, "-o", tmp_path / "a.PNG", "--size", "10x5", check=True)
    command("figure", file, "-o", tmp_path / "a.gif", "--steps", "--view", "2d", check=True)
    assert Image.open(tmp_path / "a.gif").convert("RGB").getpixel((1, 1)) == (255, 255, 255)
    assert (
        Image.open(tmp_path / "a.PNG").size == (2400, 1200) and Image.open(tmp_path / "a.gif").n_frames == 14
    )
    assert (
        scene_from(link)[0] == "perceptron"
        and scene_from("http://a/lessons#step=lift/up-onto-the-bowl")[0] == "lessons"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["http://a/#scene=1.eJyr", "-o", "a.svg"], "cut off"),
        (["scene.json", "-o", "no/a.svg"], "Cannot write"),
        (["scene.json", "-o", "a.svg", "--steps"], "must end in .pdf or .gif"),
        (["scene.json", "-o", "old.pdf", "--steps", "--hide-answer"], "no steps"),
    ],
)
def test_a_failure_is_one_line_and_leaves_no_file(tmp_path, arguments, cause):
    (tmp_path / "scene.json").write_bytes(write_scene("lab", scene(T), View()))
    (tmp_path / "old.pdf").write_text("old")
    done = command("figure", *arguments, cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1
    assert len(list(tmp_path.iterdir())) == 2 and (tmp_path / "old.pdf").read_text() == "old"


@pytest.mark.parametrize(
    ("page", "style", "cause"),
    [
        ("lab", {"size": "big"}, "12x8"),
        ("lab", {"size": "1x900"}, "from 5 to 50"),
        ("lab", {"names": True}, "At most 60"),
        ("perceptron", {"view": "3d"}, "no 3D view"),
        ("networks", {"equation": True}, "no equation"),
    ],
)
def test_refusals(page, style, cause):
    with pytest.raises(Refusal, match=cause):
        still(page, scene("ring", count=100, lift="none"), View(), replace(Style(), **style), "svg")


def test_latex_is_what_one_would_write():
    assert (
        of_formula(formula("k ≤ {R²|γ²} = √2·wᵢ"))
        == r"\[ k\le \frac{R^{2}}{\gamma^{2}}=\sqrt{2}\cdot w_{i} \]"
    )
    assert in_text("w₁ ≥ −1, 5% of a_b") == r"w${}_{1}$ $\ge$ $-$1, 5\% of a\_b"


def test_all_the_working_compiles_with_pdflatex(tmp_path):
    parts = [of_table([HOSTILE.replace("\0", ""), "[x]"], [["[1]", "* ^ ~"]])]
    for page, topic in TOPICS:
        drawn, view = on(page, topic)
        for each in drawn, drawn.changed(scaling=(0.5, -1, 2e-7), lift="quadratic"):
            parts += working_of(picture_of(page, each, view))
    assert len(parts) > 100
    body = "\n\n".join(parts)
    (tmp_path / "a.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}\end{{document}}", "utf-8"
    )
    line = [
        require(shutil.which("pdflatex"), "pdflatex"),
        "-halt-on-error",
        "-interaction=nonstopmode",
        "a.tex",
    ]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, errors="replace", timeout=120)
    assert done.returncode == 0, done.stdout[-1000:]
