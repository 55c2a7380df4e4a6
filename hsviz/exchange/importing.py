"""Opening a table or a scene file: the scene that it gives, and the choices that the drawer offers."""

import math
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from hsviz.data.files import cells_of
from hsviz.data.points import MARKS, REST, DecimalDoubt, ImportOptions, Points, chosen_columns, points_of
from hsviz.data.samples import SAMPLES, sample_table
from hsviz.data.tables import Table, table_of
from hsviz.exchange.edits import Edits
from hsviz.exchange.scene_file import is_scene, read_scene
from hsviz.geometry.scaling import units_differ
from hsviz.limits import MAX_POINTS, Refusal
from hsviz.models.svm import svm_run
from hsviz.picture.blocks import Block, Choice, Text
from hsviz.picture.formatting import count, plain, spreads
from hsviz.state.checks import flag, mapping, one_of, optional, phrase
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, Settings, with_trait
from hsviz.state.view import View
from hsviz.views.controls import each_column_toggle
from hsviz.views.events import with_scaling


def scene_of(points: Points, settings: Settings, scale: str = "auto") -> Scene:
    """Imported points get a scaling of their own, and the soft margin if they need it."""
    names = (*points.columns[:2], points.positive, points.negative)
    scene = Scene(points.rows, settings).changed(**with_trait("attached") | {"names": names})
    if scale != "none":
        scene = with_scaling(scene, scale == "each" or (scale == "auto" and units_differ(scene.points)))
    return (
        scene.changed(margin="soft") if scene.has_both_classes and svm_run(scene, math.inf).witness else scene
    )


def _menu(name: str, label: str, value: str, options: list[str], help: str = "") -> Choice:
    return Choice(name, label, value, [(option, option) for option in options], help, menu=True)


def _column_menus(table: Table, choices: ImportOptions) -> list[Block]:
    names = [column.name for column in table.columns]
    chosen = zip(("x", "y", "label"), ("x", "y", "Class"), chosen_columns(table, choices)[0], strict=True)
    return [_menu(name, label, column.name, names) for name, label, column in chosen]


def _summary(table: Table, points: Points) -> list[Block]:
    blue, titles = (
        int((points.rows[:, 2] > 0).sum()),
        f" Passed over {count(table.titles, 'line')} above the data.",
    )
    found = f"{count(len(points.rows), 'point')}: {blue:,} blue and {len(points.rows) - blue:,} orange."
    words = " ".join([found + (titles if table.titles else ""), *points.warnings])
    blocks: list[Block] = [Text(words, tone="alarm" if points.warnings else "good")]
    return [*blocks, Text(plain(" ".join(points.guesses)), tone="hint")] if points.guesses else blocks


def _class_menus(points: Points, scene: Scene) -> list[Block]:
    blocks: list[Block] = [_menu("positive", "Blue", points.positive, list(points.classes))]
    if len(points.classes) > 2:
        others = [REST, *(name for name in points.classes if name != points.positive)]
        blocks.append(_menu("negative", "Orange", points.negative, others))
    blocks.append(each_column_toggle(scene))
    if scene.scaling.stretch != 1:
        how = "so each column is scaled by its own spread, and a circle is drawn as an ellipse"
    else:
        how = (
            "so the axes are stretched. Until each column is scaled, a circle hardly notices the narrower one"
        )
    if scene.stretch != 1:
        blocks.append(Text(f"{spreads(scene.points)}, {how}.", quiet=True))
    return blocks


def _choices(options: Mapping[str, Any]) -> ImportOptions:
    choices = ImportOptions(
        **{each.name: optional(phrase)(each.name, options.get(each.name)) for each in fields(ImportOptions)}
    )
    optional(one_of(MARKS))("The decimal mark", choices.decimal)
    if name := optional(one_of(SAMPLES))("The sample", options.get("sample")):
        x, y = SAMPLES[name].axes
        choices = replace(choices, x=choices.x or x, y=choices.y or y)
    return replace(choices, negative=None) if choices.negative in (REST, choices.positive) else choices


def _edits(table: Table, reading: Points, options: Mapping[str, Any], now: Scene) -> tuple[Edits, str]:
    """`before` holds the options of the last reading, and `edits` what had been done by then."""
    if "before" not in options or not (names := now[DataSettings].names):
        return Edits(), ""
    before = _choices(mapping("The earlier options", options["before"]))
    if before.sheet != _choices(options).sheet:
        return Edits(), ""
    if names[:2] != (earlier := points_of(table, before, MAX_POINTS)).columns[:2]:
        return Edits(), ""
    return Edits.from_data(options.get("edits", {})).updated(earlier, now.rows).carried(earlier, reading)


def _table(data: bytes, options: Mapping[str, Any], now: Scene) -> dict[str, Any]:
    """A refusal comes with as many of the choices as are known, since another choice may overcome it."""
    blocks: list[Block] = []
    choices, each = _choices(options), optional(flag)("Scaling each column", options.get("each_column"))
    marks = Choice("decimal", "Decimal mark", choices.decimal or "", {"point": "Point", "comma": "Comma"})
    try:
        cells = cells_of(data, choices.sheet)
        blocks += [_menu("sheet", "Sheet", cells.sheet, list(cells.sheets))] if len(cells.sheets) > 1 else []
        table = table_of(cells, MAX_POINTS)
        blocks += [*_column_menus(table, choices), *([marks] if choices.decimal else [])]
        points = points_of(table, choices, MAX_POINTS)
        edits, lost = _edits(table, points, options, now)
        points = replace(points, rows=edits.rows(points))
        scene = scene_of(points, now.settings, {None: "auto", True: "each", False: "together"}[each])
    except Refusal as refusal:
        return {
            "blocks": blocks + ([marks] if isinstance(refusal, DecimalDoubt) else []),
            "problem": str(refusal),
        }
    if lost:
        blocks.insert(0, Text(plain(lost), tone="hint"))
    return {
        "blocks": [*_summary(table, points), *blocks, *_class_menus(points, scene)],
        "change": scene.to_data() | {"frame": View(scene.frame).to_data()["frame"]},
        "edits": vars(edits),
    }


def imported(data: bytes, options: Mapping[str, Any], now: Scene) -> dict[str, Any]:
    """`options` holds the drawer's choices. With no file and no sample, only the samples are offered."""
    name = optional(one_of(SAMPLES))("The sample", options.get("sample"))
    blocks: list[Block] = [
        Choice("sample", "Real data", name or "", {key: each.label for key, each in SAMPLES.items()})
    ]
    if name:
        data = sample_table(name)
        blocks.append(Text(f"{SAMPLES[name].credit} From the UCI repository.", quiet=True))
    elif not options.get("file"):
        return {"blocks": blocks}
    if is_scene(data):
        page, scene, view = read_scene(data)
        opened = Text(f"Opened a scene of {count(len(scene.rows), 'point')}.", tone="good")
        return {"blocks": [*blocks, opened], "change": scene.to_data() | view.to_data(), "page": page}
    answer = _table(data, options, now)
    return answer | {"blocks": blocks + answer["blocks"]}
