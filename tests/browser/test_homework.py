"""The whole way: a student answers and hands in, and the command marks."""

import csv
import os

import pytest
from playwright.sync_api import expect

from hsviz.lessons.course import FOLDER_VARIABLE, read_file
from hsviz.lessons.posing import posed
from hsviz.lessons.task import LessonSettings
from hsviz.topics.five_cases.handles import STORED_SIGNS, PlaneSettings
from tests.browser.harness import Server
from tests.browser.static import StaticHost, build
from tests.lessons.classroom import EXAMPLE, solved
from tests.support import command


@pytest.fixture
def course(request, tmp_path):
    if request.config.option.site:
        host = StaticHost(build(tmp_path / "site", "--lessons", EXAMPLE.parent))
    else:
        host = Server(env=os.environ | {FOLDER_VARIABLE: str(EXAMPLE.parent)})
    with host as running:
        yield running


def sign_in(tab, student):
    box = tab.stage.get_by_label("Student ID")
    box.fill(student)
    box.press("Enter")


def go_to(tab, step):
    tab.stage.get_by_role("button", name=step.title).click()
    tab.saved(lambda scene, view: scene[LessonSettings].lesson == step.address)
    expect(tab.stage.locator(".hs-guide h2")).to_have_text(step.title)
    tab.frame = None


def test_from_a_students_id_to_the_marks(new_tab, course, tmp_path):
    steps = {step.name: step for step in read_file(EXAMPLE).questions}
    right = {name: solved(step, posed(step, "ab007")) for name, step in steps.items()}
    tab = new_tab(course.url).open(path="lessons")
    tab.button("Start").first.click()
    sign_in(tab, " Ab 007")
    expect(tab.sentence).to_contain_text("10 questions still")
    tab.press("Start")
    tab.stage.get_by_role("group", name="Your answer").get_by_role("button").nth(2).click()

    go_to(tab, steps["build-a-circle"])
    for label, weight in zip(
        ["w₁", "w₂", "w₃", "b"], STORED_SIGNS * right["build-a-circle"][PlaneSettings].plane, strict=True
    ):
        tab.type(label, f"{weight:.4f}")
    go_to(tab, steps["two-points"])
    tab.stage.get_by_label("Your answer").fill(f"{right['two-points'][LessonSettings].guess:.3f}")
    go_to(tab, steps["squeeze-the-margin"])  # leaving the box is enough
    tab.click(*right["squeeze-the-margin"].points[-1])
    tab.saved(lambda scene, view: len(scene.rows) == 11)
    tab.page.reload()
    tab.ready().wait(points=11)
    tab.press("Hand in")
    expect(tab.sentence).to_contain_text("6 questions still")
    with tab.page.expect_download() as download:
        tab.press("Save the file to hand in")
    download.value.save_as(saved := tmp_path / "in" / download.value.suggested_filename)

    tab.press("Use another ID")
    sign_in(tab, "008")
    expect(tab.sentence).to_contain_text("10 questions still")
    tab.page.evaluate("localStorage.clear()")
    tab.stage.get_by_label("Open a saved file").set_input_files(saved)
    expect(tab.sentence).to_contain_text("6 questions still")
    go_to(tab, steps["squeeze-the-margin"])
    tab.wait(points=11)

    out = tmp_path / "marks.csv"
    command("mark", EXAMPLE, saved.parent, "-o", out, check=True)
    (row,) = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    assert (row["student"], row["total"], row["note"]) == ("Ab 007", "7", "")
