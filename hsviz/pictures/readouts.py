"""The numbers beside the views."""

import numpy as np

from hsviz.geometry.classifier import Classifier, as_plane
from hsviz.geometry.regions import KINDS, Region, distances
from hsviz.learn.validation import Tally
from hsviz.pictures.blocks import Readout, Readouts
from hsviz.pictures.runs import Moment
from hsviz.pictures.units import digits, is_scaled, named, variables
from hsviz.pictures.words import case_name, number, place, vector
from hsviz.scene import Scene


def region_rows(classifier: Classifier) -> list[Readout]:
    region = classifier.region
    if not isinstance(region, Region):
        return [Readout("Boundary", case_name(region))]
    case = f"{KINDS.index(region.kind) + 1} · {case_name(region)}"
    rows = [Readout("Case", case, "Which of the five kinds of region in Stein's theorem this is.")]
    if region.center is not None and region.radius is not None:
        radius, stretch = region.radius, region.scaling.stretch
        rows += [
            Readout(
                "Centre", place(region.center, radius / 10, stretch) if radius else vector(region.center)
            ),
            Readout("Radius", number(radius))
            if stretch == 1
            else Readout("Radii", vector([radius, radius * stretch]), "Along x and along y."),
        ]
    return rows


def weight_rows(scene: Scene, classifier: Classifier) -> list[Readout]:
    terms, (*w, b), figures = (
        variables(scene, ", ".join(classifier.lift.terms)),
        classifier.weights,
        digits(scene),
    )
    return [
        Readout(named(scene, "w"), vector(w, figures), f"The weights of {terms}. The paper calls them a."),
        Readout(named(scene, "b"), number(b, figures), "The bias. The paper's threshold θ is −b."),
    ]


def error_rows(scene: Scene, tally: Tally) -> list[Readout]:
    help = "Points that are not called by their own colour. A point is called blue where f ≥ 0."
    rows = [Readout("Errors", f"{len(tally.wrong):,} of {len(scene.rows):,}", help)]
    if tally.on_boundary:
        help = "With f = 0 they are called blue, so they are no errors. A perceptron still corrects for them."
        rows.append(Readout("Blue, on the boundary", f"{tally.on_boundary:,}", help))
    return rows


def scaling_rows(scene: Scene) -> list[Readout]:
    scaling = scene.scaling
    if scaling.is_identity:
        return []
    divisor = number(scaling.unit, 3) if scaling.stretch == 1 else vector(scaling.units, 3)
    help = "Points are centred and divided before the lift. The weights and the margin refer to the result."
    center = place(scaling.center, scaling.unit, scaling.stretch)
    return [Readout("Centred on", center, help), Readout("Divided by", divisor, help)]


def moment_readouts(moment: Moment) -> Readouts:
    scene, classifier = moment.scene, moment.classifier
    if classifier is None:
        return Readouts([Readout("Points", f"{len(scene.rows):,}"), *scaling_rows(scene)])
    rows = [*region_rows(classifier), *weight_rows(scene, classifier), *error_rows(scene, moment.tally)]
    solution = moment.solution
    if solution and solution.w.any():
        rows.append(
            Readout(named(scene, "Margin"), number(solution.margin), "1/‖w‖, measured in the lifted space.")
        )
    plane = as_plane(classifier.weights, classifier.lift)
    measurable = scene.scaling.stretch == 1 and classifier.weights[:-1].any() and not len(moment.wrong)
    if (
        plane is not None
        and measurable
        and not (solution and scene.lift.name == "none" and not is_scaled(scene))
    ):
        gaps = np.abs(distances(plane, scene.scaling.apply(scene.points))) * scene.scaling.unit
        nearest = 0.0 if moment.tally.on_boundary else float(gaps.min())
        rows.append(
            Readout("Clearance", number(nearest), "From the boundary to the nearest point, in the plane.")
        )
    if solution and scene.settings.margin == "soft":
        gap = "< 10⁻¹²" if solution.gap < 1e-12 else number(solution.gap, 2)
        rows.append(Readout("Duality gap", gap, "Relative to the objective. Zero proves the answer optimal."))
    return Readouts(rows + scaling_rows(scene))
