"""From pages of SVG to PDF, PNG and GIF. Typst renders them, with a typeface that it carries."""

import io
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from hsviz.limits import GIF_PIXELS, PNG_PIXELS, needs_installed_app

DOCUMENT = """#set page(width: auto, height: auto, margin: 0pt)
#for each in sys.inputs.pages.split("\\u{c}") { page(image(bytes(each), format: "svg")) }"""


@cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()


def _rendered(pages: Sequence[str], format: Any, ppi: float | None = None) -> Any:
    with needs_installed_app("That kind of file"):
        import typst
    inputs = {"pages": "\f".join(pages)}
    return typst.compile(
        DOCUMENT.encode(), font_paths=_fonts(), format=format, ppi=ppi, sys_inputs=inputs, pdf_tags=False
    )


def as_pdf(pages: Sequence[str]) -> bytes:
    return _rendered(pages, "pdf")


def as_png(page: str, centimetres: float) -> bytes:
    """`centimetres` is the long side."""
    return _rendered([page], "png", 2.54 * PNG_PIXELS / centimetres)


def as_gif(pages: Sequence[str], centimetres: float, milliseconds: Sequence[int]) -> bytes:
    """All the frames share one palette, so that nothing flickers."""
    from PIL import Image

    frames = [
        Image.open(io.BytesIO(png)).convert("RGB")
        for png in _rendered(pages, "png", 2.54 * GIF_PIXELS / centimetres)
    ]
    (width, height), some = frames[0].size, [*frames[:: 1 + len(frames) // 3], frames[-1]]
    sample = Image.new("RGB", (width, height * len(some)))
    for k, frame in enumerate(some):
        sample.paste(frame, (0, k * height))
    palette = sample.quantize(255)
    # Pillow matches colours only roughly, and would pick a grey for the paper.
    colours = np.reshape(palette.getpalette() or [], (-1, 3))
    palette.putpalette(np.where((colours > 248).all(axis=1, keepdims=True), 255, colours).ravel().tolist())
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        file := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=list(milliseconds), loop=0
    )
    return file.getvalue()
