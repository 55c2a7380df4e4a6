"""The restricted Coulomb energy network."""

from collections.abc import Iterator
from typing import cast

import numpy as np

from hsviz.geometry.frame import Frame
from hsviz.geometry.sections import unit_vectors
from hsviz.learn.networks import NetworkRun
from hsviz.learn.networks.rce import RCE, train_rce
from hsviz.limits import MAX_BALLS
from hsviz.models.model import Options, Sample
from hsviz.models.network import NetworkModel, NetworkStep, unit_name
from hsviz.picture.formatting import count, vector
from hsviz.picture.marks import Area, Lines, Mark
from hsviz.picture.palette import NEGATIVE, POSITIVE, Colour
from hsviz.picture.picture import Status
from hsviz.state.settings import Settings

CIRCLE = unit_vectors(np.linspace(0, 2 * np.pi, 65))


class RceStep(NetworkStep):
    call = "answer"

    @property
    def balls(self) -> RCE:
        return cast(RCE, self.network)

    def colour(self, index: int) -> Colour:
        return POSITIVE if self.balls.labels[index] > 0 else NEGATIVE

    def progress(self, steps: str, right: str) -> Status:
        if not self.step:
            return super().progress(steps, right)
        now, before = self.balls, cast(RCE, self.run.at(self.step - 1))
        if len(now.radii) > len(before.radii):
            center = vector(self.split.scaling.undo(now.centers[-1]), 3)
            return Status(f"No disc of its class covered {center}, so disc {len(now.radii)} is placed there.")
        shrunk = int((now.radii < before.radii).argmax()) + 1
        return Status(f"Disc {shrunk} covered a point of the other class, and shrinks.")

    def verdict(self, steps: str, right: str) -> Status:
        balls, limit = (
            count(len(self.planes), "disc"),
            "" if self.run.ending == "done" else ", which is the limit",
        )
        return Status(f"It has {balls}{limit}. {right} Outside them all, it answers “unknown”.")

    def region_marks(self, window: Frame, units: bool) -> list[Mark]:
        marks: list[Mark] = []
        for k, (center, radius) in enumerate(zip(self.balls.centers, self.balls.radii, strict=True)):
            ball, colour = self.split.scaling.undo(center + radius * CIRCLE), self.colour(k)
            means = "blue disc" if colour is POSITIVE else "orange disc"
            marks += [
                Area([ball], colour, 0.1, means),
                Lines([ball], colour, 1.5, opacity=0.8, focus=unit_name(0, k), means=means),
            ]
        return marks


class RceModel(NetworkModel):
    name, label, estimator, loss, step_type = "rce", "RCE network", "RCENetwork", "Share not right", RceStep

    def options(self, settings: Settings) -> Options:
        return {"max_units": MAX_BALLS}

    def train(self, sample: Sample, max_units: int) -> Iterator[NetworkRun]:
        return train_rce(sample.points, sample.labels, max_units)


RCE_NETWORK = RceModel()
