"""k nearest neighbours. It has no weights and takes no lift: the points themselves are the model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.classifier import errors
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.learn.neighbours import lead
from hsviz.models.model import Model, Options, Outline, RunStep, Sample
from hsviz.picture.blocks import Slider
from hsviz.picture.formatting import count
from hsviz.picture.picture import Blocks, Picture, Plane, Status
from hsviz.state.checks import whole
from hsviz.state.scene import Scene
from hsviz.state.settings import Settings, SettingsGroup, setting
from hsviz.state.view import View
from hsviz.views.boundaries import level_marks

GRID = 64


class NeighbourSettings(SettingsGroup):
    neighbours: int = setting(5, whole(1, 99))


@dataclass(frozen=True, eq=False)
class Voters:
    sample: Sample
    k: int

    def score(self, points: Floats) -> Floats:
        """Blue wins a tied vote, as it has the boundary of every model."""
        return lead(self.sample.points, self.sample.labels, points, self.k)


class NeighboursModel(Model[Voters]):
    name, label, subject, page = "neighbours", "Nearest neighbours", "The vote of the neighbours", "compare"

    def options(self, settings: Settings) -> Options:
        return {"n_neighbors": settings[NeighbourSettings].neighbours}

    def train(self, sample: Sample, n_neighbors: int) -> Iterator[Voters]:
        yield Voters(sample, min(n_neighbors, len(sample.labels)))

    def at(self, scene: Scene, view: View) -> NeighboursStep:
        return NeighboursStep(scene, self.fit(Sample.of(scene), **self.options(scene.settings)), view)

    def controls(self, scene: Scene) -> Blocks:
        k = scene[NeighbourSettings].neighbours
        return Blocks(side=[Slider("neighbours", "k", k, 1, 25, "How many neighbours vote.", step=2)])


@dataclass(frozen=True, eq=False)
class NeighboursStep(RunStep):
    voters: Voters
    view: View

    def _contours(self) -> Contours:
        def field(frame: Frame, side: int) -> Floats:
            return self.voters.score(frame.scaled(self.scene.scaling).grid(side).reshape(-1, 2)).reshape(
                side, side
            )

        return Contours(field, self.view.window, GRID)

    def _errors(self) -> int:
        return int(np.count_nonzero(errors(self.voters.score(self.voters.sample.points), self.scene.labels)))

    def outline(self) -> Outline:
        everyone = self.voters.k == len(self.scene.rows)
        remark = "Every point is a neighbour, so the vote is the same everywhere." if everyone else ""
        return Outline(self._contours().curves(), self._errors(), remark)

    def picture(self) -> Picture:
        sentence = f"A vote of {count(self.voters.k, 'neighbour')} makes {count(self._errors(), 'error')}."
        return Picture(Status(sentence), Plane("curved", level_marks(self._contours())))


NEIGHBOURS = NeighboursModel()
