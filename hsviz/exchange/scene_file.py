"""A page, its scene and its view, as a JSON file. The format is in docs/formats.md."""

import re

from hsviz.data.cells import check_size
from hsviz.data.text import text_of
from hsviz.limits import MAX_MESSAGE_BYTES, Refusal
from hsviz.state.checks import mapping, one_of
from hsviz.state.jsontext import NotJson, dumps, loads
from hsviz.state.link import VERSION
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.catalogue import SUBJECTS

FORMAT = "hsviz-scene"


def write_scene(page: str, scene: Scene, view: View) -> bytes:
    data = {"format": FORMAT, "version": VERSION, "page": page, "view": view.to_data()} | scene.to_data()
    return dumps(data) + b"\n"


def is_scene(data: bytes) -> bool:
    """Whether it begins with a brace, in any encoding."""
    return bool(re.match(rb"[\xef\xbb\xbf\xff\xfe\0\s]{0,99}\{", data))


def read_scene(data: bytes) -> tuple[str, Scene, View]:
    check_size(len(data))
    if data.count(b",") > MAX_MESSAGE_BYTES // 4:
        raise Refusal("The file holds far more than a scene can.")
    return scene_in(text_of(data)[0])


def scene_in(text: str) -> tuple[str, Scene, View]:
    try:
        parts = mapping("A scene file", loads(text))
    except NotJson as error:
        raise Refusal(
            f"The file is cut off or damaged, at line {error.line}: it is not valid JSON."
        ) from error
    if parts.get("format") != FORMAT:
        raise Refusal("This JSON file is no hsviz scene. To bring in points, save them as a table.")
    if parts.get("version") != VERSION:
        raise Refusal(
            f"The file has format {str(parts.get('version'))[:20]}, and this hsviz reads format {VERSION}."
        )
    page = one_of(SUBJECTS)("The page", parts.get("page"))
    return page, Scene.from_data(parts), View.from_data(parts.get("view", {}))
