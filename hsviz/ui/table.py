"""The table in which exact coordinates are typed."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

from hsviz.limits import MAX_COORDINATE
from hsviz.scene import Scene
from hsviz.stage.component import send_event

CLASSES = {"● Blue": 1, "▲ Orange": -1}
Point = list[float]


@dataclass
class Sheet:
    """The rows that the editor started from, and the points that it shows now, by row number.

    The editor is rebuilt only when the drawing stops matching it, so typing keeps its place.
    """

    start: list[Point]
    shown: dict[int, Point]
    version: int

    @property
    def key(self) -> str:
        return f"table-{self.version}"


def points_after(start: list[Point], changes: dict[str, Any]) -> dict[int, Point]:
    """The complete rows of the editor, given Streamlit's record of what was done in it."""
    names = {label: name for name, label in CLASSES.items()}
    cells: dict[int, dict[str, Any]] = {
        row: {"x": x, "y": y, "class": names[int(t)]} for row, (x, y, t) in enumerate(start)
    }
    for row, edit in changes["edited_rows"].items():
        cells[int(row)] |= {column: value for column, value in edit.items() if value is not None}
    for row in changes["deleted_rows"]:
        del cells[row]
    cells |= dict(enumerate(changes["added_rows"], len(start)))
    return {
        row: [cell["x"], cell["y"], CLASSES[cell["class"]]]
        for row, cell in cells.items()
        if all(cell.get(column) is not None for column in ("x", "y", "class"))
    }


def _on_edit(sheet: Sheet) -> None:
    before, after = sheet.shown, points_after(sheet.start, st.session_state[sheet.key])
    places = {row: index for index, row in enumerate(before)}
    changed = [row for row in sorted(before.keys() | after.keys()) if before.get(row) != after.get(row)]
    if changed:
        send_event("table", [(places.get(row, 0), before.get(row), after.get(row)) for row in changed])
    sheet.shown = after


def point_table(scene: Scene, waiting: bool) -> None:
    """`waiting` says that the stage has not yet applied all that was typed."""
    import pandas as pd

    rows, sheet = scene.rows.tolist(), st.session_state.get("sheet")
    forgotten = sheet is None or sheet.key not in st.session_state
    if sheet is None or forgotten or (not waiting and list(sheet.shown.values()) != rows):
        sheet = st.session_state["sheet"] = Sheet(
            rows, dict(enumerate(rows)), sheet.version + 1 if sheet else 0
        )

    table = pd.DataFrame(sheet.start, columns=["x", "y", "class"], dtype=float)
    table["class"] = table["class"].map({label: name for name, label in CLASSES.items()}).astype(object)
    coordinate = st.column_config.NumberColumn(
        min_value=-MAX_COORDINATE, max_value=MAX_COORDINATE, format="plain", required=True, width=70
    )
    kind = st.column_config.SelectboxColumn(options=list(CLASSES), default="● Blue", required=True, width=90)
    st.caption("Type over a value, or into the last row to add a point. Nothing typed is rounded.")
    st.data_editor(
        table,
        key=sheet.key,
        on_change=_on_edit,
        args=(sheet,),
        num_rows="dynamic",
        hide_index=True,
        height=540,  # any change of it would rebuild the editor, and lose what was typed
        column_config={"x": coordinate, "y": coordinate, "class": kind},
    )
