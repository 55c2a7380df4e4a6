"""The multilayer perceptron, plain or augmented, trained by full-batch Adam.

A unit outputs tanh z, which is the logistic sigmoid stretched to run from −1 to 1.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice, pairwise

import numpy as np
from numpy.random import Generator

from hsviz.geometry import Floats, Indices
from hsviz.geometry.regions import plane_of
from hsviz.geometry.vectors import squared_length
from hsviz.learn.networks import Ending, NetworkRun
from hsviz.learn.networks.clusters import k_means, spread_out
from hsviz.learn.validation import as_answers

FARTHEST = 1e8  # in scaled units. Beyond it the squares of gradients would overflow single precision
AUGMENTS = ("none", "input", "all")
CHECK_EVERY = 25  # epochs
LEARNED = 0.005  # a loss this low, with every point right, ends the training
DIVERGED = 10  # so does a loss this many times the first, and that of guessing

# The bounds that keep a unit a small ball near the data, in scaled coordinates
MOST_Q, MOST_CENTER, MOST_RADIUS = -1.0, 2.0, 1.5
WHEN_OFF = -3.0  # the output when every unit of the first layer is off


@dataclass(frozen=True)
class Layout:
    inputs: int
    hidden: tuple[int, ...]
    augment: str

    def augmented(self, layer: int) -> bool:
        return self.augment == "all" or (self.augment == "input" and layer == 0)

    @cached_property
    def shapes(self) -> list[tuple[int, int]]:
        """Each layer's weights have a row for each unit: on its inputs, their squared length, and 1."""
        sizes = (self.inputs, *self.hidden, 1)
        return [(sizes[k + 1], sizes[k] + self.augmented(k) + 1) for k in range(len(sizes) - 1)]

    @property
    def size(self) -> int:
        return sum(map(math.prod, self.shapes))

    def split(self, flat: Floats) -> list[Floats]:
        """The layers, as views of one flat array."""
        places = pairwise(accumulate(map(math.prod, self.shapes), initial=0))
        return [
            flat[start:end].reshape(shape) for (start, end), shape in zip(places, self.shapes, strict=True)
        ]


class Passes:
    """The forward and backward passes over fixed points. Every array is made once and written in place."""

    def __init__(self, layout: Layout, parameters: Floats, points: Floats) -> None:
        self.gradient = np.zeros_like(parameters)
        self.weights, self.slopes = layout.split(parameters), layout.split(self.gradient)
        self.fed = [np.ones((columns, len(points)), parameters.dtype) for _, columns in layout.shapes]
        points = np.clip(points, -FARTHEST, FARTHEST)
        self.fed[0][: layout.inputs] = points.T
        if layout.augmented(0):
            self.fed[0][-2] = squared_length(points)
        self.outputs = [fed[:units] for fed, units in zip(self.fed[1:], layout.hidden, strict=True)]
        self._spare = [
            (np.empty_like(fed), np.empty_like(h)) for fed, h in zip(self.fed[1:], self.outputs, strict=True)
        ]
        self.deep = layout.augment == "all"

    def forward(self, first: int = 0) -> Floats:
        """The score of each point, given the inputs of the layer numbered `first`."""
        for k, h in enumerate(self.outputs[first:], first):
            np.tanh(self.weights[k].dot(self.fed[k], out=h), out=h)
            if self.deep:
                np.add.reduce(h * h, out=self.fed[k + 1][-2])
        return self.weights[-1].dot(self.fed[-1])

    def backward(self, delta: Floats) -> Floats:
        """The gradient of a loss, given its slope in the score of each point."""
        for k in range(len(self.outputs), 0, -1):
            delta.dot(self.fed[k].T, out=self.slopes[k])
            h, (back, steepness) = self.outputs[k - 1], self._spare[k - 1]
            (np.multiply if len(delta) == 1 else np.dot)(self.weights[k].T, delta, out=back)
            delta = back[: len(h)]
            if self.deep:
                delta += np.multiply(h, 2 * back[-2], out=steepness)
            delta *= np.subtract(1, np.square(h, out=steepness), out=steepness)
        delta.dot(self.fed[0].T, out=self.slopes[0])
        return self.gradient


def log_loss(scores: Floats, labels: Floats, importance: Floats | float = 1.0) -> float:
    """The mean of log(1 + exp(−2t·f)). The slope of each term in its f is tanh f − t."""
    wrongness = -2 * labels * scores
    losses = np.maximum(wrongness, 0) + np.log1p(np.exp(-np.minimum(abs(wrongness), 50)))
    return float((importance * losses).sum()) / len(labels)


@dataclass(frozen=True, eq=False)
class MLP:
    layout: Layout
    parameters: Floats

    @property
    def planes(self) -> Floats:
        first = self.layout.split(self.parameters.astype(float))[0]
        return first if self.layout.augmented(0) else np.insert(first, -1, 0.0, axis=1)

    @property
    def connections(self) -> list[Floats]:
        layers = self.layout.split(self.parameters)[1:]
        return [layer[:, :units] for layer, units in zip(layers, self.layout.hidden, strict=True)]

    @property
    def size(self) -> int:
        return self.layout.size

    def activations(self, points: Floats) -> list[Floats]:
        passes = Passes(self.layout, self.parameters.astype(float), points)
        passes.forward()
        return passes.outputs

    def score(self, points: Floats) -> Floats:
        return Passes(self.layout, self.parameters.astype(float), points).forward()[0]

    def answers(self, points: Floats) -> Indices:
        return as_answers(self.score(points))

    def loss(self, points: Floats, labels: Floats) -> float:
        return log_loss(self.score(points), labels)


def initial(layout: Layout, points: Floats, labels: Floats, rng: Generator, balls: bool) -> Floats:
    """Small random weights. With `balls`, each first unit is a ball on a cluster of the positive points."""
    parameters = rng.normal(size=layout.size)
    layers = layout.split(parameters)
    for layer in layers:
        layer /= math.sqrt(layer.shape[1])
    if balls and layout.augmented(0):
        positive = rng.permutation(points[labels > 0])[:500]
        *_, centers = islice(k_means(positive, spread_out(positive, len(layers[0]), rng)), 4)
        layers[0][:] = [plane_of(center, 0.5, -2) for center in centers] + 0.2 * layers[0]
        layers[1][:, : len(centers)] = np.abs(layers[1][:, : len(centers)])
    return parameters


class Bounds:
    """Keeps each first unit a small ball near the data, and the output negative when they are all off."""

    def __init__(self, layout: Layout, parameters: Floats) -> None:
        self._off = Passes(layout, parameters, np.zeros((1, layout.inputs)))
        self._off.outputs[0][:] = -1
        if self._off.deep:
            self._off.fed[1][-2] = layout.hidden[0]
        self.impose()

    def impose(self) -> None:
        units, last = self._off.weights[0], self._off.weights[-1]
        q = np.minimum(units[:, -2], MOST_Q)
        reach = np.sqrt(squared_length(units[:, :-2])) / (-2 * q)  # ‖c‖ = ‖a‖/2|q|
        units[:, :-2] *= (MOST_CENTER / np.maximum(reach, MOST_CENTER))[:, None]
        units[:, -2] = q
        units[:, -1] = np.minimum(units[:, -1], q * (np.minimum(reach, MOST_CENTER) ** 2 - MOST_RADIUS**2))
        last[0, -1] += WHEN_OFF - self._off.forward(1).item()

    def correct(self, gradient: Floats, delta: Floats) -> None:
        """The output's bias follows the other weights. Descent that ignored this would undo its own steps."""
        gradient -= self._off.backward(delta.sum(axis=1, keepdims=True))


def train_mlp(
    layout: Layout,
    start: Floats,
    points: Floats,
    labels: Floats,
    *,
    rate: float,
    epochs: int,
    bounded: bool = False,
    stop_early: bool = True,
    keep: bool = True,
    importance: Floats | None = None,
) -> Iterator[NetworkRun]:
    """The run so far, again and again. Without `keep`, every step of it gives the latest weights."""
    # Single precision halves the history and doubles the speed, and descent needs no more.
    parameters, labels = start.astype(np.float32), labels.astype(np.float32)
    shares = 1.0 if importance is None else (importance / importance.mean()).astype(np.float32)
    passes, bounds = Passes(layout, parameters, points), Bounds(layout, parameters) if bounded else None
    history = np.empty((epochs * keep + 1, layout.size), np.float32)
    history[0] = parameters
    mean, square = np.zeros_like(parameters), np.zeros_like(parameters)
    check_every = max(1, min(CHECK_EVERY, 2_000_000 // (len(points) * layout.size)))
    scores = passes.forward()
    most = DIVERGED * max(math.log(2), log_loss(scores, labels, shares))
    step = 0
    ending: Ending = "running"
    while ending == "running":
        with np.errstate(all="ignore"):
            for step in range(step + 1, min(step + check_every, epochs) + 1):  # noqa: B020
                delta = np.tanh(scores) - labels
                gradient = passes.backward(
                    delta if importance is None else np.multiply(delta, shares, out=delta)
                )
                if bounds:
                    bounds.correct(gradient, delta)
                # Adam: running sums of the gradient and its square, with their factors gathered in `pace`
                mean *= 0.9
                mean += gradient
                square *= 0.999
                square += gradient * gradient
                pace = rate * 0.1 / (1 - 0.9**step) * math.sqrt((1 - 0.999**step) / 0.001)
                parameters -= pace * mean / (np.sqrt(square) + 1e-6)
                if bounds:
                    bounds.impose()
                history[step * keep] = parameters
                scores = passes.forward()
            loss = log_loss(scores, labels, shares)
        if not loss <= most:
            ending = "diverged"
            step = min(step, int(np.isfinite(history[: step + 1]).all(axis=1).sum()) - 1) if keep else step
        elif stop_early and loss < LEARNED and (scores * labels).min() > 0:
            ending = "done"
        elif step == epochs:
            ending = "out of budget"
        yield NetworkRun(step, lambda k: MLP(layout, history[k * keep]), ending, (history,))
