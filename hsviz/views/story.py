"""An animation in parts, each of which ends on a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from hsviz.picture.blocks import Button
from hsviz.picture.picture import Status, Timeline
from hsviz.state.view import View

PART_STEPS, STEPS_A_SECOND = 48, 30
NEXT = Button("turn", "Next", 1, "Play the next part (Page Down).", primary=True)


@dataclass(frozen=True)
class Moment:
    """A step of an animation. Part 0 is its opening picture, and each later part is a movement."""

    step: int
    parts: int

    @staticmethod
    def of(view: View, parts: int) -> Moment:
        return Moment(view.step_of(parts * PART_STEPS), parts)

    @property
    def part(self) -> int:
        return -(-self.step // PART_STEPS)

    @property
    def at_end(self) -> bool:
        return self.step == self.parts * PART_STEPS

    def done(self, part: int) -> float:
        """How far a part has come, from 0 to 1. It starts and stops gently."""
        share = min(1.0, max(0.0, self.step / PART_STEPS - part + 1))
        return share * share * (3 - 2 * share)

    @property
    def timeline(self) -> Timeline:
        steps = self.parts * PART_STEPS
        return Timeline(self.step, steps, "Part", (), STEPS_A_SECOND, list(range(0, steps + 1, PART_STEPS)))

    def status(self, sentences: Sequence[str]) -> Status:
        return Status(sentences[self.part], [] if self.at_end else [NEXT])
