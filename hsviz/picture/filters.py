"""Taking chosen controls and panels out of a finished picture."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from hsviz.picture.blocks import (
    Block,
    Button,
    Chart,
    Control,
    Group,
    Key,
    Readouts,
    Table,
)
from hsviz.picture.picture import Blocks, Picture, Timeline

# What can be kept or hidden by name, besides the controls themselves.
FIXTURES = {"points": "Drawing tools", "timeline": "Transport bar", "charts": "Charts at the side"}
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


def without(picture: Picture, unwanted: Callable[[Block], bool]) -> Picture:
    def kept(blocks: Sequence[Block]) -> list[Block]:
        return _mapped(blocks, lambda block: None if unwanted(block) else block)

    return picture.changed(panel=kept(picture.blocks.panel), side=kept(picture.blocks.side))


def with_controls(picture: Picture, wanted: Wanted) -> Picture:
    """The picture with only the controls whose names are wanted."""

    def kept(block: Block) -> Block | None:
        if isinstance(block, Table) and not wanted(block.name):
            return replace(block, name="")
        return None if isinstance(block, Control) and not wanted(block.name) else block

    side = _mapped(picture.blocks.side, kept)
    if not wanted("charts") and any(isinstance(block, Chart) for block in side):
        side = [block for block in side if not isinstance(block, Chart | Key)]
    buttons = [action for action in picture.status.actions if isinstance(action, Button)]
    offered = all(wanted("timeline" if button.name == "turn" else button.name) for button in buttons)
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


def unfolded(timeline: Timeline | None) -> Timeline | None:
    return timeline and replace(timeline, folded=False)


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
        timeline=unfolded(picture.timeline) if "timeline" in shown else None,
        brief=False,
        notes=None,
        work=None,
        turns=(None, None),
        achieved="",
    )


def as_hidden(question: Picture) -> Picture:
    """A page's question, with the way to its answer."""
    return question.changed(actions=[*question.status.actions, REVEAL], hidden=True)
