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
from hsviz.data.points import Points, Wishes, points_of
from hsviz.data.tables import listed, table_of
from hsviz.geometry import Floats
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.lifts import LIFTS
from hsviz.geometry.scaling import Scaling, spread_ratio, units_differ
from hsviz.learn.fitting import DEFAULT_C, Fit, fit_perceptron, fit_svm
from hsviz.learn.hard_margin import HardRun
from hsviz.learn.perceptron import PerceptronRun
from hsviz.learn.run import Run
from hsviz.learn.soft_margin import SoftRun
from hsviz.learn.validation import Tally
from hsviz.limits import MAX_FILE_BYTES, MAX_PERCEPTRON_WORK, MAX_POINTS, MAX_UPDATES, Refusal
from hsviz.pictures.words import count, describe, spreads
from hsviz.scene import Scene
from hsviz.settings import DECLARED, DEFAULTS
from hsviz.view import View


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
    wishes = Wishes(**{each.name: getattr(options, each.name) for each in fields(Wishes)})
    table = table_of(cells_of(data, wishes.sheet), most)
    points = points_of(table, wishes, most)
    if len(points.classes) > 2 and wishes.positive is None:
        name = points.columns[2]
        raise Refusal(
            f"The column “{name}” has {len(points.classes)} classes: {listed(points.classes)}. Choose "
            "one with --positive, or another column with --label."
        )
    for remark in [*points.warnings, *points.guesses]:
        print(f"hsviz: {printable(remark)}", file=sys.stderr)
    return points


def _in_file_units(classifier: Classifier) -> tuple[list[str], list[float]]:
    """The terms, and (w, b) on them. With each column scaled, x² + y² comes apart into x² and y²."""
    lift, scaling, weights = classifier.lift, classifier.scaling, classifier.weights
    if scaling.stretch == 1 or lift.name != "sphere":
        return list(lift.terms), (lift.unscale(weights, scaling) + 0.0).tolist()
    a1, a2, q, b = weights.tolist()
    spread = LIFTS["quadratic"].unscale(np.array([a1, a2, q, 0, q, b]), scaling)
    return ["x", "y", "x²", "y²"], (np.delete(spread, 3) + 0.0).tolist()


def _scaling(places: Floats, options: Namespace) -> tuple[str, Scaling]:
    """The linear SVM is left unscaled unless asked, so that C has its textbook meaning."""
    scale, textbook = options.scale, options.model == "svm" and options.lift == "none"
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


def _result(fitted: Fit[Run], points: Points, separable: bool) -> dict[str, Any]:
    run, classifier = fitted.run, fitted.classifier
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
        if region.radius is not None and (stretch := fitted.scaling.stretch) != 1:
            result["region"] |= {"radius": None, "radii": [region.radius, region.radius * stretch]}
    if isinstance(run, HardRun | SoftRun) and run.solution:
        result["support"] = run.solution.support.tolist()
    if isinstance(run, PerceptronRun):
        result["updates"] = run.steps
    if run.witness:
        result["witness"] = sorted(points.lines[run.witness.indices].tolist())
    return result


def _in_words(result: dict[str, Any], fitted: Fit[Run]) -> list[str]:
    (x, y, label), (negative, positive) = result["columns"], result["classes"]
    lines = [
        f"{result['points']:,} points: x is “{x}”, y is “{y}”, and “{label}” is {positive} against "
        f"{negative}."
    ]
    if "witness" in result:
        lines.append(
            f"No {fitted.lift.boundary} separates them. Lines {', '.join(map(str, result['witness']))} "
            "prove it."
        )
    if not fitted.classifier:
        return [*lines, "Give a finite --C to allow errors."]
    if fitted.run.ending == "out of budget":
        lines.append(
            f"They can be separated, but {result['updates']:,} updates were not enough. Try the SVM."
        )
    elif result["separable"] and result["errors"]:
        lines.append("They can be separated: a larger --C, or inf, would make no errors.")
    rows = {
        "region": describe(fitted.classifier.region, positive, negative),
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
    rows |= (
        {"updates": f"{result['updates']:,}"}
        if "updates" in result
        else {"support": f"{len(result['support']):,} vectors"}
    )
    return lines + [f"{name:<10} {value}" for name, value in rows.items()]


def _save_page(options: Namespace, fitted: Fit[Run], points: Points, names: list[str], C: float) -> None:
    from hsviz.exchange.standalone import standalone

    scaling = fitted.scaling
    settings = {
        "learner": options.model,
        "lift": options.lift,
        "names": [*names[:2], points.positive, points.negative],
        "scaling": None if scaling.is_identity else (*scaling.center, scaling.unit),
        "stretch": scaling.stretch,
        "budget": max(1, fitted.run.steps) if fitted.run.ending == "out of budget" else MAX_UPDATES,
    } | ({} if math.isinf(C) else {"margin": "soft", "C": C})
    scene = Scene(points.rows, DEFAULTS.changed(settings))
    try:
        options.html.write_bytes(standalone("lab", scene, View(scene.frame)))
    except OSError as error:
        raise Refusal(f"Cannot write {options.html}: {error.strerror}.") from error


def fit(options: Namespace) -> None:
    if options.C is not None and options.model != "svm":
        raise Refusal("--C belongs to the SVM. The perceptron has none.")
    C = DEFAULT_C if options.C is None else options.C
    if math.inf != C:
        DECLARED["C"].metadata["check"]("Unless it is inf, --C", C)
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

    places, labels = np.asfortranarray(points.rows[:, :2]), points.rows[:, 2].copy()
    scale, scaling = _scaling(places, options)
    hard = fit_svm(places, labels, options.lift, scaling, math.inf)
    if options.model == "perceptron":
        budget = min(MAX_UPDATES, MAX_PERCEPTRON_WORK // len(labels))
        fitted: Fit[Run] = fit_perceptron(places, labels, options.lift, scaling, budget)
    else:
        fitted = hard if math.isinf(C) else fit_svm(places, labels, options.lift, scaling, C)
    names = list(points.columns)
    result = {"points": len(labels), "columns": names, "classes": [points.negative, points.positive]}
    result |= _result(fitted, points, not hard.run.witness) | {
        "skipped": points.skipped.tolist(),
        "scale": scale,
    }
    if options.html:
        _save_page(options, fitted, points, names, C)
    print(json.dumps(result) if options.json else "\n".join(map(printable, _in_words(result, fitted))))
