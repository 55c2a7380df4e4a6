"""Linear discriminant analysis on lifted points."""

from collections.abc import Iterator

from hsviz.geometry.lifts import LIFTS
from hsviz.learn.discriminants import discriminant
from hsviz.learn.run import Run
from hsviz.models.linear import LinearModel
from hsviz.models.model import Sample


class LdaModel(LinearModel[Run]):
    name, label, subject, page = "lda", "LDA", "LDA", "compare"

    def train(self, sample: Sample, lift: str) -> Iterator[Run]:
        yield Run(weights=discriminant(LIFTS[lift](sample.points), sample.labels)[None], ending="optimal")


LDA = LdaModel()
