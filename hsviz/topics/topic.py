"""A page that shows one topic at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from hsviz.models.model import RunStep
from hsviz.picture.blocks import Button, Choice
from hsviz.picture.picture import Change, Handler, Picture
from hsviz.state.checks import one_of
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.state.view import View
from hsviz.topics.page import Fit, Page

NEW_POINTS = ("preset", "textbook")  # the events after which a topic opens again


@dataclass(frozen=True)
class Topic:
    label: str
    picture: Callable[[Scene, View], Picture]
    events: Mapping[str, Handler] = field(default_factory=dict)
    start: int | None = None  # the step at which it opens, if not the last
    fit: Fit | None = None  # for exporting
    keeps: Mapping[str, Any] = field(default_factory=dict)  # settings that it shows, and hands on to others


def topic_page(topics: Mapping[str, Topic]) -> Page:
    """Pages share the setting `topic`. One that belongs to another page stands for this page's first."""
    labels = {name: topic.label for name, topic in topics.items()}

    def current(scene: Scene) -> str:
        return scene[ViewSettings].topic if scene[ViewSettings].topic in topics else next(iter(topics))

    def picture(scene: Scene, view: View) -> Picture:
        name = current(scene)
        made = topics[name].picture(scene, view)
        order = [None, *topics, None]
        back, on = (
            Button("topic", labels[other], other) if (other := order[order.index(name) + move]) else None
            for move in (-1, 1)
        )
        return made.changed(bar=[Choice("topic", "", name, labels), *made.blocks.bar], turns=(back, on))

    def choose(scene: Scene, view: View, value: Any) -> Change:
        old, new = topics[current(scene)], topics[one_of(topics)("The topic", value)]
        return Change(scene.changed(**{**old.keeps, **new.keeps}, topic=value), new.start)

    def afresh(handler: Handler) -> Handler:
        return lambda scene, view, value: replace(
            handler(scene, view, value), step=topics[current(scene)].start
        )

    events = {name: handler for topic in topics.values() for name, handler in topic.events.items()}
    events |= {name: afresh(events[name]) for name in NEW_POINTS if name in events}

    def fit(scene: Scene, view: View) -> RunStep | None:
        return find(scene, view) if (find := topics[current(scene)].fit) else None

    return Page(picture, events | {"topic": choose}, fit, topics=list(topics))


def trainable(fit: Fit) -> Fit:
    """For a topic that works on the user's own points, which may lack a class."""
    return lambda scene, view: fit(scene, view) if scene.has_both_classes else None
