"""The picture of every page and topic on a few scenes, and of every lesson step, as text in snapshots/.

After a change that is meant, run `UPDATE_SNAPSHOTS=1 make test ARGS="-k snapshot"` and read the diff.
"""

import os
from pathlib import Path

import numpy as np
import pytest

from hsviz.exchange.importing import imported
from hsviz.lessons.course import course
from hsviz.lessons.page import enter
from hsviz.state.scene import Scene
from hsviz.topics.catalogue import SUBJECTS
from tests.support import T, formulas, picture, scene

FOLDER = Path(__file__).parent / "snapshots"
BRIEF = {"epochs": 40, "orders": 3}  # a long descent would show the rounding of the processor
SCENES = {
    "three points, no lift": scene(T, lift="none", **BRIEF),
    "a ring, in mid-run": scene("ring", count=20, learner="perceptron", model="rce", **BRIEF),
    "XOR": scene("xor", model="rbf", **BRIEF),
    "imported and soft": Scene.from_data(imported(b"", {"sample": "wine"}, scene([]))["change"]).changed(
        lift="quadratic", margin="soft", show_points=True, model="plain", **BRIEF
    ),
    "a kernel": scene("moons", count=20, learner="kernel", lift_as_kernel=False, **BRIEF),
    "a hidden answer": scene("rings", hidden=True, **BRIEF),
}


def extent(numbers):
    """Of many numbers, only their range."""
    values = np.array([value for value in numbers if value is not None], float)
    return f"[{values.min().round(2) + 0:.3g} to {values.max().round(2) + 0:.3g}]" if len(values) else "[]"


def leaves(data):
    if isinstance(data, list):
        for part in data:
            yield from leaves(part)
    else:
        yield data


def brief(value):
    if isinstance(value, dict):
        return " ".join(
            f"{key}={brief(part)}"
            for key, part in value.items()
            if part is not False and part not in ("", [], None)
        )
    if not isinstance(value, list):
        return (
            f"{round(value, 6) + 0:.3g}" if isinstance(value, float) else str(value)[:200].replace("\n", "⏎")
        )
    flat = list(leaves(value))
    if len(flat) > 6 and all(leaf is None or isinstance(leaf, int | float) for leaf in flat):
        return extent(flat)
    return f"({', '.join(map(brief, value))})"


def lines(name, data, depth=1):
    """A line for each block, mark and trace."""
    pad = "  " * depth
    if isinstance(data, list) and data and isinstance(data[0], dict):
        for part in data:
            yield from lines(name, part, depth)
    elif not isinstance(data, dict):
        yield f"{pad}{name}: {brief(data)}"
    elif [] in (data.get("indices"), data.get("lines"), data.get("outlines"), data.get("at")):
        return  # a mark that draws nothing
    elif data.get("kind") == "formula":
        yield f"{pad}{name}: formula {' ; '.join(formulas(data))}"
    elif "hoverinfo" in data:
        yield f"{pad}{name}: {data['name']} {' '.join(extent(data[axis]) for axis in 'xyz')}"
    else:
        nested = {
            key: data[key][:4] if key == "rows" and "columns" in data else data[key]
            for key in ("blocks", "marks", "traces", "rows")
            if data.get(key)
        }
        dull = {
            "kind",
            "help",
            "options",
            "values",
            "cards",
            "stops",
            "nodes",
            "eyes",
            "shape" if "traces" in data else "",
            *nested,
        }
        own = brief({key: part for key, part in data.items() if key not in dull})
        yield f"{pad}{name}: {data.get('kind', '')} {own}".rstrip()
        for key, part in nested.items():
            yield from lines(key, part, depth + 1)


def written(title, made):
    parts = [
        line
        for key in sorted(made)
        if made[key] not in ("", [], None, False)
        for line in lines(key, made[key])
    ]
    return "\n".join([title, *parts, "", ""])


def compare(name, text):
    path = FOLDER / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(text, "utf-8")
    assert text.splitlines() == path.read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    ("page", "topic"), [(page, topic) for page in SUBJECTS for topic in SUBJECTS[page].topics or [""]]
)
def test_the_snapshot_of_a_topic(page, topic):
    pictures = (
        written(
            name,
            picture(each.changed(topic=topic), page, frame=each.frame, step=2 if "mid-run" in name else None),
        )
        for name, each in SCENES.items()
    )
    compare(f"{page}-{topic}".rstrip("-"), "".join(pictures))


@pytest.mark.parametrize("name", ["perceptron", "lift", "svm", "compare"])
def test_the_snapshot_of_a_lesson(name):
    opened = {step.address: enter(step.address) for step in course().lessons[name].steps}
    pictures = (
        written(address, picture(start, "lessons", frame=view.frame, step=view.step))
        for address, (start, view) in opened.items()
    )
    compare(f"lesson-{name}", "".join(pictures))
