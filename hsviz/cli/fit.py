"""`hsviz fit`: a table in, and a fitted region out."""

import json
import math
import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from hsviz.data.files import cells_of
from hsviz.data.points import ImportOptions, Points, other_labels, points_of
from hsviz.data.tables import listed, table_of
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.lifts import LIFTS, QUADRATIC, Lift
from hsviz.geometry.scaling import Scaling, spread_ratio, units_differ
from hsviz.learn.run import Run
from hsviz.learn.validation import Tally
from hsviz.limits import MAX_FILE_BYTES, MAX_PERCEPTRON_WORK, MAX_POINTS, MAX_UPDATES, Refusal
from hsviz.models.linear import LinearModel
from hsviz.models.model import LEARNERS, Sample
from hsviz.models.svm import SVM
from hsviz.picture.formatting import count, describe, spreads
from hsviz.state.scene import Scene
from hsviz.state.settings import DECLARED, DEFAULTS, Settings
from hsviz.state.view import View

DEFAULT_C = 1.0  # as in the library
FITTED = {name: model for name, model in LEARNERS.items() if isinstance(model, LinearModel)}


def printable(text: str) -> str:
    """On one line, and without codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error


def read_points(data: bytes, options: Namespace, most: int | None) -> Points:
    """Rows that are left out, and guesses that may be wrong, are reported on standard error."""
    choices = ImportOptions(**{each.name: getattr(options, each.name) for each in fields(ImportOptions)})
    table = table_of(cells_of(data, choices.sheet), most)
    points = points_of(table, choices, most)
    if len(points.classes) > 2 and choices.positive is None:
        name = points.columns[2]
        raise Refusal(
            f"The column “{name}” has {len(points.classes)} classes: {listed(points.classes)}. Choose "
            f"one with --positive, or another column with --label.{other_labels(table, table.column(name))}"
        )
    for remark in [*points.warnings, *points.guesses]:
        print(f"hsviz: {printable(remark)}", file=sys.stderr)
    return points


def _in_file_units(classifier: Classifier) -> tuple[list[str], list[float]]:
    """The terms, and (w, b) on them. With each column scaled, x² + y² comes apart into x² and y²."""
    lift, scaling, weights = classifier.lift, classifier.scaling, classifier.weights
    if scaling.stretch == 1 or lift.space != "bowl":
        return list(lift.terms), (lift.unscale(weights, scaling) + 0.0).tolist()
    a1, a2, q, b = weights.tolist()
    spread = QUADRATIC.unscale(np.array([a1, a2, q, 0, q, b]), scaling)
    return ["x", "y", "x²", "y²"], (np.delete(spread, 3) + 0.0).tolist()


def _scaling(places: Floats, options: Namespace) -> tuple[str, Scaling]:
    """The linear SVM is left unscaled unless asked, so that C has its textbook meaning."""
    scale, textbook = options.scale, options.C is not None and LIFTS[options.lift].is_flat
    if scale == "auto":
        scale = "none" if textbook else "each" if units_differ(places) else "together"
        if units_differ(places):
            advice = (
                "Try --scale each."
                if textbook
                else "So each column is scaled by its own spread; see --scale."
            )
            print(f"hsviz: {spreads(places)}. {advice}", file=sys.stderr)
    stretch = spread_ratio(places) if scale == "each" else 1.0
    return scale, Scaling.identity() if scale == "none" else Scaling.of(places, stretch)


def _result(run: Run, classifier: Classifier | None, points: Points, separable: bool) -> dict[str, Any]:
    result: dict[str, Any] = {
        "separable": separable,
        **dict.fromkeys(["errors", "on_boundary", "terms", "coef", "intercept", "support", "region"]),
    }
    if classifier:
        terms, (*coef, intercept) = _in_file_units(classifier)
        region, tally = classifier.region, Tally.of(classifier.score(points.rows[:, :2]), points.rows[:, 2])
        center = None if region.center is None else region.center.tolist()
        result |= {
            "errors": len(tally.wrong),
            "on_boundary": tally.on_boundary,
            "terms": terms,
            "coef": coef,
            "intercept": intercept,
            "region": {"kind": region.kind, "center": center, "radius": region.radius},
        }
        if region.radius is not None and (stretch := classifier.scaling.stretch) != 1:
            result["region"] |= {"radius": None, "radii": [region.radius, region.radius * stretch]}
    if run.witness:
        result["witness"] = sorted(points.lines[run.witness.indices].tolist())
    return result


def _in_words(result: dict[str, Any], run: Run, classifier: Classifier | None, lift: Lift) -> list[str]:
    (x, y, label), (negative, positive) = result["columns"], result["classes"]
    lines = [
        f"{result['points']:,} points: x is “{x}”, y is “{y}”, and “{label}” is {positive} against "
        f"{negative}."
    ]
    if "witness" in result:
        lines.append(
            f"No {lift.boundary} separates them. Lines {', '.join(map(str, result['witness']))} prove it."
        )
    if not classifier:
        return [*lines, "Give a finite --C to allow errors."]
    if result.get("converged") is False:
        lines.append("The weights have not settled. With no penalty, they grow for ever on separable points.")
    elif run.ending == "out of budget":
        lines.append(f"They can be separated, but {run.steps:,} updates were not enough. Try the SVM.")
    elif result["separable"] and result["errors"] and result["support"]:
        lines.append("They can be separated: a larger --C, or inf, would make no errors.")
    rows = {
        "region": describe(classifier.region, positive, negative),
        "errors": f"{result['errors']:,}",
        "separable": "yes" if result["separable"] else "no",
        "coef": ", ".join(
            f"{weight:.10g} ({term})" for weight, term in zip(result["coef"], result["terms"], strict=True)
        ),
        "intercept": f"{result['intercept']:.10g}",
    }
    if result["on_boundary"]:
        rows["errors"] += (
            f", with {count(result['on_boundary'], 'point')} of {positive} exactly on the boundary"
        )
    if "updates" in result:
        rows["updates"] = f"{result['updates']:,}"
    if result["support"]:
        rows["support"] = f"{len(result['support']):,} vectors"
    return lines + [f"{name:<10} {value}" for name, value in rows.items()]


def _save_page(path: Path, points: Points, scaling: Scaling, settings: Settings, learner: str) -> None:
    from hsviz.exchange.standalone import standalone

    scene = Scene(points.rows, settings).changed(
        names=[*points.columns[:2], points.positive, points.negative],
        scaling=None if scaling.is_identity else (*scaling.center, scaling.unit),
        stretch=scaling.stretch,
        learner=learner,
    )
    try:
        path.write_bytes(standalone("lab", scene, View(scene.frame)))
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error


def fit(options: Namespace) -> None:
    model, settings = FITTED[options.model], DEFAULTS.changed({"lift": options.lift})
    if "C" in model.options(settings):
        options.C = DEFAULT_C if options.C is None else options.C
        if math.inf != options.C:
            DECLARED["C"].metadata["check"]("Unless it is inf, --C", options.C)
            settings = settings.changed({"margin": "soft", "C": options.C})
        settings = settings.changed(
            {"penalised": math.isfinite(options.C)} if model.name == "logistic" else {}
        )
    elif options.C is not None:
        raise Refusal(f"--C belongs to the SVM and to logistic regression. {model.subject} has none.")
    if (
        options.html
        and options.html.exists()
        and options.file.exists()
        and options.html.samefile(options.file)
    ):
        raise Refusal("--html would overwrite the table itself.")
    points = read_points(read_file(options.file), options, None)
    if options.html and len(points.rows) > MAX_POINTS:
        raise Refusal(f"--html takes at most {MAX_POINTS:,} points, and the table has {len(points.rows):,}.")

    places, labels, lift = (
        np.asfortranarray(points.rows[:, :2]),
        points.rows[:, 2].copy(),
        LIFTS[options.lift],
    )
    scale, scaling = _scaling(places, options)
    settings = settings.changed({"budget": min(MAX_UPDATES, MAX_PERCEPTRON_WORK // len(labels))})
    sample = Sample(scaling.apply(places), labels)
    run = model.fit(sample, **model.options(settings))
    classifier = None if run.answer is None else Classifier(lift, scaling, run.answer)
    separable = not (run.witness or SVM.fit(sample, lift=lift.name, C=math.inf).witness)
    result = {"points": len(labels), "columns": points.columns, "classes": [points.negative, points.positive]}
    result |= _result(run, classifier, points, separable) | model.report(run)
    result |= {"skipped": points.skipped.tolist(), "scale": scale}
    if options.html:
        _save_page(options.html, points, scaling, settings, model.name)
    lines = [json.dumps(result)] if options.json else map(printable, _in_words(result, run, classifier, lift))
    print("\n".join(lines))
