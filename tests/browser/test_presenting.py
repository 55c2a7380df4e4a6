"""Presenting, hiding, embedding, and using it without a mouse."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hsviz.catalogue import TITLES
from hsviz.state.link import write_link
from hsviz.state.view import View
from hsviz.topics.five_cases.handles import PlaneSettings
from tests.support import T, require, scene

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
FLAT = scene(T, lift="none", space=False)


def keys(tab, *names):
    for name in names:
        tab.page.keyboard.press(name)


def test_presenter_mode_fills_the_screen_and_survives_a_change_of_page(tab):
    size = "parseFloat(getComputedStyle(document.querySelector('.hs-sentence')).fontSize)"
    usual = tab.open(FLAT).page.evaluate(size)
    keys(tab, "m")
    tab.choose("Page", "SVM")
    expect(tab.button("Which line?")).to_be_visible()
    assert tab.stage.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    assert tab.page.evaluate(size) > 1.2 * usual
    keys(tab, "PageDown")
    expect(tab.chosen_topic()).to_have_text("Constraints")
    tab.press("Keys")
    keys(tab, "Escape", "?")
    expect(tab.stage.get_by_role("dialog")).to_contain_text("Page Down")


def test_a_clicker_reveals_then_steps_then_turns_the_page(tab):
    tab.open(path="lessons#step=perceptron/to-the-end").wait(step=3)
    keys(tab, "h")
    expect(tab.sentence).to_contain_text("Update 3: what does")
    assert tab.data("region") == "none"
    keys(tab, "PageDown")
    expect(tab.readout("w")).to_have_text("(1, 1)")
    for step in range(4, 14):
        keys(tab, "PageDown")
        tab.wait(step=step)
    keys(tab, "PageDown")
    expect(tab.page).to_have_url(re.compile("the-proof$"))
    keys(tab, "PageUp")
    tab.wait(step=12)


def test_a_link_hides_controls_and_embeds(tab, tmp_path):
    url = f"{tab.url}/?embed=true&hide=preset,learner,points#{write_link(FLAT, View())}"
    (tmp_path / "course.html").write_text(f'<iframe src="{url}" width="1000" height="600"></iframe>')
    tab.page.goto((tmp_path / "course.html").as_uri())
    stage = tab.page.frame_locator("iframe").get_by_test_id("hsviz-stage")
    stage.get_by_role("button", name="Bowl").click()
    expect(stage).to_have_attribute("data-region", re.compile("ball|exterior"))
    for gone in "Perceptron", "Erase":
        expect(stage.get_by_role("button", name=gone)).to_have_count(0)
    assert (stage.bounding_box()["width"], stage.bounding_box()["height"]) == (1000, 600)


def test_points_are_added_moved_and_erased_by_keyboard(tab):
    tab.open(FLAT)
    keys(tab, "g", "v", "ArrowUp", "ArrowUp", "Enter")
    new = tab.saved(lambda scene, _: len(scene.rows) == 4)[0].rows[3]
    assert new[0] == 2 and new[1] > 2
    keys(tab, "n", "Enter", *["ArrowLeft"] * 8, "Enter")
    assert tab.saved(lambda scene, _: scene.rows[0, 0] < 0.8)[0].rows[0, 1] == 1
    keys(tab, "n", "Delete")
    assert [2, 1, -1] not in tab.saved(lambda scene, _: len(scene.rows) == 3)[0].rows.tolist()
    keys(tab, "Control+z", "Control+z")
    tab.saved(lambda scene, _: scene.rows[:3].tolist() == T and len(scene.rows) == 4)


def test_a_handle_is_moved_by_keyboard(tab):
    tab.open(scene("rings"), "five-cases").button("Zoom in").focus()
    keys(tab, "Shift+Tab", "n", "Enter", *["ArrowRight"] * 5, "Enter")
    tab.saved(lambda scene, _: scene[PlaneSettings].plane[0] > 0.9)


def test_playback_is_announced_once_it_stops(tab):
    tab.open(scene("overlap", learner="perceptron", space=False))
    status = tab.stage.get_by_role("status")
    expect(status).to_contain_text("No circle")
    status.evaluate(
        "e => new MutationObserver(() => window.said = (window.said ?? 0) + 1).observe(e, {childList: true})"
    )
    tab.press("Play")
    tab.page.wait_for_function("document.querySelector('.hs-stage').dataset.revision > 40")
    tab.press("Pause")
    expect(status).to_contain_text("caused an update")
    assert tab.page.evaluate("said") <= 2


def test_reduced_motion_makes_a_run_a_slide_show(new_tab):
    tab = new_tab(reduced_motion="reduce").open(scene("overlap", learner="perceptron", space=False))
    before = int(tab.data("revision"))
    tab.press("Play")
    tab.page.wait_for_function(
        "(step => step > 150 && step < 1000)(document.querySelector('.hs-stage').dataset.step)"
    )
    assert int(tab.data("revision")) - before < 12


@pytest.mark.parametrize("width", [375, pytest.param(768, marks=pytest.mark.app)])
def test_drawing_by_touch_neither_scrolls_nor_overflows(new_tab, width):
    tab = new_tab(viewport={"width": width, "height": 700}, has_touch=True, is_mobile=True).open(FLAT)
    tab.page.get_by_test_id("hsviz-plane").scroll_into_view_if_needed()
    (x, y), touch = (before := tab.pixel(3, 3)), tab.page.context.new_cdp_session(tab.page)
    for kind, dy in [("touchStart", 0), *(("touchMove", 10 * k) for k in range(1, 7)), ("touchEnd", None)]:
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [] if dy is None else [{"x": x, "y": y + dy}]},
        )
    tab.saved(lambda scene, _: scene.rows[2, 1] < 2.7)
    assert tab.pixel(3, 3) == before
    for path in "five-cases", "svm", "networks", "lessons", "lessons#step=lift/predict-the-case":
        tab.open(path=path)
        assert tab.stage.evaluate("stage => stage.scrollWidth") <= width, path


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_tab, theme):
    source = require(AXE.exists(), "axe-core") and AXE.read_text()
    tab, found = new_tab(color_scheme=theme).open(), set()
    tab.page.evaluate(source)

    def audit(where):
        tab.page.wait_for_function(
            "!document.querySelector('[aria-busy=true]') && !document.getAnimations().length"
        )
        for rule in tab.page.evaluate("axe.run('.hs-stage', {resultTypes: ['violations']})")["violations"]:
            if rule["impact"] in ("serious", "critical"):
                found.update((where, rule["id"], node["html"][:120]) for node in rule["nodes"][:2])

    for folder in "Share", "Import", "Keys":
        tab.press(folder)
        audit(folder)
    tab.press("Close")
    for title in [*TITLES.values()][:0:-1]:
        tab.go(title)
        topics = tab.stage.get_by_role("group", name="Topic").get_by_role("button")
        audit(title)
        for topic in topics.all()[1:]:
            topic.click()
            expect(topic).to_have_attribute("aria-pressed", "true")
            audit(topic.text_content())
    tab.press("Exercise: Separate them yourself", "Check", "Hint", "Present")
    audit("an exercise")
    assert not found
