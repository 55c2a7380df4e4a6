import base64
import zlib

import numpy as np
import pytest

from hsviz.geometry.frame import Frame
from hsviz.limits import Refusal
from hsviz.state.link import read_link, write_link
from hsviz.state.view import View
from tests.support import T, scene


def packed(text):
    return "scene=1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def test_a_link_is_exact():
    before = scene(
        [[0.1 + 0.2, 1e-300, 1], [1e12, -1 / 3, -1]], C=1 / 7, margin="soft", scaling=(1 / 3, 2, 1e-5)
    )
    view = View(Frame(1 / 3, -2, 0.7), 12, (1, 2, 3, 0, 0, 0.5, 1.5))
    after, seen = read_link(write_link(before, view))
    assert after.rows.tolist() == before.rows.tolist() and after.settings == before.settings and seen == view


def test_500_drawn_points_fit_and_5000_do_not():
    rng = np.random.default_rng(0)
    rows = np.c_[rng.uniform(-1, 1, (5000, 2)).round(4), rng.choice([-1, 1], 5000)]
    assert len(write_link(scene(rows[:500]), View())) < 7800
    assert write_link(scene(rows), View()) is None


def test_no_cut_or_changed_character_opens_as_another_scene():
    link = write_link(scene(T), View())
    for at in range(len(link) - 1):
        for broken in (link[:at], link[:at] + ("A" if link[at] != "A" else "B") + link[at + 1 :]):
            try:
                assert read_link(broken)[0].rows.tolist() == T
            except Refusal as refusal:
                assert "damaged" in str(refusal)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("scene=2.abc", "format 2"),
        ("scene=1." + "A" * 9000, "longer than"),
        (packed(" " * 3_000_000), "unpacks to more"),
        (packed("[" * 5000), "damaged"),
        (packed("[]"), "The scene must"),
        (packed('{"points": [[0, 0]]}'), "three numbers"),
        (packed('{"points": [[0, "1", 1]]}'), "three numbers"),
        (packed('{"points": [[0, 0, true]]}'), "three numbers"),
        (packed('{"points": [[0, 0, 2]]}'), "class other"),
        (packed('{"points": [[1e308, 0, 1]]}'), "coordinate beyond"),
        (packed('{"points": [], "settings": {"C": -1}}'), "C must be a number"),
        (packed('{"points": [], "settings": {"lift": []}}'), "lift must be"),
        (packed('{"points": [], "settings": {"colour": 1}}'), "no setting called"),
        (packed('{"points": [], "view": {"frame": [0, 0, 0, 1]}}'), "frame must be"),
    ],
    ids=range(14),
)
def test_bad_links_name_their_cause(link, cause):
    with pytest.raises(Refusal, match=cause):
        read_link(link)
