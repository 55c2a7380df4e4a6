"""A fit of the app, as a fitted estimator."""

import warnings
from typing import Any

from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning

from hsviz import estimators
from hsviz.geometry import Floats
from hsviz.models.model import Recipe


def repeated(recipe: Recipe, X: Floats, y: NDArray[Any]) -> Any:
    """It scales as the scene does, and so takes points in their own units. The picture has any warning."""
    model, rows = getattr(estimators, recipe.estimator)(**recipe.options), recipe.rows
    model._imposed = recipe.scaling
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(*((X, y) if rows is None else (X[rows], y[rows])))
    del model._imposed
    if rows is not None and getattr(model, "witness_", None) is not None:
        model.witness_ = rows[model.witness_]
    return model if recipe.step is None else model.at_step(recipe.step)
