"""?embed=figure, in a page of notes."""

import html
import re

import pytest
from playwright.sync_api import expect

from hsviz.state.link import write_link
from hsviz.state.view import View
from tests.support import scene

SOFT = scene("overlap", margin="soft")


def embed_code(tab, *labels):
    tab.open(SOFT).press("Share")
    tab.stage.get_by_text("Embed, or hide controls").click()
    tab.switch("Embed only the figure")
    code = tab.stage.locator(".hs-drawer pre", has_text="<iframe")
    expect(code).to_contain_text("embed=figure")
    for label in labels:
        before = code.text_content()
        tab.switch(f"Show “{label}”")
        expect(code).not_to_have_text(before)
    return code.text_content()


def notes(tab, body):
    tab.page.route("**/notes.html", lambda route: route.fulfill(body=body, content_type="text/html"))
    tab.page.goto(f"{tab.url}/notes.html")
    return [frame.content_frame for frame in tab.page.locator("iframe").all()]


def test_a_figure_has_only_its_views_and_the_chosen_controls(tab):
    code = embed_code(tab, "C")
    expect(tab.stage.get_by_text("will not show it")).to_be_visible()
    first, second = notes(tab, 2 * code)
    for frame in first, second:
        expect(frame.get_by_test_id("hsviz-stage")).to_have_attribute(
            "data-region", re.compile("ball|exterior")
        )
    expect(first.get_by_role("slider")).to_have_count(1)
    expect(first.get_by_role("button")).to_have_count(0)
    expect(first.get_by_role("link")).to_have_count(0)
    first.get_by_test_id("hsviz-plane").click(position={"x": 30, "y": 30})
    expect(first.get_by_test_id("hsviz-stage")).to_have_attribute("data-live", "true", timeout=60_000)
    expect(first.get_by_test_id("hsviz-stage")).to_have_attribute("data-points", "61")
    expect(second.get_by_test_id("hsviz-stage")).to_have_attribute("data-points", "60")
    first.get_by_role("button", name="Start again").click()
    expect(first.get_by_test_id("hsviz-stage")).to_have_attribute("data-points", "60")


def test_a_figure_fits_any_frame_and_lets_the_notes_scroll(tab):
    url = f"{tab.url}/?embed=figure&show=C,timeline,sentence#{write_link(SOFT, View(SOFT.frame))}"
    (frame,) = notes(tab, f'<iframe src="{html.escape(url)}"></iframe><p style="height: 3000px">')
    frame.get_by_test_id("hsviz-plane").press("Shift")
    expect(frame.get_by_role("slider", name="C", exact=True)).to_be_visible(timeout=60_000)
    for width, height in (320, 240), (700, 450), (360, 640), (1200, 300):
        tab.page.locator("iframe").evaluate(
            f"frame => Object.assign(frame, {{width: {width}, height: {height}}})"
        )
        tab.page.wait_for_timeout(300)
        parts = frame.locator(".hs-view, .hs-slider, .hs-transport, .hs-sentence")
        boxes = parts.evaluate_all("parts => parts.map((part) => part.getBoundingClientRect().toJSON())")
        assert len(boxes) == 5
        assert all(0 <= box["x"] < box["right"] <= width and box["bottom"] <= height for box in boxes), boxes
        assert min(boxes[1]["width"], boxes[1]["height"]) > 120
    frame.get_by_test_id("hsviz-plane").hover()
    tab.page.mouse.wheel(0, 200)
    tab.page.wait_for_function("scrollY > 0")


@pytest.mark.site
@pytest.mark.space
def test_five_figures_start_no_python_until_one_is_touched(tab):
    frames = notes(tab, 5 * embed_code(tab).replace('height="420"', 'height="130"'))
    for frame in frames:
        frame.locator("[data-drawings]").wait_for(timeout=60_000)
    assert not tab.page.workers
    frames[2].get_by_test_id("hsviz-plane").click()
    expect(frames[2].get_by_test_id("hsviz-stage")).to_have_attribute("data-live", "true", timeout=60_000)
    assert len(tab.page.workers) == 1
