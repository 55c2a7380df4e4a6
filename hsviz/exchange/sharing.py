"""What the Share drawer offers: the link, its QR code, and the files."""

import base64
import zlib
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any
from urllib.parse import urlencode, urlsplit

import numpy as np

from hsviz.catalogue import fit_of, picture_of
from hsviz.exchange import bundle
from hsviz.exchange.latex import working_of
from hsviz.exchange.opening import link_to
from hsviz.exchange.printing.figures import equation_of
from hsviz.exchange.printing.sheet import charts_of
from hsviz.exchange.printing.style import SIZES, VIEWS, Style
from hsviz.limits import MAX_LINK_CHARACTERS, MAX_NAMED_POINTS
from hsviz.picture.blocks import Address, Barcode, Block, Button, Choice, Code, Group, Text, Toggle
from hsviz.picture.filters import control_names, figure_names
from hsviz.picture.picture import Picture, encode
from hsviz.state.checks import flag, text
from hsviz.state.scene import Scene
from hsviz.state.view import WIDEST, View

QR_CHARACTERS = 2_953  # all that the largest QR code holds
QUIET = 4  # the modules of white that a QR code needs round it
LOCAL = {"127.0.0.1", "localhost", "::1"}
TOO_LARGE = "This scene is too large for a link. Hand out the *scene file*, which *Import* opens."
NOT_HTTPS = (
    "This address begins with *http*, so a page whose address begins with *https* will not show it. "
    "For such a page, publish hsviz as a static site, on a host with https."
)


def barcode(url: str) -> Barcode:
    import segno

    # Trying all eight masks on a large code takes a second, and a compressed link suits any of them.
    modules = np.array(segno.make_qr(url, mask=2 if len(url) > 300 else None).matrix, np.int8)
    rows, columns = np.nonzero(np.diff(modules, prepend=0, append=0))
    runs = zip(rows[::2] + QUIET, columns[::2] + QUIET, columns[1::2] - columns[::2], strict=True)
    path = "".join(f"M{x} {y}h{length}v1h-{length}z" for y, x, length in runs)
    return Barcode("The link as a QR code", path, len(modules) + 2 * QUIET)


def _offer(*kinds: tuple[str, str, object]) -> Group:
    return Group([Button("download", label, kind) for kind, label, possible in kinds if possible])


def _figures(made: Picture, scene: Scene, style: Style, has_equation: bool, static: bool) -> list[Block]:
    """A site has no renderer of PDF. Its browser makes the PNG."""
    views = {name: label for name, label in VIEWS.items() if made.space or (name != "3d" and charts_of(made))}
    sizes = {name: name.capitalize() for name in SIZES}
    choices: list[Block] = [Choice("view", "View", style.view, views)] if views else []
    choices.append(Choice("size", "Size", style.size, sizes))
    if made.plane.points is True and 0 < len(scene.rows) <= MAX_NAMED_POINTS:
        choices.append(Toggle("names", "Name the points", style.names))
    if has_equation:
        choices.append(Toggle("equation", "Write the equation", style.equation))
    stepped = made.timeline and made.timeline.steps and not made.timeline.folded and not static
    return [
        Text("*Figure*"),
        _offer(
            ("figure.svg", "SVG", True),
            ("figure.pdf", "PDF", not static),
            ("figure.png", "PNG", True),
            ("steps.pdf", "Steps, PDF", stepped),
            ("steps.gif", "Steps, GIF", stepped),
        ),
        Group(choices, "View and size", style != Style()),
        *([Text("PDF and GIF need the installed app.", quiet=True)] if static else []),
    ]


def _files(page: str, scene: Scene, view: View, made: Picture, options: Mapping[str, Any]) -> list[Block]:
    step, working = fit_of(page, scene, view), [Code(each) for each in working_of(made)]
    style, equation = Style.of(options), bool(equation_of(page, scene, view))
    return [
        *_figures(made, scene, style, equation, options.get("static") is True),
        *([Group(working, "The working, as LaTeX")] if working else []),
        Text("*Files*"),
        _offer(
            ("run.html", "Offline page", True),
            ("scene.json", "Scene file", True),
            ("points.csv", "Points, CSV", True),
            ("history.csv", "Steps, CSV", step and step.history()),
            ("fit.py", "Python script", step and step.script()),
        ),
    ]


def _poster(page: str, scene: Scene, view: View) -> str:
    """A figure's picture, for a static site to show until the figure is touched and Python starts."""
    made = encode(picture_of(page, scene, replace(view, aspect=WIDEST, focus="")))
    return f"hsviz.{bundle.stage_version()}.{base64.b64encode(zlib.compress(made.encode())).decode()}"


def _frame(url: str, height: int, name: str = "") -> list[Block]:
    named, parts = f' name="{name}"' if name else "", urlsplit(url)
    blocks: list[Block] = [
        Code(
            f'<iframe src="{escape(url)}" width="100%" height="{height}" style="border: 0" loading="lazy" '
            f'allow="fullscreen" title="hsviz"{named}></iframe>'
        )
    ]
    if parts.scheme == "http":
        blocks.append(Text(NOT_HTTPS, tone="hint"))
    return blocks


def _qr_code(url: str) -> Block:
    if len(url.encode()) <= QR_CHARACTERS:
        return barcode(url)
    return Text(f"A QR code holds {QR_CHARACTERS:,} characters, and this link has {len(url):,}.", quiet=True)


def shared(page: str, scene: Scene, view: View, options: Mapping[str, Any]) -> dict[str, Any]:
    """`options` has the page's `address`, whether the host is `static`, and the drawer's switches."""
    made = picture_of(page, scene, view)
    embed, figure, static = (flag(name, options.get(name, False)) for name in ("embed", "figure", "static"))
    names = figure_names(made) if figure else control_names(made)
    # A page shows a control until it is switched off, and a figure only once it is switched on.
    switch = "include" if figure else "show"
    shown = {name: options.get(f"{switch} {name}", not figure) is True for name in names if name != "lesson"}
    chosen = tuple(name for name in shown if shown[name])
    hidden = [] if figure else [name for name in shown if not shown[name]]
    wanted = {
        "embed": "figure" if figure else "true" if embed else "",
        "show": ",".join(chosen) if figure else "",
        "hide": ",".join([*view.without, *hidden]),
    }
    query = urlencode({key: value for key, value in wanted.items() if value}, safe=",")
    files = [] if made.blocks.sheet else _files(page, scene, view, made, options)
    fragment = link_to(page, scene, view)
    url = f"{text('The address', options.get('address'))}{query and '?'}{query}#{fragment}"
    if fragment is None or len(url) > MAX_LINK_CHARACTERS:
        return {"blocks": [Text(TOO_LARGE, tone="hint"), *files]}

    link: list[Block] = [Address(url)]
    if figure:
        link += _frame(url, 420, _poster(page, scene, replace(view, figure=chosen)) if static else "")
    else:
        link += _frame(url, 640) if embed else [_qr_code(url)]
    if urlsplit(url).hostname in LOCAL:
        remedy = "Publish the site's folder" if static else "To serve a class, run “hsviz --host”"
        link.append(Text(f"This address works only on this computer. {remedy}.", quiet=True))
    switches: list[Block] = [Toggle("figure", "Embed only the figure", figure)]
    if not figure:
        switches.append(Toggle("embed", "Embed it in a course page", embed))
    switches += [Toggle(f"{switch} {name}", f"Show “{names[name]}”", on) for name, on in shown.items()]
    changed = bool(embed or figure or hidden)
    return {"blocks": [*link, Group(switches, "Embed, or hide controls", changed), *files]}
