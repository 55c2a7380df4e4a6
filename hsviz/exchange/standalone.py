"""A run as one HTML file: the stage's own code, Plotly, and the pictures, all inside it."""

import base64
import gzip
from dataclasses import replace

import numpy as np
from msgspec import Raw

from hsviz.catalogue import fit_of, picture_of
from hsviz.exchange import bundle
from hsviz.limits import MAX_EXPORTED_BYTES, MAX_EXPORTED_FRAMES
from hsviz.models.model import RunStep
from hsviz.picture.blocks import Chart, Prose, Text
from hsviz.picture.charts import sampled_steps
from hsviz.picture.filters import flattened, unfolded, with_controls
from hsviz.picture.marks import Handle
from hsviz.picture.picture import Picture, Plane, encode
from hsviz.state.jsontext import dumps
from hsviz.state.scene import Scene
from hsviz.state.view import WIDEST, View

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>hsviz</title>
<style>
html {{ color-scheme: {theme}; font-family: "Source Sans 3", "Segoe UI", system-ui, sans-serif; }}
</style>
<script type="application/gzip" id="plotly">{plotly}</script>
<script type="application/gzip" id="run">{run}</script>
<script src="data:text/javascript;charset=utf-8;base64,{script}"></script>
<body></body>
</html>
"""


def finished(page: str, scene: Scene, view: View) -> Picture:
    while (made := picture_of(page, scene, view)).pending:
        pass
    return made


def finished_fit(page: str, scene: Scene, view: View) -> RunStep | None:
    finished(page, scene, view)
    return fit_of(page, scene, view)


def _to_watch(made: Picture, view: View) -> Picture:
    """Without anything that would need a server to answer it."""
    made = with_controls(made, lambda name: name in ("timeline", "charts"))
    holders: list[Plane | Chart] = [made.plane]
    holders += [
        block for block in flattened([*made.blocks.panel, *made.blocks.side]) if isinstance(block, Chart)
    ]
    for holder in holders:
        holder.marks = [mark for mark in holder.marks if not isinstance(mark, Handle)]
    if space := made.space:
        made.space = lambda: replace(space(), grips=())
    words = [block for block in made.blocks.guide if isinstance(block, Prose | Text)]
    frame, timeline = made.plane.frame or view.frame, unfolded(made.timeline)
    return made.changed(
        frame=frame, bar=[], guide=words, pick="", achieved="", notes=None, work=None, timeline=timeline
    )


def _frames(page: str, scene: Scene, view: View, dark: bool) -> tuple[list[str], int | None]:
    """The pictures of the run, and the place among them of the step on screen."""
    now = _to_watch(finished(page, scene, view), view)
    if not now.timeline:
        return [encode(now, dark)], None
    steps, frames = now.timeline.steps, []
    most = max(3, min(MAX_EXPORTED_FRAMES, MAX_EXPORTED_BYTES // len(encode(now, dark))))
    if now.timeline.step not in (chosen := sampled_steps(steps, most)):
        chosen = np.union1d(sampled_steps(steps, most - 1), [now.timeline.step])
    for index, step in enumerate(chosen.tolist()):
        made = _to_watch(finished(page, scene, replace(view, step=step)), view)
        if made.timeline and len(chosen) <= steps:
            if not made.teaching.hidden:
                made.status.sentence = f"{made.timeline.noun} {step:,} of {steps:,}. {made.status.sentence}"
            speed = made.timeline.speed * len(chosen) / steps
            made.timeline = replace(
                made.timeline, step=index, steps=len(chosen) - 1, noun="Frame", speed=speed, stops=()
            )
        frames.append(encode(made, dark))
    return frames, int(chosen.searchsorted(now.timeline.step))


def _packed(data: bytes) -> str:
    return base64.b64encode(data).decode()


def standalone(page: str, scene: Scene, view: View, dark: bool = False) -> bytes:
    """The run is packed in base64, so nothing in it can be taken for markup."""
    frames, step = _frames(page, scene, replace(view, aspect=WIDEST, focus=""), dark)
    run = {"dark": dark, "scene": scene.to_data(), "view": replace(view, step=step).to_data()}
    run["frames"] = [Raw(frame) for frame in frames]
    return PAGE.format(
        theme="dark" if dark else "light",
        script=_packed(bundle.script("offline").encode()),
        plotly=_packed(bundle.compressed("plotly.min.js")),
        run=_packed(gzip.compress(dumps(run), 4)),
    ).encode()
