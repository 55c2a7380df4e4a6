import numpy as np
import pytest
from playwright.sync_api import expect

from hsviz.models.svm import SvmSettings
from tests.support import T, scene


def flat(rows=T, **settings):
    return scene(rows, **{"lift": "none", "space": False} | settings)


def rows_become(tab, rows):
    tab.saved(
        lambda scene, _: scene.rows.shape == np.shape(rows) and np.allclose(scene.rows, rows, atol=0.02)
    )


@pytest.mark.space
def test_the_first_screen_is_whole_and_local(tab):
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    tab.open().wait_for_space()
    assert (tab.data("region"), tab.data("points")) == ("ball", "60")
    for part in (
        tab.page.get_by_test_id("hsviz-plane"),
        tab.page.get_by_test_id("hsviz-space"),
        tab.button("Watch the story"),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert all(url.startswith((tab.url, "blob:", "data:")) for url in requests)


def test_adding_dragging_and_undoing_by_gesture(tab):
    tab.open(flat())
    tab.click(1, 3)
    tab.click(3, 0.5, button="right")
    added = [*T, [1, 3, 1], [3, 0.5, -1]]
    tab.drag((3, 3), (2.5, 2.5))
    dragged = [*T[:2], [2.5, 2.5, 1], *added[3:]]
    rows_become(tab, dragged)
    tab.press("Undo")
    rows_become(tab, added)
    tab.page.keyboard.press("Control+z")
    rows_become(tab, added[:4])
    tab.press("Redo", "Redo")
    rows_become(tab, dragged)


def test_it_refits_during_a_drag_and_snaps(tab):
    tab.open(flat(learner="perceptron"))
    tab.press("Snap")
    tab.drag((3, 3), (2.28, 1.46), release=False)
    tab.wait(steps=77)
    tab.page.mouse.up()
    tab.saved(lambda scene, _: scene.rows[2].tolist() == [2.25, 1.5, 1])


def test_it_refits_while_c_slides(tab):
    tab.open(flat("overlap", margin="soft"))
    before = tab.readout("Margin").text_content()
    box = tab.stage.get_by_role("slider", name="C", exact=True).bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] * 0.66, box["y"] + 10)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] - 20, box["y"] + 10, steps=5)
    expect(tab.readout("Margin")).not_to_have_text(before)
    tab.page.mouse.up()
    tab.saved(lambda scene, _: scene[SvmSettings].C == 0.01)
    tab.press("Undo")
    expect(tab.readout("Margin")).to_have_text(before)


def test_spray_relabel_erase_and_clear(tab):
    tab.open(flat())
    tab.press("Relabel")
    tab.drag((0.5, 1), (2.5, 1))
    expect(tab.sentence).to_contain_text("All the points are blue")
    tab.press("Erase")
    tab.click(1, 1)
    rows_become(tab, [[2, 1, 1], [3, 3, 1]])
    tab.press("Spray", "Orange")
    tab.drag((1, 3), (1.2, 3), release=False)
    tab.page.wait_for_timeout(400)
    tab.page.mouse.up()
    sprayed = tab.saved(lambda scene, _: len(scene.rows) > 4)[0].rows[2:]
    assert np.allclose(sprayed, [1.1, 3, -1], atol=0.5)
    tab.press("Clear")
    expect(tab.sentence).to_contain_text("Click on the plane")
    tab.press("Undo", "Undo")
    tab.wait(points=2)


def test_pan_zoom_and_fit(tab):
    start = tab.open(flat()).saved()[1].frame
    tab.press("Pan")
    tab.drag((2, 2), (3, 2))
    tab.saved(lambda _, view: view.frame.x == pytest.approx(start.x - 1, abs=0.02))
    tab.page.mouse.wheel(0, -100)
    tab.saved(lambda _, view: view.frame.half < start.half)
    tab.press("Fit")
    assert tab.saved(lambda _, view: view.frame == start)[0].rows.tolist() == T


def test_fingers_tap_drag_and_pinch(new_tab):
    tab = new_tab(has_touch=True).open(flat())
    session = tab.page.context.new_cdp_session(tab.page)

    def touch(kind, *places):
        points = [dict(zip("xy", tab.pixel(*place), strict=True)) for place in places]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    for event in [
        ("Start", (1, 3)),
        ("End",),
        ("Start", (3, 3)),
        ("Move", (3, 2.5)),
        ("Move", (3, 2)),
        ("End",),
    ]:
        touch(*event)
    drawn = [*T[:2], [3, 2, 1], [1, 3, 1]]
    rows_become(tab, drawn)
    for event in [("Start", (1.5, 2)), ("Start", (1.5, 2), (2.5, 2)), ("Move", (1, 2), (3, 2)), ("End",)]:
        touch(*event)
    assert len(tab.saved(lambda _, view: view.frame.half < 1)[0].rows) == 4
    tab.press("Undo")
    for event in [("Start", (1.5, 2)), ("Start", (1.5, 2), (2.5, 2)), ("End",)]:
        touch(*event)
    tab.press("Redo")
    rows_become(tab, drawn)
    assert (
        tab.page.evaluate("scrollY + (document.querySelector('[data-testid=stMain]')?.scrollTop ?? 0)") == 0
    )


def test_a_witness_is_one_click_from_an_answer(tab):
    tab.open(flat("rings"))
    expect(tab.sentence).to_contain_text("No line separates")
    tab.press("Lift onto the bowl")
    tab.wait(region="ball")


def test_a_pen_draws(tab):
    tab.open(flat())
    pen = tab.page.context.new_cdp_session(tab.page)
    x, y = tab.pixel(1, 3)
    for kind in "mousePressed", "mouseReleased":
        event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "pointerType": "pen"}
        pen.send("Input.dispatchMouseEvent", event)
    tab.wait(points=4)


def test_a_crowd_is_painted_where_its_points_are(tab):
    rows = [[x, y, 1 if x > y else -1] for x in range(16) for y in range(16)]
    tab.open(scene(rows, lift="none", space=False))
    box = tab.page.get_by_test_id("hsviz-plane").bounding_box()
    pixels = [[a - box["x"], b - box["y"]] for a, b in (tab.pixel(x, y) for x, y, _ in rows)]
    read = "(canvas, at) => at.map(([x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data])"
    colours = tab.page.get_by_test_id("hsviz-plane").evaluate(read, pixels)
    assert [(blue - red > 100) - (red - blue > 100) for red, _, blue, _ in colours] == [t for *_, t in rows]
