"""Plotly's 3D traces, as plain dictionaries."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.picture.palette import NEGATIVE, PAPER, POSITIVE, Colour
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


def classes(points: Floats, labels: Floats) -> list[Trace]:
    """Blue discs and orange triangles. Plotly has no triangular marker in 3D, so those are text."""
    size = float(np.clip(22 / max(len(points), 1) ** 0.37, 2.2, 6.5))
    return [
        markers("positive", points[labels > 0], "circle", POSITIVE, size),
        texts("negative", points[labels < 0], "▲", NEGATIVE, 3 * size),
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


def solid(name: str, corners: Floats, triangles: Indices, colour: Colour, opacity: float) -> Trace:
    i, j, k = triangles.T
    style = {"color": colour, "opacity": opacity, "lighting": _SHADED, "flatshading": True}
    return _trace("mesh3d", name, corners, i=i, j=j, k=k, **style)


def sheet(name: str, grid: Floats, scores: Floats | None, plain: Colour, opacity: float) -> Trace:
    """A surface through a grid of shape (rows, columns, 3): blue where scores ≥ 0, orange elsewhere.

    The colour is looked up for each pixel from the interpolated score, so a plane's cut is sharp.
    """
    i, j, k = _triangles(*grid.shape[:2])
    trace = _trace("mesh3d", name, grid.reshape(-1, 3), i=i, j=j, k=k, opacity=opacity, lighting=_SHADED)
    if scores is None:
        return trace | {"color": plain}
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
