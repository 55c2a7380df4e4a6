"""Shorthand for the tests."""

import base64
import json
import os
import subprocess
import sys

import numpy as np
import pytest

from hsviz.catalogue import change_of, picture_of
from hsviz.picture.picture import encode
from hsviz.state.scene import Scene
from hsviz.state.settings import Settings
from hsviz.state.view import View

T = [[1, 1, -1], [2, 1, -1], [3, 3, 1]]


def scene(rows, **settings):
    """A scene of these rows, or of the preset with this name."""
    if isinstance(rows, str):
        return Scene.of_preset(Settings().changed({"preset": rows, **settings}))
    return Scene(np.array(rows, dtype=float).reshape(-1, 3), Settings().changed(settings))


def picture(scene, page="lab", **view):
    """The finished picture, as the stage receives it, with the fields of its parts side by side."""
    while (made := picture_of(page, scene, View(**view))).pending:
        pass
    return flat(received(encode(made)))


def received(text):
    """JSON from Python, with Plotly's typed arrays as lists."""

    def unpacked(part):
        if "bdata" not in part:
            return part
        values = np.frombuffer(base64.b64decode(part["bdata"]), part["dtype"])
        return [None if np.isnan(value) else value for value in values.tolist()]

    return json.loads(text, object_hook=unpacked)


def flat(sent):
    parts = [sent.pop(name) for name in ("status", "plane", "blocks", "teaching")]
    return {key: value for part in (*parts, sent) for key, value in part.items()}


def after(scene, name, value=None, page="lab", **view):
    return change_of(page, scene, View(**view), name, value)


def parts(data):
    """Every dictionary in a picture."""
    if isinstance(data, dict):
        yield data
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from parts(part)


def readouts(picture):
    blocks = [part for part in parts(picture) if part.get("kind") == "readouts"]
    return {row["label"]: row["value"] for block in blocks for row in block["rows"]}


def named(picture, name):
    """The control, handle or trace with this name."""
    return next(part for part in parts(picture) if part.get("name") == name)


def trace_points(picture, name):
    points = np.array([named(picture["space"], name)[axis] for axis in "xyz"], dtype=float).T
    return points[~np.isnan(points).any(axis=1)]


def inside(outlines, points):
    """The even-odd rule, by counting crossings."""
    crossings = np.zeros(len(points), int)
    x, y = points.T[..., None]
    for outline in map(np.array, outlines):
        (x0, y0), (x1, y1) = outline.T, np.roll(outline, 1, axis=0).T
        left = ((x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)) * (y1 - y0) > 0
        crossings += (((y0 > y) != (y1 > y)) & left).sum(axis=1)
    return crossings % 2 == 1


def cells(picture, column=None):
    """The rows of a picture's first table, or one column of it."""
    table = next(part for part in parts(picture) if part.get("kind") == "table")
    rows = [row["cells"] for row in table["rows"]]
    return rows if column is None else [row[table["columns"].index(column)] for row in rows]


def formulas(picture):
    """Each line of each formula, without spaces. A fraction reads a/b, and other structure is dropped."""

    def text(node):
        return (
            node if isinstance(node, str) else ("/" if node[0] == "mfrac" else "").join(map(text, node[1:]))
        )

    lines = [line for part in parts(picture) if part.get("kind") == "formula" for line in part["lines"]]
    return ["".join("".join(map(text, line)).split()) for line in lines]


def texts(picture):
    return " ".join(part["text"] for part in parts(picture) if part.get("kind") == "text")


def require(found, name):
    """Something that `make test` installs where it can. In CI its absence is a failure."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def command(*arguments, **options):
    line = [sys.executable, "-m", "hsviz", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, **options)
