import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from hsviz.data.presets import PRESETS, preset
from hsviz.geometry.frame import Frame
from hsviz.learn import kernel_guesses, kernel_svm
from hsviz.learn.kernels import Gram, Kernel
from hsviz.learn.work import done

KERNELS = [Kernel("rbf", 3, 1), Kernel("rbf", 60, 1), Kernel("poly", 1, 2), Kernel("poly", 1, 5)]


@pytest.fixture(autouse=True, params=["with scikit-learn", "without"])
def host(request, monkeypatch):
    monkeypatch.setattr(kernel_guesses, "HAS_SCIKIT_LEARN", request.param != "without")


def fit_kernel(*given):
    return done(kernel_svm.fit_kernel(*given))


def refit_kernel(*given):
    return done(kernel_svm.refit_kernel(*given))


def problem(name, count, noise=0.1, seed=0):
    rows = preset(name, count, noise, seed)
    return rows[:, :2], rows[:, 2]


def options(kernel):
    return {"gamma": kernel.gamma} | ({"degree": kernel.degree, "coef0": 1} if kernel.name == "poly" else {})


def assert_optimal(fit, X, t, C):
    """The optimality conditions, on scikit-learn's kernel. They hold only at the optimum."""
    f = pairwise_kernels(X, X[fit.support], fit.kernel.name, **options(fit.kernel)) @ fit.signed[fit.support]
    alpha, margins = fit.signed * t, t * (f + fit.b)
    assert fit.scores == pytest.approx(f + fit.b, abs=1e-6) and not fit.capped
    assert alpha.min() >= 0 and alpha.max() <= C and abs(fit.signed.sum()) <= 1e-12 * alpha.sum()
    assert margins[alpha < C].min(initial=1) >= 1 - 1e-5 and margins[alpha > 0].max() <= 1 + 1e-5


@pytest.mark.parametrize("kernel", [*KERNELS, Kernel("rbf", 1e4, 1), Kernel("rbf", 1e-12, 1)])
def test_a_product_with_the_kernels_matrix(kernel):
    rng = np.random.default_rng(0)
    X, signed = rng.normal(size=(400, 2)) / 2, rng.normal(size=400) * (rng.random(400) < 0.5)
    expected = pairwise_kernels(X, metric=kernel.name, **options(kernel)) @ signed
    assert Gram(kernel, X).times(signed) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_score_over_a_grid_is_scikit_learns(kernel):
    (X, t), frame = problem("moons", 60), Frame(0.2, -0.1, 1.3)
    theirs = SVC(kernel=kernel.name, C=10, tol=1e-9, **options(kernel)).fit(X, t)
    expected = theirs.decision_function(frame.grid(9).reshape(-1, 2))
    assert fit_kernel(X, t, kernel, 10).field(frame, 9).ravel() == pytest.approx(expected, 1e-3, 1e-4)


@pytest.mark.parametrize("seed", range(60))
def test_random_problems_with_ties_and_repeats_are_solved(seed):
    rng = np.random.default_rng(seed)
    X, t = problem(rng.choice(list(PRESETS)), rng.choice([4, 30, 200]), rng.choice([0, 0.3]), seed)
    X, t = [(X, t), (np.round(3 * X) / 3, t), (np.vstack([X, X]), np.append(t, -t))][seed % 3]
    rbf, poly = Kernel("rbf", 10 ** rng.uniform(-1, 2), 1), Kernel("poly", 1, int(rng.integers(1, 5)))
    C = 10 ** rng.uniform(-2, 4)
    assert_optimal(fit_kernel(X, t, poly if seed % 2 else rbf, C), X, t, C)


@pytest.mark.parametrize("kernel", [KERNELS[0], KERNELS[3]])
def test_many_points_with_a_large_penalty(kernel):
    X, t = problem("moons", 6_000)
    assert_optimal(fit_kernel(X, t, kernel, 1e4), X, t, 1e4)


def test_a_kernel_too_narrow_for_a_lift():
    X, t = problem("moons", 600)
    kernel = Kernel("rbf", 300, 1)
    assert Gram(kernel, X).features(1e-3) is None
    assert_optimal(fit_kernel(X, t, kernel, 10), X, t, 10)


@pytest.mark.parametrize("kernel", [KERNELS[0], KERNELS[3]])
def test_the_lift_of_a_kernel(kernel):
    features = Gram(kernel, X := problem("moons", 200)[0]).features(1e-9)
    expected = pairwise_kernels(X, metric=kernel.name, **options(kernel))
    assert features.T @ features == pytest.approx(expected, abs=1e-5)


def test_a_far_outlier():
    X, t = problem("overlap", 1_500)
    X = np.vstack([[30, 0], X[1:]])
    assert_optimal(fit_kernel(X, t, KERNELS[0], 1e4), X, t, 1e4)


def test_a_class_of_one_point_among_many():
    X, _ = problem("overlap", 3_000)
    t = np.where(np.arange(3_000) == 7, 1.0, -1.0)
    assert_optimal(fit_kernel(X, t, KERNELS[0], 100), X, t, 100)


def test_with_no_free_support_vector_b_is_in_the_middle():
    fit = fit_kernel(np.array([[0.0, 0], [1, 0]]), np.array([-1.0, 1]), Kernel("poly", 1, 1), 0.5)
    assert fit.signed.tolist() == [-0.5, 0.5] and fit.scores == pytest.approx([-0.25, 0.25])


def test_a_refit_after_each_edit_ends_where_a_fresh_fit_does():
    (X, t), kernel, C = problem("overlap", 500), KERNELS[0], 30.0
    k = refit_kernel(X, t, kernel, C).support[0]
    for edit in "move", "relabel", "erase", "add", "C", "gamma":
        if edit == "move":
            X = X + 0.3 * (np.arange(len(X)) == k)[:, None]
        elif edit == "relabel":
            t = np.where(np.arange(len(X)) == k, -t, t)
        elif edit == "erase":
            X, t = np.delete(X, range(k, k + 9), axis=0), np.delete(t, range(k, k + 9))
        elif edit == "add":
            X, t = np.vstack([X, [0.1, 0.2]]), np.append(t, 1)
        else:
            kernel, C = (kernel, 70.0) if edit == "C" else (Kernel("rbf", 4, 1), C)
        warm, fresh = refit_kernel(X, t, kernel, C), fit_kernel(X, t, kernel, C)
        assert_optimal(warm, X, t, C)
        assert warm.support.tolist() == fresh.support.tolist()
