"""The networks. Each centres the points and divides them by their RMS radius before training."""

import warnings
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state

from hsviz.estimators.base import Training, TwoClasses, require_choice, require_count, require_positive
from hsviz.geometry import Floats
from hsviz.geometry.regions import Region, region_of
from hsviz.learn.networks import NetworkRun
from hsviz.learn.networks.mlp import AUGMENTS
from hsviz.learn.validation import ANSWERS
from hsviz.models import MODELS
from hsviz.models.model import Options


def _seed(random_state: Any) -> int:
    """A whole number gives the start that the app gives for that seed."""
    seeded = isinstance(random_state, Integral)
    return int(random_state if seeded else check_random_state(random_state).randint(2**31))


class _Network(TwoClasses):
    max_iter: int | None
    _model: str  # its name in the registry

    def _options(self) -> Options:
        raise NotImplementedError

    def _unfinished(self, run: NetworkRun) -> str | None:
        """The warning for a run that has used up its budget."""
        return "Training stopped at max_units balls. Raise it."

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X of shape (n, N) and y of shape (n,), which holds two classes."""
        return self._fit_to(self._training(X, y))

    def _fit_to(self, data: Training) -> Self:
        scaling = data.scaling()
        run = MODELS[self._model].fit(data.sample(scaling), **self._options())
        if run.ending == "diverged":
            raise ValueError(f"Training diverged within {run.steps:,} epochs. Lower learning_rate.")
        if run.ending == "out of budget" and (warning := self._unfinished(run)):
            warnings.warn(warning, ConvergenceWarning, stacklevel=3)
        steps = (
            run.steps
            if self.max_iter is None
            else min(run.steps, require_count("max_iter", self.max_iter, 0))
        )
        self._scaling, self._network, self.n_iter_ = scaling, run.at(steps), steps
        return self

    def _score(self, points: Floats) -> Floats:
        return self._network.score(self._scaling.apply(points))

    @property
    def regions_(self) -> list[Region]:
        """Where each unit of the first layer is on, in the units of X."""
        return [region_of(plane, self._scaling) for plane in self._network.planes]

    @property
    def n_weights_(self) -> int:
        return self._network.size


class AugmentedMLP(_Network):
    """A multilayer perceptron whose units also see the squared length of their input.

    `augment` is "input" for the first layer only, "all" for every layer, or "none". With `bounded`, the
    first units stay small balls near the data, and whatever is far from it gets `classes_[0]`.
    `start` is "balls" or "random". Training is by full-batch Adam. With `stop_early` it ends at a tiny loss.

    After `fit`: `n_iter_`, `n_weights_`, and `regions_`, one for each unit of the first layer.

    >>> X, y = [[0, 0], [2, 0], [-2, 0], [0, 2], [0, -2]], [1, 0, 0, 0, 0]
    >>> AugmentedMLP((1,), random_state=0).fit(X, y).regions_[0].kind
    'ball'
    """

    _model = "augmented"

    def __init__(
        self,
        hidden_layer_sizes: Sequence[int] | int = (4,),
        augment: str = "input",
        bounded: bool = False,
        max_iter: int = 1500,
        random_state: Any = None,
        learning_rate: float = 0.05,
        start: str = "balls",
        stop_early: bool = True,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.augment = augment
        self.bounded = bounded
        self.max_iter = max_iter
        self.random_state = random_state
        self.learning_rate = learning_rate
        self.start = start
        self.stop_early = stop_early

    def _options(self) -> Options:
        sizes = np.atleast_1d(np.asarray(self.hidden_layer_sizes, object)).tolist() or [None]
        hidden = tuple(require_count("Each of hidden_layer_sizes", size) for size in sizes)
        if self.bounded and self.augment == "none":
            raise ValueError('bounded=True needs units that can be balls: use augment="input" or "all".')
        return self.get_params() | {
            "hidden_layer_sizes": hidden,
            "augment": require_choice("augment", self.augment, AUGMENTS),
            "max_iter": require_count("max_iter", self.max_iter, 0),
            "random_state": _seed(self.random_state),
            "learning_rate": require_positive("learning_rate", self.learning_rate),
            "start": require_choice("start", self.start, ["balls", "random"]),
        }

    def _unfinished(self, run: NetworkRun) -> str | None:
        return (
            f"Training stopped at max_iter={run.steps:,}, before the loss was small."
            if self.stop_early
            else None
        )

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Train on X of shape (n, N) and y of shape (n,). A point's weight multiplies its loss."""
        return self._fit_to(self._training(X, y, sample_weight))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probabilities of the two classes, of shape (n, 2)."""
        return (1 + np.outer(np.tanh(self.decision_function(X)), [-1, 1])) / 2


class RBFNetwork(_Network):
    """Gaussian bumps on the centres that k-means finds, or with `centers="random"` on random points.

    Without `bias` in its output, whatever is far from the data gets `classes_[0]`.
    After `fit`: `n_weights_`, and `regions_`, the balls where each bump is above half its height.
    """

    _model = "rbf"

    def __init__(
        self,
        n_units: int = 8,
        random_state: Any = None,
        centers: str = "k-means",
        bias: bool = False,
        max_iter: int | None = None,
    ) -> None:
        self.max_iter = max_iter
        self.n_units = n_units
        self.random_state = random_state
        self.centers = centers
        self.bias = bias

    def _options(self) -> Options:
        return {
            "n_units": require_count("n_units", self.n_units),
            "random_state": _seed(self.random_state),
            "centers": require_choice("centers", self.centers, ["k-means", "random"]),
            "bias": self.bias,
        }


class RCENetwork(_Network):
    """Commits a ball to each point that its class does not yet cover, and shrinks balls that cover the other.

    `predict` gives an ambiguous point to the ball that it is deepest in, and an unknown one to `classes_[0]`.
    After `fit`: `regions_`, the balls, and `unit_classes_`, their classes.

    >>> RCENetwork().fit([[0, 0], [1, 0]], ["no", "yes"]).answer([[1.2, 0], [9, 9]]).tolist()
    ['yes', 'unknown']
    """

    _model = "rce"

    def __init__(self, max_units: int = 10_000, max_iter: int | None = None) -> None:
        self.max_iter = max_iter
        self.max_units = max_units

    def _options(self) -> Options:
        return {"max_units": require_count("max_units", self.max_units)}

    @property
    def unit_classes_(self) -> NDArray[Any]:
        return self.classes_[(self._network.labels > 0).astype(int)]

    def answer(self, X: ArrayLike) -> NDArray[Any]:
        """For each row: its class, "unknown" if it is in no ball, or "ambiguous" if in both kinds."""
        points = self._queries(X)
        names = np.array([*self.classes_[::-1].tolist(), *ANSWERS[2:]], object)
        return names[self._network.answers(self._scaling.apply(points))]
