"""Every page and topic has a picture for every awkward drawing."""

import pytest

from hsviz.topics.catalogue import SUBJECTS
from tests.support import T, parts, picture, scene

DRAWINGS = {
    "none": [],
    "one class": T[:2],
    "two points": T[1:],
    "one place, both classes": [[1, 1, 1], [1, 1, -1]],
    "all at the origin": [[0, 0, 1], [0, 0, -1]] * 5,
    "collinear": [[k, 2 * k, 1 if k > 3 else -1] for k in range(9)],
    "xor": "xor",
    "far and tiny": [[1e8 + x * 1e-6, y * 1e-6, t] for x, y, t in T],
    "huge": [[x * 3e11, y * 3e11, t] for x, y, t in T],
}


def topics():
    for page in SUBJECTS:
        tabs = [part for part in picture(scene(T), page)["bar"] if part.get("name") == "topic"]
        yield from ((page, topic) for topic in (tabs[0]["options"] if tabs else [""]))


@pytest.mark.parametrize(("page", "topic"), list(topics()))
def test_awkward_drawings(page, topic):
    for name, rows in DRAWINGS.items():
        for lift, margin, step in ("none", "hard", None), ("sphere", "hard", 0), ("quadratic", "soft", 1):
            start = scene(rows, topic=topic, lift=lift, margin=margin, show_points=True, budget=2000)
            made = picture(start, page, step=step)
            assert made["sentence"], name
            for mark in parts(made):
                if mark.get("kind") in ("lines", "area", "dots", "handle", "label"):
                    assert "None" not in str(mark), (name, lift, mark["kind"])
