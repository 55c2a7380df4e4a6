"""A lecturer's own questions, each student's numbers, and what a homework keeps back."""

import json

import numpy as np
import pytest
from sklearn.svm import SVC

from hsviz.data.chance import Dice
from hsviz.lessons.course import FOLDER_VARIABLE, find, read_folder
from hsviz.lessons.exercises import EXERCISES
from hsviz.lessons.page import enter
from hsviz.lessons.posing import posed, student_key
from hsviz.lessons.task import added
from hsviz.limits import Refusal
from hsviz.state.jsontext import dumps
from hsviz.state.view import View
from tests.lessons.classroom import EXAMPLE, hand_in
from tests.support import after, parts, picture, readouts, texts

HOMEWORK = ["```toml", "homework = true", "```"]


@pytest.fixture
def own(tmp_path, monkeypatch):
    """Writes a lesson of one step, with these lines in its toml block."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))

    def write(*lines, top=()):
        text = "\n".join(["# Own", *top, "## A", "Which?", "```toml", *lines, "```"])
        (tmp_path / "own.md").write_text(text, "utf-8")
        return read_folder(tmp_path)

    return write


def do(scene, *events, **view):
    for name, value in events:
        scene = after(scene, name, value, "lessons", **view).scene
    return scene


def said(scene):
    return texts(picture(do(scene, ("check", None)), "lessons"))


def begun(address="own/a", student="s1"):
    return do(enter(address)[0], ("student", student), ("lesson", address))


def is_right(task, scene):
    while (right := task.check(task.attempt(scene), View(task.frame or task.scene.frame)).right) is None:
        pass
    return right


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_class_gets_different_problems_that_can_be_solved(exercise):
    tasks = [EXERCISES[exercise](Dice(f"week-3/a {2027000 + k}")) for k in range(120)]
    assert len({(task.question, dumps(task.scene.to_data())) for task in tasks}) >= 115
    for task in tasks[:8]:
        assert is_right(task, task.solution) and not is_right(task, task.scene)


@pytest.mark.parametrize("exercise", EXERCISES)
def test_homework_offers_no_solution_and_no_readout(own, exercise):
    own(f'exercise = "{exercise}"', top=HOMEWORK)
    start = begun()
    made = picture(do(start, ("check", None), ("help", "solution"), ("solve", None)), "lessons")
    labels = {part["label"] for part in parts(made) if part.get("kind") == "button"}
    assert not labels & {"Check", "Hint", "Show a solution", "Another one"}
    assert not readouts(made) and "Not yet" not in texts(made)
    assert made["work"]["answers"] == {"a": None}


def test_the_dice_are_fixed_for_good():
    """The values are SHAKE-256 of the key, and do not pass through NumPy's generators."""
    assert Dice("a 007").random(3).tolist() == [0.14997324759686192, 0.3732767576364382, 0.581929115155053]


def test_case_and_spaces_in_an_id_do_not_matter():
    assert len(set(map(student_key, ["ab007", " AB 007\t", "Ab\u00a0007\u200b", "ａｂ007"]))) == 1
    assert student_key("007") != student_key("7")


def test_a_choice_in_an_ordinary_lesson(own):
    own(r"""choices = ["$1 \\times 2$", '$\theta$']""", r"answer = '$\theta$'")
    start = enter("own/a")[0]
    assert "Not yet" in said(do(start, ("answer", "0"))) and "Right" in said(do(start, ("answer", "1")))


def test_a_number_is_a_quantity_of_the_students_own_scene(own):
    own(
        'data = "blobs"',
        "random = true",
        'settings = { lift = "none" }',
        'ask = "margin"',
        'tolerance = "2%"',
        top=["```toml", "homework = true", "check = true", "```"],
    )
    margins = set()
    for student in "abc":
        start = begun(student=student)
        margins.add(
            margin := 1 / np.linalg.norm(SVC(kernel="linear", C=1e8).fit(start.points, start.labels).coef_)
        )
        assert "Right" in said(do(start, ("guess", 1.015 * float(margin))))
        assert "Not yet" in said(do(start, ("guess", 1.025 * float(margin))))
        assert not [mark for mark in picture(start, "lessons")["marks"] if mark.get("means") == "boundary"]
    assert len(margins) == 3


def test_a_drawing_must_meet_every_condition(own):
    own('data = "blobs"', 'settings = { lift = "none" }', 'conditions = ["added = 1", "separable = 0"]')
    start = enter("own/a")[0]
    among = start.points[start.labels > 0].mean(axis=0)
    assert "added = 1, separable = 0" in said(start)
    assert "Right" in said(added(start, among, -1))
    assert "meet: separable = 0" in said(added(start, among, 1))
    assert "meet: added = 1" in said(added(added(start, among, -1), among + 0.01, -1))


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (['choices = ["a", "b"]', 'answer = "c"'], "Repeat the right choice"),
        (['choices = ["a"]', 'answer = "a"'], "two choices"),
        (['data = "blobs"', 'ask = "margn"'], "margin"),
        (['data = "blobs"', 'settings = { lift = "none" }', 'ask = "radius"'], "no “radius”"),
        (['data = "blobs"', 'ask = "margin"', 'tolerance = "some"'], "tolerance"),
        (['data = "blobs"', 'conditions = ["margin is small"]'], "Write the condition"),
        (['data = "blobs"', 'conditions = ["errors = 0"]'], "hold already"),
        (['data = "blobs"', 'ask = "margin"', 'conditions = ["errors = 0"]'], "only one of"),
        (['data = "overlap"', "random = true", 'ask = "margin"'], "most draws"),
        (['data = "overlap"', "settings = { C = 1 }", 'ask = "errors"'], 'Add margin = "soft"'),
        (['data = "T"', 'page = "svm"', 'ask = "margin"'], "set topic to one of which"),
        (['data = "T"', 'conditions = ["updates >= 20"]'], "never a “updates”"),
        (['data = "T"', 'settings = { lift = "none" }', 'conditions = ["radius = 2"]'], "never a “radius”"),
        (['data = "T"', "controls = []", 'conditions = ["added = 1"]'], "cannot change “added”"),
        (['data = "ring"', "random = true", 'ask = "errors"'], "the same value every time"),
        ([r'choices = ["$x$", "$x \times y$"]', 'answer = "$x$"'], "single ones"),
        ([r'choices = ["$x$", "$\alpha$"]', 'answer = "$x$"'], "single ones"),
        (['data = "blobs"', "tolerance = 1"], "belongs to a question"),
    ],
)
def test_a_mistake_in_a_question_is_named(own, lines, cause):
    found = own(*lines)
    assert cause in " ".join(map(str, [*found.faults, *found.slips]))


def test_a_saved_file_is_opened_again_and_others_are_refused(monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(EXAMPLE.parent))
    start = enter(address := "circles-and-margins/two-points")[0]
    change = after(start, "reopen", hand_in("Ab 007").decode(), "lessons")
    assert change.work.student == "ab007" and len(change.work.answers) == 10
    resumed, task = (
        do(change.scene, ("lesson", address), work=change.work.answers),
        posed(find(address)[1], "ab007"),
    )
    assert is_right(task, resumed)
    for wrong, cause in [
        (json.dumps(json.loads(hand_in("a")) | {"homework": "other"}), "“other”"),
        (hand_in("a").decode()[:-40], "cut off"),
        ("x,y", "not a hand-in"),
    ]:
        with pytest.raises(Refusal, match=cause):
            after(start, "reopen", wrong, "lessons")
