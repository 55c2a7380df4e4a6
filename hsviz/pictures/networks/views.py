"""One network at one step, in 2D and in 3D."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.contours import Contours
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import LIFTS
from hsviz.geometry.sections import bowl_section, unit_vectors
from hsviz.learn.networks import Network
from hsviz.learn.networks.rce import RCE
from hsviz.learn.validation import as_answers
from hsviz.limits import MAX_PLANES_IN_3D
from hsviz.pictures import traces
from hsviz.pictures.boundaries import Levels
from hsviz.pictures.marks import Area, Badges, Heat, Lines, Mark
from hsviz.pictures.networks.training import MODELS, Recipe, Split, Training, training_of
from hsviz.pictures.palette import ALARM, INK, NEGATIVE, PAPER, PLANE, POSITIVE, Colour
from hsviz.pictures.picture import Space, Timeline
from hsviz.pictures.space import at_height, bowl_radius, bowl_space, plane_traces, score_space
from hsviz.view import View

GRID = 127
CIRCLE = unit_vectors(np.linspace(0, 2 * np.pi, 65))


def unit_name(layer: int, index: int) -> str:
    return f"unit-{layer}-{index}"


@dataclass(frozen=True, eq=False)
class Shown:
    split: Split
    recipe: Recipe
    training: Training
    view: View

    @staticmethod
    def of(split: Split, view: View, recipe: Recipe, rivals: int = 1) -> Shown:
        return Shown(split, recipe, training_of(split, recipe, rivals), view)

    @property
    def step(self) -> int:
        return self.view.step_of(self.training.run.steps)

    @property
    def pending(self) -> bool:
        return self.training.run.ending == "running"

    @property
    def timeline(self) -> Timeline:
        return Timeline(self.step, self.training.run.steps, MODELS[self.recipe.model].noun)

    @cached_property
    def network(self) -> Network:
        return self.training.run.at(self.step)

    @cached_property
    def planes(self) -> Floats:
        return self.split.in_scene(self.network.planes)

    @cached_property
    def scores(self) -> Floats:
        return self.network.score(self.split.scaling.apply(self.split.scene.points))

    @cached_property
    def wrong(self) -> Indices:
        """The points that are not called by their own class."""
        scene = self.split.scene
        return np.flatnonzero(
            self.network.answers(self.split.scaling.apply(scene.points)) != as_answers(scene.labels)
        )

    @property
    def focus(self) -> int | None:
        """The unit of the first layer that is being pointed at."""
        return next((k for k in range(len(self.planes)) if unit_name(0, k) == self.view.focus), None)

    def unit(self, index: int) -> Classifier:
        return Classifier(LIFTS["sphere"], self.split.scene.scaling, self.planes[index])

    def colour(self, index: int) -> Colour:
        if isinstance(self.network, RCE):
            return POSITIVE if self.network.labels[index] > 0 else NEGATIVE
        return PLANE


def region_marks(split: Split, network: Network, window: Frame) -> list[Mark]:
    if isinstance(network, RCE):
        balls = split.scaling.undo(network.centers[:, None] + network.radii[:, None, None] * CIRCLE)
        marks: list[Mark] = []
        for k, (ball, label) in enumerate(zip(balls, network.labels, strict=True)):
            colour = POSITIVE if label > 0 else NEGATIVE
            marks += [
                Area([ball], colour, 0.1),
                Lines([ball], colour, 1.5, opacity=0.8, focus=unit_name(0, k)),
            ]
        return marks
    contours = Contours(split.field(network), window, GRID + 100 * (window.half > 8 * split.scaling.unit))
    # An MLP's score is half its log-odds. An RBF network's runs from about −½ to ½.
    sureness = np.tanh(contours.values[::2, ::2] * (2 / min(2, np.abs(contours.values).max() or 1)) / 2)
    return [Heat.of(np.maximum(sureness, 0.55 * sureness), window, 0.22), Lines(contours.curves(), INK, 3)]


def hollow_marks(split: Split) -> list[Mark]:
    """Test points are hollow."""
    positive = split.scene.labels > 0
    return [
        Badges(np.flatnonzero(split.held & positive), "disc", PAPER, 2.9),
        Badges(np.flatnonzero(split.held & ~positive), "triangle", PAPER, 2.1),
    ]


def network_marks(shown: Shown, window: Frame, units: bool = True, focus: int | None = None) -> list[Mark]:
    split, focus = shown.split, shown.focus if focus is None else focus
    marks = region_marks(split, shown.network, window)
    if units and not isinstance(shown.network, RCE):
        marks[1:1] = [
            Lines(Levels(shown.unit(k), window).curves(), PLANE, 1.5, opacity=0.75, focus=unit_name(0, k))
            for k in range(len(shown.planes))
        ]
    if focus is not None:
        levels = Levels(shown.unit(focus), window)
        marks += [Area(levels.area(), PLANE, 0.22), Lines(levels.curves(), PLANE, 4)]
    return [*marks, *hollow_marks(split), Badges(shown.wrong, "cross", ALARM)]


def planes_space(shown: Shown, which: Sequence[int] | None = None) -> Space:
    """The units as planes through the one bowl: each a lid on its own cut, and the one pointed at in full."""
    scene, frame = shown.split.scene, shown.view.frame
    space, radius = bowl_space(scene, frame, None), bowl_radius(scene, frame)
    units = range(len(shown.planes)) if which is None else which
    for colour in PLANE, POSITIVE, NEGATIVE:
        cuts = [
            bowl_section(shown.planes[k], radius)[::2]
            for k in units[:MAX_PLANES_IN_3D]
            if shown.colour(k) is colour
        ]
        if cuts:
            space.traces += [
                traces.polygons("lids", cuts, colour, 0.22),
                traces.lines("sections", cuts, colour, 5),
                traces.lines("shadows", [at_height(cut, 0.0) for cut in cuts], colour, 2),
            ]
    if shown.focus is not None:
        plane = shown.planes[shown.focus]
        space.traces += [
            *plane_traces(plane, radius, radius**2),
            traces.lines("section", [bowl_section(plane, radius)], INK, 9),
        ]
    if len(units) > MAX_PLANES_IN_3D:
        space.title += f" · the first {MAX_PLANES_IN_3D} of {len(units)} planes"
    return space


def surface_space(shown: Shown) -> Space:
    return score_space(shown.split.scene, shown.view.frame, shown.split.field(shown.network), shown.scores)
