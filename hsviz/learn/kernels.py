"""The polynomial and RBF kernels, and quick ways to sum them over many points."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.vectors import squared_length
from hsviz.learn.networks.clusters import squared_distances
from hsviz.learn.work import Work

# In one dimension, a row of Gaussian bumps is a lift whose dot product is the RBF kernel. With this spacing,
# in units of 1/√γ, and this many bumps beyond the points at each end, the two agree to 1e-14.
SPACING, BEYOND = 0.27, 11
MOST_BUMPS = 160  # along one axis; a narrower kernel is summed term by term
MOST_FEATURES = 160
TERMS_AT_ONCE = 2**16


def _decay(exponents: Floats) -> Floats:
    """exp(−exponent), in place. It stops short of the subnormal numbers, on which arithmetic is slow."""
    np.minimum(exponents, 150, out=exponents)
    return np.exp(np.negative(exponents, out=exponents), out=exponents)


def _squared_gaps(a: Floats, b: Floats) -> Floats:
    gaps = a[:, None] - b
    return np.square(gaps, out=gaps)


def _principal(lift: Floats, least: float) -> tuple[Floats, Floats]:
    """The mean squares of a lift's principal components, and those components."""
    sample = lift[:, :: 1 + lift.shape[1] // 300]
    sizes, axes = np.linalg.eigh(sample @ sample.T / sample.shape[1])
    return sizes[sizes > least], axes[:, sizes > least].T @ lift


@dataclass(frozen=True)
class Kernel:
    """The kernel rbf is exp(−γ‖x − x′‖²), and poly is (1 + x·x′)^degree."""

    name: str
    gamma: float
    degree: int

    def between(self, some: Floats, others: Floats) -> Floats:
        """K for every pair: shape (len(some), len(others))."""
        if self.name == "poly":
            return (1 + some @ others.T) ** self.degree
        return _decay(self.gamma * squared_distances(some, others))

    def sums(self, centers: Floats, signed: Floats, points: Floats) -> Floats:
        """Σ signed·K(center, x) at each point, term by term."""
        pieces = np.array_split(points, 1 + len(centers) * len(points) // TERMS_AT_ONCE)
        return np.concatenate([signed @ self.between(centers, piece) for piece in pieces])

    @cached_property
    def ways(self) -> Floats:
        """The coefficient of (xx′)ⁱ(yy′)ʲ in the polynomial kernel."""
        d, powers = self.degree, range(self.degree + 1)
        return np.array([[math.comb(d, i) * math.comb(d - i, j) for j in powers] for i in powers], float)

    def along(self, values: Floats) -> Floats | None:
        """The lift of one coordinate, with a row for each of its features; None if there are too many."""
        if self.name == "poly":
            return np.vander(values, self.degree + 1, increasing=True).T
        places = (values - values.min()) * (math.sqrt(self.gamma) / SPACING)
        if places.max() > MOST_BUMPS - 2 * BEYOND:
            return None
        exponents = _squared_gaps(np.arange(-BEYOND, places.max() + BEYOND + 1), places)
        exponents *= 2 * SPACING**2
        exponents -= math.log(4 * SPACING**2 / math.pi) / 4
        return _decay(exponents)

    def field(self, centers: Floats, signed: Floats, frame: Frame, side: int) -> Floats:
        """Σ signed·K(center, x) over a grid. It is quick, as both kernels are sums of g(x)·h(y)."""
        (x, y), (u, v) = frame.ticks(side), centers.T
        if self.name == "rbf":
            across, up = (_decay(self.gamma * _squared_gaps(*pair)) for pair in ((x, u), (y, v)))
            return (up * signed) @ across.T
        x, y, u, v = (np.vander(each, self.degree + 1, increasing=True) for each in (x, y, u, v))
        return y @ (v.T * signed @ u * self.ways) @ x.T


class Gram:
    """The matrix of a kernel on n points. It is never written out, since it has n² entries."""

    def __init__(self, kernel: Kernel, points: Floats) -> None:
        self.kernel, self.points = kernel, np.asfortranarray(points)
        self._across, self._up = map(kernel.along, self.points.T)

    def terms(self, signed: Floats) -> int:
        """About how many values of the kernel would cost as much as `times`."""
        slow = self._across is None or self._up is None
        return len(signed) * (int(np.count_nonzero(signed)) if slow else 40)

    @cached_property
    def diagonal(self) -> Floats:
        return (1 + squared_length(self.points)) ** (self.kernel.degree if self.kernel.name == "poly" else 0)

    def row(self, index: int | np.intp) -> Floats:
        return self.kernel.between(self.points[index, None], self.points)[0]

    def features(self, least: float) -> Floats | None:
        """A lift whose dot product is nearly the kernel: a row for each feature of mean square over `least`.

        None if there would be too many. The polynomial kernel's is exact.
        """
        if self._across is None or self._up is None:
            return None
        if self.kernel.name == "poly":
            i, j = self.kernel.ways.nonzero()
            return np.sqrt(self.kernel.ways[i, j])[:, None] * self._across[i] * self._up[j]
        (sizes_x, across), (sizes_y, up) = (_principal(lift, least) for lift in (self._across, self._up))
        i, j = np.nonzero(np.outer(sizes_x, sizes_y) > least)
        return across[i] * up[j] if len(i) <= MOST_FEATURES else None

    def rounding(self, signed: Floats) -> Floats:
        """A bound on the error of `times`: the length of each lifted point, times those of the terms of w."""
        lengths = np.sqrt(self.diagonal)
        return 4 * np.finfo(float).eps * lengths * (lengths @ np.abs(signed))

    def product(self, signed: Floats) -> Work[Floats]:
        """`times`, in pieces if it has to be summed term by term."""
        if self._across is not None and self._up is not None:
            return self.times(signed)
        (support,), sums = signed.nonzero(), []
        for piece in np.array_split(self.points, 1 + self.terms(signed) // (4 * TERMS_AT_ONCE)):
            sums.append(self.kernel.sums(self.points[support], signed[support], piece))
            yield
        return np.concatenate(sums)

    def times(self, signed: Floats) -> Floats:
        """Σⱼ signedⱼ·K(xᵢ, xⱼ) for each i."""
        (support,), across, up = signed.nonzero(), self._across, self._up
        if across is None or up is None:
            return self.kernel.sums(self.points[support], signed[support], self.points)
        w = up[:, support] * signed[support] @ across[:, support].T
        if self.kernel.name == "poly":
            w *= self.kernel.ways
        return np.einsum("jn,jn->n", w @ across, up)
