"""Exercises on the SVM."""

from typing import Any

import numpy as np

from hsviz.data.chance import Chance
from hsviz.geometry.classifier import Classifier
from hsviz.lessons.exercises.perceptrons import FRAME, GRID
from hsviz.lessons.exercises.separating import best, errors_verdict, outline, placed_best
from hsviz.lessons.task import (
    LessonSettings,
    Task,
    Verdict,
    added,
    drawn,
    not_one_added,
    sample,
    scene_of,
    toggled,
)
from hsviz.models.svm import SvmSettings, svm_run
from hsviz.picture.blocks import Slider
from hsviz.picture.formatting import count, linear_form, number, percent
from hsviz.picture.marks import Badges, Label, Lines, Mark
from hsviz.picture.palette import ALARM, PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.svm.settings import SvmTopics
from hsviz.views.boundaries import boundary_marks
from hsviz.views.hand import hand_classifier
from hsviz.views.scores import margin_of, scores_of, wrong_points
from hsviz.views.units import score_formula

NEAR_BEST = 0.95
NEAR_ONE = 0.02  # how far the least t·f may be from 1 and count as canonical


def _lanes(rng: Chance, n: int, **settings: Any) -> Scene:
    return sample(rng, "blobs", n, lift="none", space=False, **settings)


def _share(scene: Scene) -> float:
    solution = best(scene)
    assert solution is not None
    return margin_of(scene, hand_classifier(scene).weights) / solution.margin


def widest(rng: Chance) -> Task:
    start = drawn(lambda: _lanes(rng, 12, topic="which"), lambda scene: _share(scene) < 0.8)

    def check(scene: Scene, view: View) -> Verdict:
        mine, share = hand_classifier(scene), _share(scene)
        if share <= 0:
            return errors_verdict(scene, mine.weights, "")
        if share >= NEAR_BEST:
            return Verdict(True, f"{percent(share)} of the best margin.")
        nearest = scene.points[[scores_of(scene, mine.weights).argmin()]]
        gap = Lines(np.stack([nearest, mine.feet(nearest, 0)], axis=1), ALARM, 4, means="the least gap")
        return Verdict(
            False, f"{percent(share)} of the best. The red gap is what holds your margin down.", [gap]
        )

    return Task(
        question="Place the line so that its margin is within *5%* of the best.",
        hint="The best line is equally far from the nearest blue point and the nearest orange one.",
        scene=start,
        solution=placed_best(start),
        check=check,
        free=["hand"],
        page="svm",
    )


def canonical(rng: Chance) -> Task:
    def draw() -> tuple[Scene, Any]:
        points, weights = rng.permutation(GRID)[:5], rng.choice([-3.0, -2, -1, 1, 2, 3], 3)
        return scene_of(points, np.where(points @ weights[:2] + weights[2] > 0, 1, -1), lift="none"), weights

    start, weights = drawn(draw, lambda d: d[0].has_both_classes and scores_of(*d).min() in (2, 4, 5))
    given, least = Classifier(start.lift, start.scaling, weights), float(scores_of(start, weights).min())

    def picture(scene: Scene, view: View) -> Picture:
        scaled = given.with_weights(scene[SvmTopics].scale * weights)
        return Picture(
            Status("The dashed lines are f = +1 and f = −1."),
            Plane(marks=boundary_marks(scaled, view.window, margins=True)),
            Blocks(
                side=[
                    Slider("scale", "Scale", scene[SvmTopics].scale, 0.05, 1.5),
                    score_formula(scene, scaled),
                ]
            ),
        )

    def bare(scene: Scene, view: View) -> Picture:
        return picture(scene, view).changed(
            sentence=f"At scale 1 the score is f = {linear_form(weights, ['x', 'y', ''])}.",
            marks=boundary_marks(given, view.window),
        )

    def check(scene: Scene, view: View) -> Verdict:
        scores = scores_of(scene, scene[SvmTopics].scale * weights)
        epsilon = float(scores.min())
        if abs(epsilon - 1) <= NEAR_ONE:
            return Verdict(True, "The nearest point now has t·f = 1, and the boundary has not moved.")
        label = Label(scene.points[scores.argmin()], f"t·f = {number(epsilon)}", ALARM, (0, 16))
        return Verdict(False, f"The least t·f is {number(epsilon)}, and it should be 1.", [label])

    return Task(
        question="Scale these weights into canonical form.",
        hint="At scale 1, work out t·f for the point nearest to the line. Divide by that.",
        scene=start,
        solution=start.changed(scale=1 / least),
        check=check,
        free=["scale"],
        controls=["scale"],
        picture=picture,
        bare=bare,
        frame=FRAME,
    )


def support_vectors(rng: Chance) -> Task:
    def clear_cut(scene: Scene) -> bool:
        solution = best(scene)
        return solution is not None and bool((solution.on_margin | (solution.scores > 1.3)).all())

    start = drawn(lambda: _lanes(rng, 10), clear_cut)
    solution = best(start)
    assert solution is not None
    line = Classifier(start.lift, start.scaling, solution.weights)

    def picture(scene: Scene, view: View) -> Picture:
        picked = np.array(scene[LessonSettings].picked, np.intp)
        return Picture(
            Status(f"This is the SVM's line. You have chosen {count(len(picked), 'point')}."),
            Plane(
                marks=[*boundary_marks(line, view.window), Badges(picked, "halo", PLANE, 15, means="chosen")],
                pick="pick",
            ),
        )

    def check(scene: Scene, view: View) -> Verdict:
        picked = np.isin(np.arange(len(start.rows)), scene[LessonSettings].picked)
        # Some texts count every point on the margin, and others only those with α > 0. Both pass.
        if len(extra := np.flatnonzero(picked & ~solution.on_margin)):
            marks: list[Mark] = [
                Label(start.points[i], f"t·f = {number(solution.scores[i], 3)}", ALARM, (0, 18))
                for i in extra
            ]
            return Verdict(
                False, "A point with t·f above 1 could be removed, and the line would stay.", marks
            )
        if picked[solution.support].all():
            reason = "They lie on the margin, and by themselves they give the same line."
            return Verdict(True, reason, boundary_marks(line, view.window, margins=True)[1:])
        if rival := best(alone := Scene(start.rows[picked], start.settings)):
            reason = "Your points by themselves would give the dashed line. One more holds the true one."
            return Verdict(False, reason, [outline(alone, rival.weights, view, "from your points")])
        return Verdict(False, "Each class has at least one support vector.")

    return Task(
        question="Click on every support vector. A second click takes a point back.",
        hint="They are the points nearest to the line, all equally far from it. There are two or three.",
        scene=start,
        solution=start.changed(picked=solution.support.tolist()),
        check=check,
        free=["picked"],
        picture=picture,
        events={"pick": toggled},
    )


def halve(rng: Chance) -> Task:
    start = _lanes(rng, 10)
    before = best(start)
    assert before is not None

    def check(scene: Scene, view: View) -> Verdict:
        if objection := not_one_added(start, scene):
            return objection
        if (after := best(scene)) is None:
            return Verdict(False, "Too far: now there is no margin at all. The marked points prove it.")
        share, was = after.margin / before.margin, [outline(start, before.weights, view, "the old line")]
        reason = f"The margin is {percent(min(1, share))} of what it was. The old line is dashed."
        return Verdict(share <= 0.5, reason, was)

    # A blue point here leaves a fifth of the gap between the nearest points of the two hulls.
    shares = before.alpha / (before.alpha.sum() / 2) * np.where(start.labels > 0, 0.2, 0.8)
    return Task(
        question=f"The margin is {number(before.margin)}. Add *one* point that at least halves it.",
        hint="A point behind its own dashed line changes nothing. Go past the boundary, but stay separable.",
        scene=start,
        solution=added(start, shares @ start.points, 1),
        check=check,
        controls=["points"],
        bare=lambda scene, view: Picture(
            Status("This is the SVM's line for the given points. It does not follow your point."),
            Plane(
                marks=boundary_marks(Classifier(start.lift, start.scaling, before.weights), view.window, True)
            ),
        ),
    )


def outlier(rng: Chance) -> Task:
    def errors(scene: Scene) -> list[int]:
        return wrong_points(scene, svm_run(scene, scene[SvmSettings].C).weights[-1]).tolist()

    def draw() -> Scene:
        scene = _lanes(rng, 16, topic="soft", C=10_000)
        orange = scene.points[scene.labels < 0]
        blue = scene.points[scene.labels > 0].mean(axis=0)
        return added(scene, 0.82 * orange[np.hypot(*(orange - blue).T).argmin()] + 0.18 * blue, 1)

    start = drawn(draw, lambda s: not errors(s) and errors(s.changed(C=1)) == [len(s.rows) - 1])
    last = len(start.rows) - 1

    def check(scene: Scene, view: View) -> Verdict:
        if (wrong := errors(scene)) == [last]:
            return Verdict(True, "One error, and a far wider margin for all the rest.")
        if others := [i for i in wrong if i != last]:
            reason = "C is so small that the marked points are given up too."
            return Verdict(False, reason, [Badges(np.array(others), "halo", ALARM, 16, means="given up")])
        reason = "The line still bends over to get the marked outlier right."
        return Verdict(False, reason, [Badges(np.array([last]), "halo", ALARM, 16, means="the outlier")])

    return Task(
        question="One blue point has strayed. Find a C at which the SVM gives it up, and only it.",
        hint="C is the price of slack. Lower it until a wide margin is worth one error.",
        scene=start,
        solution=start.changed(C=1),
        check=check,
        free=["C"],
        controls=["C"],
        tried=True,
        page="svm",
    )
