"""Lecture B, and moving between pages."""

import re

import pytest
from playwright.sync_api import expect

from hsviz.topics.five_cases.handles import PlaneSettings
from tests.support import T, scene


@pytest.mark.space
def test_the_drawing_follows_the_user_from_page_to_page(tab):
    tab.open(scene(T, lift="none"))
    tab.wait_for_space()
    tab.click(1, 3)
    tab.go("Lifts").go("Five cases")
    assert re.search("/five-cases/?#", tab.page.url) and len(tab.saved()[0].rows) == 4
    tab.page.go_back()
    expect(tab.button("Conics")).to_be_visible()
    tab.go("Lab")
    expect(tab.readout("Errors")).to_have_text("0 of 4")
    tab.press("Undo")
    tab.wait(points=3)


def test_a_step_of_the_lab_opens_in_five_cases(tab):
    tab.open(scene("rings", learner="perceptron", space=False))
    tab.press("Step back")
    tab.wait(step=2)
    errors = tab.readout("Errors").text_content()
    tab.press("Tilt this plane by hand")
    expect(tab.page).to_have_url(re.compile("/five-cases/?#"))
    expect(tab.sentence).to_contain_text("Case")
    expect(tab.readout("Errors")).to_have_text(errors)


def test_sweeping_w3_through_zero_and_b_to_tangency(tab):
    tab.open(scene("rings"), "five-cases")

    def slide(label, value):
        box = tab.stage.get_by_role("slider", name=label, exact=True).bounding_box()
        along = box["width"] / 2 + value / 4 * (box["width"] - 16)
        tab.page.mouse.click(box["x"] + along, box["y"] + box["height"] / 2)

    for value, kind in (0.03, "half-space"), (0.2, "exterior"), (-0.5, "ball"):
        slide("w₃", value)
        tab.wait(region=kind)
    tab.type("w₃", -0.25)
    tab.saved(lambda scene, _: scene[PlaneSettings].plane[2] == -0.25)
    slide("b", -0.33)
    expect(tab.sentence).to_contain_text("single point")


def test_dragging_the_centre_and_the_map(tab):
    tab.open(scene("rings"), "five-cases")
    tab.press("Flip the side")
    tab.wait(region="exterior")
    tab.drag((0.25, -0.125), (-0.5, 0.5))
    a1, a2, _, _ = tab.saved(lambda scene, _: scene[PlaneSettings].plane[0] > 0.9)[0][PlaneSettings].plane
    assert abs(a1 - 1) < 0.03 and abs(a2 + 1) < 0.03
    tab.type("b", 0)
    tab.type("w₃", 0)
    tab.wait(region="half-space")
    box = tab.stage.locator("[data-chart=cases]").bounding_box()
    x, y = box["x"] + (box["width"] + 33) / 2, box["y"] + (box["height"] - 11) / 2
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x - 70, y + 35, steps=4)
    tab.wait(region="empty")
