"""What the stage's code is told about hsviz, whether it runs in the app or in an exported page."""

from hsviz.catalogue import TITLES
from hsviz.geometry.frame import FINEST
from hsviz.limits import (
    MAX_COORDINATE,
    MAX_FILE_BYTES,
    MAX_HAND_IN_BYTES,
    MAX_POINTS,
    MAX_STORED_POINTS,
    MAX_UNDO,
    MIN_SPAN,
    PNG_PIXELS,
    WORKER_SECONDS,
)
from hsviz.picture.glossary import GLOSSARY
from hsviz.picture.palette import STAGE_COLOURS
from hsviz.state.settings import with_trait

CONFIG = {
    "palettes": {
        theme: {role: getattr(colour, theme) for role, colour in STAGE_COLOURS.items()}
        for theme in ("light", "dark")
    },
    "titles": TITLES,
    "glossary": GLOSSARY,
    "viewing": list(with_trait("viewing")),
    "limits": {
        "points": MAX_POINTS,
        "coordinate": MAX_COORDINATE,
        "span": MIN_SPAN,
        "finest": FINEST,
        "undo": MAX_UNDO,
        "stored": MAX_STORED_POINTS,
        "file": MAX_FILE_BYTES,
        "handIn": MAX_HAND_IN_BYTES,
        "png": PNG_PIXELS,
        "seconds": WORKER_SECONDS,
    },
}
