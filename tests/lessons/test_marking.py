"""`hsviz mark`, on hand-ins as a course's upload page exports them."""

import csv
import json
import re
import zipfile
from pathlib import Path

import pytest

from hsviz.lessons import collecting
from hsviz.lessons.course import read_file
from hsviz.lessons.marking import by_student, result_of
from hsviz.lessons.task import LessonSettings
from hsviz.limits import MAX_UNPACKED_HAND_INS_BYTES, Refusal
from hsviz.state.link import read_link
from tests.lessons.classroom import EXAMPLE, hand_in
from tests.support import command

FORMAT_1 = Path(__file__).parent / "format-1"


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return path


def edited(data, **parts):
    return json.dumps(json.loads(data) | parts)


def results(folder, lesson=EXAMPLE):
    return [result_of(read_file(lesson), own) for own in by_student(collecting.collect(folder).submissions)]


def test_an_export_with_every_kind_of_trouble(tmp_path):
    export = zipped(
        tmp_path / "export.zip",
        {
            "A_1_assignsubmission_file_/work (1).txt": hand_in("007"),
            "deep/er/b_LATE_12_34": hand_in("=cmd()", skip=["one-update"]).decode().encode("utf-16"),
            "c/first.json": hand_in("Zoë", skip=["the-lift"], saved=1),
            "c/second.json": hand_in(" zoË", saved=2),
            "d/cut.json": hand_in("d")[:200],
            "e/essay.pdf": b"%PDF-1.7",
            "f/other.json": edited(hand_in("f"), homework="week-2"),
            "__MACOSX/._x": b"\0",
        },
    )
    done = command("mark", EXAMPLE, export, "-o", out := tmp_path / "marks.csv")
    assert done.returncode == 0 and "Marked 4 of 4" in done.stderr
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    rows = {row["student"]: row for row in csv.DictReader(out.read_text("utf-8-sig").splitlines())}
    assert {name: row["total"] for name, row in rows.items()} == {
        "007": "16",
        "'=cmd()": "14",
        "zoË": "16",
        "f": "",
    }
    for named in ["cut.json", "essay.pdf", "first.json has the same ID, and would get 15", "“week-2”"]:
        assert named in done.stdout
    assert (
        re.search(r"One update +2 +2 +66.7%|One update +2 +2 +67%", done.stdout)
        and "MACOSX" not in done.stdout
    )


def test_nothing_in_a_file_is_trusted(tmp_path):
    """One student hands in another's answers, with verdicts, and with settings that are not free."""
    answers = json.loads(hand_in("a"))["answers"]
    for answer in answers.values():
        answer |= {"right": True, "marks": 99, "settings": answer.get("settings", {}) | {"student": "a"}}
    answers["one-update"]["settings"] = {"hand": "nonsense", "hand_w1": [], "start": "x"}
    (tmp_path / "b.json").write_text(edited(hand_in("b"), answers=answers, total=16))
    (result,) = results(tmp_path)
    earned = dict(zip((step.name for step in read_file(EXAMPLE).questions), result.marks, strict=True))
    assert earned["the-lift"] == 1  # everyone has the same choices
    assert [
        earned[name] for name in ("one-update", "build-a-circle", "two-points", "squeeze-the-margin")
    ] == [0] * 4


def test_a_hand_in_from_before_a_change_is_named(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.json").write_bytes(hand_in("a"))
    (lesson := tmp_path / EXAMPLE.name).write_text(
        EXAMPLE.read_text("utf-8").replace("count = 2,", "count = 4,"), "utf-8"
    )
    assert "before a change to “Two points”" in results(folder, lesson)[0].notes[0]
    assert not results(folder)[0].notes


def test_a_lesson_file_under_another_name_is_refused(tmp_path):
    (tmp_path / "a.json").write_bytes(hand_in("a"))
    (tmp_path / "week 1.md").write_bytes(EXAMPLE.read_bytes())
    assert (
        "name its file circles-and-margins.md" in command("mark", "week 1.md", "a.json", cwd=tmp_path).stderr
    )


def test_links_show_a_students_attempts(tmp_path):
    (tmp_path / "a.json").write_bytes(hand_in("Ab 1"))
    done = command("mark", EXAMPLE, tmp_path, "--show", "ab1", "--address", "https://example.org/ml/")
    links = re.findall(r"^https://example.org/ml/lessons/#(\S+)$", done.stdout, re.MULTILINE)
    settings = read_link(links[5])[0][LessonSettings]
    assert len(links) == 10 and settings.lesson.endswith("two-points") and settings.guess > 0


def test_hand_ins_of_format_1_get_the_marks_that_they_got():
    """The folder has every exercise, and each kind of own question. It is never written again."""
    marked = results(FORMAT_1 / "hand-ins", FORMAT_1 / "everything.md")
    assert [result.notes for result in marked] == [[], [], []]
    assert [sum(result.right) for result in marked] == [28, 28, 14] and len(marked[0].right) == 28


def test_limits_are_refused_by_name(tmp_path, monkeypatch):
    with zipfile.ZipFile(bomb := tmp_path / "bomb.zip", "w") as packed:
        packed.writestr("a", b"")
        packed.filelist[0].file_size = MAX_UNPACKED_HAND_INS_BYTES + 1
    with pytest.raises(Refusal, match="unpacks to more than the limit"):
        collecting.collect(bomb)
    found = collecting.collect(zipped(tmp_path / "large.zip", {"a": b" " * 2_000_000, "b": hand_in("b")}))
    assert len(found.submissions) == 1 and "larger than the limit" in found.unread[0]
    monkeypatch.setattr(collecting, "MAX_HAND_INS", 3)
    with pytest.raises(Refusal, match="more than 3 files"):
        collecting.collect(zipped(tmp_path / "many.zip", dict.fromkeys("abcd", b"")))


@pytest.mark.parametrize(
    ("handins", "out", "cause"),
    [
        ("none", "m.csv", "Cannot read"),
        ("cut.zip", "m.csv", "damaged zip"),
        ("a.json", "no/m.csv", "Cannot write"),
        (".", "a.json", "end the name in .csv"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_no_file(tmp_path, handins, out, cause):
    (tmp_path / "a.json").write_bytes(hand_in("a"))
    (tmp_path / "cut.zip").write_bytes(b"PK\3\4")
    done = command("mark", EXAMPLE, handins, "-o", out, cwd=tmp_path)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1
    assert {path.name for path in tmp_path.iterdir()} == {"a.json", "cut.zip"}
