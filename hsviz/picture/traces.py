"""Plotly's 3D traces, as plain dictionaries."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.picture.palette import NEGATIVE, PALE, PAPER, POSITIVE, Colour
from hsviz.picture.picture import Singles, Trace

_MATT = {"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0}
_SHADED = {"ambient": 0.82, "diffuse": 0.3, "specular": 0.08, "fresnel": 0.1, "roughness": 0.6}


def single(values: Floats) -> Singles:
    return np.clip(values, -1e30, 1e30).astype(np.float32, order="C").view(Singles)


def _trace(kind: str, name: str, points: Floats, **style: object) -> Trace:
    x, y, z = single(points.T)
    return {"type": kind, "name": name, "x": x, "y": y, "z": z, "hoverinfo": "skip", **style}


def lines(name: str, paths: Sequence[Floats] | Floats, colour: Colour, width: float) -> Trace:
    gap = np.full((1, 3), np.nan)
    points = np.concatenate([part for path in paths for part in (path, gap)] or [gap])
    return _trace("scatter3d", name, points, mode="lines", line={"color": colour, "width": width})


def markers(name: str, points: Floats, symbol: str, colour: Colour, size: float) -> Trace:
    outline = {"color": colour if symbol.endswith("open") else PAPER, "width": 0}
    marker = {"symbol": symbol, "color": colour, "size": size, "line": outline}
    return _trace("scatter3d", name, points, mode="markers", marker=marker)


def texts(name: str, points: Floats, text: str | Sequence[str], colour: Colour, size: float) -> Trace:
    font = {"color": colour, "size": size, "family": "sans-serif"}
    return _trace(
        "scatter3d", name, points, mode="text", text=text, textfont=font, textposition="middle center"
    )


def classes(points: Floats, labels: Floats, faint: bool = False) -> list[Trace]:
    """Blue discs and orange triangles. Plotly has no triangular marker in 3D, so those are text."""
    name, scale, (blue, orange) = (" shadows", 0.65, PALE) if faint else ("", 1, (POSITIVE, NEGATIVE))
    size = scale * round(float(np.clip(24 / max(len(points), 1) ** 0.37, 2, 7)) * 2) / 2
    return [
        markers(f"positive{name}", points[labels > 0], "circle", blue, size),
        texts(f"negative{name}", points[labels < 0], "▲", orange, 3 * size),
    ]


def polygons(name: str, outlines: Sequence[Floats], colour: Colour, opacity: float) -> Trace:
    """Flat convex polygons."""
    starts = np.cumsum([0, *map(len, outlines)]).tolist()
    fans = [
        (s, s + k, s + k + 1) for s, p in zip(starts, outlines, strict=False) for k in range(1, len(p) - 1)
    ]
    i, j, k = np.array(fans, dtype=np.intp).reshape(-1, 3).T
    corners = np.concatenate([np.empty((0, 3)), *outlines])
    return _trace("mesh3d", name, corners, i=i, j=j, k=k, color=colour, opacity=opacity, lighting=_MATT)


def positive_part(name: str, grids: Sequence[Floats], scores: Sequence[Floats], opacity: float) -> Trace:
    """Those parts of some surfaces where the score is above zero. Each grid has shape (rows, columns, 3)."""
    starts = np.cumsum([0, *(score.size for score in scores)])
    faces = np.hstack(
        [_triangles(*grid.shape[:2]) + start for grid, start in zip(grids, starts, strict=False)]
    ).T
    corners, f = np.vstack([grid.reshape(-1, 3) for grid in grids]), np.concatenate(scores, axis=None)
    return above_zero(name, corners, faces, f) | {"color": POSITIVE, "opacity": opacity, "lighting": _MATT}


def above_zero(name: str, corners: Floats, faces: Indices, f: Floats) -> Trace:
    """A mesh with no style: the triangles, or those parts of them, where f is above zero."""
    inside = (f > 0)[faces]
    # In a triangle that the boundary crosses, the corner `lone` is by itself on its side.
    crossed = inside.any(axis=1) & ~inside.all(axis=1)
    first = (inside[crossed] == (inside[crossed].sum(axis=1) == 1)[:, None]).argmax(axis=1)
    lone, b, c = np.take_along_axis(faces[crossed], (first[:, None] + np.arange(3)) % 3, axis=1).T
    cuts = [
        corners[lone] + (f[lone] / (f[lone] - f[other]))[:, None] * (corners[other] - corners[lone])
        for other in (b, c)
    ]
    p, q = len(corners) + np.arange(2 * len(lone)).reshape(2, -1)
    pieces = [np.c_[lone, p, q][f[lone] > 0], np.c_[p, b, c][f[lone] <= 0], np.c_[p, c, q][f[lone] <= 0]]
    i, j, k = np.vstack([faces[inside.all(axis=1)], *pieces]).T
    return _trace("mesh3d", name, np.vstack([corners, *cuts]), i=i, j=j, k=k)


def solid(name: str, corners: Floats, triangles: Indices, colour: Colour, opacity: float) -> Trace:
    i, j, k = triangles.T
    style = {"color": colour, "opacity": opacity, "lighting": _SHADED, "flatshading": True}
    return _trace("mesh3d", name, corners, i=i, j=j, k=k, **style)


def sheet(name: str, grid: Floats, scores: Floats, opacity: float) -> Trace:
    """A surface through a grid of shape (rows, columns, 3): blue where scores ≥ 0, orange elsewhere.

    The colour is looked up for each pixel from the interpolated score, so a plane's cut is sharp.
    """
    i, j, k = _triangles(*grid.shape[:2])
    trace = _trace("mesh3d", name, grid.reshape(-1, 3), i=i, j=j, k=k, opacity=opacity, lighting=_SHADED)
    if scores.min() >= 0 or scores.max() <= 0:
        return trace | {"color": POSITIVE if scores.min() >= 0 else NEGATIVE}
    return trace | {
        "intensity": single(scores.ravel() / np.abs(scores).max()),
        "colorscale": [[0, NEGATIVE], [0.499, NEGATIVE], [0.501, POSITIVE], [1, POSITIVE]],
        "cmin": -1,
        "cmax": 1,
        "showscale": False,
    }


@lru_cache
def _triangles(rows: int, columns: int) -> Indices:
    corner = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].ravel()
    right, above = corner + 1, corner + columns
    return np.concatenate([[corner, right, above + 1], [corner, above + 1, above]], axis=1)
