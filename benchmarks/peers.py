"""The SVM's programme handed straight to Clarabel, with no modelling layer in between."""

import math

import clarabel
import numpy as np
from scipy import sparse


def clarabel_svm(features: np.ndarray, labels: np.ndarray, C: float) -> np.ndarray:
    """The weights (w, b)."""
    n, d = features.shape
    slacks = 0 if math.isinf(C) else n
    rows = sparse.csc_matrix(-labels[:, None] * np.column_stack([features, np.ones(n)]))
    if slacks:
        rows = sparse.bmat([[rows, -sparse.eye(n)], [None, -sparse.eye(n)]], format="csc")
    quadratic = sparse.diags(np.append(np.ones(d), np.zeros(1 + slacks)), format="csc")
    linear = np.append(np.zeros(d + 1), np.full(slacks, C))
    bounds = np.append(-np.ones(n), np.zeros(slacks))
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    cones = [clarabel.NonnegativeConeT(n + slacks)]
    return np.array(
        clarabel.DefaultSolver(quadratic, linear, rows, bounds, cones, settings).solve().x[: d + 1]
    )
