"""Exercises on the plane through the bowl, and its five cases."""

import math
from functools import partial

import numpy as np

from hsviz.data.chance import Chance
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.regions import KINDS, Region, plane_of, region_of
from hsviz.geometry.scaling import Scaling
from hsviz.lessons.exercises.separating import best, errors_verdict, outline
from hsviz.lessons.task import LessonSettings, Task, Verdict, drawn, is_personal, sample, scene_of
from hsviz.picture.blocks import Cards, Readout, Readouts
from hsviz.picture.formatting import CASE_NAMES, case_name, linear_form, number, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Dots, Label, Mark
from hsviz.picture.palette import ALARM, GOOD
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.five_cases import page
from hsviz.topics.five_cases.handles import STORED_SIGNS, WEIGHTS, PlaneSettings, handles, with_plane
from hsviz.views.boundaries import boundary_marks
from hsviz.views.scores import wrong_points
from hsviz.views.space import bowl_space

NOTHING = scene_of(np.empty((0, 2)), np.empty(0))
FRAME = Frame(0, 0, 1.3)
CLOSE = 0.02  # of centres and radii, in the units of the plane


def _plane(scene: Scene) -> Floats:
    return STORED_SIGNS * scene[PlaneSettings].plane


def _region(scene: Scene) -> Region:
    return region_of(_plane(scene), Scaling.identity())


def _sliders_only(scene: Scene, view: View) -> Picture:
    made = page.picture(scene, view)
    grips = len(handles(scene, view, _plane(scene)))  # they come last
    space = partial(bowl_space, scene, view.frame, _plane(scene))
    return made.changed(marks=made.plane.marks[: len(made.plane.marks) - grips], space=space)


def _formula_only(scene: Scene, view: View) -> Picture:
    return page.question(scene, view).changed(
        sentence="The region is where f ≥ 0. It is not drawn.", space=None
    )


def _circle_only(scene: Scene, view: View) -> Picture:
    marks = boundary_marks(Classifier(scene.lift, scene.scaling, _plane(scene)), view.window)
    return page.question(scene, view).changed(
        sentence="This is your plane's region.", marks=marks, space=None
    )


def _centre(rng: Chance) -> Floats:
    return rng.integers(-90, 91, 2) / 100 if is_personal(rng) else rng.choice([-0.5, -0.25, 0.25, 0.5], 2)


def ring_by_hand(rng: Chance) -> Task:
    start = drawn(
        lambda: sample(rng, "ring", 30, show_points=True, plane=[0, 0, -1, -0.1]),
        lambda scene: len(wrong_points(scene, _plane(scene))) > 3,
    )
    solution = best(start)
    assert solution is not None
    praise = "One tilted plane has all the blue points below it and all the orange ones above."
    return Task(
        question="With the sliders alone, tilt and slide the plane until there are no errors.",
        hint="w₁ and w₂ move the centre, which is at (w₁, w₂)/2 while w₃ = −1. Then raise b to widen it.",
        scene=start,
        solution=with_plane(start, solution.weights / abs(solution.w[2])),
        check=lambda scene, view: errors_verdict(scene, _plane(scene), praise),
        free=["plane"],
        controls=list(WEIGHTS),
        page="five_cases",
        picture=_sliders_only,
        bare=_circle_only,
    )


def given_circle(rng: Chance) -> Task:
    center, radius = _centre(rng), float(rng.choice([0.5, 0.75]))
    target = plane_of(center, radius, -1)

    def check(scene: Scene, view: View) -> Verdict:
        mine, marks = _region(scene), [outline(scene, target, view, "the goal")]
        if mine.kind != "ball" or mine.center is None or mine.radius is None:
            return Verdict(False, f"Yours is no disc, but “{case_name(mine).lower()}”.", marks)
        if math.dist(mine.center, center) > CLOSE:
            return Verdict(
                False, f"Your centre is {vector(mine.center, 3)}. The dashed circle is the goal.", marks
            )
        if abs(mine.radius - radius) > CLOSE:
            return Verdict(False, f"The centre is right, but your radius is {number(mine.radius, 3)}.", marks)
        return Verdict(True, "Any positive multiple of these weights gives the same disc.")

    return Task(
        question=(
            f"Find weights whose region is the disc with centre *{vector(center)}* and radius *{radius}*."
        ),
        hint="Take w₃ = −1. Then (w₁, w₂) is twice the centre c, and b = r² − ‖c‖². Values can be typed.",
        scene=NOTHING.changed(plane=[0, 0, -1, -1]),
        solution=with_plane(NOTHING, target),
        check=check,
        free=["plane"],
        controls=list(WEIGHTS),
        page="five_cases",
        picture=_sliders_only,
        bare=_formula_only,
        frame=FRAME,
    )


def name_the_case(rng: Chance) -> Task:
    kind = KINDS[rng.integers(len(KINDS))]
    most = np.array([12, 12, 4, 40] if is_personal(rng) else [2, 2, 2, 4])
    start = drawn(
        lambda: NOTHING.changed(plane=(rng.integers(-most, most + 1) / (1, 1, 1, 2)).tolist()),
        lambda scene: (mine := _region(scene)).kind == kind and mine.radius != 0 and any(_plane(scene)[:2]),
    )
    w1, w2, q, b = _plane(start).tolist()
    rule = f"{linear_form([w1, w2, q, b], ['x', 'y', 'x² + y²', ''])} ≥ 0"
    squared = f"r² = {number((w1**2 + w2**2) / (4 * q * q) - b / q)}" if q else ""
    why = f"w₃ = {number(q)}" + (f", and {squared}." if q else ", so the plane is upright.")

    def picture(scene: Scene, view: View) -> Picture:
        return Picture(
            Status("Where does this hold?"),
            Plane(points=False),
            Blocks(
                bar=[Cards("answer", "The five cases", scene[LessonSettings].answer, page.CARDS)],
                strip=[formula(rule)],
            ),
        )

    def check(scene: Scene, view: View) -> Verdict:
        if scene[LessonSettings].answer not in KINDS:
            return Verdict(False, "Choose one of the five cards first.")
        if scene[LessonSettings].answer == kind:
            return Verdict(True, why, _sliders_only(scene, view).plane.marks)
        probes = view.frame.grown(0.75).grid(3).reshape(-1, 2)
        marks: list[Mark] = [
            Label(at, "holds" if holds else "fails", GOOD if holds else ALARM)
            for at, holds in zip(probes, _region(start).contains(probes), strict=True)
        ]
        return Verdict(False, "Not that one. The picture shows the inequality tried at nine places.", marks)

    return Task(
        question="Without drawing it, choose the kind of region in which the inequality holds.",
        hint=(
            "Look first at the sign of w₃, the weight of x² + y². If it is not 0, work out r² = ‖c‖² − b/w₃."
        ),
        scene=start,
        solution=start.changed(answer=kind),
        check=check,
        free=["answer"],
        controls=["answer"],
        picture=picture,
        frame=Frame(0, 0, 3),
    )


def _noted(scene: Scene) -> Scene:
    """The scene with its present case added to those that have been reached."""
    return scene.changed(picked=sorted({*scene[LessonSettings].picked, KINDS.index(_region(scene).kind)}))


def _one_case(rng: Chance) -> Task:
    tilt, kind = (2 * _centre(rng) + 0.01).tolist(), KINDS[rng.choice([0, 1, 3, 4])]
    q = float(rng.choice([0.5, 1, 2])) * (1 if kind in ("everything", "exterior") else -1)
    start = NOTHING.changed(plane=[*tilt, 0, 0])

    def check(scene: Scene, view: View) -> Verdict:
        if list(scene[PlaneSettings].plane[:2]) != tilt:
            return Verdict(False, "w₁ and w₂ must stay as they were.")
        return Verdict(_region(scene).kind == kind, f"Your region is “{case_name(_region(scene)).lower()}”.")

    return Task(
        question=f"Choose w₃ and b so that the case is *{CASE_NAMES[kind].lower()}*.",
        hint="",
        scene=start,
        solution=with_plane(start, np.array([*tilt, q, np.sign(q) * (10 if kind in KINDS[:2] else -1)])),
        check=check,
        free=["plane"],
        controls=["a3", "theta"],
        page="five_cases",
        picture=_formula_only,
    )


def all_five(rng: Chance) -> Task:
    """A hand-in could not prove which cases were passed on the way, so homework asks for one of them."""
    if is_personal(rng):
        return _one_case(rng)
    start = _noted(with_plane(NOTHING, plane_of(_centre(rng), 0.5, int(rng.choice([-1, 1])))))

    def picture(scene: Scene, view: View) -> Picture:
        made, reached = _sliders_only(scene, view), scene[LessonSettings].picked
        rows = [Readout(CASE_NAMES[kind], "✓" if k in reached else "not yet") for k, kind in enumerate(KINDS)]
        return made.changed(side=[*made.blocks.side, Readouts(rows)])

    def check(scene: Scene, view: View) -> Verdict:
        missing = [
            CASE_NAMES[kind].lower() for k, kind in enumerate(KINDS) if k not in scene[LessonSettings].picked
        ]
        if missing:
            note = Label(
                view.frame.center + (0, 0.85 * view.frame.half), "Missing: " + ", ".join(missing), ALARM
            )
            return Verdict(False, f"{len(KINDS) - len(missing)} of the five so far.", [note])
        return Verdict(True, "w₃ = 0 gives the half-plane. On each side of it, b leads through two more.")

    return Task(
        question="Reach each of the five cases, with the sliders for w₃ and b alone.",
        hint="Try w₃ below zero, at zero and above it. Each time, slide b from one end to the other.",
        scene=start,
        solution=start.changed(picked=list(range(len(KINDS)))),
        check=check,
        free=["plane", "picked"],
        controls=["a3", "theta"],
        page="five_cases",
        picture=picture,
        bare=_formula_only,
        follow=_noted,
        frame=FRAME,
    )


def single_point(rng: Chance) -> Task:
    goal = _centre(rng)

    def check(scene: Scene, view: View) -> Verdict:
        mine, marks = _region(scene), [Dots(goal[None], "halo", GOOD, 14, means="the goal")]
        if mine.center is None or mine.radius != 0:
            size = f", of radius {number(mine.radius, 3)}" if mine.radius else ""
            return Verdict(
                False, f"Your region is “{case_name(mine).lower()}”{size}. The goal is marked.", marks
            )
        if math.dist(mine.center, goal) > CLOSE:
            return Verdict(
                False, f"A single point, but at {vector(mine.center, 3)}. The goal is marked.", marks
            )
        return Verdict(True, "The plane touches the bowl above that point, and nowhere else.")

    return Task(
        question=f"Make the region the single point *{vector(goal)}*.",
        hint=(
            "Centre a disc there, with w₃ < 0. Then slide b to its second notch, where the plane just "
            "touches."
        ),
        scene=NOTHING.changed(plane=[0, 0, -1, -0.5]),
        solution=with_plane(NOTHING, plane_of(goal, 0, -1)),
        check=check,
        free=["plane"],
        controls=list(WEIGHTS),
        page="five_cases",
        picture=_sliders_only,
        bare=_formula_only,
        frame=FRAME,
    )
