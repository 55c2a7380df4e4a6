"""From the fragment of an address to a scene, and back."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from hsviz.catalogue import PAGES, change_of, path_of
from hsviz.lessons.course import find
from hsviz.lessons.page import enter
from hsviz.lessons.task import LessonSettings
from hsviz.limits import Refusal
from hsviz.state.link import PREFIX, read_link, write_link
from hsviz.state.scene import Scene
from hsviz.state.settings import DEFAULTS
from hsviz.state.view import View
from hsviz.topics.examples import as_example, is_example

STEP = "step="


@dataclass
class Welcome:
    """What a visitor who brings no link is shown. `hsviz FILE` replaces it."""

    scene: Scene
    view: View


_ring = as_example(Scene.of_preset(DEFAULTS))
WELCOME = Welcome(_ring, View(_ring.frame))


def _welcome(page: str) -> tuple[Scene, View]:
    if not is_example(WELCOME.scene):
        return WELCOME.scene, WELCOME.view
    change = change_of(page, WELCOME.scene, WELCOME.view, "arrive", None)
    return change.scene, View(change.frame or WELCOME.view.frame, change.step)


def opened(page: str, link: str | None) -> tuple[Scene, View]:
    if link is None:
        return enter("") if page == "lessons" else _welcome(page)
    try:
        return enter(unquote(link.removeprefix(STEP))) if link.startswith(STEP) else read_link(link)
    except Refusal as refusal:
        raise Refusal(f"That link could not be opened. {refusal}") from refusal


def is_address(text: str) -> bool:
    return bool(re.match(r"\s*(https?://|(\S*#)?(scene|step)=)", text))


def at_address(address: str) -> tuple[str, Scene, View]:
    """What a browser would show there. Nothing is fetched, since the address holds it all."""
    start, _, link = address.strip().rpartition("#")
    if not start and not link.startswith((PREFIX, STEP)):
        raise Refusal("That address holds no scene. Copy the whole link from Share, with the part after #.")
    last = start.partition("?")[0].removesuffix("index.html").rstrip("/").rpartition("/")[2]
    page = next((name for name in PAGES if path_of(name) == last), "lab")
    scene, view = opened(page, link)
    return "lessons" if link.startswith(STEP) or scene[LessonSettings].lesson else page, scene, view


def link_to(page: str, scene: Scene, view: View) -> str | None:
    """A step of a lesson has a short link for as long as it is as it was prepared."""
    address = scene[LessonSettings].lesson
    if page == "lessons" and (not address or find(address)):
        prepared, seen = enter(address)
        same = (prepared.fingerprint, prepared.settings) == (scene.fingerprint, scene.settings)
        if not address or (same and (seen.frame, seen.step) == (view.frame, view.step)):
            return STEP + quote(address)
    return write_link(scene, view)
