"""The lessons on offer: a lecturer's own, if a folder was named, and then those that come with hsviz."""

import os
import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from hsviz.lessons.controls import slips_of
from hsviz.lessons.images import data_address, image_in
from hsviz.lessons.lesson import Lesson, Step
from hsviz.lessons.reading import read_lesson, slug
from hsviz.limits import MAX_LESSON_BYTES, Refusal

FOLDER_VARIABLE = "HSVIZ_LESSONS"
BUILT_IN = Path(__file__).parent / "content"


@lru_cache(maxsize=256)
def _read(path: Path, name: str, stamp: tuple[int, int]) -> Lesson:
    """`stamp` is the file's size and time, so that an edit shows without a restart."""
    try:
        if stamp[0] > MAX_LESSON_BYTES:
            raise Refusal(f"It is larger than the limit of {MAX_LESSON_BYTES:,} bytes.")
        return read_lesson(name, path.read_text("utf-8-sig"), path.parent)
    except UnicodeError as error:
        raise Refusal(f"{path.name}: Save it as UTF-8.") from error
    except Refusal as refusal:
        raise Refusal(f"{path.name}, {refusal}") from refusal


@dataclass
class Course:
    lessons: dict[str, Lesson] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)  # one for each file that could not be read
    own: dict[Path, Lesson] = field(default_factory=dict)  # the lecturer's, by their files

    @property
    def slips(self) -> list[str]:
        return [f"{path.name}, {slip}" for path, lesson in self.own.items() for slip in slips_of(lesson)]

    @property
    def files(self) -> dict[str, Path]:
        """All that the lecturer's lessons are made of, by its path within their folder."""
        return {
            name: path.parent / name
            for path, lesson in self.own.items()
            for name in (path.name, *lesson.images)
        }


def read_file(path: Path) -> Lesson:
    """A number at the start of a file's name orders it, and is left out of its address."""
    try:
        status = path.stat()
        return _read(path, slug(re.sub(r"^\d+[-_. ]+", "", path.stem)), (status.st_size, status.st_mtime_ns))
    except OSError as error:
        raise Refusal(f"{path.name}: {error.strerror}.") from error


def read_folder(folder: Path) -> Course:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == ".md" and path.name[0] != "."]
    except OSError as error:
        return Course(faults=[f"Cannot read the lessons in {folder.name}: {error.strerror}."])
    found = Course(faults=[] if paths else [f"There are no lessons (files ending in .md) in {folder.name}."])
    for path in sorted(paths, key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(9), path.name.lower())):
        try:
            if (lesson := read_file(path)).name in found.lessons:
                raise Refusal(f"{path.name}: Another lesson has the same name, {lesson.name!r}.")
            found.lessons[lesson.name] = found.own[path] = lesson
        except Refusal as refusal:
            found.faults.append(str(refusal))
    return found


def course() -> Course:
    """A lesson of the lecturer's replaces a built-in one of the same name."""
    own = read_folder(Path(folder)) if (folder := os.environ.get(FOLDER_VARIABLE)) else Course()
    built_in = read_folder(BUILT_IN)
    return Course(own.lessons | (built_in.lessons | own.lessons), own.faults + built_in.faults, own.own)


def find(address: str) -> tuple[Lesson, Step] | None:
    steps = ((lesson, step) for lesson in course().lessons.values() for step in lesson.steps)
    return next((pair for pair in steps if pair[1].address == address), None)


def image(name: str) -> str:
    """As a data address. Only an image that a lesson shows is given out."""
    for path, lesson in course().own.items():
        if name in lesson.images:
            return data_address(path.parent / image_in(path.parent, quote(name)))
    raise Refusal("No lesson shows that image.")
