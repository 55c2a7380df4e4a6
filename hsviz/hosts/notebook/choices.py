"""What the keywords of a notebook's lab do. Each acts as its control in the app does."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

import numpy as np

from hsviz.catalogue import change_of
from hsviz.limits import Refusal
from hsviz.models.svm import svm_run
from hsviz.state.checks import mapping, one_of
from hsviz.state.scene import Scene
from hsviz.state.settings import DECLARED
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS
from hsviz.views.events import SHAPING

ACTIONS = ("scaled", "each_column", "step")  # keywords that are no settings
INSISTED = ("scaled", "each_column", "margin", "C")  # once given, they outlast new points
FIRST = ("topic", *SHAPING)  # they may bring settings of their own


@dataclass(frozen=True, eq=False)
class Shown:
    page: str
    scene: Scene
    view: View

    @staticmethod
    def from_data(data: Any) -> Shown:
        page = one_of(SUBJECTS)("page", mapping("The state", data).get("page"))
        return Shown(page, Scene.from_data(data), View.from_data(data))

    def to_data(self) -> dict[str, Any]:
        return {"page": self.page} | self.scene.to_data() | self.view.to_data()

    def after(self, name: str, value: Any) -> Shown:
        change = change_of(self.page, self.scene, self.view, name, value)
        camera = self.view.camera if change.camera is None else change.camera or None
        return Shown(self.page, change.scene, View(change.frame or self.view.frame, change.step, camera))


def _page(now: str, wanted: Mapping[str, Any]) -> str:
    """A topic by itself is looked for on every page."""
    pages = (
        [one_of(SUBJECTS)("page", str(wanted["page"]).replace("-", "_"))]
        if "page" in wanted
        else [now, *SUBJECTS]
    )
    if "topic" not in wanted:
        return pages[0]
    one_of(dict.fromkeys(topic for page in pages for topic in SUBJECTS[page].topics) or ["left out"])(
        "topic", wanted["topic"]
    )
    return next(page for page in pages if wanted["topic"] in SUBJECTS[page].topics)


def chosen(shown: Shown, keywords: Mapping[str, Any]) -> Shown:
    """A value of C means the soft margin, or the hard one if it is infinite."""
    wanted = {
        name: value.tolist() if isinstance(value, np.generic | np.ndarray) else value
        for name, value in keywords.items()
    }
    for name in wanted.keys() - {"page", *ACTIONS, *DECLARED}:
        near = "".join(
            f" Did you mean {each}?"
            for each in get_close_matches(name.upper() if len(name) == 1 else name, DECLARED, 1)
        )
        raise Refusal(f"There is no setting called {name!r}.{near}")
    if (page := _page(shown.page, wanted)) != shown.page:
        shown = replace(shown, page=page).after("arrive", None)
    if "C" in wanted:
        wanted = {"margin": "soft"} | wanted
        if wanted["C"] == math.inf:
            wanted = {name: value for name, value in wanted.items() if name != "C"} | {"margin": "hard"}
    for name in (name for name in FIRST if name in wanted):
        shown = shown.after(name, wanted[name])
    if settings := {name: wanted[name] for name in wanted.keys() - {"page", *FIRST, *ACTIONS}}:
        shown = shown.after("set", settings)
    for name in (name for name in ACTIONS if name in wanted):
        shown = shown.after(name, wanted[name])
    return shown


def given(shown: Shown, scene: Scene, keywords: Mapping[str, Any], insisted: Mapping[str, Any]) -> Shown:
    """With the caller's points. Unless the caller has chosen a margin, it turns soft if they need that."""
    if clash := keywords.keys() & SHAPING:
        raise Refusal(f"{min(clash)} would replace the points that you give. Leave one of them out.")
    if np.array_equal(scene.points, shown.scene.points):
        shown = chosen(replace(shown, scene=scene, view=replace(shown.view, step=None)), keywords)
    else:
        scaling = {name: value for name, value in insisted.items() if name in ACTIONS}
        shown = chosen(Shown(shown.page, scene, View(scene.frame)), scaling | dict(keywords))
    free = not insisted.keys() & {"margin", "C"} and shown.scene.has_both_classes
    if free and svm_run(shown.scene, math.inf).witness:
        return replace(shown, scene=shown.scene.changed(margin="soft"))
    return shown
