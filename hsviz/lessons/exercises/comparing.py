"""Exercises on the other models, on losses and on shattering."""

import math
from typing import Any

import numpy as np

from hsviz.data.chance import Chance
from hsviz.geometry import Indices
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.learn.enclosing import enclosing_circle
from hsviz.learn.losses import LOSSES, mean_loss
from hsviz.learn.shattering import labelling, possible
from hsviz.lessons.exercises.perceptrons import FRAME, GRID
from hsviz.lessons.exercises.separating import best, outline, witness_marks
from hsviz.lessons.task import (
    LessonSettings,
    Task,
    Verdict,
    drawn,
    moved,
    not_one_moved,
    sample,
    scene_of,
    toggled,
)
from hsviz.models.enclosing import enclosing_picture
from hsviz.models.least_squares import LEAST_SQUARES
from hsviz.picture.blocks import Slider
from hsviz.picture.formatting import count, linear_form, number, vector
from hsviz.picture.marks import Badges, Label, Mark
from hsviz.picture.palette import ALARM, GOOD, PLANE
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.compare.descent import STEPS, Descent
from hsviz.views.boundaries import boundary_marks
from hsviz.views.scores import scores_of, wrong_points

NEAR_LEAST = 1.01


def _fooled(scene: Scene) -> Indices:
    return wrong_points(scene, LEAST_SQUARES.run(scene).weights[-1])


def fool_least_squares(rng: Chance) -> Task:
    def draw() -> tuple[Scene, Scene | None]:
        start = sample(rng, "blobs", 8, lift="none", topic="side-by-side", rivals=["svm", "squares"])
        line = best(start)
        assert line is not None
        far = moved(start, i := int(line.scores.argmax()), 3.6 * start.labels[i] * line.w * line.margin)
        return start, far if line.alpha[i] == 0 and len(_fooled(far)) and not len(_fooled(start)) else None

    start, solution = drawn(draw, lambda pair: pair[1])
    before = best(start)
    assert solution is not None and before is not None

    def check(scene: Scene, view: View) -> Verdict:
        if objection := not_one_moved(start, scene):
            return objection
        if (after := best(scene)) is None or not np.allclose(after.weights, before.weights):
            return Verdict(
                False, "The SVM has moved too.", [outline(start, before.weights, view, "the old SVM")]
            )
        if not len(wrong := _fooled(scene)):
            return Verdict(False, "Least squares still gets every point right. Go further.")
        reason = "Least squares pays for a score far above 1, and gives up the marked points to lower it."
        return Verdict(True, reason, [Badges(wrong, "halo", ALARM, 16, means="given up")])

    return Task(
        question="Move *one* point so that least squares makes an error, while the SVM stays as it is.",
        hint="Take a point that is no support vector, and move it far away from the other class.",
        scene=start,
        solution=solution,
        check=check,
        controls=["points"],
        page="compare",
        tried=True,
        frame=Frame(0, 0, 4),
    )


def hinge_total(rng: Chance) -> Task:
    def draw() -> tuple[Scene, Any]:
        scene = scene_of(rng.permutation(GRID)[:4], rng.permutation([1, -1] * 2), lift="none")
        return scene, rng.choice([-1.0, -0.5, 0.5, 1], 3)

    def fair(pair: tuple[Scene, Any]) -> bool:
        scores = scores_of(*pair)
        return bool((scores < 0).any() and (scores > 1).any() and ((scores >= 0) & (scores < 1)).any())

    start, weights = drawn(draw, fair)
    costs, line = (
        LOSSES["hinge"].value(scores_of(start, weights)),
        Classifier(start.lift, start.scaling, weights),
    )

    def picture(scene: Scene, view: View) -> Picture:
        places: list[Mark] = [Label(at, vector(at), offset=(0, 14)) for at in start.points]
        return Picture(
            Status(f"The score is f = {linear_form(weights, ['x', 'y', ''])}."),
            Plane(marks=[*boundary_marks(line, view.window, margins=True), *places]),
            Blocks(side=[Slider("guess", "Total", scene[LessonSettings].guess or 0, 0, 20, step=0.5)]),
        )

    def check(scene: Scene, view: View) -> Verdict:
        if math.isclose(guess := scene[LessonSettings].guess or 0, costs.sum()):
            each: list[Mark] = [
                Label(at, number(cost), GOOD, (0, -14)) for at, cost in zip(start.points, costs, strict=True)
            ]
            return Verdict(
                True, "A point pays even on its own side, until it is beyond the dashed line.", each
            )
        paying = Badges(np.flatnonzero(costs), "halo", ALARM, 16, means="it pays")
        return Verdict(
            False, f"{number(guess)} is too {'large' if guess > costs.sum() else 'small'}.", [paying]
        )

    return Task(
        question="Work out the total *hinge loss* of these four points.",
        hint="For each point, find t·f. It pays 1 − t·f if that is above 0, and otherwise nothing.",
        scene=start,
        solution=start.changed(guess=float(costs.sum())),
        check=check,
        free=["guess"],
        controls=["guess"],
        picture=picture,
        frame=FRAME,
    )


def tame_the_rate(rng: Chance) -> Task:
    def excess(scene: Scene) -> float:
        descent = Descent.of(scene)
        least = mean_loss(
            descent.loss, descent.rows, np.linalg.lstsq(descent.rows, np.ones(len(descent.rows)))[0]
        )
        return float(descent.losses[-1] / least)

    def draw() -> Scene:
        start = (4 * rng.choice([-1, 1], 2) + rng.uniform(-1, 1, 2)).round(1).tolist()
        return sample(
            rng, "overlap", 30, topic="descent", descent_loss="squared", descent_rate=3, descent_start=start
        )

    start = drawn(draw, lambda scene: excess(scene.changed(descent_rate=0.7)) < NEAR_LEAST < excess(scene))

    def check(scene: Scene, view: View) -> Verdict:
        if excess(scene) <= NEAR_LEAST:
            return Verdict(True, "The steps are long enough to arrive, and short enough not to overshoot.")
        rising = np.diff(Descent.of(scene).losses)[-1] > 0
        return Verdict(
            False, "The loss is rising, so the rate is too high." if rising else "It has not arrived yet."
        )

    return Task(
        question=f"Find a rate that brings the loss within *1%* of its least in {STEPS} steps.",
        hint="A path that zigzags outwards has too high a rate. One that stops short has too low a rate.",
        scene=start,
        solution=start.changed(descent_rate=0.7),
        check=check,
        free=["descent_rate"],
        controls=["descent_rate"],
        page="compare",
        tried=True,
    )


def impossible_colouring(rng: Chance) -> Task:
    def draw() -> Scene:
        return scene_of(rng.permutation(GRID)[:5], -np.ones(5))

    start = drawn(draw, lambda scene: np.count_nonzero(~possible(scene.features)) == 2)

    def coloured(scene: Scene) -> Scene:
        return scene_of(start.points, np.where(np.isin(np.arange(5), scene[LessonSettings].picked), 1, -1))

    def picture(scene: Scene, view: View) -> Picture:
        sentence = "A click on a point changes its colour."
        return Picture(Status(sentence), Plane(points=coloured(scene).rows, point_size=1.3, pick="pick"))

    def check(scene: Scene, view: View) -> Verdict:
        if not (mine := coloured(scene)).has_both_classes:
            return Verdict(False, "With one colour, any boundary that is far away will do.")
        if circle := best(mine):
            return Verdict(
                False, "The dashed boundary gives this colouring.", [outline(mine, circle.weights, view)]
            )
        return Verdict(
            True,
            "Five points always have such a colouring, so circles shatter at most four.",
            witness_marks(mine, view),
        )

    return Task(
        question="Colour these five points so that *no circle or line* separates the colours.",
        hint="Only one split works. Try making two points blue that have the others between and round them.",
        scene=start,
        solution=start.changed(
            picked=np.flatnonzero(labelling(int(possible(start.features).argmin()), 5) > 0).tolist()
        ),
        check=check,
        free=["picked"],
        picture=picture,
        events={"pick": toggled},
        frame=FRAME,
    )


def rim_points(rng: Chance) -> Task:
    def clear_cut(scene: Scene) -> bool:
        circle = enclosing_circle(scene.points)
        near = np.hypot(*(scene.points - circle.center).T) > 0.85 * circle.radius
        return np.count_nonzero(near) == len(circle.basis)

    start = drawn(lambda: scene_of(rng.normal(0, 0.4, (9, 2)), np.ones(9)), clear_cut)
    basis = enclosing_circle(start.points).basis.tolist()

    def picture(scene: Scene, view: View) -> Picture:
        picked = np.array([i for i in scene[LessonSettings].picked if i < len(start.rows)], np.intp)
        marks = [Badges(picked, "halo", PLANE, 15, means="chosen")]
        return Picture(
            Status(f"You have chosen {count(len(picked), 'point')}."), Plane(marks=marks, pick="pick")
        )

    def check(scene: Scene, view: View) -> Verdict:
        if sorted(picked := scene[LessonSettings].picked) == basis:
            circle = enclosing_picture(start, view, 1).plane.marks
            return Verdict(True, "These alone fix the circle, as support vectors fix an SVM.", circle)
        if set(picked) - set(basis):
            return Verdict(False, "One of your points lies well inside the smallest circle.")
        return Verdict(False, "The smallest circle round only your points would leave another outside.")

    return Task(
        question="Click on the points that the *smallest circle* round all of them touches.",
        hint="Start with the two that are furthest apart. If their circle leaves one out, three are needed.",
        scene=start,
        solution=start.changed(picked=basis),
        check=check,
        free=["picked"],
        picture=picture,
        events={"pick": toggled},
    )
