"""On a phone, and by touch."""

import pytest
from playwright.sync_api import expect

from tests.support import scene


@pytest.fixture
def phone(new_tab):
    return new_tab(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)


def touch(tab, *frames):
    """Each frame lists where the fingers are."""
    session = tab.page.context.new_cdp_session(tab.page)
    for k, fingers in enumerate([*frames, []]):
        kind = "touchStart" if not k else "touchMove" if fingers else "touchEnd"
        points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        tab.page.wait_for_timeout(20)


def middle(locator, across=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + box["height"] / 2


def uncovered(locator):
    return locator.evaluate("""(part) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      return part.parentNode.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def test_scrolling_neither_adds_a_point_nor_moves_a_slider(phone):
    phone.open(scene("rings", margin="soft"))
    plane, slider = phone.page.get_by_test_id("hsviz-plane"), phone.stage.get_by_role("slider", name="C")
    top = phone.sentence.bounding_box()["y"]
    for part, across in (plane, 0.06), (slider, 0.1):
        part.evaluate("(part) => part.focus()")
        x, y = middle(part, across)
        touch(phone, *([(x, y - 12 * k)] for k in range(7)))
        phone.page.wait_for_timeout(300)
    assert phone.sentence.bounding_box()["y"] < top
    assert phone.data("points") == "16" and phone.stage.get_by_label("C, typed").input_value() == "100"
    touch(phone, [middle(plane, 0.06)])
    phone.wait(points=17)


def test_a_control_is_on_screen_with_its_view_and_menus_open_on_screen(phone):
    phone.open()
    phone.type("Raise", 0.5)
    assert uncovered(phone.stage.get_by_label("Raise, typed")) and uncovered(phone.stage.locator(".hs-space"))
    phone.stage.get_by_text("Options").evaluate("(part) => (part.focus(), part.click())")
    expect(phone.stage.get_by_role("switch", name="Scaling")).to_be_in_viewport()


def test_a_step_opens_at_its_question(phone):
    phone.open(path="lessons#step=lift/ring-them-yourself")
    phone.type("b", 0.3)
    phone.press("Next")
    heading = phone.stage.locator(".hs-guide h2")
    expect(heading).to_have_text("Complete the square")
    expect(heading).to_be_in_viewport(ratio=1)
    assert uncovered(heading)


@pytest.mark.space
def test_a_pinch_zooms_the_bowl_and_does_not_turn_it(phone):
    phone.open().wait_for_space()
    x, y = middle(phone.page.get_by_test_id("hsviz-space"))
    cameras = []
    for _ in range(2):
        touch(phone, *([(x - 30 - 6 * k, y), (x + 30 + 6 * k, y)] for k in range(6)))
        cameras.append(phone.saved(lambda _, view: view.camera and view.camera not in cameras)[1].camera)
    assert cameras[0][:3] == pytest.approx(cameras[1][:3]) and 1.5 < cameras[0][6] < cameras[1][6]


@pytest.mark.space
def test_the_handles_in_3d_and_the_map_move_the_plane(tab):
    tab.open(path="five-cases").wait_for_space()
    x, y = middle(tab.button("Raise the plane"))
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 60, y + 70, steps=4)
    tab.page.mouse.up()
    tab.wait(region="empty")
    box = tab.stage.locator("[data-chart=cases]").bounding_box()
    tab.page.mouse.click(box["x"] + 0.85 * box["width"], box["y"] + 0.7 * box["height"])
    tab.wait(region="exterior")
    tab.press("Enlarge the 3D view")
    expect(tab.page.get_by_test_id("hsviz-plane")).to_be_hidden()
    assert tab.page.get_by_test_id("hsviz-space").bounding_box()["width"] > 900
