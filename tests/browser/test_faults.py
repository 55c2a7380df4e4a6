"""The drawing survives, the picture recovers by itself, and nothing leaks."""

import pytest
from playwright.sync_api import expect

from hsviz.catalogue import TITLES
from hsviz.state.link import write_link
from hsviz.state.view import View
from hsviz.topics.lab import LabSettings
from tests.browser.harness import STAGE, Server
from tests.support import T, scene

START = scene(T, lift="none", space=False)
SPACE = "document.querySelector('[data-testid=hsviz-space]')"
KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); sockets.push(this); }
};
"""


@pytest.mark.app
def test_a_restart_during_a_drag_and_during_playback(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open(START)
        tab.press("Snap")
        tab.drag((3, 3), (2.5, 2.5), release=False)
        server.stop()
        tab.page.mouse.move(*tab.pixel(2, 3), steps=4)
        server.start()
        expect(tab.readout("w")).to_have_text("(0, 1)")
        tab.page.mouse.up()
        tab.saved(lambda scene, _: scene.rows.tolist() == [*T[:2], [2, 3, 1]])

        tab.choose("Data", "Overlapping blobs")
        tab.press("Perceptron")
        tab.wait(steps=1000)
        tab.choose("Speed", "20 a second")
        tab.press("Play")
        tab.page.wait_for_function(f"{STAGE}.dataset.step > 3 && {STAGE}.dataset.step < 500")
        server.stop()
        server.start()
        tab.page.wait_for_function(f"{STAGE}.dataset.step > {int(tab.data('step')) + 30}")
        expect(tab.button("Pause")).to_be_visible()


@pytest.mark.app
def test_a_dropped_socket(tab):
    tab.page.add_init_script(KEEP_SOCKETS)
    tab.open(START)
    tab.press("Snap")
    tab.drag((3, 3), (2.5, 2.5), release=False)
    tab.page.evaluate("sockets.forEach((socket) => socket.close())")
    tab.page.mouse.move(*tab.pixel(2, 3), steps=4)
    expect(tab.readout("w")).to_have_text("(0, 1)")
    tab.page.mouse.up()
    tab.page.wait_for_function("sockets.filter((socket) => socket.readyState === 1).length === 2")
    tab.click(1, 2)
    tab.saved(lambda scene, _: scene.rows.tolist() == [*T[:2], [2, 3, 1], [1, 2, 1]])
    expect(tab.readout("Errors")).to_have_text("0 of 4")


@pytest.mark.space
def test_a_lost_webgl_context(tab):
    tab.open(scene(T))
    tab.wait_for_space()
    tab.press("Above")
    tab.saved(lambda _, view: view.camera)
    gl = f"{SPACE}._fullLayout?.scene?._scene?.glplot?.gl"
    tab.page.evaluate(f"(window.lost = {gl}).getExtension('WEBGL_lose_context').loseContext()")
    tab.page.wait_for_function(f"{gl} && {gl} !== lost && !{gl}.isContextLost()")
    assert tab.page.evaluate(f"{SPACE}._fullLayout.scene._scene.getCamera().eye.z") > 2
    expect(tab.page.locator(".hs-notice")).to_be_hidden()

    # Now in the middle of a drawing.
    lose = f"(window.lost = {gl}).getExtension('WEBGL_lose_context').loseContext()"
    once = f"(...all) => ((Plotly.react = react), {lose}, react(...all))"
    tab.page.evaluate(f"{{ const {{ react }} = Plotly; Plotly.react = {once}; }} 0")
    tab.page.evaluate("window.lost = null")
    tab.press("None")
    tab.page.wait_for_function(f"lost && {gl} && {gl} !== lost && !{gl}.isContextLost()")
    expect(tab.page.locator(".hs-notice")).to_be_hidden()


@pytest.mark.space
def test_two_tabs_of_one_browser_keep_their_own_drawings(tab):
    tab.open(START)
    other = type(tab)(tab.page.context.new_page(), tab.url).open(START)
    other.click(1, 3)
    other.saved(lambda scene, _: len(scene.rows) == 4)
    tab.press("Perceptron")
    tab.saved(lambda scene, _: scene[LabSettings].learner == "perceptron")
    for each in tab, other:
        each.page.reload()
    assert [each.ready().data("points") for each in (tab, other)] == ["3", "4"]
    expect(other.button("SVM")).to_have_attribute("aria-pressed", "true")


@pytest.mark.space
@pytest.mark.app
def test_a_hundred_changes_of_page(tab):
    tab.page.add_init_script(KEEP_SOCKETS)
    tab.open(scene(T))
    tab.wait_for_space()
    tab.page.evaluate(f"window.first = {SPACE}.querySelector('canvas')")
    devtools, counts = tab.page.context.new_cdp_session(tab.page), []
    for _ in range(5):
        for title in ([*TITLES.values()][::-1] * 3)[1:]:
            tab.go(title)
        devtools.send("HeapProfiler.collectGarbage")
        counts.append(devtools.send("Memory.getDOMCounters") | devtools.send("Runtime.getHeapUsage"))
    for name in "nodes", "jsEventListeners", "usedSize":
        assert counts[-1][name] < 1.2 * counts[1][name], counts
    assert tab.page.evaluate("sockets.length") == 2
    assert tab.page.evaluate(f"first === {SPACE}.querySelector('canvas')")
    assert tab.saved()[0].rows.tolist() == T


@pytest.mark.app
def test_a_socket_that_falls_silent_is_replaced(tab):
    tab.page.add_init_script(KEEP_SOCKETS)
    tab.open(START)
    tab.page.evaluate("sockets.find((socket) => socket.url.endsWith('live')).send = () => {}; 0")
    tab.click(1, 3)
    expect(tab.stage.get_by_role("alert")).to_contain_text("not answering")
    expect(tab.readout("Errors")).to_have_text("0 of 4")
    expect(tab.stage.get_by_role("alert")).to_be_hidden()


@pytest.mark.app
def test_share_never_offers_the_link_of_an_earlier_scene(tab):
    tab.open(START)
    tab.press("Share")
    expect(tab.button("Copy link")).to_be_visible()
    tab.page.route("**/files/share", lambda route: route.abort())
    tab.click(1, 3)
    expect(tab.stage.get_by_role("alert")).to_contain_text("not answering")
    expect(tab.button("Copy link")).to_be_hidden()


def test_a_second_stage_can_share_the_page_and_be_destroyed(tab):
    tab.open()
    counts = tab.page.evaluate(
        """async () => {
          const { Stage } = await import("#web/stage.js");
          const count = () => document.querySelectorAll(".hs-stage").length;
          const stage = new Stage({ ask: async () => ({}), isLive: () => true });
          document.body.append(stage.root);
          const before = count();
          const key = { key: "g", bubbles: true };
          const press = () => stage.root.dispatchEvent(new KeyboardEvent("keydown", key));
          press();
          stage.destroy();
          const after = count();
          document.body.append(stage.root);
          press();
          return [before, after, stage.plane.snap];
        }"""
    )
    assert counts == [2, 1, True]


@pytest.mark.app
def test_an_unknown_path_leads_to_the_lab_with_its_scene(tab):
    tab.page.goto(f"{tab.url}/lab#{write_link(START, View())}")
    expect(tab.readout("Errors")).to_have_text("0 of 3")
    assert tab.page.url.startswith(f"{tab.url}/#scene=")
