"""The numbers beside the views."""

from hsviz.geometry.classifier import Classifier
from hsviz.geometry.regions import KINDS, Region
from hsviz.learn.validation import Tally
from hsviz.picture.blocks import Readout
from hsviz.picture.formatting import case_name, number, place, vector
from hsviz.state.scene import Scene
from hsviz.views.units import digits, named, variables


def case_rows(classifier: Classifier) -> list[Readout]:
    if not isinstance(region := classifier.region, Region):
        return []
    case = f"{KINDS.index(region.kind) + 1} · {case_name(region)}"
    return [Readout("Case", case, "Which of the five kinds of region this is.")]


def circle_rows(classifier: Classifier) -> list[Readout]:
    region, rows = classifier.region, []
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
        Readout(named(scene, "w"), vector(w, figures), f"The weights of {terms}."),
        Readout(named(scene, "b"), number(b, figures), "The bias."),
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


def missing_class(scene: Scene) -> str:
    if not len(scene.rows):
        return "Click on the plane to add a point, or choose a set from Data."
    have, need = ("blue", "Orange") if scene.labels[0] > 0 else ("orange", "Blue")
    return f"All the points are {have}, so there is nothing to separate. Choose {need} and add one."
