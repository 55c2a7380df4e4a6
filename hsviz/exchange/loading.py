"""A scene from a link or a scene file, for the command and the library."""

from os import PathLike
from pathlib import Path

from hsviz.exchange.opening import at_address, is_address
from hsviz.exchange.scene_file import is_scene, read_scene
from hsviz.limits import MAX_FILE_BYTES, Refusal
from hsviz.state.scene import Scene
from hsviz.state.view import View


def scene_from(source: str | PathLike[str]) -> tuple[str, Scene, View]:
    if isinstance(source, str) and is_address(source):
        return at_address(source)
    try:
        with Path(source).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(
            f"“{str(source)[:80]}” is no link, and cannot be read as a file: {error.strerror}."
        ) from error
    if not is_scene(data):
        raise Refusal(f"{source} is no scene file. Open it in hsviz, and save the scene under Share.")
    return read_scene(data)
