"""`hsviz site` and the folder that it is given."""

import os

import pytest

from hsviz.hosts.site.folder import RECORD, publish
from hsviz.limits import Refusal
from tests.support import command


def contents(folder):
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_a_second_site_replaces_the_first_and_nothing_else(tmp_path):
    publish(tmp_path, {"one/a/b.js": b"1", "index.html": b"1"})
    (tmp_path / "CNAME").write_bytes(b"mine")
    publish(tmp_path, {"two/b.js": b"2", "index.html": b"2"})
    after = contents(tmp_path)
    assert after.keys() == {RECORD, "CNAME", "index.html", "two", "two/b.js"} and after["index.html"] == b"2"
    with pytest.raises(Refusal, match="CNAME was not written by hsviz"):
        publish(tmp_path, {"CNAME": b"3"})
    assert contents(tmp_path) == after


@pytest.mark.parametrize("record", [None, b"nonsense", b'["../outside"]', b"7"])
def test_a_folder_that_it_did_not_write_is_left_alone(tmp_path, record):
    (tmp_path / "index.html").write_text("mine")
    if record:
        (tmp_path / RECORD).write_bytes(record)
    before, done = contents(tmp_path), command("site", tmp_path)
    assert done.returncode == 2 and "is not a site that hsviz wrote" in done.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize(("npm", "cause"), [(False, "needs npm"), (True, "npm error code ENOTFOUND")])
def test_without_npm_or_a_network_it_says_so_in_a_line(tmp_path, npm, cause):
    for name in ["npm", "node"] if npm else []:
        (tmp_path / name).write_text("#!/bin/sh\necho npm error code ENOTFOUND >&2; echo more >&2; exit 1\n")
        (tmp_path / name).chmod(0o755)
    empty = {"PATH": str(tmp_path), "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    done = command("site", tmp_path / "out", env=os.environ | empty)
    assert done.returncode == 2 and done.stderr.count("\n") == 1 and cause in done.stderr
    assert not (tmp_path / "out").exists()
