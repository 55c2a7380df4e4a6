"""The stage as a Streamlit component, and what passes between it and a page's script.

The browser owns the scene. A page gets a copy, and changes the scene only by sending events.
"""

import uuid
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import orjson
import streamlit as st

from hsviz.limits import Refusal
from hsviz.scene import Scene
from hsviz.stage.conversation import Conversation
from hsviz.stage.routes import script_path

KEY = "stage"

_LOADER = """
export default async function (component) {
  (await import(location.origin + component.data.script)).default.mount(component);
}
"""


@dataclass
class Exchange:
    """One visitor's traffic with the stage."""

    events: list[tuple[str, str, Any]] = field(default_factory=list)  # (id, name, value), until applied
    answer: tuple[Any, str] | None = None  # (id, text) of the last question that came without a socket
    heard: int = 0  # the number of the stage's last report, from which `scene` was read
    scene: Scene | None = None  # a copy, while the table of points is open
    go: str | None = None


def exchange() -> Exchange:
    return st.session_state.setdefault("exchange", Exchange())


def send_event(name: str, value: Any) -> None:
    """Queue an event for the stage, which applies it once, to the scene as it then is."""
    exchange().events.append((uuid.uuid4().hex, name, value))


def _listen() -> bool:
    """Take in what the stage has said. Returns whether any of it was new."""
    state, said = exchange(), st.session_state.get(KEY) or {}
    report, question, news = said.get("report"), said.get("question"), False
    if question and (state.answer is None or state.answer[0] != question["id"]):
        state.answer, news = (question["id"], Conversation().answer(question["text"])), True
    if report and report[0] != state.heard:
        state.heard, news, parts = report[0], True, orjson.loads(report[1])
        state.events = [event for event in state.events if event[0] not in parts["applied"]]
        with suppress(Refusal):  # the stage shows the cause itself, and the page keeps its last good copy
            state.scene = parts["scene"] and Scene.from_data(parts["scene"])
    return news


def _on_go() -> None:
    exchange().go = st.session_state[KEY].get("go")


def stage(page: str) -> Exchange:
    """Show the stage with the pictures of a page in `hsviz.catalogue`."""
    _listen()
    state = exchange()
    component = st.components.v2.component("hsviz_stage", js=_LOADER, isolate_styles=False)
    component(
        key=KEY,
        data={
            "page": page,
            "script": script_path(),
            "events": state.events,
            "answer": state.answer,
            "heard": state.heard,
        },
        on_report_change=lambda: None,
        on_question_change=lambda: None,
        on_go_change=_on_go,
    )
    # A restarted server learns the component's state only by showing the component.
    if _listen():
        st.rerun()
    return state
