"""Finding the hand-ins in a folder or a zip, whatever they are called and however deep they lie."""

import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import FileIO
from itertools import islice
from pathlib import Path
from typing import IO

from hsviz.data.text import text_of
from hsviz.lessons.handin import FORMAT, TOO_LARGE, read_hand_in
from hsviz.lessons.marking import Submission
from hsviz.limits import MAX_FILE_BYTES, MAX_HAND_IN_BYTES, MAX_HAND_INS, MAX_UNPACKED_HAND_INS_BYTES, Refusal

LITTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini"}  # what an operating system leaves behind
Entry = tuple[str, int, Callable[[], IO[bytes]]]  # a file's name, its size, and the way to open it


@dataclass
class Collection:
    submissions: list[Submission] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # a sentence for each file that is no hand-in


def _is_litter(name: str) -> bool:
    return any(part.lower() in LITTER or part.startswith("._") for part in name.split("/"))


def _in_folder(folder: Path) -> Iterator[Entry]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, _, names in folder.walk(on_error=refuse):
        for path in (parent / name for name in names):
            if path.is_file():
                yield path.relative_to(folder).as_posix(), path.stat().st_size, partial(FileIO, path)


def _submission(name: str, size: int, opened: Callable[[], IO[bytes]]) -> Submission:
    if size > MAX_HAND_IN_BYTES:
        raise Refusal(TOO_LARGE)
    try:
        with opened() as file:
            data = file.read(MAX_HAND_IN_BYTES)
    except Exception as error:  # each method of compression has its own kind, and a password yet another
        raise Refusal("It cannot be read. It is damaged, or locked.") from error
    if data.startswith(b"PK"):
        raise Refusal("It is a zip, or a document. If there is a hand-in inside, unpack it.")
    if FORMAT.encode() not in data.replace(b"\0", b""):
        raise Refusal("It is not a hand-in." if data else "It is empty.")
    return Submission(name, read_hand_in(text_of(data)[0]))


def _collected(entries: Iterator[Entry]) -> Collection:
    files = list(islice((entry for entry in entries if not _is_litter(entry[0])), MAX_HAND_INS + 1))
    if len(files) > MAX_HAND_INS:
        raise Refusal(f"There are more than {MAX_HAND_INS:,} files, which is the limit.")
    if sum(min(size, MAX_HAND_IN_BYTES) for _, size, _ in files) > MAX_UNPACKED_HAND_INS_BYTES:
        raise Refusal(f"The files hold more than the limit of {MAX_UNPACKED_HAND_INS_BYTES / 1e6:g} MB.")
    found = Collection()
    for entry in sorted(files, key=lambda entry: entry[0]):
        try:
            found.submissions.append(_submission(*entry))
        except Refusal as refusal:
            found.unread.append(f"{entry[0]} was not marked. {refusal}")
    return found


def collect(path: Path) -> Collection:
    """`path` may also be one hand-in."""
    try:
        if path.is_dir():
            return _collected(_in_folder(path))
        if (size := path.stat().st_size) > MAX_FILE_BYTES:
            raise Refusal(
                f"{path.name} is larger than the limit of {MAX_FILE_BYTES / 1e6:g} MB. Unpack it first."
            )
        if path.suffix.lower() != ".zip" and not zipfile.is_zipfile(path):
            return _collected(iter([(path.name, size, partial(FileIO, path))]))
        with zipfile.ZipFile(path) as packed:
            members = [member for member in packed.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > MAX_UNPACKED_HAND_INS_BYTES:
                raise Refusal(
                    f"{path.name} unpacks to more than the limit of {MAX_UNPACKED_HAND_INS_BYTES / 1e6:g} MB."
                )
            return _collected((each.filename, each.file_size, partial(packed.open, each)) for each in members)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise Refusal(f"{path.name} is a damaged zip. Download it again.") from error
    except OSError as error:
        raise Refusal(f"Cannot read {error.filename or path}: {error.strerror}.") from error
