import numpy as np
import pytest
from sklearn.cluster import KMeans

from hsviz import AugmentedMLP, RBFNetwork, RCENetwork
from hsviz.data.presets import preset
from hsviz.learn.networks.clusters import k_means
from hsviz.learn.networks.mlp import AUGMENTS, MLP, Bounds, Layout, Passes, initial, train_mlp


def sample(name, count=200, seed=0, noise=0.03):
    rows = preset(name, count, noise, seed)
    return rows[:, :2], rows[:, 2]


@pytest.mark.parametrize("bounded", [False, True])
@pytest.mark.parametrize("hidden", [(1,), (4,), (3, 2), (2, 3, 2)])
@pytest.mark.parametrize("augment", AUGMENTS)
def test_the_gradient_against_finite_differences(augment, hidden, bounded):
    rng, layout = np.random.default_rng(0), Layout(3, hidden, augment)
    X, t = rng.normal(size=(11, 3)) / 2, rng.choice([-1.0, 1.0], 11)
    parameters, bounded = initial(layout, X, t, rng, balls=False), bounded and augment != "none"
    if bounded:  # well within the bounds, so that only the output's bias is constrained
        layout.split(parameters)[0][:, -2:] = -1.5, 0.5

    def loss(moved):
        if bounded:
            Bounds(layout, moved)
        return len(t) * MLP(layout, moved).loss(X, t)

    bounds, passes = bounded and Bounds(layout, parameters), Passes(layout, parameters, X)
    gradient = passes.backward(delta := np.tanh(passes.forward()) - t)
    if bounds:
        bounds.correct(gradient, delta)
    differences = [(loss(parameters + h) - loss(parameters - h)) / 2e-6 for h in 1e-6 * np.eye(layout.size)]
    assert gradient == pytest.approx(differences, abs=1e-6)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("name", "units"), [("ring", 1), ("moons", 4), ("islands", 2)])
def test_the_default_settings_learn(name, units, seed):
    model = AugmentedMLP((units,), random_state=seed).fit(*sample(name, seed=seed))
    assert model.score(*sample(name, 2000, seed + 100)) >= 0.98


@pytest.mark.parametrize("name", ["ring", "moons", "islands"])
@pytest.mark.parametrize(
    "model",
    [
        AugmentedMLP((8,), bounded=True, random_state=0),
        AugmentedMLP((6, 4), "all", bounded=True, random_state=0),
        RBFNetwork(16, random_state=0),
        RCENetwork(),
    ],
    ids=str,
)
def test_accurate_with_no_false_alarms(model, name):
    X, t = sample(name)
    angles, radii = np.random.default_rng(0).uniform((0, 5), (7, 20), (2000, 2)).T
    far = X.mean(0) + np.sqrt(X.var(0).sum()) * radii[:, None] * np.c_[np.cos(angles), np.sin(angles)]
    assert model.fit(X, t).score(*sample(name, 2000, 1)) > 0.96 and (model.predict(far) == -1).all()


def test_any_number_of_dimensions_and_any_units():
    X = np.random.default_rng(0).normal(size=(1200, 5))
    y, X = np.linalg.norm(X - 0.3, axis=1) < 2.2, 1e8 + 1e3 * X
    model = AugmentedMLP((1,), random_state=0).fit(X[:600], y[:600])
    assert model.score(X[600:], y[600:]) > 0.97
    assert model.regions_[0].center == pytest.approx([1e8 + 300] * 5, abs=100)


def test_a_diverging_run_says_so_and_keeps_only_finite_steps():
    (X, t), layout = sample("overlap"), Layout(2, (8, 8), "all")
    for rate in 30, 1e38:
        start = initial(layout, X, t, np.random.default_rng(0), False)
        *_, run = train_mlp(layout, start, X, t, rate=rate, epochs=500)
        assert run.ending == "diverged" and np.isfinite(run.at(run.steps).score(X)).all()
    with pytest.raises(ValueError, match="diverged"):
        AugmentedMLP((8, 8), "all", learning_rate=1e3, random_state=0).fit(X, t)


def test_rce_ends_with_every_point_in_balls_of_its_own_class_only():
    X, t = sample("overlap")
    assert RCENetwork().fit(X, t).answer(X).tolist() == t.tolist()
    assert RCENetwork().fit([[0, 0], [0, 0], [1, 1]], [1, 0, 1]).predict([[1, 1]]).tolist() == [1]
    assert RCENetwork().fit([[0], [1]], ["a", "b"]).answer([[0.5 + 1e-9], [9]]).tolist() == ["b", "unknown"]
    assert RCENetwork().fit([[0], [1], [9]], ["a", "b", "b"]).answer([[0.5]]).tolist() == ["ambiguous"]


def test_k_means_against_scikit_learn():
    X, _ = sample("overlap")
    *_, centers = k_means(X, X[:5])
    assert centers == pytest.approx(KMeans(5, init=X[:5], tol=0).fit(X).cluster_centers_)
