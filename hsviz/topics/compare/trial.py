"""Points to train on and points to test on, for the studies."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from hsviz.data.presets import PRESETS, Cloud, preset
from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import errors
from hsviz.learn.validation import FOLDS, folds, smaller_class
from hsviz.limits import MAX_PRESET_POINTS, MAX_STUDY_POINTS
from hsviz.models.model import Sample
from hsviz.picture.marks import Badges, Mark, classes
from hsviz.picture.palette import PAPER
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings
from hsviz.views.controls import is_preset

SHOWN = 300  # of the fresh test points


def error_rate(scores: Floats, sample: Sample) -> float:
    return float(errors(scores, sample.labels).mean())


def _some(indices: Indices, labels: Floats) -> Indices:
    """At most the limit, evenly spread within each class."""
    stride = -(-len(indices) // (MAX_STUDY_POINTS - 1))
    return np.sort(np.concatenate([indices[labels[indices] == t][::stride] for t in (1, -1)]))


@dataclass(frozen=True, eq=False)
class Trial:
    """The points are scaled as the scene's are."""

    key: Hashable
    training: Sample
    test: Sample
    held: Indices  # the scene's points that are for testing; none if the test points are fresh

    @staticmethod
    def of(scene: Scene) -> Trial | None:
        """None if there are too few points to hold any out."""
        s, scale, everything = scene[DataSettings], scene.scaling.apply, np.arange(len(scene.rows))
        fresh = isinstance(PRESETS[s.preset], Cloud) and is_preset(scene)
        if not fresh and smaller_class(scene.labels) < FOLDS:
            return None
        held = (folds(scene.labels) == FOLDS - 1) & (not fresh)
        if fresh:
            rows = preset(s.preset, MAX_PRESET_POINTS, s.noise, s.seed + 10**6, s.shift)
        else:
            rows = scene.rows[_some(everything[held], scene.labels)]
        kept = _some(everything[~held], scene.labels)
        training = Sample(scale(scene.points[kept]), scene.labels[kept], watched=False)
        key = (scene.fingerprint, scene.scaling, fresh)
        return Trial(key, training, Sample(scale(rows[:, :2]), rows[:, 2]), everything[held])

    @property
    def description(self) -> str:
        source = "points that are held out" if len(self.held) else "fresh points from the same source"
        return (
            f"It trains on {len(self.training.labels):,} points, "
            f"and is tested on {len(self.test.labels):,} {source}."
        )

    def marks(self, scene: Scene) -> list[Mark]:
        if len(self.held):
            blue, means = scene.labels[self.held] > 0, "test point (hollow)"
            return [
                Badges(self.held[blue], "disc", PAPER, 2.9, means=means),
                Badges(self.held[~blue], "triangle", PAPER, 2.1, means=means),
            ]
        places = scene.scaling.undo(self.test.points[:SHOWN])
        return classes(places, self.test.labels[:SHOWN], 2.5, 0.35, "test points (faint)")
