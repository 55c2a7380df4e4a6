import re

from playwright.sync_api import expect

from hsviz.lessons.exercises import task_of
from hsviz.lessons.task import LessonSettings
from hsviz.state.link import write_link
from hsviz.state.view import View
from tests.browser.harness import HSVIZ, Server
from tests.support import T, scene


def heading(tab):
    return tab.stage.locator(".hs-guide h2")


def test_from_the_greeting_to_a_lesson_and_back_to_the_drawing(tab):
    tab.open().go("Lessons")
    expect(tab.page).to_have_url(re.compile("/lessons/?#step=$"))
    tab.go("Lab").click(0.2, -0.1)
    tab.wait(points=61)
    expect(tab.button("Watch the story")).to_be_hidden()
    tab.go("Lessons").press("A line that decides", "Next")
    expect(heading(tab)).to_have_text("Separate them yourself")
    tab.press("Back")
    expect(tab.page).to_have_url(re.compile("#step=perceptron/a-line-that-decides$"))
    tab.go("Lab").wait(points=61)
    tab.press("Undo")
    tab.wait(points=60)
    expect(heading(tab.go("Lessons"))).to_have_text("A line that decides")


def test_an_exercise_is_failed_then_passed_and_remembered(tab):
    task = task_of("support-vectors", 0)
    tab.open(path="lessons#step=svm/pick-the-support-vectors").frame = task.scene.frame
    first, *rest = task.solution[LessonSettings].picked
    tab.click(*task.scene.points[first])
    tab.press("Check", "Hint")
    expect(tab.stage.locator("[data-tone=alarm]")).to_contain_text("Not yet")
    for index in rest:
        tab.click(*task.scene.points[index])
    tab.press("Check")
    expect(tab.stage.get_by_role("status")).to_contain_text("Right.")
    assert tab.data("points") == "10"
    other = tab.page.context.new_page()
    other.goto(f"{tab.url}/lessons")
    expect(other.get_by_role("button", name="Exercise: Pick the support vectors, done")).to_be_visible()


def test_a_lecturers_own_lesson(new_tab, tmp_path):
    link = write_link(scene(T, lift="none", topic="dual"), View())
    (tmp_path / "week 3.md").write_text(
        f"# Week 3\n\n## Look <i>here</i>\nhttp://a/svm#{link}\n\nIt is **easy**. <img src=x>"
    )
    with Server([*HSVIZ[:-1], "--lessons", str(tmp_path), "--port"]) as server:
        tab = new_tab(server.url).open(path="lessons#step=week-3/look-i-here-i")
        expect(tab.sentence).to_contain_text("both equal 0.4")
        expect(tab.stage.locator(".hs-guide")).to_have_text("Look <i>here</i>It is easy. <img src=x>")


def test_a_term_is_explained_where_it_stands(tab):
    tab.open()
    tab.sentence.get_by_text("bowl").hover()
    expect(tab.stage.locator(".hs-gloss")).to_contain_text("The paraboloid")


def test_a_step_that_was_changed_survives_a_reload(tab):
    tab.open(path="lessons#step=lift/bend-xor").wait(points=4)
    tab.page.get_by_test_id("hsviz-plane").click(position={"x": 60, "y": 120})
    tab.page.wait_for_function("location.hash.startsWith('#scene=')")
    tab.page.reload()
    tab.ready().wait(points=5)
