"""What the Share drawer offers: the link, its QR code, and the files."""

from collections.abc import Mapping
from html import escape
from typing import Any
from urllib.parse import urlencode, urlsplit

import numpy as np

from hsviz.catalogue import fit_of, picture_of
from hsviz.exchange.opening import link_to
from hsviz.limits import MAX_LINK_CHARACTERS
from hsviz.models.model import RunStep
from hsviz.picture.blocks import Address, Barcode, Block, Button, Code, Group, Text, Toggle
from hsviz.picture.filters import control_names
from hsviz.picture.picture import Picture
from hsviz.state.checks import flag, text
from hsviz.state.scene import Scene
from hsviz.state.view import View

QR_CHARACTERS = 2_953  # all that the largest QR code holds
QUIET = 4  # the modules of white that a QR code needs round it
LOCAL = {"127.0.0.1", "localhost", "::1"}


def barcode(url: str) -> Barcode:
    import segno

    # Trying all eight masks on a large code takes a second, and a compressed link suits any of them.
    modules = np.array(segno.make_qr(url, mask=2 if len(url) > 300 else None).matrix, np.int8)
    rows, columns = np.nonzero(np.diff(modules, prepend=0, append=0))
    runs = zip(rows[::2] + QUIET, columns[::2] + QUIET, columns[1::2] - columns[::2], strict=True)
    path = "".join(f"M{x} {y}h{length}v1h-{length}z" for y, x, length in runs)
    return Barcode("The link as a QR code", path, len(modules) + 2 * QUIET)


def _files(made: Picture, step: RunStep | None) -> list[Block]:
    def offer(*kinds: tuple[str, str, object]) -> Group:
        return Group([Button("download", label, kind) for kind, label, possible in kinds if possible])

    return [
        Text("*Pictures*"),
        offer(
            ("plane.svg", "2D, SVG", True),
            ("plane.png", "2D, PNG", True),
            ("space.png", "3D, PNG", made.space),
            ("run.html", "Offline page", True),
        ),
        Text("*Files*"),
        offer(
            ("scene.json", "Scene file", True),
            ("points.csv", "Points, CSV", True),
            ("history.csv", "Steps, CSV", step and step.history()),
            ("fit.py", "Python script", step and step.script()),
        ),
    ]


def _link(url: str, embed: bool) -> list[Block]:
    blocks: list[Block] = [Address(url)]
    if embed:
        blocks.append(
            Code(
                f'<iframe src="{escape(url)}" width="100%" height="640" allow="fullscreen" '
                'title="hsviz"></iframe>'
            )
        )
    elif len(url.encode()) <= QR_CHARACTERS:
        blocks.append(barcode(url))
    else:
        blocks.append(
            Text(f"A QR code holds {QR_CHARACTERS:,} characters, and this link has {len(url):,}.", quiet=True)
        )
    if urlsplit(url).hostname in LOCAL:
        blocks.append(
            Text(
                "This address works only on this computer. To serve a class, run “hsviz --host”.", quiet=True
            )
        )
    return blocks


def shared(page: str, scene: Scene, view: View, options: Mapping[str, Any]) -> dict[str, Any]:
    """`options` has the page's `address`, and the drawer's switches."""
    made, embed = picture_of(page, scene, view), flag("Embedding", options.get("embed", False))
    names = {name: label for name, label in control_names(made).items() if name != "lesson"}
    hidden = [name for name in names if options.get(f"show {name}") is False]
    wanted = {"embed": ("true" if embed else ""), "hide": ",".join([*view.without, *hidden])}
    query = urlencode({key: value for key, value in wanted.items() if value}, safe=",")
    files = [] if made.blocks.sheet else _files(made, fit_of(page, scene, view))
    fragment = link_to(page, scene, view)
    url = f"{text('The address', options.get('address'))}{query and '?'}{query}#{fragment}"
    if fragment is None or len(url) > MAX_LINK_CHARACTERS:
        return {
            "blocks": [
                Text(
                    "This scene is too large for a link. Hand out the *scene file*, which *Import* opens.",
                    tone="hint",
                ),
                *files,
            ]
        }
    switches: list[Block] = [Toggle("embed", "Embed it in a course page", embed)]
    switches += [
        Toggle(f"show {name}", f"Show “{label}”", name not in hidden) for name, label in names.items()
    ]
    return {
        "blocks": [
            *_link(url, embed),
            Group(switches, "Embed, or hide controls", bool(embed or hidden)),
            *files,
        ]
    }
