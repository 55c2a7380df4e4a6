"""Convex hulls, for drawing."""

import numpy as np

from hsviz.geometry import Floats, Indices

NUDGE = 1e-5  # of the points' extent: it cannot be seen, and gives a hull to points that lie in one plane


def hull_outline(points: Floats) -> Floats:
    """The corners of the hull of points in the plane, in order, with the first repeated at the end."""
    places = points @ [1, 1j]
    first, last = places.min(), places.max()
    corners, edges = [first], [(last, first, places), (first, last, places)]
    while edges:  # quickhull: an edge with points beyond it is bent out to the farthest of them
        start, end, near = edges.pop()
        beyond = ((end - start) * (near - start).conj()).imag
        if (outside := (beyond > 0) & (near != end)).any():
            near, farthest = near[outside], near[outside][beyond[outside].argmax()]
            edges += [(farthest, end, near), (start, farthest, near)]
        else:
            corners.append(end)
    return np.column_stack([np.real(corners), np.imag(corners)])


def hull_triangles(points: Floats) -> Indices:
    """The faces of the hull of points in space, as rows of three indices.

    It is gift wrapping: a face is folded over each of its edges until it meets a point.
    """
    if len(points) < 4:
        return np.arange(3)[None] % len(points)
    places = (points - points[0]) / (np.ptp(points, axis=0).max() or 1.0)
    places += np.random.default_rng(0).uniform(-NUDGE, NUDGE, places.shape)
    # The wrapping starts from an upright plane that touches the points along one edge.
    a = int(places[:, 0].argmin())
    b = int(np.delete(np.arange(len(places)), a)[_slopes(np.delete(places, a, axis=0) - places[a]).argmin()])
    places = np.vstack([places, places[a] + (0, 0, 1)])
    folding, edges, faces = [(a, b, len(points))], set[tuple[int, int]](), []
    while folding:
        met, found = _met(places, np.array(folding)), []
        for (a, b, _), c in zip(folding, met.tolist(), strict=True):
            if (b, a) not in edges:
                edges |= {(b, a), (a, c), (c, b)}
                faces.append((b, a, c))
                found += [(b, a, c), (a, c, b), (c, b, a)]
        folding = [(a, b, c) for a, b, c in found if (b, a) not in edges]
    return np.array(faces, np.intp)


def _slopes(offsets: Floats) -> Floats:
    return np.arctan2(offsets[:, 1], offsets[:, 0])


def _met(places: Floats, faces: Indices) -> Indices:
    """For each face (a, b, c), the point that makes the widest angle with it along the edge from a to b."""
    a, b, c = places[faces.T]
    along = (b - a) / np.linalg.norm(b - a, axis=1, keepdims=True)
    across = c - a - along * np.vecdot(c - a, along)[:, None]
    x, y = (axis @ places.T - np.vecdot(axis, a)[:, None] for axis in (across, np.cross(along, across)))
    with np.errstate(all="ignore"):
        cotangents = x / np.abs(y)
    np.put_along_axis(cotangents, faces, np.inf, axis=1)
    return cotangents[:, :-1].argmin(axis=1)
