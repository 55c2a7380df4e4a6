"""A short Python script that reproduces the fit in a picture. It holds none of the user's words."""

from hsviz.limits import MAX_SCRIPT_POINTS, Refusal
from hsviz.models.model import RunStep
from hsviz.state.scene import Scene


def _data(scene: Scene) -> list[str]:
    if len(scene.rows) > MAX_SCRIPT_POINTS:
        rows = [
            "# Save “Points, CSV” beside this script.",
            'rows = np.loadtxt("hsviz-points.csv", delimiter=",", quotechar=\'"\', skiprows=1, '
            'usecols=(0, 1, -1), encoding="utf-8")',
        ]
    else:
        points = [f"{point}," for point in scene.to_data()["points"]]
        rows = [
            "rows = np.array([",
            *("    " + " ".join(points[k : k + 4]) for k in range(0, len(points), 4)),
            "])",
        ]
    return [*rows, "X, t = rows[:, :2], rows[:, 2]"]


def script(step: RunStep | None) -> bytes:
    if step is None or not (lines := step.script()):
        raise Refusal("This picture has no fit to reproduce.")
    head = [
        '"""Reproduces a fit that was made in hsviz."""',
        "",
        "import numpy as np",
        "",
        "import hsviz",
        "",
    ]
    return "\n".join([*head, *_data(step.scene), "", *lines, ""]).encode()
