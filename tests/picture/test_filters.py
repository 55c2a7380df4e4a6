import re

import pytest

from tests.support import T, formulas, named, parts, picture, readouts, scene, texts
from tests.topics.test_every_page import topics

WITH_A_QUESTION = [
    ("five_cases", ""),
    ("perceptron", "by-hand"),
    *(("svm", t) for t in ("which", "constraints", "canonical")),
]


@pytest.mark.parametrize(("page", "topic"), [each for each in topics() if each not in WITH_A_QUESTION])
def test_a_hidden_answer_is_nowhere_in_the_picture(page, topic):
    made = picture(scene(T, topic=topic, hidden=True), page)
    assert (
        not made["marks"] and not re.search(r"\d", made["sentence"]) and set(readouts(made).values()) <= {"?"}
    )
    for part in parts(made):
        assert part.get("kind") != "formula" and not part.get("marks") and "intensity" not in part
        assert part.get("name") not in ("plane", "section", "score", "support")


def test_the_question_stays_when_the_answer_is_hidden():
    made = picture(scene(T, lift="none", hidden=True), "perceptron", step=2)
    assert formulas(made) == ["x=(3,3),t=+1", "f=w·x+b=(−1)×3+(−1)×3+(−1)=−7", "t·f=−7≤0:amistake"]
    assert made["marks"][0] == picture(scene(T, lift="none"), "perceptron", step=1)["marks"][0]

    made = picture(scene(T, hidden=True), "five_cases")
    traces = {trace["name"] for trace in made["space"]["traces"]}
    assert "plane" in traces and "section" not in traces and not made["marks"] and len(formulas(made)) == 1

    for page, topic in WITH_A_QUESTION[1:]:
        made = picture(scene(T, topic=topic, lift="none", hidden=True), page)
        assert named(made, "hand1") and not formulas(made) and set(readouts(made).values()) <= {"?"}


def test_hiding_does_not_tell_whether_the_points_are_separable():
    sets = T, [*T, [1.5, 1, 1]]
    assert (
        len(
            {
                texts(
                    {
                        "": picture(scene(rows, topic="theorem", lift="none", hidden=True), "perceptron")[
                            "panel"
                        ]
                    }
                )
                for rows in sets
            }
        )
        == 1
    )


def test_chosen_controls_are_left_out():
    names = [
        {part.get("name") for part in parts(picture(scene("T"), without=without))}
        for without in ((), ("lift", "shift"))
    ]
    assert names[0] - names[1] == {"lift", "shift"}
    made = picture(scene(T), without=("points", "timeline"))
    assert made["locked"] and not made["timeline"]
