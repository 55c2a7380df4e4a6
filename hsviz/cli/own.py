"""What a lecturer brings to the app or to a site: a first scene, and lessons."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from hsviz.cli.fit import printable, read_file, read_points
from hsviz.limits import MAX_POINTS, Refusal


def use_scene(options: Namespace) -> str:
    """Make the file what visitors see first. Returns the path of its page."""
    from hsviz.catalogue import path_of
    from hsviz.exchange.importing import scene_of
    from hsviz.exchange.opening import WELCOME
    from hsviz.exchange.scene_file import is_scene, read_scene
    from hsviz.state.view import View

    if is_scene(data := read_file(options.file)):
        page, WELCOME.scene, WELCOME.view = read_scene(data)
        return path_of(page)
    WELCOME.scene = scene_of(read_points(data, options, MAX_POINTS), WELCOME.scene.settings, options.scale)
    WELCOME.view = View(WELCOME.scene.frame)
    return ""


def use_lessons(folder: Path) -> dict[str, Path]:
    """Offer the lessons in a folder. Returns the files that they are made of."""
    from hsviz.lessons.course import FOLDER_VARIABLE, read_folder

    if (found := read_folder(folder.resolve())).faults:
        raise Refusal(found.faults[0])
    for slip in found.slips:
        print(f"hsviz: {printable(slip)}", file=sys.stderr)
    os.environ[FOLDER_VARIABLE] = str(folder.resolve())
    return found.files
