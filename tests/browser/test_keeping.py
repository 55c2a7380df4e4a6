"""Nothing is lost."""

import re

import pytest
from playwright.sync_api import expect

from hsviz.lessons.course import course
from hsviz.models.svm import SvmSettings
from hsviz.state.link import write_link
from hsviz.state.settings import DataSettings, ViewSettings
from hsviz.state.view import View
from hsviz.topics.lab import LabSettings
from tests.browser.harness import HSVIZ, Server
from tests.support import T, scene

START = scene(T, lift="none", space=False)
STEPS = {step.exercise: step.address for lesson in course().lessons.values() for step in lesson.steps}


def test_a_reload_keeps_the_last_click_and_undo(tab):
    tab.open(START)
    tab.press("Perceptron")
    tab.saved(lambda scene, _: scene[LabSettings].learner == "perceptron")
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
    expect(tab.sentence).to_contain_text("It needed")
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


@pytest.mark.app
def test_a_server_restart(new_tab):
    with Server() as server:
        tab = new_tab(server.url).open(START)
        tab.click(1, 3)
        tab.saved(lambda scene, _: len(scene.rows) == 4)
        server.stop()
        tab.click(2, 3.5)
        tab.wait(points=5)
        tab.press("Share")
        expect(tab.stage.get_by_role("dialog")).to_contain_text("not answering")
        tab.page.wait_for_timeout(8000)  # by now Streamlit would have opened its dialog
        tab.click(1.5, 3.5)
        tab.wait(points=6)
        tab.page.keyboard.press("Control+z")
        server.start()
        expect(tab.readout("Errors")).to_have_text("0 of 5")
        expect(tab.button("Copy link")).to_be_visible()
        tab.go("SVM")
        assert len(tab.saved()[0].rows) == 5


@pytest.mark.space
def test_with_the_socket_blocked(tab):
    tab.page.route_web_socket("**/hsviz/live", lambda socket: socket.close())
    tab.open(scene(T, lift="none"))
    tab.press("Perceptron", "Snap")
    tab.drag((3, 3), (2.5, 2))
    tab.wait(steps=22)
    tab.press("Play")
    tab.wait(step=2)
    tab.wait_for_space()


def draw_five(tab):
    tab.press("Clear")
    tab.wait(points=0)
    tab.frame = None
    for k in range(5):
        tab.click(k / 5 - 0.4, 0.1, button="right" if k > 2 else "left")
    tab.saved(lambda scene, _: len(scene.rows) == 5)


def test_back_keeps_the_drawing_and_returns_to_the_topic(tab):
    tab.open(path="perceptron").press("Why it stops")
    tab.saved(lambda scene, _: scene[ViewSettings].topic == "theorem")
    tab.open(path="svm").press("Dual")
    draw_five(tab)
    tab.page.go_back()
    tab.ready().wait(points=5)
    expect(tab.button("Why it stops")).to_have_attribute("aria-pressed", "true")
    tab.page.go_forward()
    tab.ready().wait(points=5)
    expect(tab.button("Dual")).to_have_attribute("aria-pressed", "true")


def test_two_entries_back(tab):
    tab.open(path="svm").press("Hulls")
    tab.saved(lambda scene, _: scene[ViewSettings].topic == "hulls")
    tab.go("Perceptron").press("By hand")
    tab.saved(lambda scene, _: scene[ViewSettings].topic == "by-hand")
    tab.go("SVM").press("Dual")
    draw_five(tab)
    for move, topic in (-2, "Hulls"), (1, "By hand"):
        tab.page.evaluate(f"history.go({move})")
        expect(tab.chosen_topic()).to_have_text(topic)
        assert tab.data("points") == "5"


def test_the_import_drawer_keeps_added_points(tab):
    tab.open(START).upload("t.csv", "a,b,kind\n1,1,p\n2,1,p\n3,3,q\n")
    tab.saved(lambda scene, _: scene[DataSettings].names)
    tab.click(1, 3)
    tab.switch("Scale each column")
    tab.saved(lambda scene, _: len(scene.rows) == 4 and scene[DataSettings].stretch != 1)
    tab.choose("Blue", "p")
    tab.saved(lambda scene, _: scene.labels.tolist() == [1, 1, -1, -1])


def test_the_import_drawer_follows_undo_and_lets_go_of_a_replaced_table(tab):
    tab.open(START).upload("t.csv", "a,b,kind\n1,1,p\n2,1,p\n3,3,q\n")
    tab.saved(lambda scene, _: scene[DataSettings].names)
    tab.click(1, 3)
    tab.choose("Blue", "p")
    tab.saved(lambda scene, _: scene.labels.tolist() == [1, 1, -1, -1])
    tab.page.keyboard.press("Control+z")
    expect(tab.stage.get_by_label("Blue", exact=True).and_(tab.page.locator("select"))).to_have_value("q")
    tab.switch("Scale each column")
    found, _ = tab.saved(lambda scene, _: scene[DataSettings].stretch != 1)
    assert found.labels.tolist() == [-1, -1, 1, 1] and found[DataSettings].names[2] == "q"
    tab.choose("Data", "XOR square")
    expect(tab.stage).to_contain_text("Choose a file, or drop one here")
    expect(tab.stage.get_by_text("Scale each column")).to_be_hidden()


@pytest.mark.space
def test_looking_is_no_step_to_undo(tab):
    tab.open(START).click(1, 3)
    tab.press("Undo")
    tab.switch("3D view")
    tab.saved(lambda scene, _: scene[ViewSettings].space)
    tab.press("Redo")
    tab.saved(lambda scene, _: len(scene.rows) == 4 and scene[ViewSettings].space)


def test_undo_after_check_takes_back_the_point(tab):
    tab.page.goto(f"{tab.url}/lessons#step={STEPS['defeat-every-line']}")
    tab.ready().page.get_by_test_id("hsviz-plane").click(position={"x": 40, "y": 40})
    tab.wait(points=11)
    tab.press("Check")
    expect(tab.stage).to_contain_text(re.compile("Not yet|Right"))
    tab.press("Undo")
    tab.wait(points=10)


def test_keys_reach_the_stage_after_a_menu_or_a_box(tab):
    tab.open(scene(T, lift="none", space=False, margin="soft"))
    tab.type("C", "0,5")
    tab.saved(lambda scene, _: scene[SvmSettings].C == 0.5)
    tab.page.keyboard.press("Control+z")
    tab.saved(lambda scene, _: scene[SvmSettings].C == 100)
    tab.stage.get_by_role("combobox", name="Data").focus()
    tab.choose("Data", "Blobs")
    tab.wait(points=60)
    tab.page.keyboard.press("ArrowLeft")
    tab.saved(lambda scene, view: view.step is not None and scene[DataSettings].preset == "blobs")
    tab.page.keyboard.press("Control+z")
    tab.wait(points=3)


def test_a_corrected_lesson_shows_on_a_reload(tmp_path, new_tab):
    text = '# Own\n## One\n```toml\ndata = "{}"\n```\n'
    (tmp_path / "own.md").write_text(text.format("rings"))
    with Server([*HSVIZ[:-1], "--lessons", tmp_path, "--port"]) as server:
        tab = new_tab(server.url)
        tab.page.goto(f"{server.url}/lessons#step=own/one")
        tab.ready().page.get_by_test_id("hsviz-plane").click(position={"x": 40, "y": 40})
        expect(tab.page).to_have_url(re.compile("#scene="))
        tab.page.reload()
        tab.ready().wait(points=17)
        (tmp_path / "own.md").write_text(text.format("xor"))
        tab.page.reload()
        tab.ready().wait(points=4)
        tab.press("Undo")
        tab.wait(points=17)


@pytest.mark.app
def test_an_earlier_boundary_fades_and_is_not_exported(tab):
    """The answers are held back, as those of a slow fit are."""
    held, slow = [], []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: held.append((socket, text)) if slow else socket.send(text))

    tab.page.route_web_socket("**/hsviz/live", relay)
    tab.open(START)
    before = tab.download("SVG").read_text()
    slow.append(True)
    tab.click(1, 3)
    expect(tab.stage).to_have_attribute("data-stale", "")
    with tab.page.expect_download() as download:
        tab.press("SVG")
        slow.clear()
        for socket, text in held:
            socket.send(text)
    boundaries = [
        re.findall(r'<path d="([^"]*)"[^>]*stroke="#182033" stroke-width="1\.[4-9]', svg)
        for svg in (before, download.value.path().read_text())
    ]
    assert boundaries[0] and boundaries[1] and boundaries[0] != boundaries[1]
    assert tab.data("stale") is None
