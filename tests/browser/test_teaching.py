"""The story, a whole course by clicker, and a lecturer's own lesson."""

import os

import pytest
from playwright.sync_api import expect

from hsviz.lessons.course import FOLDER_VARIABLE, course
from hsviz.views.story import PART_STEPS
from tests.browser.harness import STAGE, Server

CUT_OFF = """() => [...document.querySelectorAll(".hs-stage, .hs-side, .hs-panel, .hs-table:not(.hs-long)")]
  .filter((part) => part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2)
  .map((part) => part.className)"""
# A step that is still training sends pictures of its own, so the test may press before it has read a heading.
NOTE_HEADINGS = f"""() => {{
  window.headings = [];
  const note = () => {{
    const title = document.querySelector(".hs-guide h2")?.textContent;
    if (title && title !== headings.at(-1)) headings.push(title);
  }};
  new MutationObserver(note).observe({STAGE}, {{ subtree: true, childList: true, characterData: true }});
}}"""
DOT = bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b")


@pytest.mark.space
def test_the_lab_offers_the_story_and_next_tells_it(tab):
    tab.open().press("Watch the story")
    expect(tab.sentence).to_contain_text("No straight line")
    tab.wait_for_space()
    tab.press("Next")
    tab.wait(step=PART_STEPS)
    expect(tab.button("Play")).to_be_visible()
    expect(tab.sentence).to_contain_text("rises onto a bowl")
    tab.page.keyboard.press("PageDown")
    tab.wait(step=2 * PART_STEPS, region="none")
    tab.page.keyboard.press("PageUp")
    tab.wait(step=PART_STEPS)
    tab.press("Go to the end")
    tab.wait(region="ball")


def test_examples_give_way_to_a_drawing_and_are_no_steps_to_undo(tab):
    tab.open().page.goto(f"{tab.url}/svm")
    tab.ready().wait(points=20)
    tab.go("Lab").go("SVM")
    tab.wait(points=20, region="half-space")
    tab.press("Dual")
    tab.wait(points=3)
    expect(tab.button("Undo")).to_be_disabled()
    tab.saved(lambda scene, view: len(scene.rows) == 3)
    tab.click(0, 0.5, button="right")
    tab.press("Soft margin")
    expect(tab.sentence).to_contain_text("At C =")
    tab.go("Lab").wait(points=4)


@pytest.mark.app
def test_a_clicker_carries_the_whole_course_with_nothing_cut_off(new_tab):
    tab = new_tab(reduced_motion="reduce").open(path="lessons")
    tab.page.keyboard.press("m")
    tab.page.evaluate(NOTE_HEADINGS)
    steps, solved = [step for lesson in course().lessons.values() for step in lesson.steps], set()
    heading = tab.stage.locator(".hs-guide h2")
    for _ in range(400):
        revision = tab.data("revision")
        tab.page.keyboard.press("PageDown")
        tab.page.wait_for_function(f"{STAGE}.dataset.revision > {revision}")
        tab.page.evaluate("new Promise(requestAnimationFrame)")
        title = heading.inner_text()
        assert tab.page.evaluate(CUT_OFF) == [], title
        if tab.stage.get_by_text("One solution.").count():
            solved.add(title)
        if title == steps[-1].title and tab.stage.locator("[data-tone=good], .hs-guide .hs-quiet").count():
            break
    assert tab.page.evaluate("headings") == [step.title for step in steps]
    assert len(solved) > 0.8 * sum(bool(step.exercise) for step in steps)  # the rest were still training
    tab.page.keyboard.press("PageDown")
    tab.page.wait_for_timeout(300)
    expect(heading).to_have_text(steps[-1].title)


@pytest.mark.space
def test_a_step_does_not_inherit_the_camera(tab):
    tab.open(path="lessons#step=lift/tilt-the-plane").wait_for_space()
    tab.press("Above")
    tab.page.wait_for_function("location.hash.length > 0")
    tab.press("Next")
    expect(tab.stage.locator(".hs-guide h2")).to_have_text("Ring them yourself")
    tab.type("b", 0.3)
    tab.page.wait_for_function("location.hash.startsWith('#scene')")
    assert tab.saved()[1].camera is None


@pytest.mark.app
def test_a_lecturers_own_lesson(new_tab, tmp_path):
    (tmp_path / "dot.gif").write_bytes(DOT)
    text = '# Own\n## Words\n$x^2$ ![A dot](dot.gif)\n```toml\nnotes = "Secret"\n```\n## Rise\n```toml\n'
    (tmp_path / "own.md").write_text(
        text + 'data = "rings"\ncontrols = ["rise"]\nplay = { rise = [0, 1] }\n```'
    )
    with Server(env=os.environ | {FOLDER_VARIABLE: str(tmp_path)}) as server:
        tab = new_tab(server.url).open(path="lessons#step=own/words")
        expect(tab.stage.locator("math msup")).to_be_visible()
        expect(tab.stage.get_by_alt_text("A dot")).to_have_js_property("naturalWidth", 1)
        tab.stage.get_by_text("Speaker's notes").click()
        expect(tab.stage.get_by_text("Secret")).to_be_visible()
        tab.press("Present")
        expect(tab.stage.get_by_text("Secret")).to_have_count(0)
        tab.page.keyboard.press("PageDown")
        expect(tab.stage.get_by_label("Raise, typed")).to_have_value("0")
        tab.page.keyboard.press("PageDown")
        expect(tab.stage.get_by_label("Raise, typed")).to_have_value("1")


def test_the_plane_is_two_keys_away_and_the_focus_survives_check_and_next(tab):
    tab.open(path="lessons#step=perceptron/separate-them-yourself")
    for key in "Tab", "Enter":
        tab.page.keyboard.press(key)
    expect(tab.page.get_by_test_id("hsviz-plane")).to_be_focused()
    for name in "Check", "Hint", "Show a solution", "Next":
        tab.button(name).focus()
        revision = tab.data("revision")
        tab.page.keyboard.press("Enter")
        tab.page.wait_for_function(f"{STAGE}.dataset.revision > {revision}")
        expect(tab.stage.locator("button:focus")).to_have_count(1)
