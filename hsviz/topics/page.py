"""A page: it makes the picture of a scene, and says what its events do."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hsviz.models import MODELS
from hsviz.models.model import RunStep
from hsviz.picture.picture import Change, Handler, Picture
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.state.view import View
from hsviz.views.events import SHARED

Build = Callable[[Scene, View], Picture]
Fit = Callable[[Scene, View], RunStep | None]


@dataclass(frozen=True)
class Page:
    picture: Build
    question: Build  # what is shown while the answer is hidden. It is made without working the answer out
    events: Mapping[str, Handler] = field(default_factory=dict)
    fit: Fit = lambda scene, view: None  # the step of a run that the picture shows, for exporting
    react: Callable[[Scene, View, str, Any], Change] | None = None  # given this, it takes every event
    topics: Sequence[str] = ()

    def shown(self, scene: Scene, view: View) -> Picture:
        return (self.question if scene[ViewSettings].hidden else self.picture)(scene, view)

    @property
    def handlers(self) -> dict[str, Handler]:
        of_models = {name: handler for model in MODELS.values() for name, handler in model.events.items()}
        return {"arrive": _arrive, **SHARED, **of_models, **self.events}


def _arrive(scene: Scene, view: View, value: Any) -> Change:
    """The user has come from another page."""
    return Change(scene, camera=(), passing=True)


def handle(page: Page, scene: Scene, view: View, name: str, value: Any) -> Change:
    """An event that no handler claims names a setting."""
    if page.react:
        return page.react(scene, view, name, value)
    if handler := page.handlers.get(name):
        return handler(scene, view, value)
    return SHARED["set"](scene, view, {name: value})
