"""Taking things out of a finished picture: chosen controls, or the answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from hsviz.picture.blocks import (
    Block,
    Button,
    Cards,
    Chart,
    Code,
    Control,
    Formula,
    Group,
    Key,
    Progress,
    Readouts,
    Table,
    Text,
)
from hsviz.picture.palette import FAINT
from hsviz.picture.picture import Blocks, Picture, Question, Space

# What can be kept or hidden by name, besides the controls themselves.
FIXTURES = {"points": "Drawing tools", "timeline": "Transport bar", "charts": "Charts at the side"}
SCENERY = {"positive", "negative", "floor", "axes", "lip", "bowl", "cone"}  # the 3D traces that are no answer
REVEAL = Button("hidden", "Show the answer", False)

Wanted = Callable[[str], bool]


def flattened(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from flattened(block.blocks) if isinstance(block, Group) else [block]


def control_names(picture: Picture) -> dict[str, str]:
    """All that could be hidden in a picture, with words for each."""
    blocks = flattened([*picture.blocks.bar, *picture.blocks.panel, *picture.blocks.side])
    names: dict[str, str] = {}
    for block in blocks:
        if isinstance(block, Control):
            names.setdefault(block.name, block.label or block.name.replace("_", " ").capitalize())
    charts = any(isinstance(block, Chart) for block in picture.blocks.side)
    shown = {"points": picture.plane.points is True, "timeline": picture.timeline, "charts": charts}
    return names | {name: FIXTURES[name] for name in shown if shown[name]}


def _mapped(blocks: Sequence[Block], change: Callable[[Block], Block | None]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Group):
            kept += [replace(block, blocks=inner)] if (inner := _mapped(block.blocks, change)) else []
        elif changed := change(block):
            kept.append(changed)
    return kept


def with_controls(picture: Picture, wanted: Wanted) -> Picture:
    """The picture with only the controls whose names are wanted."""

    def kept(block: Block) -> Block | None:
        if isinstance(block, Table) and not wanted(block.name):
            return replace(block, name="")
        return None if isinstance(block, Control) and not wanted(block.name) else block

    side = _mapped(picture.blocks.side, kept)
    if not wanted("charts") and any(isinstance(block, Chart) for block in side):
        side = [block for block in side if not isinstance(block, Chart | Key)]
    offered = all(wanted(action.name) for action in picture.status.actions if isinstance(action, Button))
    back, on = (turn if turn and wanted(turn.name) else None for turn in picture.teaching.turns)
    return picture.changed(
        actions=picture.status.actions if offered else [],
        locked=picture.plane.locked or not wanted("points"),
        bar=_mapped(picture.blocks.bar, kept),
        panel=_mapped(picture.blocks.panel, kept),
        side=side,
        timeline=picture.timeline if wanted("timeline") else None,
        turns=(back, on),
    )


def figure_names(picture: Picture) -> dict[str, str]:
    """All that a figure could show besides its views, with words for each."""
    blocks = picture.blocks
    extras = {
        "sentence": ("Sentence", True),
        "readouts": ("Readouts", any(isinstance(block, Readouts) for block in blocks.side)),
        "working": ("Working", blocks.strip or any(map(_is_working, flattened(blocks.panel)))),
    }
    return {name: label for name, (label, there) in extras.items() if there} | control_names(picture)


def _is_working(block: Block) -> bool:
    return not isinstance(block, Chart | Key | Control)


def as_figure(picture: Picture, shown: Sequence[str]) -> Picture:
    """Only the views and what is named. The controls go into one row, and the points can still be drawn."""
    blocks, working = picture.blocks, "working" in shown
    controls = [
        block
        for block in flattened([*blocks.bar, *blocks.panel, *blocks.side])
        if isinstance(block, Control) and block.name in shown
    ]
    at_side = {Readouts: "readouts", Chart: "charts"}
    panel = _mapped(
        blocks.panel,
        lambda block: None if isinstance(block, Control) or (_is_working(block) and not working) else block,
    )
    told = "sentence" in shown or picture.status.alarm or picture.teaching.hidden
    return picture.changed(
        sentence=picture.status.sentence if told else "",
        actions=[REVEAL] if picture.teaching.hidden else [],
        blocks=Blocks(
            bar=controls,
            panel=[] if all(isinstance(block, Key) for block in panel) else panel,
            strip=blocks.strip if working else [],
            side=[block for block in flattened(blocks.side) if at_side.get(type(block)) in shown],
            sheet=blocks.sheet,
        ),
        timeline=picture.timeline if "timeline" in shown else None,
        turns=(None, None),
        achieved="",
    )


def _covered(block: Block) -> Block | None:
    if isinstance(block, Readouts):
        return Readouts([replace(row, value="?") for row in block.rows])
    if isinstance(block, Table):
        rows = [
            replace(row, cells=[row.cells[0], *"?" * (len(row.cells) - 1)], tone="") for row in block.rows
        ]
        return replace(block, rows=rows, name="")
    if isinstance(block, Chart):
        return replace(block, marks=[])
    if isinstance(block, Cards):
        return replace(block, value="")
    return None if isinstance(block, Formula | Key | Progress) else block


def _bare(build: Callable[[], Space], given: Sequence[str]) -> Space:
    space = build()
    tint = ("intensity", "colorscale", "cmin", "cmax")
    scenery = [
        {key: value for key, value in trace.items() if key not in tint} | {"color": FAINT}
        if trace["type"] == "mesh3d" and trace["name"] in SCENERY
        else trace
        for trace in space.traces
        if trace["name"] in (*SCENERY, *given)
    ]
    return replace(space, traces=scenery)


def without_answer(picture: Picture) -> Picture:
    """The points, the controls and the question stay, and all that was worked out from them goes."""
    question = picture.teaching.question or Question()
    covered = [*question.working] or [Text("The working is hidden.", quiet=True)]
    panel = _mapped(
        picture.blocks.panel, lambda block: None if isinstance(block, Text | Code) else _covered(block)
    )
    return picture.changed(
        sentence=question.sentence,
        region="none",
        actions=[REVEAL],
        alarm=False,
        hidden=True,
        unready=False,
        marks=question.marks,
        space=picture.space and partial(_bare, picture.space, question.traces),
        bar=_mapped(picture.blocks.bar, _covered),
        panel=(covered if picture.blocks.panel else []) + panel,
        strip=(covered if picture.blocks.strip else []),
        side=_mapped(picture.blocks.side, _covered),
        timeline=picture.timeline and replace(picture.timeline, bands=()),
    )
