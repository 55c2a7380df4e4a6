"""Convex hulls, for drawing."""

from typing import Any

import numpy as np

from hsviz.geometry import Floats, Indices


def hull_outline(points: Floats) -> Floats:
    """The corners of the hull of points in the plane, in order, with the first repeated at the end."""
    corners = points if len(points) < 4 else points[_qhull(points).vertices]
    return np.concatenate([corners, corners[:1]])


def hull_triangles(points: Floats) -> Indices:
    """The faces of the hull of points in space, as rows of three indices."""
    if len(points) < 4:
        return np.arange(3)[None] % len(points)
    return _qhull(points).simplices.astype(np.intp)


def _qhull(points: Floats) -> Any:
    from scipy.spatial import ConvexHull

    offsets = points - points[0]
    # QJ nudges the points, so that collinear and coplanar ones have a hull too.
    return ConvexHull(offsets / (np.abs(offsets).max() or 1.0), qhull_options="QJ Pp")
