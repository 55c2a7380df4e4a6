"""Exercises on the perceptron's rule."""

from itertools import product

import numpy as np

from hsviz.data.chance import Chance
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.learn.perceptron import PerceptronRun
from hsviz.lessons.exercises.separating import outline
from hsviz.lessons.task import LessonSettings, Task, Verdict, drawn, moved, not_one_moved, scene_of
from hsviz.models.model import Sample
from hsviz.models.perceptron import PERCEPTRON, PerceptronSettings
from hsviz.picture.blocks import Slider
from hsviz.picture.formatting import count, linear_form, number, signed, vector
from hsviz.picture.formulas import formula
from hsviz.picture.marks import Badges, Label, Lines, Mark
from hsviz.picture.palette import ALARM, GOOD, PLANE
from hsviz.picture.picture import Blocks, Change, Picture, Plane, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.views.boundaries import Levels, boundary_marks
from hsviz.views.scores import mistakes, scores_of

GRID = np.array(list(product(range(-3, 4), repeat=2)), float)
FRAME = Frame(0, 0, 4)


def _midway(rng: Chance) -> tuple[Scene, Floats]:
    """Whole-numbered points and weights, with at least two mistakes and none on the first point."""

    def draw() -> tuple[Scene, Floats]:
        scene = scene_of(rng.permutation(GRID)[:6], rng.permutation([1, -1] * 3), lift="none")
        return scene, rng.choice([-3.0, -2, -1, 1, 2, 3], 3)

    return drawn(draw, lambda pair: len(wrong := mistakes(*pair)) in (2, 3) and wrong[0] > 0)


def _line(scene: Scene, weights: Floats) -> Classifier:
    return Classifier(scene.lift, scene.scaling, weights)


def next_mistake(rng: Chance) -> Task:
    start, weights = _midway(rng)
    scores, first = scores_of(start, weights), int(mistakes(start, weights)[0])

    def picture(scene: Scene, view: View) -> Picture:
        order: list[Mark] = [
            Label(at, str(i + 1), offset=(0, 16), size=18) for i, at in enumerate(scene.points)
        ]
        chosen = Badges(
            np.array(scene[LessonSettings].picked[:1], np.intp), "halo", PLANE, 17, means="this point"
        )
        return Picture(
            Status(
                f"The score is f = {linear_form(weights, ['x', 'y', ''])}. The tinted side is called blue."
            ),
            Plane(marks=[*boundary_marks(_line(scene, weights), view.window), *order, chosen], pick="pick"),
        )

    def check(scene: Scene, view: View) -> Verdict:
        if not (picked := [i for i in scene[LessonSettings].picked[:1] if i < len(scores)]):
            return Verdict(False, "Click on a point first.")
        (i,) = picked
        sums, mark = f"Point {i + 1} has t·f = {number(scores[i])}", np.array([i])
        if i == first:
            return Verdict(
                True,
                f"{sums}, and all before it are right.",
                [Badges(mark, "halo", GOOD, 17, means="this point")],
            )
        label = Label(scene.points[i], f"t·f = {number(scores[i])}", ALARM, (0, -18))
        why = "so it is right, and nothing changes" if scores[i] > 0 else "but an earlier point is wrong too"
        return Verdict(False, f"{sums}, {why}.", [label])

    return Task(
        question=(
            "The perceptron visits these points in the order shown. Click the one that it corrects next."
        ),
        hint="Start at 1. Stop at the first point with t·f ≤ 0: on the wrong side, or exactly on the line.",
        scene=start,
        solution=start.changed(picked=[first]),
        check=check,
        free=["picked"],
        picture=picture,
        events={"pick": lambda scene, view, value: Change(scene.changed(picked=[value]))},
        frame=FRAME,
    )


def next_update(rng: Chance) -> Task:
    scene, old = drawn(lambda: _midway(rng), lambda pair: pair[0].points[mistakes(*pair)[0]].all())
    i = int(mistakes(scene, old)[0])
    x, t, start = scene.points[i], float(scene.labels[i]), scene.changed(start=old.tolist())
    new, names = old + t * np.append(x, 1), ["w₁", "w₂", "b"]

    def picture(scene: Scene, view: View) -> Picture:
        guess = np.array(scene[PerceptronSettings].start)
        return Picture(
            Status(f"With w = {vector(old[:2])} and b = {number(old[2])}, the marked point is a mistake."),
            Plane(
                marks=[
                    *boundary_marks(_line(scene, old), view.window),
                    Lines(
                        Levels(_line(scene, guess), view.window).curves(), PLANE, 3, means="from your weights"
                    ),
                    Badges(np.array([i]), "halo", PLANE, 17, means="this point"),
                ]
            ),
            Blocks(
                side=[
                    formula(f'p = {vector(x)} ",   " t = {signed(t)}'),
                    *(Slider(f"start{k}", names[k], guess[k], -7, 7, step=1) for k in range(3)),
                ]
            ),
        )

    def check(scene: Scene, view: View) -> Verdict:
        guess = np.array(scene[PerceptronSettings].start)
        before, after = (number(scores_of(scene, weights)[i]) for weights in (old, guess))
        label = Label(x, f"t·f: {before} → {after}", GOOD if (guess == new).all() else ALARM, (0, 22))
        if (guess == new).all():
            return Verdict(True, f"The point's t·f rises from {before} to {after}.", [label])
        if (guess == 2 * old - new).all():
            return Verdict(
                False, "That is the wrong way: the point's t·f has fallen. Mind the sign of t.", [label]
            )
        off = [name for name, same in zip(names, guess == new, strict=True) if not same]
        return Verdict(False, f"Look again at {' and '.join(off)}.", [label])

    return Task(
        question="Set the weights to what they will be after the update on the marked point, at rate 1.",
        hint="Add t·p to w, and t to b. For an orange point that means subtracting.",
        scene=start,
        solution=start.changed(start=new.tolist()),
        check=check,
        free=["start"],
        controls=[f"start{k}" for k in range(3)],
        picture=picture,
        frame=FRAME,
    )


def _trained(scene: Scene, budget: int) -> PerceptronRun:
    return PERCEPTRON.fit(Sample.of(scene), **PERCEPTRON.options(scene.settings) | {"max_updates": budget})


def slow_down(rng: Chance) -> Task:
    def draw() -> Scene:
        points, labels = rng.permutation(GRID)[:4], np.array([1, -1, 1, -1])
        return scene_of(points, labels, lift="none", learner="perceptron", topic="theorem")

    start = drawn(draw, lambda scene: _trained(scene, 9).ending == "separated")
    goal = int(rng.choice([30, 40, 50]))

    def squeezed() -> Scene:
        blue, orange = 2 * rng.integers(2, size=2) + (0, 1)
        return moved(start, blue, start.points[orange] + rng.normal(0, 0.25, 2))

    def check(scene: Scene, view: View) -> Verdict:
        if objection := not_one_moved(start, scene):
            return objection
        run = PERCEPTRON.run(scene)
        if run.witness:
            reason = "Too far: now no line separates the marked points, and it never stops."
            return Verdict(False, reason, [Badges(run.witness.indices, "halo", ALARM, 16, means="witness")])
        if run.ending == "running":
            return Verdict(None, "Still training…")
        if run.steps < goal:
            reason = f"It found the dashed line in {count(run.steps, 'update')}. The gap is still too wide."
            return Verdict(False, reason, [outline(scene, run.answer, view)])
        return Verdict(True, f"{count(run.steps, 'update')}. A small γ makes (R/γ)² large.")

    return Task(
        question=f"Move *one* point so that the perceptron needs at least *{goal} updates*, but still stops.",
        hint="The bound is (R/γ)². Bring a point close to the other class, without crossing into it.",
        scene=start,
        solution=drawn(
            squeezed, lambda s: (run := _trained(s, 500)).ending == "separated" and run.steps >= goal
        ),
        check=check,
        controls=["points"],
        page="perceptron",
        frame=FRAME,
    )
