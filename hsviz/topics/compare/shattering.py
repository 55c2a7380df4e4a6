"""Every labelling of a few points, and whether a boundary of the chosen kind gives it."""

import math
from typing import Any

import numpy as np

from hsviz.compute.jobs import remembered
from hsviz.geometry import Floats, Mask
from hsviz.geometry.frame import Frame
from hsviz.learn.shattering import labelling, possible
from hsviz.models.svm import svm_answer
from hsviz.picture.blocks import Axis, Block, Chart, Choice, Key, Slider, Text
from hsviz.picture.formatting import count
from hsviz.picture.marks import Area, Badges, Handle, Lines, Mark, classes
from hsviz.picture.palette import ALARM, FAINT, GOOD, NEGATIVE, PLANE, POSITIVE
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import place
from hsviz.state.view import View
from hsviz.topics.compare.settings import MOST_SHATTERED, CompareTopics
from hsviz.topics.topic import Topic
from hsviz.views.boundaries import boundary_marks
from hsviz.views.events import moving

FRAME = Frame(0, 0, 1.15)
SHAPES = {"none": "Lines", "sphere": "Circles", "quadratic": "Conics"}
CELL = Frame(0, 0, 0.47).outline()


def _labelled(scene: Scene) -> Scene:
    s = scene[CompareTopics]
    rows = np.column_stack([s.corners[: s.shattered], labelling(s.labelling, s.shattered)])
    return Scene(rows).changed(lift=s.shatter_lift)


def _columns(labellings: int) -> int:
    return math.ceil(math.sqrt(labellings))


def _thumbnails(points: Floats, able: Mask | None, chosen: int) -> Chart:
    """With no verdicts, if `able` is None."""
    numbers, columns = np.arange(2 ** len(points)), _columns(2 ** len(points))
    middles, frame = (
        np.column_stack([numbers % columns, -(numbers // columns)]).astype(float),
        Frame.around(points),
    )
    places = middles[:, None] + (points - frame.center) / frame.half * 0.54
    labels = np.concatenate([labelling(int(number), len(points)) for number in numbers])
    marks: list[Mark] = classes(places.reshape(-1, 2).round(3), labels, min(6, 27 / columns))
    if able is None:
        marks.append(Lines(middles[:, None] + CELL, FAINT, 1))
    else:
        marks += [
            Area(list(middles[able, None] + CELL), GOOD, 0.12),
            Area(list(middles[~able, None] + CELL), ALARM, 0.2),
            Lines(middles[~able, None] + CELL[[0, 2]], ALARM, 1.25),
        ]
    marks.append(Lines([middles[chosen] + CELL], PLANE, 3))
    x, y = Axis((-0.55, columns - 0.45), ticks=()), Axis((middles[-1, 1] - 0.55, 0.55), ticks=())
    return Chart("Every labelling", "", x, y, marks, 16, equal=True, pick="thumbnail")


def _plane(labelled: Scene, marks: list[Mark]) -> Plane:
    handles = (
        Handle(f"corners{k}", row[:2], f"Point {k + 1}", POSITIVE if row[2] > 0 else NEGATIVE)
        for k, row in enumerate(labelled.rows)
    )
    return Plane(marks=[*marks, *handles], points=labelled.rows, point_size=1.7, frame=FRAME)


def _controls(scene: Scene) -> list[Block]:
    s = scene[CompareTopics]
    return [
        Choice("shatter_lift", "", s.shatter_lift, SHAPES),
        Slider(
            "shattered", "Points", s.shattered, 1, MOST_SHATTERED, "Drag them to try other places.", step=1
        ),
    ]


def _chosen(labelled: Scene, view: View) -> tuple[list[Mark], str]:
    """The boundary of one labelling or its witness, and words for that."""
    if not labelled.has_both_classes:
        return [], "This one has a single colour, so a boundary far away gives it."
    step = svm_answer(labelled, view.of(FRAME), math.inf)
    if step.classifier:
        return boundary_marks(step.classifier, step.view.window), "This one is possible."
    marks = [mark for mark in step.picture().plane.marks if isinstance(mark, Lines)]
    halos = Badges(step.accents().alarmed, "halo", ALARM, 20, means="witness")
    return [*marks, halos], step.status().sentence


def picture(scene: Scene, view: View) -> Picture:
    labelled, s = _labelled(scene), scene[CompareTopics]
    able = remembered(
        ("shattering", s.corners[: s.shattered], s.shatter_lift), lambda: possible(labelled.features)
    )
    (marks, words), points = _chosen(labelled, view), count(s.shattered, "point")
    sentence = (
        f"{SHAPES[s.shatter_lift]} give {able.sum()} of the {len(able)} labellings, "
        f"so they do not shatter these {points}."
    )
    if able.all():
        sentence = f"{SHAPES[s.shatter_lift]} give all {len(able)} labellings, so they shatter {points}."
    panel: list[Block] = [
        *_controls(scene),
        _thumbnails(labelled.points, able, s.labelling % len(able)),
        Key(
            [
                ("area", GOOD, "possible"),
                ("area", ALARM, "impossible (crossed)"),
                ("line", PLANE, "shown; click another"),
            ]
        ),
        Text(words, quiet=True),
    ]
    return Picture(Status(sentence), _plane(labelled, marks), Blocks(panel=panel))


def question(scene: Scene, view: View) -> Picture:
    labelled, s = _labelled(scene), scene[CompareTopics]
    panel = [*_controls(scene), _thumbnails(labelled.points, None, s.labelling % 2**s.shattered)]
    sentence = f"Which of these labellings can {SHAPES[s.shatter_lift].lower()} not give?"
    return Picture(Status(sentence), _plane(labelled, []), Blocks(panel=panel))


def _thumbnail(scene: Scene, view: View, value: Any) -> Change:
    (x, y), total = place("The place", value), 2 ** scene[CompareTopics].shattered
    number = max(0, round(-y)) * _columns(total) + min(max(0, round(x)), _columns(total) - 1)
    return Change(scene.changed(labelling=min(number, total - 1)))


TOPIC = Topic("Shattering", picture, question, {"thumbnail": _thumbnail, **moving("corners", MOST_SHATTERED)})
