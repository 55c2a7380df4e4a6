"""Nothing is lost."""

from playwright.sync_api import expect

from hsviz.link import write_link
from hsviz.view import View
from tests.browser.harness import Server
from tests.support import T, scene

START = scene(T, lift="none", space=False)


def test_a_reload_keeps_the_last_click_and_undo(tab):
    tab.open(START)
    tab.press("Perceptron")
    tab.saved(lambda scene, _: scene.settings.learner == "perceptron")
    tab.click(1, 3)
    tab.page.reload()
    tab.ready().wait(points=4)
    expect(tab.button("Perceptron")).to_have_attribute("aria-pressed", "true")
    tab.press("Undo")
    tab.wait(points=3)


def test_a_link_opens_for_someone_else(tab, new_tab):
    tab.open(START)
    entries = tab.page.evaluate("history.length")
    tab.click(1, 3)
    tab.press("Perceptron")
    expect(tab.sentence).to_contain_text("Separated")
    tab.press("Step back")
    tab.saved(lambda _, view: view.step is not None)
    other = new_tab()
    other.page.goto(tab.page.url)
    expect(other.ready().sentence).to_have_text(tab.sentence.text_content())
    assert tab.page.evaluate("history.length") == entries


def test_a_pasted_link_can_be_undone_and_a_bad_one_loses_nothing(tab):
    tab.open(START)
    link = write_link(scene("xor", space=False), View())
    tab.page.evaluate("link => location.hash = link", link[:-9])
    expect(tab.stage.get_by_role("alert")).to_contain_text("cut off or damaged")
    tab.page.evaluate("location.hash = 'things-to-try'")
    assert tab.data("points") == "3"
    tab.page.evaluate("link => location.hash = link", link)
    tab.wait(points=4)
    tab.press("Undo")
    tab.saved(lambda scene, _: scene.rows.tolist() == T)


def test_a_server_restart(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open(START)
        tab.click(1, 3)
        tab.saved(lambda scene, _: len(scene.rows) == 4)
        server.stop()
        tab.click(2, 3.5)
        tab.wait(points=5)
        server.start()
        expect(tab.readout("Errors")).to_have_text("0 of 5")
        expect(tab.page.get_by_role("dialog")).to_be_hidden(timeout=60_000)
        tab.go("SVM")
        assert len(tab.saved()[0].rows) == 5


def test_with_the_socket_blocked(tab):
    tab.page.route_web_socket("**/hsviz/live", lambda socket: socket.close())
    tab.open(scene(T, lift="none"))
    tab.press("Perceptron", "Snap")
    tab.drag((3, 3), (2.5, 2))
    tab.wait(steps=22)
    tab.press("Play")
    tab.wait(step=2)
    tab.wait_for_space()
