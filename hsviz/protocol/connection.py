"""One stage's questions and their answers, whichever way they travel. See docs/architecture.md."""

import logging
import time
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import numpy as np

from hsviz.catalogue import PAGES, change_of, picture_of
from hsviz.compute.executor import Executor, Visitor
from hsviz.data.typed import typed_number, typed_points
from hsviz.exchange.opening import link_to, opened
from hsviz.limits import MAX_MESSAGE_BYTES, MAX_POINTS, MAX_STEPS_AHEAD, SLICE_SECONDS, Refusal
from hsviz.picture.picture import encode
from hsviz.state.checks import list_of, mapping, one_of, optional, row, text, whole
from hsviz.state.jsontext import NotJson, loads
from hsviz.state.scene import Scene, read_rows
from hsviz.state.settings import DEFAULTS
from hsviz.state.view import View, step_number

LIGHT_POINTS = 2_000

_splice = row(whole(0, MAX_POINTS), whole(0, MAX_POINTS), lambda name, rows: read_rows(rows))
_event = optional(row(text, lambda name, value: value))
_cells = row(text, whole(0, 2))
_steps = list_of(step_number, MAX_STEPS_AHEAD)


class Connection:
    """It remembers the last points, so that a drag need only send the one that moved."""

    def __init__(self, executor: Executor | None = None) -> None:
        self._visitor = Visitor(executor) if executor else None
        self._rows = np.empty((0, 3))
        self.light = False  # whether the last answer was quick, and the scene is too small for a slow one

    def close(self) -> None:
        if self._visitor:
            self._visitor.close()

    def answer(self, message: str, busy: bool = False) -> str:
        """A `busy` server leaves the 3D view out of pictures, so the stage fetches it, and less often."""
        start = time.perf_counter()
        try:
            question = parse(message)
            spaces = question.get("spaces") is True and (not busy or "only" in question)
            outdating = not question.keys() & {"only", "cells"}
            with self._visitor.asking(outdating) if self._visitor else nullcontext():
                return encode(self._answer(question), question.get("dark") is True, spaces)
        except Refusal as refusal:
            return encode({"problem": str(refusal)})
        except Exception:
            logging.getLogger("hsviz").exception("Could not answer the stage")
            return encode(
                {"problem": "hsviz failed to compute this. Your drawing is safe: undo, and try again."}
            )
        finally:
            self.light = time.perf_counter() - start < SLICE_SECONDS and len(self._rows) <= LIGHT_POINTS

    def _answer(self, question: dict[str, Any]) -> dict[str, Any]:
        page = one_of(PAGES)("The page", question.get("page"))
        if "open" in question:
            scene, view = opened(page, optional(text)("The link", question["open"]))
            return {"change": scene.to_data() | view.to_data()}
        if "cells" in question:
            return {"rows": typed_points(*_cells("The cells", question["cells"]))}
        scene, view = self._scene(question), View.from_data(question.get("view", {}))
        if question.get("only") == "link":
            return {"link": link_to(page, scene, view)}
        if question.get("only") == "space":
            return {"space": picture_of(page, scene, view).space}

        answer: dict[str, Any] = {}
        if event := _event("The event", question.get("event")):
            name, value = event
            if typed := name == "typed":  # in the box of the slider that it names
                name, value = row(text, text)("The typed value", value)
                value = typed_number(value)
            change = change_of(page, scene, view, name, value, typed)
            answer["change"] = {
                "settings": change.scene.settings.to_data(),
                "step": change.step,
                "go": change.go,
            }
            if not np.array_equal(change.scene.rows, scene.rows):
                answer["change"] |= change.scene.to_data()
            scene, view = change.scene, replace(view, step=change.step, frame=change.frame or view.frame)
            if change.frame:
                answer["change"]["frame"] = view.to_data()["frame"]
            if change.work:
                answer["work"] = change.work
            if change.passing:
                answer["change"]["passing"] = True
            if change.camera is not None:
                answer["change"]["camera"] = change.camera or None

        answer["pictures"], deadline = [], time.perf_counter() + 2 * SLICE_SECONDS
        for step in _steps("The steps ahead", question.get("ahead", [])) or [view.step]:
            answer["pictures"].append(picture_of(page, scene, replace(view, step=step)))
            if time.perf_counter() > deadline:
                break
        return answer

    def _scene(self, question: dict[str, Any]) -> Scene:
        if "splice" in question:
            start, removed, rows = _splice("The change of points", question["splice"])
            rows = np.concatenate([self._rows[:start], rows, self._rows[start + removed :]])
        else:
            rows = read_rows(question.get("points"))
        scene = Scene(rows, DEFAULTS.changed(mapping("The settings", question.get("settings", {}))))
        self._rows = rows
        return scene


def parse(message: str | bytes) -> dict[str, Any]:
    if len(message) > MAX_MESSAGE_BYTES:
        raise Refusal(f"A message may have at most {MAX_MESSAGE_BYTES:,} bytes.")
    try:
        return mapping("A message", loads(message))
    except NotJson as error:
        raise Refusal(f"The message is not valid JSON: {error}.") from error
