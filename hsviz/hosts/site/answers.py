"""What the Web Worker calls. This is the only file of the folder that runs in the browser."""

import gc
import os
from pathlib import Path
from typing import Any

from hsviz.compute.executor import guarded
from hsviz.compute.jobs import JOBS
from hsviz.compute.slices import Slices
from hsviz.exchange.opening import WELCOME
from hsviz.lessons.course import FOLDER_VARIABLE
from hsviz.limits import SITE_CACHE_BYTES, Refusal
from hsviz.protocol.connection import Connection

# What the lecturer gave to `hsviz site`, as paths beside the package
OWN_LESSONS, OWN_SCENE = "own/lessons", "own/scene.json"

_SLICES = Slices()
answer = Connection(_SLICES).answer


def start() -> None:
    root = Path(__file__).parents[3]
    JOBS.budget = SITE_CACHE_BYTES
    if (root / OWN_LESSONS).exists():
        os.environ[FOLDER_VARIABLE] = str(root / OWN_LESSONS)
    if (root / OWN_SCENE).exists():
        from hsviz.exchange.scene_file import scene_in

        _, WELCOME.scene, WELCOME.view = scene_in((root / OWN_SCENE).read_text("utf-8"))
    gc.freeze()  # the modules need never be searched for garbage
    gc.enable()


def request_file(name: str, buffer: Any) -> bytes | str:
    """The answer to a file request, or the text of a refusal."""
    from hsviz.protocol import files

    request = buffer.to_bytes()
    result = (
        files.at_once(_SLICES, name, request) if name in files.QUICK else guarded(files.run, name, request)
    )
    return str(result) if isinstance(result, Refusal) else result
