"""A lesson's images, which come from its own folder and from nowhere else."""

import base64
from pathlib import Path
from urllib.parse import unquote, urlsplit

from hsviz.limits import MAX_IMAGE_BYTES, Refusal

TYPES = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp", ".svg": "svg+xml"}


def image_in(folder: Path | None, address: str) -> str:
    """The checked path of an image, from its folder. A link to a file outside the folder does not count."""
    name = unquote(address)
    outside = Refusal(
        f"The image “{name[:80]}” is not in the lesson's folder. Put it there, and give its name."
    )
    try:
        if folder is None or urlsplit(address).scheme:
            raise outside
        if not (path := (folder / name).resolve()).is_relative_to(folder.resolve()) or not path.is_file():
            raise outside
        size = path.stat().st_size
    except (OSError, ValueError) as error:
        raise outside from error
    if path.suffix.lower() not in TYPES:
        raise Refusal(f"The image “{name[:80]}” must be a PNG, JPEG, GIF, WebP or SVG file.")
    if size > MAX_IMAGE_BYTES:
        raise Refusal(f"The image “{name[:80]}” is larger than the limit of {MAX_IMAGE_BYTES / 1e6:g} MB.")
    return path.relative_to(folder.resolve()).as_posix()


def data_address(path: Path) -> str:
    return f"data:image/{TYPES[path.suffix.lower()]};base64,{base64.b64encode(path.read_bytes()).decode()}"
