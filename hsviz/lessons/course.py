"""The lessons on offer: a lecturer's own, if a folder was named, and then those that come with hsviz."""

import os
import re
from functools import lru_cache
from pathlib import Path

from hsviz.lessons.reading import Lesson, Step, read_lesson, slug
from hsviz.limits import MAX_LESSON_BYTES, Refusal

FOLDER_VARIABLE = "HSVIZ_LESSONS"
BUILT_IN = Path(__file__).parent / "content"


@lru_cache(maxsize=256)
def _read(path: Path, name: str, stamp: tuple[int, int]) -> Lesson:
    """`stamp` is the file's size and time, so that an edit shows without a restart."""
    try:
        if stamp[0] > MAX_LESSON_BYTES:
            raise Refusal(f"It is larger than the limit of {MAX_LESSON_BYTES:,} bytes.")
        return read_lesson(name, path.read_text("utf-8-sig"))
    except UnicodeError as error:
        raise Refusal(f"{path.name}: Save it as UTF-8.") from error
    except Refusal as refusal:
        raise Refusal(f"{path.name}, {refusal}") from refusal


def read_folder(folder: Path) -> dict[str, Lesson]:
    """A number at the start of a file's name orders it, and is left out of its address."""
    lessons: dict[str, Lesson] = {}
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".md" and path.name[0] != "."]
        for path in sorted(
            paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name.lower())
        ):
            name, status = slug(re.sub(r"^\d+[-_. ]+", "", path.stem)), path.stat()
            if name in lessons:
                raise Refusal(f"{path.name}: Another lesson has the same name, {name!r}.")
            lessons[name] = _read(path, name, (status.st_size, status.st_mtime_ns))
    except OSError as error:
        raise Refusal(f"Cannot read the lessons in {folder.name}: {error.strerror}.") from error
    if not lessons:
        raise Refusal(f"There are no lessons (files ending in .md) in {folder.name}.")
    return lessons


def course() -> list[Lesson]:
    """A lesson of the lecturer's replaces a built-in one of the same name."""
    own = read_folder(Path(folder)) if (folder := os.environ.get(FOLDER_VARIABLE)) else {}
    return [*own.values(), *(lesson for name, lesson in read_folder(BUILT_IN).items() if name not in own)]


def find(address: str) -> tuple[Lesson, Step] | None:
    return next(
        ((lesson, step) for lesson in course() for step in lesson.steps if step.address == address), None
    )
