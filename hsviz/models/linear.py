"""What the models that learn a hyperplane on the lifted points share."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar

import numpy as np

from hsviz.compute.jobs import JOBS
from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.regions import distances
from hsviz.learn.run import Run
from hsviz.learn.validation import Tally
from hsviz.learn.witness import Witness
from hsviz.models.model import Model, Options, Outline, Recipe, RunStep, Sample
from hsviz.models.script import ERRORS, circle_code, scaling_code, scored_steps
from hsviz.models.witness import explain_witness, ways_out
from hsviz.picture.blocks import Block, Button, Readout, Readouts
from hsviz.picture.charts import sampled_steps
from hsviz.picture.formatting import errors_sentence, number, prediction
from hsviz.picture.marks import Badges, Lines, Mark, error_marks
from hsviz.picture.palette import ALARM
from hsviz.picture.picture import Blocks, Picture, Plane, Space, Status, Timeline
from hsviz.state.scene import Scene
from hsviz.state.settings import DataSettings, Settings, ViewSettings
from hsviz.state.view import View
from hsviz.views.boundaries import Levels, boundary_marks, case_bands, ghost
from hsviz.views.controls import lift_choice
from hsviz.views.readouts import case_rows, circle_rows, error_rows, scaling_rows, weight_rows
from hsviz.views.scores import tally_of, wrong_points
from hsviz.views.space import Accents, classifier_space

BANDS = 400  # the steps sampled to colour a timeline


class LinearModel[R: Run](Model[R]):
    """A new one needs only `name`, `label` and `train`. Its options begin with `lift`."""

    def options(self, settings: Settings) -> Options:
        return {"lift": settings[DataSettings].lift}

    def controls(self, scene: Scene) -> Blocks:
        return Blocks(bar=[lift_choice(scene)])

    def key(self, scene: Scene, **changes: Any) -> Hashable:
        """Equal for scenes that have the same run."""
        return self.name, scene.problem, *(self.options(scene.settings) | changes).values()

    def run(self, scene: Scene, **changes: Any) -> R:
        """As far as it has got. Asking again takes it further."""
        options = self.options(scene.settings) | changes
        return JOBS.advance(
            self.key(scene, **changes), lambda: self.train(Sample.of(scene), **options), scene.size
        )[0]

    def at(self, scene: Scene, view: View) -> LinearStep[R]:
        return LinearStep(scene, self.run(scene), view, self.subject)

    def report(self, run: R) -> dict[str, Any]:
        """What `hsviz fit` prints of a run, besides its weights."""
        return {}


@dataclass(frozen=True, eq=False)
class LinearStep[R: Run](RunStep):
    run: R
    view: View
    subject: str = "The model"

    noun: ClassVar[str] = "Step"
    has_margins: ClassVar[bool] = False

    @property
    def step(self) -> int:
        return self.view.step_of(self.run.steps)

    @property
    def at_end(self) -> bool:
        return self.step == self.run.steps

    @cached_property
    def classifier(self) -> Classifier | None:
        """None where a hard margin was asked for, and there is none."""
        weights = self.run.answer if self.at_end else self.run.weights[self.step]
        return None if weights is None else Classifier(self.scene.lift, self.scene.scaling, weights)

    @property
    def plane(self) -> Floats | None:
        return self.classifier.plane if self.classifier else None

    @property
    def witness(self) -> Witness | None:
        return self.run.witness if self.at_end else None

    @cached_property
    def tally(self) -> Tally:
        return (
            tally_of(self.scene, self.classifier.weights) if self.classifier else Tally(np.empty(0, np.intp))
        )

    @property
    def outcome(self) -> str:
        """The region and any errors, in words."""
        assert self.classifier is not None
        return f"{prediction(self.subject, self.classifier.region)} {errors_sentence(self.tally)}".strip()

    def status(self) -> Status:
        if self.witness:
            return Status(explain_witness(self.scene, self.witness.indices), ways_out(self.scene), alarm=True)
        return Status(self.outcome)

    def remark(self) -> str:
        """Whatever is unusual about the answer, as a sentence."""
        flat = self.classifier and not self.classifier.weights[:-1].any()
        return f"{self.subject} has w = 0, and so no boundary." if flat else ""

    def outline(self) -> Outline | None:
        if not self.classifier:
            return None
        curves = Levels(self.classifier, self.view.window).curves()
        return Outline(curves, len(self.tally.wrong), self.remark(), self.run.ending == "running")

    def accents(self) -> Accents:
        if not (witness := self.witness):
            return Accents()
        sides = [witness.indices[self.scene.labels[witness.indices] == t] for t in (1, -1)]
        edges = [(np.array(pair), np.eye(2)) for side in sides for pair in combinations(side, 2)]
        return Accents(alarmed=witness.indices, links=edges)

    def boundary(self) -> list[Mark]:
        assert self.classifier is not None
        return boundary_marks(self.classifier, self.view.window, self.has_margins)

    def own_marks(self, stepping: bool) -> list[Mark]:
        return []

    def _marks(self, stepping: bool) -> list[Mark]:
        scene, window, accents, marks = self.scene, self.view.window, self.accents(), []
        if self.classifier:
            marks += self.boundary()
            if stepping:
                marks.insert(1, ghost(self.classifier.with_weights(self.run.weights[self.step - 1]), window))
        if scene.lift.is_flat or (self.witness and scene.lift.space == "bowl"):
            links = [shares @ scene.points[indices] for indices, shares in accents.links]
            marks.append(
                Lines(links, accents.link_colour, 2.5, means="edge of a hull" if self.witness else "gap")
            )
        return [
            *marks,
            *self.own_marks(stepping),
            Badges(accents.ringed, "ring", means="support vector" if self.at_end else "in use"),
            error_marks(self.tally.wrong),
            Badges(accents.alarmed, "halo", ALARM, 16, means="witness"),
        ]

    def _space(self) -> Space:
        return classifier_space(
            self.scene, self.view.frame, self.classifier, self.has_margins, self.accents()
        )

    def picture(self, stepping: bool = True) -> Picture:
        """`stepping` marks the boundary of the step before, and whatever changed it."""
        run, on_bowl = self.run, self.scene.lift.space == "bowl"
        bands = case_bands(run.weights[sampled_steps(run.steps, BANDS)]) if on_bowl else []
        region = self.classifier.region.kind if self.classifier else "none"
        return Picture(
            self.status(),
            Plane(region, self._marks(stepping and 0 < self.step < run.steps)),
            space=self._space if self.scene[ViewSettings].space else None,
            timeline=Timeline(self.step, run.steps, self.noun, bands),
            pending=run.ending == "running",
        )

    def clearance(self) -> list[Readout]:
        scaling, plane = self.scene.scaling, self.plane
        if plane is None or not plane[:-1].any() or scaling.stretch != 1 or len(self.tally.wrong):
            return []
        gaps = np.abs(distances(plane, scaling.apply(self.scene.points))) * scaling.unit
        nearest = 0.0 if self.tally.on_boundary else float(gaps.min())
        return [
            Readout("Clearance", number(nearest), "From the boundary to the nearest point, in the plane.")
        ]

    def own_rows(self) -> list[Readout]:
        return []

    def own_details(self) -> list[Readout]:
        return self.clearance()

    def readouts(self) -> list[Readout]:
        if not self.classifier:
            return [Readout("Points", f"{len(self.scene.rows):,}")]
        return [*circle_rows(self.classifier), *self.own_rows(), *error_rows(self.scene, self.tally)]

    def details(self) -> list[Block]:
        scene, classifier = self.scene, self.classifier
        rows = [*case_rows(classifier), *weight_rows(scene, classifier)] if classifier else []
        blocks: list[Block] = [Readouts([*rows, *self.own_details(), *scaling_rows(scene)])]
        if self.plane is not None:
            blocks.append(Button("tilt", "Tilt this plane by hand", help="Open this step in Five cases."))
        return blocks

    def own_columns(self, step: int) -> dict[str, Any]:
        return {}

    def history(self) -> Iterator[list[Any]]:
        scene, scored = self.scene, set(scored_steps(self.step, len(self.scene.rows)))
        yield [
            "step",
            *self.own_columns(0),
            *(f"w{k + 1}" for k in range(len(scene.lift.terms))),
            "b",
            "errors",
        ]
        for step, weights in enumerate(self.run.weights[: self.step + 1]):
            wrong = len(wrong_points(scene, weights)) if step in scored else ""
            yield [step, *self.own_columns(step).values(), *weights.tolist(), wrong]

    def recipe_with(self, estimator: str, options: Options, rows: Indices | None = None) -> Recipe:
        step = None if self.at_end else self.step
        return Recipe(estimator, options | {"standardize": False}, self.scene.scaling, rows, step)

    def script_around(self, fitting: list[str], summary: str) -> list[str]:
        """A whole script, given the lines that make `model`, and one that sums up its finished run."""
        assert self.classifier is not None
        return [
            *scaling_code(self.scene),
            *fitting,
            summary if self.at_end else f"model = model.at_step({self.step})  # the step on screen",
            'print("w =", model.coef_, " b =", model.intercept_)',
            *circle_code(self.classifier),
            ERRORS,
        ]
