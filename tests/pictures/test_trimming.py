import re

import pytest

from tests.pictures.test_every_page import topics
from tests.support import T, parts, picture, readouts, scene


@pytest.mark.parametrize(("page", "topic"), list(topics()))
def test_a_hidden_answer_is_nowhere_in_the_picture(page, topic):
    made = picture(scene(T, topic=topic, hidden=True), page)
    assert (
        not made["marks"] and not re.search(r"\d", made["sentence"]) and set(readouts(made).values()) <= {"?"}
    )
    for part in parts(made):
        assert part.get("kind") != "formula" and not part.get("marks") and "intensity" not in part
        assert part.get("name") not in ("plane", "section", "score", "support")


def test_chosen_controls_are_left_out():
    names = [
        {part.get("name") for part in parts(picture(scene(T), without=without))}
        for without in ((), ("lift", "shift"))
    ]
    assert names[0] - names[1] == {"lift", "shift"}
    made = picture(scene(T), without=("points", "timeline"))
    assert made["locked"] and not made["timeline"]
