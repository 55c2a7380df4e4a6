"""Networks of circles. Each is trained on scaled points, in any number of dimensions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from hsviz.geometry import Floats, Indices

Ending = Literal["running", "done", "out of budget", "diverged"]


class Network(Protocol):
    @property
    def planes(self) -> Floats:
        """Each unit of the first layer as a plane (a, q, −θ) through the bowl. It is on where f ≥ 0."""

    @property
    def connections(self) -> list[Floats]:
        """The weights from each layer of units to the next, and last to the output: shape (to, from)."""

    @property
    def size(self) -> int:
        """How many numbers are learned."""

    def activations(self, points: Floats) -> list[Floats]:
        """The outputs, from −1 to 1, of each layer of units: shape (units, n)."""

    def score(self, points: Floats) -> Floats:
        """A point is positive where this is at least 0."""

    def answers(self, points: Floats) -> Indices:
        """What each point is called, as a place in `validation.ANSWERS`."""

    def loss(self, points: Floats, labels: Floats) -> float: ...


@dataclass(frozen=True, eq=False)
class NetworkRun:
    steps: int
    at: Callable[[int], Network]
    ending: Ending
    history: tuple[Floats, ...]  # the arrays that `at` reads, so that their memory can be counted
