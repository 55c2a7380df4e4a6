"""A page that shows one topic at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from hsviz.models.model import RunStep
from hsviz.picture.blocks import Button, Choice
from hsviz.picture.picture import Change, Handler, Picture
from hsviz.state.checks import one_of
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.state.view import View
from hsviz.topics.examples import Example, opened_on
from hsviz.topics.page import Build, Fit, Page
from hsviz.views.events import SHARED

NEW_POINTS = ("preset", "textbook")  # the events after which a topic opens again


@dataclass(frozen=True)
class Topic:
    label: str
    picture: Build
    question: Build  # as for a Page
    events: Mapping[str, Handler] = field(default_factory=dict)
    start: int | None = None  # the step at which it opens, if not the last
    fit: Fit | None = None  # for exporting
    example: Example | None = None  # None if it does not use the user's points
    keeps: Mapping[str, Any] = field(default_factory=dict)  # settings that it shows, and hands on to others


def topic_page(topics: Mapping[str, Topic], more: Sequence[str] = (), unnamed: str = "") -> Page:
    """The topics in `more` are folded away.

    Pages share the setting `topic`. A link that names none of this page's opens `unnamed`, or else the first.
    """
    labels, first = {name: topic.label for name, topic in topics.items()}, next(iter(topics))

    def current(scene: Scene) -> str:
        return scene[ViewSettings].topic if scene[ViewSettings].topic in topics else unnamed or first

    def among_topics(scene: Scene, made: Picture) -> Picture:
        name, order = current(scene), [None, *topics, None]
        back, on = (
            Button("topic", labels[other], other) if (other := order[order.index(name) + move]) else None
            for move in (-1, 1)
        )
        row = Choice("topic", "", name, labels, more=more)
        return made.changed(bar=[row, *made.blocks.bar], turns=(back, on))

    def opened(name: str, scene: Scene) -> Change:
        topic = topics[name]
        change = opened_on(topic.example, scene, topic.start)
        return replace(change, scene=change.scene.changed(**topic.keeps, topic=name))

    def choose(scene: Scene, view: View, value: Any) -> Change:
        return opened(one_of(topics)("The topic", value), scene.changed(**topics[current(scene)].keeps))

    def arrive(scene: Scene, view: View, value: Any) -> Change:
        return opened(scene[ViewSettings].topic if scene[ViewSettings].topic in topics else first, scene)

    def afresh(handler: Handler) -> Handler:
        return lambda scene, view, value: replace(
            handler(scene, view, value), step=topics[current(scene)].start
        )

    events = {name: handler for topic in topics.values() for name, handler in topic.events.items()}
    events |= {name: afresh((SHARED | events)[name]) for name in NEW_POINTS if name in SHARED | events}

    def fit(scene: Scene, view: View) -> RunStep | None:
        return find(scene, view) if (find := topics[current(scene)].fit) else None

    return Page(
        lambda scene, view: among_topics(scene, topics[current(scene)].picture(scene, view)),
        lambda scene, view: among_topics(scene, topics[current(scene)].question(scene, view)),
        events | {"topic": choose, "arrive": arrive},
        fit,
        topics=list(topics),
    )


def trainable(fit: Fit) -> Fit:
    """For a topic that works on the user's own points, which may lack a class."""
    return lambda scene, view: fit(scene, view) if scene.has_both_classes else None
