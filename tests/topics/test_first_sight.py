"""What a newcomer sees first: the examples, the keys and the words."""

import json
import re

import numpy as np
import pytest

from hsviz.catalogue import TITLES, change_of, prose_of
from hsviz.exchange.importing import imported
from hsviz.exchange.opening import opened
from hsviz.lessons.course import course
from hsviz.lessons.page import enter
from hsviz.picture.formulas import formula
from hsviz.state.scene import Scene
from hsviz.state.view import View
from tests.support import after, parts, picture, scene
from tests.topics.test_every_page import topics

STEPS = [step.address for lesson in course().lessons.values() for step in lesson.steps]
UNEXPLAINED = re.compile(
    r"the (lecture )?notes|the paper|data T\b|Stein|programme|θ|a[₁₂₃]|\bballs?\b|\bSphere", re.I
)
IRIS = Scene.from_data(imported(b"", {"sample": "iris"}, scene([]))["change"])


def arrived(page, topic, start=None):
    start = (start or opened("lab", None)[0]).changed(topic=topic)
    change = after(start, "arrive", page=page, frame=start.frame)
    frame = change.frame or start.frame
    return change.scene, frame, picture(change.scene, page, frame=frame, step=change.step)


def words(made):
    said = [made["sentence"], *(meaning for *_, meaning in made["key"])]
    for part in parts(made):
        said += [
            str(part.get(key, "")) for key in ("text", "label", "help", "title", "cells", "nodes", "lines")
        ]
        said += dict(part.get("options", {})).values()
    return " ".join(said).replace("one sphere", "")


def check_key_and_words(made):
    assert not UNEXPLAINED.search(words(made))
    for mark in made["marks"]:
        draws = any(mark.get(key) for key in ("lines", "outlines", "indices")) or (
            mark["kind"] == "dots" and mark["at"]
        )
        assert not draws or mark["means"] in [meaning for *_, meaning in made["key"]], mark


@pytest.mark.parametrize(("page", "topic"), list(topics()))
def test_every_mark_of_a_topic_has_a_key_and_its_words_are_plain(page, topic):
    example, frame, made = arrived(page, topic)
    check_key_and_words(made)
    check_key_and_words(picture(example, page, frame=frame))
    check_key_and_words(picture(scene("xor", topic=topic, lift="none"), page))


@pytest.mark.parametrize("address", STEPS)
def test_every_mark_of_a_step_has_a_key_and_its_words_are_plain(address):
    start, view = enter(address)
    check_key_and_words(picture(start, "lessons", frame=view.frame, step=view.step))


@pytest.mark.parametrize("page", TITLES)
def test_the_prose_is_plain(page):
    assert not UNEXPLAINED.search(prose_of(page))


def test_a_topic_opens_on_the_example_that_shows_it():
    assert arrived("svm", "which")[2]["region"] == "half-space"
    assert "slack at 10 points" in arrived("svm", "soft")[2]["sentence"]
    assert picture(opened("lifts", None)[0], "lifts")["bar"][0]["value"] == "interval"
    assert picture(scene("ring"), "lifts")["bar"][0]["value"] == "cone"  # a link that names no topic
    back = arrived("lab", "", arrived("svm", "soft")[0])[2]
    assert back["sentence"].startswith("No line separates") and back["actions"][0]["name"] == "story"


def test_points_that_were_drawn_or_chosen_stay():
    example = opened("lab", None)[0]
    drawn = Scene(np.vstack([example.rows, [0, 0, 1]]), example.settings)
    for own in drawn, after(example, "preset", "ring").scene:
        assert arrived("svm", "soft", own)[0].fingerprint == own.fingerprint


@pytest.mark.parametrize(("page", "topic"), list(topics()))
def test_imported_points_and_their_handles_are_in_view(page, topic):
    _, frame, made = arrived(page, topic, IRIS)
    handles = [mark["at"] for mark in made["marks"] if mark["kind"] == "handle"]
    assert made["frame"] or all(frame.holds(np.array(at)) for at in handles)
    assert made["frame"] or made["points"] is not True or frame.holds(IRIS.points)


def test_a_far_circle_is_brought_into_view_and_the_points_are_again_afterwards():
    typed = change_of("five_cases", scene("ring"), View(), "a1", 80, typed=True)
    assert typed.frame.holds(np.array([[80.0, 0], [0, 0]]))
    point = after(scene("ring", plane=[80, 0, -1, 1599]), "fit", page="five_cases")
    assert not point.frame.holds(np.zeros(2))
    assert after(point.scene, "arrive", frame=point.frame).frame.holds(point.scene.points)


def test_a_formula_breaks_neither_in_a_product_nor_in_a_bracket():
    (line,) = formula("f = 1 × 2 + 3 × (4 + 5 + 6 + 7 + 8 + 9)² + 3 × 4 × 5 × 6 × 7 × 8 × 9 = 1").lines
    texts = [json.dumps(piece, ensure_ascii=False) for piece in line]
    assert len(line) > 3 and all(text.count("(") == text.count(")") for text in texts)
    assert all(piece[1] != ["mo", "×"] for piece in line)
