"""Writing a command's output, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from hsviz.limits import Refusal


@contextmanager
def written(path: Path, *inputs: Path) -> Iterator[IO[bytes]]:
    """The file is opened before the work begins, and takes its name only when that has ended well."""
    partial = path.parent / f".{path.name}.part"
    try:
        if path.is_dir():
            raise Refusal(f"Cannot write {path}: it is a folder.")
        if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
            raise Refusal(f"-o would overwrite {path}, which is being read.")
        file = partial.open("wb")
        try:
            with file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error
