import numpy as np
import pytest

from hsviz import region
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.lifts import LIFTS, Lift
from hsviz.geometry.regions import distances, plane_of
from hsviz.geometry.scaling import Scaling
from hsviz.learn.svm import train_svm
from hsviz.picture.formatting import describe

CASES = [
    ([0, 0, -1], 1, "empty", None),
    ([0, 0, 0], 1, "empty", None),
    ([0, 0, 1], -1, "everything", None),
    ([2, 0, 1], -1, "everything", None),
    ([0, 0, 0], 0, "everything", None),
    ([1, 2, 0], 3, "half-space", None),
    ([2, 0, -1], -3, "ball", ([1, 0], 2)),
    ([2, 4, -1], 5, "ball", ([1, 2], 0)),
    ([0, 0, -1], 0, "ball", ([0, 0], 0)),
    ([-4, 0, 2], 6, "exterior", ([1, 0], 2)),
]


@pytest.mark.parametrize("factor", [1, 3, 0.1, 7e-151, 3e150])
@pytest.mark.parametrize(("a", "theta", "kind", "sphere"), CASES)
def test_the_five_cases_at_any_scale(a, theta, kind, sphere, factor):
    found = region(np.multiply(a, factor), theta * factor)
    assert found.kind == kind
    if sphere is None:
        assert found.center is None and found.radius is None
    else:
        assert found.center == pytest.approx(sphere[0])
        assert found.radius == pytest.approx(sphere[1], rel=1e-15, abs=0)
        assert found.contains([sphere[0]])[0] == (kind == "ball")


def test_the_boundary_is_positive():
    assert region([0, 0, -1], -25).contains([[3, 4]])[0]
    assert region([0, 0, 1], 25).contains([[3, 4]])[0]
    assert region([1, 1, 0], 7).contains([[3, 4]])[0]


@pytest.mark.parametrize("dimensions", range(1, 11))
def test_agrees_with_the_sign_of_f(dimensions):
    rng, kinds = np.random.default_rng(dimensions), set()
    for _ in range(200):
        weights = rng.normal(size=dimensions + 2) * rng.choice([0, 1, 1, 1, 10], dimensions + 2)
        X = rng.normal(size=(40, dimensions))
        positive = LIFTS["sphere"](X) @ weights[:-1] >= weights[-1]
        weights *= 10.0 ** rng.integers(-150, 151)
        found = region(weights[:-1], weights[-1])
        kinds.add(found.kind)
        assert (found.contains(X) == positive).all()
        if found.center is not None:
            within = np.linalg.norm(X - found.center, axis=1) <= found.radius
            assert (within == (positive if found.kind == "ball" else ~positive)).all()
    assert len(kinds) >= 4


def test_weights_of_wildly_different_sizes():
    assert region([1e-150, 0, -1e150], 0).radius == pytest.approx(5e-301, rel=1e-15, abs=0)
    assert region([1e150, 0, 1e-150], 0).center[0] == pytest.approx(-5e299)
    assert region([1e-150, 0, 0], 1e150).kind == "half-space"


def test_sphere_to_plane_to_sphere():
    rng = np.random.default_rng(0)
    for _ in range(200):
        center, radius, q = rng.normal(size=rng.integers(1, 11)), rng.uniform(0.1, 9), rng.normal()
        plane = plane_of(center, radius, q)
        back = region(plane[:-1], -plane[-1])
        assert back.kind == ("ball" if q < 0 else "exterior")
        assert back.center == pytest.approx(center) and back.radius == pytest.approx(radius)
        X = rng.normal(size=(5, len(center)))
        assert distances(plane, X) == pytest.approx(
            np.sign(q) * (np.linalg.norm(X - center, axis=1) - radius)
        )


@pytest.mark.parametrize(("a", "theta"), [([np.nan, 0, 1], 0), ([0, 0, np.inf], 0), ([0, 0, 1], -np.inf)])
def test_non_finite_weights_are_refused(a, theta):
    with pytest.raises(ValueError, match="finite"):
        region(a, theta)


@pytest.mark.parametrize("lift", LIFTS.values(), ids=list(LIFTS))
def test_unscaled_weights_give_the_same_scores(lift):
    rng = np.random.default_rng(1)
    X = rng.normal(5, 3, (20, 3))
    scaling, features = Scaling.of(X), lift(X)
    weights = rng.normal(size=features.shape[1] + 1)
    raw = lift.unscale(weights, scaling)
    assert features @ raw[:-1] + raw[-1] == pytest.approx(lift(scaling.apply(X)) @ weights[:-1] + weights[-1])


def test_a_new_lift_has_the_right_region_on_xor():
    lift = Lift("product", "Product", "hyperbola", ("x", "y", "xy"), lambda p: p[:, :1] * p[:, 1:2])
    corners = np.array([[1.0, 1], [-1, -1], [1, -1], [-1, 1]])
    weights = train_svm(lift(corners), np.array([1.0, 1, -1, -1]), np.inf).answer
    assert weights == pytest.approx([0, 0, 1, 0])
    moved = Classifier(lift, Scaling((0.0, 0.0), 1.0), weights - (0, 0, 0, 0.5))
    assert "hyperbola" in describe(moved.region)


def test_a_lift_that_is_not_quadratic_is_refused():
    with pytest.raises(ValueError, match="quadratic forms"):
        Lift("cubic", "Cubic", "curve", ("x", "y", "x³"), lambda p: p[:, :1] ** 3)
