"""Least squares on the labels: f should be near +1 at blue points, and near −1 at orange ones."""

from collections.abc import Iterator

from hsviz.geometry.lifts import LIFTS
from hsviz.learn.discriminants import least_squares
from hsviz.learn.run import Run
from hsviz.models.linear import LinearModel
from hsviz.models.model import Sample


class LeastSquaresModel(LinearModel[Run]):
    name, label, subject, page = "squares", "Least squares", "Least squares", "compare"

    def train(self, sample: Sample, lift: str) -> Iterator[Run]:
        yield Run(weights=least_squares(LIFTS[lift](sample.points), sample.labels)[None], ending="optimal")


LEAST_SQUARES = LeastSquaresModel()
