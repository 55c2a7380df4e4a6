import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import T, scene

SCENE = "document.querySelector('[data-testid=hsviz-space]')._fullLayout.scene._scene"


def test_play_pause_step_and_go_back(tab):
    tab.open(scene(T, lift="none", learner="perceptron", space=False))
    tab.press("Go to the start", "Step forward", "Step forward", "Step forward")
    tab.wait(step=3)
    third = tab.readout("w").text_content()
    tab.choose("Speed", "20 a second")
    tab.press("Play")
    expect(tab.sentence).to_contain_text("It needed 13 updates")
    expect(tab.readout("w")).to_have_text("(−1, 3)")
    tab.stage.get_by_role("slider", name="Timeline").fill("4")
    tab.press("Step back")
    tab.wait(step=3)
    expect(tab.readout("w")).to_have_text(third)
    tab.choose("Speed", "2 a second")
    tab.press("Play")
    tab.wait(step=4)
    tab.press("Pause")
    paused = tab.saved(lambda _, view: view.step >= 4)[1].step
    tab.page.wait_for_timeout(700)
    assert tab.data("step") == str(paused)


def test_a_run_of_100000_updates_scrubs(tab):
    rings = scene("rings").rows + np.array([12, 0, 0])
    tab.open(scene(rings, learner="perceptron", space=False))
    expect(tab.sentence).to_contain_text("100,000 updates were not enough")
    tab.stage.get_by_role("slider", name="Timeline").fill("54321")
    tab.wait(step=54321)
    tab.press("Go to the end", "Switch scaling on")
    expect(tab.sentence).to_contain_text("It needed")


def eye(tab):
    """The direction that the scene was last drawn from."""
    return tab.page.get_by_test_id("hsviz-space").evaluate(
        "(plot) => [2, 6, 10].map((k) => plot._fullLayout.scene._scene.glplot.cameraParams.view[k])"
    )


def redrawn(tab, action):
    count = tab.page.get_by_test_id("hsviz-space").get_attribute("data-drawings")
    action()
    expect(tab.page.get_by_test_id("hsviz-space")).not_to_have_attribute("data-drawings", count)


@pytest.mark.space
def test_the_camera_stays_where_it_was_put(tab):
    tab.open().wait_for_space()
    start, box = eye(tab), tab.page.get_by_test_id("hsviz-space").bounding_box()
    tab.page.mouse.move(box["x"] + 200, box["y"] + 100)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + 300, box["y"] + 140, steps=5)
    tab.page.mouse.up()
    tab.page.mouse.wheel(0, -100)
    camera = tab.saved(lambda _, view: view.camera and view.camera[6] > 1)[1].camera
    assert camera[:3] != pytest.approx(start, abs=0.1)
    for action in (lambda: tab.click(0.24, 0.3), lambda: tab.press("Perceptron"), lambda: tab.press("None")):
        redrawn(tab, action)
        assert eye(tab) == pytest.approx(camera[:3], abs=1e-3)
    tab.page.reload()
    tab.ready().wait_for_space()
    assert eye(tab) == pytest.approx(camera[:3], abs=0.01)  # Plotly eases its very first drawing
    tab.press("Above")
    tab.saved(lambda _, view: view.camera[2] > 0.999)


@pytest.mark.space
def test_pointing_in_one_view_marks_the_other(tab):
    tab.open(scene(T)).wait_for_space()
    halo, plane = tab.page.locator(".hs-halo"), tab.page.get_by_test_id("hsviz-plane")
    plain = plane.screenshot()
    tab.page.mouse.move(*tab.pixel(3, 3))
    box = halo.bounding_box()
    tab.page.mouse.move(5, 5)
    expect(halo).to_be_hidden()
    tab.page.mouse.move(box["x"] + 14, box["y"] + 14)
    expect(halo).to_be_visible()
    assert plane.screenshot() != plain


def test_without_webgl_the_plane_still_works(tab):
    tab.page.add_init_script(
        """const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind.includes("webgl") ? null : getContext.call(this, kind, ...rest);
        };"""
    )
    tab.open(scene(T))
    expect(tab.stage).to_contain_text("no WebGL")
    tab.click(1, 3)
    expect(tab.readout("Errors")).to_have_text("0 of 4")


@pytest.mark.space
def test_a_camera_chosen_just_after_an_edit_is_the_one_drawn(tab):
    tab.open(scene("rings", shift=1)).wait_for_space()
    tab.press("Tilt this plane by hand")
    tab.type("w₁", 1)
    tab.press("Above")
    plot = "document.querySelector('[data-testid=hsviz-space]')"
    tab.page.wait_for_function(f"{plot}._fullLayout.scene._scene.glplot.cameraParams.view[10] > 0.99")


@pytest.mark.app
@pytest.mark.space
def test_markers_have_one_size_with_and_without_a_gpu(new_tab):
    """With a GPU, the view is drawn at twice the pixels."""
    named_gpu = """{
      const { getParameter } = WebGLRenderingContext.prototype;
      WebGLRenderingContext.prototype.getParameter = function (name) {
        return name === 37446 ? "A GPU" : getParameter.call(this, name);
      };
    }"""
    widths, areas = [], []
    for script in "", named_gpu:
        (tab := new_tab()).page.add_init_script(script or "0")
        tab.open(scene("rings")).wait_for_space()
        plot = tab.page.get_by_test_id("hsviz-space")
        pixels = np.array(Image.open(io.BytesIO(plot.screenshot())).convert("RGB"), int)
        widths.append(plot.locator("canvas").evaluate("canvas => canvas.width"))
        areas.append((np.abs(pixels - (0x1F, 0x6F, 0xE0)).sum(axis=2) < 60).sum())
    assert widths[1] == 2 * widths[0] and areas[1] == pytest.approx(areas[0], rel=0.25) != 0
