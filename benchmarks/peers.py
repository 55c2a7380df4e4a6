"""The SVM's programme handed straight to Clarabel, with no modelling layer in between.

As a script, it does the work of `hsviz fit` on a table of x, y and a class.
"""

import math
import sys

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


if __name__ == "__main__":
    import pandas as pd

    table = pd.read_csv(sys.argv[1])
    points, kinds = table.iloc[:, :2].to_numpy(), table.iloc[:, 2]
    points = points - points.mean(axis=0)
    points /= np.sqrt((points**2).sum(axis=1).mean())
    lifted = np.column_stack([points, (points**2).sum(axis=1)])
    print(clarabel_svm(lifted, np.where(kinds == kinds.max(), 1.0, -1.0), 1.0))
