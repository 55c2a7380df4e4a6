import re

import pytest

from hsviz.exchange.opening import link_to, opened
from hsviz.geometry.frame import Frame
from hsviz.lessons.course import FOLDER_VARIABLE, course, read_folder
from hsviz.lessons.page import enter
from hsviz.lessons.reading import read_lesson
from hsviz.lessons.task import LessonSettings
from hsviz.picture.filters import FIXTURES
from hsviz.state.link import write_link
from hsviz.state.view import View
from tests.support import T, after, command, formulas, parts, picture, readouts, scene

LINK = write_link(scene(T, lift="none", topic="dual"), View(Frame(2, 2, 3), 1))
STEPS = [step for lesson in course().lessons.values() for step in lesson.steps]


def shown(address, *events):
    scene, view = enter(address)
    for event in events:
        scene = after(scene, *event, page="lessons").scene
    return picture(scene, "lessons", frame=view.frame, step=view.step)


@pytest.mark.parametrize("step", [step for step in STEPS if not step.exercise], ids=lambda step: step.address)
def test_a_step_has_the_controls_that_it_names_and_a_short_link(step):
    made = shown(step.address)
    names = {part.get("name") for part in parts([made[key] for key in ("bar", "side", "panel", "actions")])}
    # The rest appear once the student has done something.
    assert set(step.controls) - {*FIXTURES, "trial", "off", "gamma", "degree"} <= names
    assert bool("timeline" in step.controls or step.play) == bool(made["timeline"])
    assert ("points" in step.controls) == (made["points"] is True and not made["locked"])
    link = link_to("lessons", *enter(step.address))
    assert (
        link == f"step={step.address}" and opened("lessons", link)[0][LessonSettings].lesson == step.address
    )


def test_the_lessons_arrive_at_the_lectures_numbers():
    assert (
        shown("perceptron/the-proof")["sentence"]
        == "The perceptron stopped after 13 updates. The bound is 95."
    )
    assert shown("svm/which-line")["sentence"] == "Your boundary has margin 0.707. The best has 1.118."
    assert "α=(4.5,6,0.5,10)" in formulas(shown("svm/the-soft-margin"))
    assert readouts(shown("lift/why-scaling-matters", ("offset", 3)))["Updates"] == "3,336"
    assert readouts(shown("lift/complete-the-square"))["Errors"] == "0 of 16"
    assert shown("perceptron/slow-or-impossible")["hidden"]
    assert "lies between" in shown("perceptron/slow-or-impossible", ("hidden", False))["sentence"]


def test_a_lesson_of_links_and_markdown():
    text = (
        f"# Mine\n\nAbout.\n\n## Übung 1\nhttp://host/ml/svm#{LINK}\nSee <b>this</b> "
        "[x](javascript:x).\n\n## Two\n"
    )
    first, second = read_lesson("mine", text.replace("\n", "\r\n")).steps
    assert (first.address, first.page, first.view.step) == ("mine/übung-1", "svm", 1)
    assert first.scene.rows.tolist() == second.scene.rows.tolist() == T
    assert first.text.nodes == [["p", {}, "See <b>this</b> [x](javascript:x)."]]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("```toml\nstep = 3\n```", "has no scene"),
        (f"/#{LINK[:-5]}", "cut off"),
        ('```toml\ndata = "T\n```', "toml block cannot be read"),
        ('```toml\ndata = "Q"\n```', "no set of data called “Q”"),
        ('```toml\ndatta = "T"\n```', "no key called “datta”. Did you mean “data”"),
        ('```toml\ndata = "T"\npage = "attic"\n```', "no page called “attic”. There are: lab, five-cases"),
        ('```toml\ndata = "T"\ncontrols = ["lfit"]\n```', "no control called “lfit”. Did you mean"),
        ('```toml\ndata = "T"\nsettings = { C = nan }\n```', "C must be"),
        (
            '```toml\ndata = "T"\npage = "svm"\nsettings.topic = "duel"\n```',
            "no topic on this page called “duel”. Did you mean “dual”",
        ),
        (f"/#{LINK}\n```toml\nsettings.count = 9\n```", "count shapes the points of a preset"),
        (f"/?hide=lift#{LINK}", "list those to keep"),
        (f"http://[/#{LINK}", "link could not be read"),
        (f"```toml\npoints = [[1, {'9' * 400}, 1]]\n```", "beyond ±1e"),
        (f"```toml\nstep = {'9' * 5000}\n```", "toml block cannot be read"),
        ("```toml\npoints = [[1, 2]]\n```", "three numbers"),
        ('```toml\nexercise = "juggle"\n```', "no exercise called “juggle”"),
        (f"/#{LINK}\n\n![a](b.png)", "not in the lesson's folder"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_reported_with_its_file_and_line(tmp_path, body, cause):
    (tmp_path / "week.md").write_text(f'# T\n\n## One\n```toml\nexercise = "bend-xor"\n```\n## Two\n{body}\n')
    (fault,) = read_folder(tmp_path).faults
    assert re.match(rf"week.md, line ([7-9]|1[01]): .*{cause}", fault)


def test_a_faulty_file_leaves_the_other_lessons(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    (tmp_path / "bad.md").write_text("# A\n## B\n```toml\ndata = 1\n```")
    (tmp_path / "good.md").write_text(f"# Good\n## A\n/#{LINK}")
    fault, _, *lessons = picture(scene([]), "lessons")["sheet"]
    assert (
        fault["text"].startswith("bad.md, line 4")
        and len(lessons) == len(course().lessons)
        and lessons[0]["title"] == "Good"
    )


def test_own_lessons_come_first_and_follow_their_files(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    for name in "10-last.md", "2-svm.MD":
        (tmp_path / name).write_text(f"# {name}\n## A\n/#{LINK}")
    titles = [lesson.title for lesson in course().lessons.values()]
    assert titles[:2] == ["2-svm.MD", "10-last.md"] and len(titles) == 6
    (tmp_path / "2-svm.MD").write_text(f"# Edited again\n## A\n/#{LINK}")
    assert course().lessons["svm"].title == "Edited again"


def test_the_command_refuses_a_bad_lesson_in_one_line(tmp_path):
    (tmp_path / "a.md").write_text("# A\n## B\n```toml\ndata = 1\n```")
    done = command("--lessons", tmp_path, "--no-browser", timeout=60)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and "a.md, line 4" in done.stderr
