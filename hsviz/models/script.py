"""Lines that the models' scripts share, and the steps that their histories score."""

import math

from hsviz.geometry.classifier import Classifier
from hsviz.models.model import Options
from hsviz.picture.charts import sampled_steps
from hsviz.state.scene import Scene

SUPPORT = 'print("support vectors:", model.support_)'
ERRORS = 'print("errors:", np.sum(model.predict(X) != t))'
SCORED = 200_000_000  # steps times points: beyond this, only evenly spread steps are scored
STEP_COST = 2_000  # what scoring one step costs besides its points, in points


def scored_steps(steps: int, points: int) -> list[int]:
    return sampled_steps(steps, SCORED // (points + STEP_COST)).tolist()


def construction(estimator: str, options: Options) -> str:
    """Such as "hsviz.SVM(lift='none', C=np.inf)"."""
    given = (f"{name}={'np.inf' if value == math.inf else repr(value)}" for name, value in options.items())
    return f"hsviz.{estimator}({', '.join(given)})"


def scaling_code(scene: Scene) -> list[str]:
    if scene.scaling.is_identity:
        return []
    return [
        "# The model is trained on scaled points, so w and b are scaled too.",
        f"mean, unit = np.array({scene.scaling.center}), np.array({tuple(scene.scaling.units.tolist())})",
        "X = (X - mean) / unit",
    ]


def circle_code(classifier: Classifier) -> list[str]:
    """Its centre and radius, in the units that the points came in."""
    scaling = classifier.scaling
    if classifier.region.radius is None:
        return []
    if scaling.is_identity:
        return ['print("centre:", model.region_.center, " radius:", model.region_.radius)']
    size = (
        '" radius:", model.region_.radius * unit[0]'
        if scaling.stretch == 1
        else '" radii:", model.region_.radius * unit'
    )
    return [f'print("centre:", mean + model.region_.center * unit, {size})']
