import cvxpy as cp
import numpy as np


def solve(X: np.ndarray, t: np.ndarray, C: float) -> tuple[str, list[float]]:
    """The solver's status, and (w, b) if it has any."""
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cost, least = cp.sum_squares(w) / 2, 1
    if np.isfinite(C):  # the soft margin
        slack = cp.Variable(len(t), nonneg=True)
        cost += C * cp.sum(slack)
        least = 1 - slack
    constraints = [cp.multiply(t, X @ w + b) >= least]
    problem = cp.Problem(cp.Minimize(cost), constraints)
    try:
        problem.solve(cp.CLARABEL)
    except cp.SolverError:
        return cp.SOLVER_ERROR, []
    if w.value is None:
        return problem.status, []
    return problem.status, np.append(w.value, b.value).tolist()
