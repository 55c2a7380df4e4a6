"""A scene and its view as the fragment of an address: `scene=1.` and then JSON, zlib, base64url."""

import base64
import re
import zlib

from hsviz.limits import MAX_LINK_CHARACTERS, MAX_UNPACKED_LINK_BYTES, Refusal
from hsviz.state.checks import mapping
from hsviz.state.jsontext import dumps, loads
from hsviz.state.scene import Scene
from hsviz.state.view import View

VERSION = 1
PREFIX = "scene="
ROOM = MAX_LINK_CHARACTERS - 200  # the rest is left for the server's address
DAMAGED = "It is cut off or damaged. Ask for it again, and copy the whole address."


def write_link(scene: Scene, view: View) -> str | None:
    """The fragment, without its #, or None if the scene is too large for a link."""
    if len(scene.rows) > ROOM:
        return None
    packed = zlib.compress(dumps(scene.to_data() | {"view": view.to_data()}))
    link = f"{PREFIX}{VERSION}.{base64.urlsafe_b64encode(packed).decode().rstrip('=')}"
    return link if len(link) <= ROOM else None


def read_link(link: str) -> tuple[Scene, View]:
    if len(link) > MAX_LINK_CHARACTERS:
        raise Refusal(f"It is longer than the limit of {MAX_LINK_CHARACTERS:,} characters.")
    if not (match := re.fullmatch(PREFIX + r"([0-9]{1,6})\.([\w-]+)", link, re.ASCII)):
        raise Refusal(DAMAGED)
    if int(match[1]) != VERSION:
        raise Refusal(f"It has format {match[1]}, and this hsviz reads format {VERSION}. Update hsviz.")
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(match[2] + "=="), MAX_UNPACKED_LINK_BYTES)
        data = loads(text) if unpacker.eof else None
    except (ValueError, zlib.error) as error:
        raise Refusal(DAMAGED) from error
    if unpacker.unconsumed_tail:
        raise Refusal(f"It unpacks to more than the limit of {MAX_UNPACKED_LINK_BYTES:,} bytes.")
    if data is None:
        raise Refusal(DAMAGED)
    return Scene.from_data(data), View.from_data(mapping("The scene", data).get("view", {}))
