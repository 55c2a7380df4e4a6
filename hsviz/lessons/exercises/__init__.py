"""The exercises, by the names that lesson files use. Each makes a task from random numbers."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from hsviz.data.chance import Chance
from hsviz.lessons.exercises import circles, comparing, margins, networks, perceptrons, separating
from hsviz.lessons.task import Task

EXERCISES: dict[str, Callable[[Chance], Task]] = {
    "separate-by-hand": separating.by_hand,
    "defeat-every-line": partial(separating.defeat, "none"),
    "defeat-every-circle": partial(separating.defeat, "sphere"),
    "bend-xor": separating.bend_xor,
    "next-mistake": perceptrons.next_mistake,
    "next-update": perceptrons.next_update,
    "slow-it-down": perceptrons.slow_down,
    "ring-by-hand": circles.ring_by_hand,
    "given-circle": circles.given_circle,
    "name-the-case": circles.name_the_case,
    "all-five-cases": circles.all_five,
    "single-point": circles.single_point,
    "widest-margin": margins.widest,
    "make-canonical": margins.canonical,
    "support-vectors": margins.support_vectors,
    "halve-the-margin": margins.halve,
    "give-up-the-outlier": margins.outlier,
    "fool-least-squares": comparing.fool_least_squares,
    "hinge-total": comparing.hinge_total,
    "tame-the-rate": comparing.tame_the_rate,
    "impossible-colouring": comparing.impossible_colouring,
    "rim-points": comparing.rim_points,
    "cover-the-islands": networks.cover,
    "fewest-weights": networks.fewest_weights,
    "no-false-alarms": networks.no_false_alarms,
}


@lru_cache(maxsize=256)
def task_of(exercise: str, variant: int) -> Task:
    return EXERCISES[exercise](np.random.default_rng([variant, *exercise.encode()]))
