import json

import pytest

from hsviz.protocol.connection import Connection
from hsviz.state.link import read_link
from tests.support import T


def ask(connection=None, **question):
    return json.loads((connection or Connection()).answer(json.dumps({"page": "lab", **question})))


def test_a_splice_changes_only_its_stretch_and_only_for_its_visitor():
    mine, theirs = Connection(), Connection()
    ask(mine, points=T)
    ask(theirs, points=[[9, 9, 1]])
    link = ask(mine, splice=[1, 1, [[5, 5, 1], [6, 6, 1]]], only="link")["link"]
    assert read_link(link)[0].rows.tolist() == [T[0], [5, 5, 1], [6, 6, 1], T[2]]


def test_steps_ahead_replay_the_same_run():
    question = {"points": T, "settings": {"learner": "perceptron", "lift": "none"}}
    ahead = ask(ahead=[2, 5], **question)["pictures"]
    assert ahead == [ask(view={"step": step}, **question)["pictures"][0] for step in (2, 5)][: len(ahead)]


def test_a_busy_server_sends_the_3d_view_only_when_asked_for_it_alone():
    question = {"page": "lab", "points": T, "spaces": True}
    calm, busy = (json.loads(Connection().answer(json.dumps(question), each)) for each in (False, True))
    alone = json.loads(Connection().answer(json.dumps(question | {"only": "space"}), busy=True))
    assert busy["pictures"][0]["space"] is True and alone["space"] == calm["pictures"][0]["space"]


def test_only_a_cosmetic_setting_keeps_the_step():
    steps = [
        ask(points=T, view={"step": 1}, event=event)["change"]["step"] for event in (["rise", 0], ["C", 2])
    ]
    assert steps == [1, None]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"points": T, "page": "attic"}, "The page must"),
        ({"points": [[0, 0, 1]] * 50_001}, "at most 50,000 points"),
        ({"points": [[float("nan"), 0, 1]]}, "not valid JSON"),
        ({"points": [[1e308, 0, 1]]}, "beyond ±1e+20"),
        ({"points": T, "padding": "x" * 4_000_000}, "at most 4,000,000 bytes"),
        ({"points": T, "event": ["C", 0]}, "C must be a number from"),
        ({"points": T, "ahead": list(range(99))}, "at most 30"),
        ({"open": "scene=1.abc"}, "That link could not be opened"),
    ],
)
def test_bad_questions_are_refused(question, cause):
    assert cause in ask(**question)["problem"]
