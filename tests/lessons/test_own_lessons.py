"""What a lecturer can put in a lesson, and how a mistake is reported."""

import base64
import json
from pathlib import Path

import pytest

from hsviz.lessons.controls import slips_of
from hsviz.lessons.course import FOLDER_VARIABLE, course, find, image, read_folder
from hsviz.lessons.page import enter
from hsviz.limits import Refusal
from hsviz.state.link import write_link
from hsviz.state.view import View
from tests.support import T, after, formulas, named, picture, scene

LINK = f"http://localhost/svm#{write_link(scene(T), View())}"


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    (folder := tmp_path / "lessons").mkdir()
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder))

    def write(*lines):
        (folder / "own.md").write_text("\n".join(["# Own", "## A", *lines]), "utf-8")
        return read_folder(folder)

    write.folder = folder
    return write


def toml(*lines):
    return ["```toml", *lines, "```"]


def test_every_released_address_opens_its_step():
    addresses = (Path(__file__).parents[1] / "exchange/formats/1-steps.txt").read_text().split()
    assert len(addresses) == 50 and all(find(address) for address in addresses)


def test_a_link_from_a_step_that_has_changed_its_page_opens_that_step():
    made = picture(scene("rings", lesson="lift/up-onto-the-bowl", rise=0), "lessons")
    assert made["points"] is True and made["timeline"]["stops"]


def test_the_built_in_lessons_have_no_slips():
    assert [str(slip) for each in course().lessons.values() for slip in slips_of(each)] == []


def test_latex_and_tables_in_a_step_of_text_alone(lesson):
    found = lesson(
        r"It costs $5 or $10, and $\frac{1}{\|w\|}$.", "", "| a | b |", "|---|--:|", "| 1 | $x^2$ |"
    )
    (prose,) = picture(enter("own/a")[0], "lessons")["sheet"][0]["blocks"]
    paragraph, table = prose["nodes"]
    assert paragraph[2] == "It costs $5 or $10, and " and paragraph[3][0] == "math" and not found.slips
    assert "mfrac" in json.dumps(paragraph) and table[0] == "table" and "msup" in json.dumps(table)


def test_latex_brings_no_links_or_styles(lesson):
    lesson(r"$\href{javascript:alert(1)}{x} \style{color:red}{y} \class{hs-toast}{z} \text{<b>}$")
    sent = json.dumps(find("own/a")[1].text.nodes)
    assert not any(word in sent for word in ('"href"', '"style"', '"class"')) and '"math"' in sent


def test_an_image_comes_from_the_lessons_folder(lesson):
    (lesson.folder / "my figs").mkdir()
    (lesson.folder / "my figs/a.png").write_bytes(b"picture")
    (lesson.folder / "unused.png").write_bytes(b"private")
    assert list(lesson("![A plot](my%20figs/a.png)").files) == ["own.md", "my figs/a.png"]
    assert base64.b64decode(image("my figs/a.png").partition(",")[2]) == b"picture"
    with pytest.raises(Refusal, match="No lesson shows"):
        image("unused.png")


@pytest.mark.parametrize(
    "address", ["../out.png", "link.png", "https://example.org/a.png", "{}/out.png", "%00"]
)
def test_an_image_from_anywhere_else_is_refused(lesson, tmp_path, address):
    (tmp_path / "out.png").write_bytes(b"private")
    (lesson.folder / "link.png").symlink_to(tmp_path / "out.png")
    (fault,) = lesson("Words", f"![]({address.format(tmp_path)})").faults
    assert fault.startswith("own.md, line 4: The image") and "not in the lesson's folder" in fault


def test_notes_are_kept_apart_from_the_text(lesson):
    lesson("Words", *toml('data = "T"', 'notes = "Ask *why*."'))
    made = picture(enter("own/a")[0], "lessons")
    assert "why" in json.dumps(made.pop("notes")) and "why" not in json.dumps(made)
    assert picture(enter("own/a")[0], "lessons", figure=())["notes"] is None


def test_a_step_plays_a_setting(lesson):
    lesson(*toml('page = "svm"', 'data = "overlap"', 'settings.topic = "soft"', "play = { C = [100, 0.01] }"))
    start, view = enter("own/a")
    values = [named(picture(start, "lessons", step=step), "C")["value"] for step in (view.step, 36, None)]
    assert values == [100, 1, 0.01]
    moved = after(start, "C", 5, "lessons", step=36)
    assert named(picture(moved.scene, "lessons", step=moved.step), "C")["value"] == 5


def test_a_plane_can_be_played(lesson):
    lesson(*toml('page = "five-cases"', "points = []", "play.plane = [[0, 0, -1, -1], [2, 0, -1, 0]]"))
    assert formulas(picture(enter("own/a")[0], "lessons", step=36))[0].startswith("f=x−(x2+y2)+0.5")


@pytest.mark.parametrize(
    ("lines", "report"),
    [
        (toml('data = "T"', "[settings]", "lift = 'none'", "C = -1"), "line 7: C must be a number"),
        (
            toml('data = "T"', "controls = [", '"lift",', '"lfit"]'),
            "line 7: There is no control called “lfit”",
        ),
        (toml('data = "T"', "", "step = "), "line 6: This line of the toml block cannot be read"),
        (toml('data = "T"', "settings = { lfit = 1 }"), "line 5: There is no setting called “lfit”"),
        (toml('data = "T"', 'play = { lift = ["none", "sphere"] }'), "line 5: Only numbers can be played"),
        (toml('page = "text"', 'data = "T"'), "line 5: A step of text alone has no scene"),
        ([LINK, "", LINK], "line 5: This is a second link"),
    ],
)
def test_a_fault_is_reported_on_its_own_line(lesson, lines, report):
    assert lesson(*lines).faults[0].startswith(f"own.md, {report}")


@pytest.mark.parametrize(
    ("lines", "report"),
    [
        (
            toml('data = "T"', 'controls = ["gamma"]'),
            "line 5: There is no control on this step's page called",
        ),
        (["One line,", f"and see {LINK} for more."], "line 4: This link to a scene is inside the text"),
        (["- first", f"- {LINK}"], "line 4: This link to a scene"),
        (["", f"See [this]({LINK})."], "line 4: This link to a scene"),
        (["", "", r"$\frac{1}{2$"], "line 5: The braces in the formula"),
        ([r"$\alhpa$"], r"line 3: The formula uses \alhpa"),
    ],
)
def test_a_slip_is_reported_and_the_lesson_still_opens(lesson, lines, report):
    found = lesson(*lines)
    assert len(found.slips) == 1 and found.slips[0].startswith(f"own.md, {report}") and find("own/a")
    assert report[:8] in picture(scene([]), "lessons")["sheet"][0]["text"]


def test_a_control_that_a_choice_brings_is_no_slip(lesson):
    assert not lesson(*toml('data = "T"', 'controls = ["learner", "gamma"]')).slips
