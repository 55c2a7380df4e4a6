"""While the answer is hidden, a page shows its question, and that does not depend on the answer."""

import json

import pytest

from hsviz.compute.jobs import JOBS
from hsviz.lessons.course import course
from hsviz.lessons.page import enter
from hsviz.models import MODELS
from tests.support import T, after, cells, formulas, named, parts, picture, scene
from tests.topics.test_every_page import topics

EXERCISES = [step.address for lesson in course().lessons.values() for step in lesson.steps if step.exercise]
UPDATES = ("perceptron", "updates")  # the steps so far are part of its question


def forbid_training(monkeypatch):
    def refuse(*given, **named):
        raise AssertionError("The answer was worked out.")

    monkeypatch.setattr(JOBS, "advance", refuse)
    for model in MODELS.values():
        monkeypatch.setattr(type(model), "train", refuse)


@pytest.mark.parametrize(("page", "topic"), [each for each in topics() if each != UPDATES])
def test_a_question_is_made_without_training(monkeypatch, page, topic):
    forbid_training(monkeypatch)
    made = picture(scene("ring", topic=topic, hidden=True), page)
    assert "?" in made["sentence"] and made["actions"][-1]["name"] == "hidden"
    assert not made["timeline"] and not any(
        part.get("kind") in ("readouts", "area") for part in parts([made["side"], made["panel"]])
    )
    assert made["points"] or made["marks"] or formulas(made)


@pytest.mark.parametrize("address", EXERCISES)
def test_an_exercise_keeps_its_question_and_loses_its_verdict(monkeypatch, address):
    start, view = enter(address)
    question = picture(start, "lessons")["guide"][1]["text"]
    hidden = picture(start.changed(hidden=True), "lessons", frame=view.frame)
    assert json.dumps(question) in json.dumps(hidden)
    solved = after(start, "solve", page="lessons").scene
    checked = after(start, "check", page="lessons").scene
    forbid_training(monkeypatch)
    for each in solved, checked:
        assert picture(each.changed(hidden=True), "lessons", frame=view.frame) == hidden


def test_the_givens_stay():
    case, _ = enter("lift/predict-the-case")
    assert formulas(picture(case.changed(hidden=True), "lessons")) == formulas(picture(case, "lessons"))
    assert named(picture(scene(T, topic="conics", hidden=True), "lifts"), "conic4")
    assert "Ellipse" not in json.dumps(picture(scene(T, topic="conics", hidden=True), "lifts"))
    assert named(picture(scene(T, topic="which", lift="none", hidden=True), "svm"), "hand1")


def test_the_constraints_are_in_the_order_of_their_points():
    made = picture(scene("blobs", topic="programme", lift="none", hidden=True), "svm")
    table = next(part for part in parts(made) if part.get("kind") == "table")
    assert [row["point"] for row in table["rows"]] == list(range(24)) and len(cells(made)[0]) == 1


def test_an_update_is_asked_about_without_the_length_of_the_run():
    hidden = scene(T, lift="none", hidden=True)
    made = picture(hidden, "perceptron", step=2)
    assert formulas(made)[-2:] == ["w=(−1,−1),b=−1", "p=(3,3),t=+1"]
    assert made["marks"][0] == picture(scene(T, lift="none"), "perceptron", step=1)["marks"][0]
    # A run that is cut short after this update gives the same question.
    assert picture(hidden.changed(budget=2), "perceptron", step=2)["panel"] == made["panel"]
    for step in 2, None:
        made = picture(hidden, "perceptron", step=step)
        assert not made["timeline"] and "13" not in json.dumps([made["sentence"], made["panel"]])


def test_going_back_in_a_lesson_reveals_nothing():
    for address in "svm/the-dual", "perceptron/slow-or-impossible":
        here = enter(address)[0].changed(hidden=True)
        back = picture(here, "lessons")["turns"][0]
        assert picture(after(here, back["name"], back["value"], "lessons").scene, "lessons")["hidden"]
