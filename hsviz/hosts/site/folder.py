"""Writing a site into its folder, which may hold an earlier one. No other file there is touched."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hsviz.hosts.site.runtime import write_files
from hsviz.limits import Refusal

RECORD = ".hsviz-site.json"  # the list of the files that hsviz wrote


def written_before(folder: Path) -> set[str]:
    """Refuses a folder that hsviz did not write, unless it is empty."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return set()
    with suppress(OSError, ValueError, TypeError):
        names = set(json.loads((folder / RECORD).read_bytes()))
        if all((folder / name).resolve().is_relative_to(folder.resolve()) for name in names):
            return names
    raise Refusal(
        f"{folder} is not a site that hsviz wrote, so it is left alone. Name a new or empty folder."
    )


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """Nothing is replaced until all is written, and a page never names a file that is not there yet."""
    before = written_before(folder)
    if foreign := [name for name in files.keys() - before if (folder / name).exists()]:
        raise Refusal(f"{folder / min(foreign)} was not written by hsviz, so it is left alone. Move it away.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".hsviz-", dir=folder if folder.exists() else folder.parent) as scratch:
        write_files(Path(scratch), files)
        write_files(folder, {RECORD: json.dumps(sorted(before | files.keys())).encode()})
        for name in files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(scratch) / name).replace(folder / name)
    for name in before - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder goes with its last file
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    write_files(folder, {RECORD: json.dumps(sorted(files)).encode()})
