"""Two to four models on the same points."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.limits import Refusal
from hsviz.models import MODELS
from hsviz.models.model import Outline
from hsviz.picture import traces
from hsviz.picture.blocks import Block, Button, Group, Row, Table, Toggle
from hsviz.picture.formatting import count
from hsviz.picture.marks import Lines, Mark
from hsviz.picture.palette import ALARM, GOOD, INK, MUTED, PLANE, ROSE
from hsviz.picture.picture import Blocks, Change, Handler, Picture, Plane, Space, Status
from hsviz.state.checks import flag
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.compare.settings import FEWEST_RIVALS, MOST_RIVALS, RIVALS, CompareTopics
from hsviz.topics.examples import RING
from hsviz.topics.working import worked
from hsviz.views.bowl import Bowl, at_height
from hsviz.views.space import bowl_space

COLOURS = dict(zip(RIVALS, (PLANE, INK, GOOD, ALARM, ROSE, MUTED), strict=True))
DASHED = "lda"  # with classes of one size, its boundary is that of least squares


def _space(scene: Scene, frame: Frame, planes: Mapping[str, Floats]) -> Space:
    space, bowl = bowl_space(scene, frame, None), Bowl.around(scene, frame)
    for name, plane in planes.items():
        if patch := bowl.patch(plane):
            cut = bowl.cut(plane)
            space.traces += [
                traces.polygons(name, [patch.outline[:4]], COLOURS[name], 0.08),
                traces.lines(
                    f"{name} edge", [patch.outline, cut, at_height(cut, bowl.floor)], COLOURS[name], 3
                ),
            ]
    space.title, space.camera = (
        "Their planes, through one bowl",
        bowl.camera(next(iter(planes.values()), None)),
    )
    return space


def _controls(scene: Scene, table: Block | None = None) -> list[Block]:
    chosen = scene[CompareTopics].rivals
    switches = [Toggle(f"with_{name}", MODELS[name].label, name in chosen) for name in RIVALS]
    own = [block for name in chosen for block in MODELS[name].controls(scene).side]
    folded = [block for name in chosen for block in MODELS[name].more_controls(scene)]
    sliders = {getattr(block, "name", ""): block for block in own}.values()
    more = [block for block in folded if getattr(block, "name", "") != "margin_planes"]
    return [*switches, *([table] if table else []), Group([*sliders, *more], "More")]


def _status(outlines: Mapping[str, Outline | None]) -> Status:
    if None in outlines.values():
        soften = Button("margin", "Use the soft margin", "soft")
        return Status(
            "No boundary of this kind separates the points, so the SVM has no hard margin.", [soften]
        )
    found = [outline for outline in outlines.values() if outline]
    if remark := next((outline.remark for outline in found if outline.remark), ""):
        return Status(remark)
    fewest, most = min(each.errors for each in found), max(each.errors for each in found)
    errors = (
        f"The best makes {count(fewest, 'error')}, and the worst {most:,}."
        if fewest < most
        else f"Each makes {count(most, 'error')}."
    )
    return Status(f"{errors} Drag a point far out on its own side, and see which boundaries follow.")


def picture(scene: Scene, view: View) -> Picture:
    steps = {name: MODELS[name].at(scene, replace(view, step=None)) for name in scene[CompareTopics].rivals}
    outlines = {name: step.outline() for name, step in steps.items()}
    marks: list[Mark] = [
        Lines(outline.curves, COLOURS[name], 3, name == DASHED, means=MODELS[name].label)
        for name in RIVALS
        if (outline := outlines.get(name))
    ]
    rows = [Row([MODELS[name].label, f"{each.errors:,}" if each else "–"]) for name, each in outlines.items()]
    planes = {name: plane for name, step in steps.items() if (plane := step.plane) is not None}
    return Picture(
        _status(outlines),
        Plane("several", marks),
        Blocks(side=_controls(scene, Table(["Model", "Errors"], rows))),
        space=partial(_space, scene, view.frame, planes) if scene.lift.space == "bowl" else None,
        pending=any(outline.pending for outline in outlines.values() if outline),
    )


def question(scene: Scene, view: View) -> Picture:
    sentence = "If one point moves far out on its own side, which of these models will follow it?"
    return Picture(Status(sentence), blocks=Blocks(side=_controls(scene)))


def _switch(name: str, scene: Scene, view: View, value: Any) -> Change:
    """A fifth takes the place of the one that was chosen first."""
    others = [each for each in scene[CompareTopics].rivals if each != name]
    chosen = [*others, name][-MOST_RIVALS:] if flag("The switch", value) else others
    if len(chosen) < FEWEST_RIVALS:
        raise Refusal("A comparison needs two models. Switch another on first.")
    return Change(scene.changed(rivals=chosen))


EVENTS: dict[str, Handler] = {f"with_{name}": partial(_switch, name) for name in RIVALS}
TOPIC = worked("Side by side", picture, question, EVENTS, example=RING)
