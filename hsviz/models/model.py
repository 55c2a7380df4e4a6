"""What a model is. The lab, the topics, `hsviz fit`, the exports and the estimators know it only by this."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Literal

from hsviz.geometry import Floats, Indices
from hsviz.geometry.scaling import Scaling
from hsviz.picture.blocks import Block, Readout
from hsviz.picture.picture import Blocks, Handler, Picture, Space, Status, Timeline
from hsviz.state.scene import Scene
from hsviz.state.settings import Settings, ViewSettings
from hsviz.state.view import View
from hsviz.views.readouts import missing_class
from hsviz.views.space import classifier_space

Options = dict[str, Any]  # all that decides a run, under the names that the model's estimator gives them


@dataclass(frozen=True, eq=False)
class Sample:
    """Points to train on, after any scaling."""

    points: Floats
    labels: Floats
    importance: Floats | None = None  # of each point
    watched: bool = True  # otherwise only the end is wanted, and training need not pause or keep its steps

    @staticmethod
    def of(scene: Scene) -> Sample:
        return Sample(scene.scaling.apply(scene.points), scene.labels)


@dataclass(frozen=True, eq=False)
class Recipe:
    """How one of the library's estimators repeats a fit."""

    estimator: str
    options: Options
    scaling: Scaling
    rows: Indices | None = None  # those that it trains on, in order, unless that is all of them
    step: int | None = None  # of its run, unless that is the last


@dataclass(frozen=True, eq=False)
class Outline:
    curves: Sequence[Floats]  # the boundary, within the view
    errors: int
    remark: str = ""  # whatever is unusual about the answer, as a sentence
    pending: bool = False


@dataclass(frozen=True, eq=False)
class RunStep(ABC):
    """One step of a model's run on a scene. The last step shows the verdict."""

    scene: Scene

    @abstractmethod
    def picture(self) -> Picture:
        """The sentence, the views and the timeline. A page adds its controls and panels."""

    @property
    def plane(self) -> Floats | None:
        """Its boundary as one plane through the bowl, if it is one."""
        return None

    def outline(self) -> Outline | None:
        """For showing it beside others. None if it has no answer."""
        return None

    def readouts(self) -> list[Readout]:
        """The few numbers that a newcomer needs."""
        return []

    def details(self) -> list[Block]:
        """The rest, which the lab folds away."""
        return []

    def history(self) -> Iterator[list[Any]] | None:
        """A header, and a row for each step so far, if the run has steps."""
        return None

    def recipe(self) -> Recipe | None:
        """None if the model has no estimator, or this step has no answer."""
        return None

    def script(self) -> list[str] | None:
        """Lines of Python that repeat this fit on the arrays X and t, if the model has an estimator."""
        return None


class Model[R](ABC):
    """R is the type of its runs. Its settings are a `SettingsGroup` in its own file."""

    name: str  # as links store it
    label: str
    subject: str = "The model"  # of a sentence about it
    page: ClassVar[Literal["lab", "networks", "compare"]] = "lab"  # where it is offered
    solves: ClassVar[bool] = False  # only its answer matters, so the lab folds its playback away
    events: ClassVar[Mapping[str, Handler]] = {}  # of controls that do more than set the setting they name

    @abstractmethod
    def options(self, settings: Settings) -> Options: ...

    @abstractmethod
    def train(self, sample: Sample, *arguments: Any, **options: Any) -> Iterator[R]:
        """The run so far, again and again, so that a long one can be worked on in slices."""

    @abstractmethod
    def at(self, scene: Scene, view: View) -> RunStep:
        """The step that the view asks for. The scene has points of both classes."""

    def controls(self, scene: Scene) -> Blocks:
        return Blocks()

    def more_controls(self, scene: Scene) -> list[Block]:
        """Those that the lab folds away."""
        return []

    def empty_space(self, scene: Scene, view: View) -> Space:
        """The 3D view while there is nothing to train on."""
        return classifier_space(scene, view.frame, None)

    def fit(self, sample: Sample, **options: Any) -> R:
        """The whole run, at once."""
        return deque(self.train(replace(sample, watched=False), **options), maxlen=1)[0]

    def picture(self, scene: Scene, view: View) -> Picture:
        """That of a step, or a request for more points."""
        if scene.has_both_classes:
            return self.at(scene, view).picture()
        return self.untrained(scene, view, missing_class(scene)).changed(
            timeline=Timeline(0, 0, folded=self.solves)
        )

    def untrained(self, scene: Scene, view: View, sentence: str) -> Picture:
        """The points alone, in both views."""
        space = partial(self.empty_space, scene, view) if scene[ViewSettings].space else None
        return Picture(Status(sentence), space=space)


LEARNERS: dict[str, Model[Any]] = {}  # those of the lab
NETWORKS: dict[str, Any] = {}


def register(*models: Model[Any]) -> dict[str, Model[Any]]:
    LEARNERS.update({model.name: model for model in models if model.page == "lab"})
    NETWORKS.update({model.name: model for model in models if model.page == "networks"})
    return {model.name: model for model in models}
