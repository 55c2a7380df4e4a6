"""Every setting of a scene, declared once: its type, its default and the values it may take.

A link leaves out settings that have their default, so the defaults are part of the link format.
"""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field, fields
from typing import Any

from hsviz.checks import Check, flag, list_of, number, one_of, optional, phrase, row, whole, word
from hsviz.data.presets import PRESETS
from hsviz.geometry.lifts import LIFTS
from hsviz.limits import (
    MAX_COORDINATE,
    MAX_EPOCHS,
    MAX_POINTS,
    MAX_PRESET_POINTS,
    MAX_UPDATES,
    MAX_WEIGHT,
    MIN_SPAN,
    NEGLIGIBLE,
    Refusal,
)

coordinate = number(-MAX_COORDINATE, MAX_COORDINATE)
span = number(MIN_SPAN, 4 * MAX_COORDINATE)
ratio = number(1e-30, 1e30)
seed_number = whole(0, 999_999)
model_name = one_of(["plain", "augmented", "deep", "rbf", "rce"])
place = row(coordinate, coordinate)
Place = tuple[float, float]


def weight(name: str, value: Any) -> float:
    checked = number(-MAX_WEIGHT, MAX_WEIGHT)(name, value)
    return checked if abs(checked) >= NEGLIGIBLE else 0.0


def setting[T](default: T, check: Check[Any], *, cosmetic: bool = False, viewing: bool = False) -> T:
    """A `viewing` setting chooses what to look at and is not the user's work, so Undo passes over it.

    A `cosmetic` one is such a setting that also leaves the run as it is, so playback keeps its place.
    """
    return field(
        default=default, metadata={"check": check, "cosmetic": cosmetic, "viewing": viewing or cosmetic}
    )


@dataclass(frozen=True)
class Settings:
    # The preset last chosen
    preset: str = setting("ring", one_of(PRESETS))
    count: int = setting(60, whole(2, MAX_PRESET_POINTS))
    noise: float = setting(0.02, number(0, 1))
    seed: int = setting(1, seed_number)
    shift: float = setting(0.0, number(-1e3, 1e3))  # along x

    # Imported points: the names of x, y, the blue class and the orange one
    names: tuple[str, ...] | None = setting(None, optional(row(*[phrase] * 4)))

    # Training
    learner: str = setting("svm", one_of(["perceptron", "svm", "kernel"]))
    lift: str = setting("sphere", one_of(LIFTS))
    margin: str = setting("hard", one_of(["hard", "soft"]))
    C: float = setting(100.0, number(1e-6, 1e10))
    budget: int = setting(100_000, whole(1, MAX_UPDATES))
    scaling: tuple[float, float, float] | None = setting(None, optional(row(coordinate, coordinate, span)))
    stretch: float = setting(1.0, ratio)  # with scaling, y is divided by this as well
    rate: float = setting(1.0, number(1e-6, 1e6))
    shuffled: bool = setting(False, flag)
    order_seed: int = setting(1, seed_number)
    start: tuple[float, ...] = setting((), list_of(weight, 6))  # (w, b); zero, unless it suits the lift
    kernel: str = setting("rbf", one_of(["poly", "rbf"]))
    gamma: float = setting(4.0, number(1e-12, 1e12))
    degree: int = setting(3, whole(1, 8))

    # Networks
    model: str = setting("augmented", model_name)
    units: int = setting(4, whole(1, 16))
    layers: int = setting(1, whole(1, 3))
    network_rate: float = setting(0.05, number(1e-6, 1e6))
    network_seed: int = setting(1, seed_number)
    balls: bool = setting(True, flag)
    bounded: bool = setting(False, flag)
    clustered: bool = setting(True, flag)
    biased: bool = setting(False, flag)
    epochs: int = setting(0, whole(0, MAX_EPOCHS))  # 0 lets training decide when it is done
    hold_out: bool = setting(True, flag)
    rival: str = setting("plain", model_name)
    rival_units: int = setting(4, whole(1, 16))
    network_space: str = setting("planes", one_of(["planes", "surface", "none"]), cosmetic=True)
    against: str = setting("units", one_of(["units", "points"]), viewing=True)
    reach: float = setting(22.0, number(1, 100), viewing=True)
    equivalence: str = setting("rbf", one_of(["rbf", "rce", "column"]), viewing=True)
    unit: int = setting(1, whole(1, 16), viewing=True)

    # Showing
    rise: float = setting(1.0, number(0, 1), cosmetic=True)
    space: bool = setting(True, flag, cosmetic=True)
    hidden: bool = setting(False, flag, cosmetic=True)  # the answer, so that a class can predict it
    topic: str = setting("", word, viewing=True)

    # Lessons
    lesson: str = setting("", phrase)  # the address of a step, "lesson/step"; empty for the list of lessons
    edition: str = setting("", word)  # the fingerprint of the step as its file had it when it was opened
    variant: int = setting(0, seed_number)  # of the exercise
    picked: tuple[int, ...] = setting((), list_of(whole(0, MAX_POINTS), 100))
    answer: str = setting("", word)
    checked: str = setting("", word, viewing=True)  # the fingerprint of the attempt that was last checked
    help: str = setting("none", one_of(["none", "offered", "hint", "solution"]), viewing=True)

    # Placed by hand
    plane: tuple[float, ...] = setting((0.5, -0.25, -1.0, -0.2), row(*[weight] * 4))  # a₁, a₂, a₃, θ
    grip: Place = setting((1.0, 0.5), place)  # the boundary's handle is at its point nearest to this
    show_points: bool = setting(False, flag, cosmetic=True)
    hand: tuple[Place, ...] = setting((), list_of(place, 6))  # the points that a boundary passes through

    # The topics of /perceptron and /svm
    stride: str = setting("mistake", one_of(["visit", "mistake", "epoch"]), viewing=True)
    orders: int = setting(10, whole(1, 20))
    show_best: bool = setting(False, flag, viewing=True)
    scale: float = setting(1.0, ratio)
    trial: Place | None = setting(None, optional(row(weight, weight)))
    off: tuple[tuple[float, ...], ...] = setting((), list_of(row(coordinate, coordinate, number(-1, 1)), 100))
    second_opinion: bool = setting(False, flag, viewing=True)
    dual_part: str = setting("multipliers", one_of(["multipliers", "proof"]), viewing=True)
    lift_as_kernel: bool = setting(True, flag)

    # The topics of /lifts
    slope: float = setting(0.5, number(0, 100))
    height: float = setting(0.4, number(-100, 100))
    surface: str = setting("cone", one_of(["bowl", "cone"]), viewing=True)
    conic: tuple[Place, ...] = setting(
        ((0.8, 0.4), (0.1, 0.5), (-0.7, 0.0), (-0.5, -0.55), (0.4, -0.25)), row(*[place] * 5)
    )
    inputs: int = setting(2, whole(1, 1_000_000))
    pair: tuple[Place, ...] = setting(((0.7, 0.2), (1.1, 0.35)), row(place, place))
    bend: float = setting(0.0, number(-0.9, 0.9))
    pole: Place = setting((-0.15, 0.2), place)
    ball: tuple[float, ...] = setting((0.3, 0.2, 0.5), row(coordinate, coordinate, number(0, MAX_COORDINATE)))
    offset: float = setting(0.0, number(-100, 100))
    offset_scaled: bool = setting(False, flag)

    def changed(self, values: Mapping[str, Any]) -> Settings:
        """These settings with some replaced, each checked."""
        if unknown := values.keys() - DECLARED.keys():
            raise Refusal(f"There is no setting called {min(unknown)[:40]!r}.")
        other = copy(self)  # dataclasses.replace would set every field again, at each question
        vars(other).update({k: DECLARED[k].metadata["check"](k, value) for k, value in values.items()})
        return other

    def to_data(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != DECLARED[name].default}


DECLARED = {declared.name: declared for declared in fields(Settings)}
DEFAULTS = Settings()
