"""The idea in one dimension: points on a line rise onto a parabola, and a line cuts out an interval."""

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import errors
from hsviz.geometry.frame import Frame
from hsviz.picture.formatting import count, number
from hsviz.picture.marks import Area, Dots, Handle, Label, Lines, Mark, classes
from hsviz.picture.palette import ALARM, INK, MUTED, PLANE, POSITIVE
from hsviz.picture.picture import Change, Handler, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.settings import place
from hsviz.state.view import View
from hsviz.topics.lifts.settings import LiftTopics
from hsviz.topics.topic import Topic
from hsviz.views.story import Moment

FRAME, REACH, FAR = Frame(0, 0.98, 1.27), 1.45, 30.0
X = np.array([-1.35, -1.1, -0.85, -0.3, -0.05, 0.2, 0.45, 0.7, 1.15, 1.35])
LABELS = np.array([-1.0, -1, -1, 1, 1, 1, 1, 1, -1, -1])
LIFTED, AXIS = np.column_stack([X, X * X]), np.array([[-FAR, 0], [FAR, 0]])
RISE, SLIDE, CUT, FALL = range(1, 5)
SENTENCES = [
    "These points lie on a line. No single cut separates blue from orange.",
    "Each point rises to the height z = x², onto a parabola.",
    "Now a straight line can slide between blue and orange.",
    "The line cuts the parabola at two places.",
]


def _parabola(low: float, high: float) -> Floats:
    x = np.linspace(low, high, 60)
    return np.column_stack([x, x * x])


def _points(risen: float) -> Floats:
    return np.column_stack([X, risen * X * X, LABELS])


def _floor() -> list[Mark]:
    return [Lines([AXIS], INK, 1.5, means="the line of x")]


def _outcome(first: float, second: float, wrong: int) -> str:
    """Blue is below the line, until the handles pass each other."""
    ends = " and ".join(map(number, sorted((first, second))))
    where = f"{'between' if first <= second else 'outside'} {ends}"
    if wrong:
        return f"Blue is predicted {where}, which makes {count(wrong, 'error')}."
    return f"The two cuts fall back down, and blue is predicted {where}. Drag them."


def picture(scene: Scene, view: View) -> Picture:
    moment, (first, second) = Moment.of(view, FALL), scene[LiftTopics].interval
    risen, marks = moment.done(RISE), _floor()
    inward = 1 if first <= second else -1
    wrong = errors(inward * (X - first) * (second - X), LABELS)
    cuts = np.array([[first, first**2], [second, second**2]])
    if moment.part >= RISE:
        marks += [
            Lines([_parabola(-2, 2)], MUTED, 2, opacity=risen, means="z = x²"),
            *classes(LIFTED * (1, 0), LABELS, 6, 0.3, "where they began"),
        ]
    if moment.part >= SLIDE:
        heights = (first + second) * AXIS[:, 0] - first * second + 3.5 * (1 - moment.done(SLIDE))
        line = np.column_stack([AXIS[:, 0], heights])
        side = np.vstack([line, line[::-1] - (0, 10 * FAR * inward)])
        marks += [Area([side], POSITIVE, 0.07, "blue side"), Lines([line], PLANE, 3, means="the line")]
    if moment.part >= CUT:
        marks.append(Dots(cuts, "diamond", INK, 1 + 6 * moment.done(CUT), means="cut"))
    if moment.part == FALL:
        fallen = cuts * (1, 1 - moment.done(FALL))
        marks += [
            Lines(np.stack([cuts, fallen], axis=1), MUTED, 1.5, True, means="its fall"),
            Dots(fallen, "diamond", INK, 7, means="cut"),
        ]
    if moment.at_end:
        feet = np.sort(cuts * (1, 0), axis=0)
        region = [feet] if inward > 0 else np.stack([AXIS, feet], axis=1)
        marks += [
            Lines(region, POSITIVE, 12, opacity=0.4, means="called blue"),
            Dots(LIFTED[wrong], "cross", ALARM, 14, means="error"),
            *(Label(at, number(at[0]), INK, (0, -12)) for at in feet),
            *(Handle(f"interval{k}", at, f"Cut {k + 1}") for k, at in enumerate(cuts)),
        ]
    falling = _outcome(first, second, int(wrong.sum())) if moment.at_end else "The two cuts fall back down."
    return Picture(
        moment.status([*SENTENCES, falling]),
        Plane(marks=marks, points=_points(risen), point_size=1.25, frame=FRAME, axes="xz"),
        timeline=moment.timeline,
    )


def question(scene: Scene, view: View) -> Picture:
    sentence = "What height could each point be given, so that one straight line separates the colours?"
    return Picture(
        Status(sentence), Plane(marks=_floor(), points=_points(0), point_size=1.25, frame=FRAME, axes="xz")
    )


def _moved(index: int) -> Handler:
    def handler(scene: Scene, view: View, value: object) -> Change:
        ends = list(scene[LiftTopics].interval)
        ends[index] = round(float(np.clip(place("The cut", value)[0], -REACH, REACH)), 2)
        return Change(scene.changed(interval=ends))

    return handler


TOPIC = Topic("On a line", picture, question, {f"interval{k}": _moved(k) for k in range(2)}, start=0)
