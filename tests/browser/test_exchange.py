"""Data in and work out, through the two drawers."""

import re
import socket
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hsviz.state.link import read_link
from hsviz.state.settings import DataSettings
from tests.browser.harness import HSVIZ, Server
from tests.support import T, scene

FLAT = scene(T, lift="none", space=False)
HOSTILE = "<img src=x onerror=alert(1)></script>*a*"
TABLE = (
    f"Survey\nid;{HOSTILE};höhe;alter;art\n" + "1;1,5;2;7;b\n2;2,5;?;8;a\n3;3;1;9;a\n4;4;5;3;b\n5;0;0;1;c\n"
)


def dialog(tab):
    return tab.stage.get_by_role("dialog")


def test_a_table_is_guessed_changed_and_undone_in_one_step(tab):
    tab.open(FLAT).upload("t.csv", TABLE.encode("cp1252"))
    expect(dialog(tab)).to_contain_text("Left out 1 row with a missing or unreadable value: line 4.")
    assert tab.saved(lambda scene, _: len(scene.rows) == 4)[0][DataSettings].names == (
        HOSTILE,
        "höhe",
        "a",
        "the rest",
    )
    tab.choose("y", "alter")
    tab.wait(points=5)
    tab.choose("Orange", "b")
    rows = tab.saved(lambda scene, _: len(scene.rows) == 4 and scene[DataSettings].names[3] == "b")[0].rows
    assert rows.tolist() == [[1.5, 7, -1], [2.5, 8, 1], [3, 9, 1], [4, 3, -1]]
    assert not tab.stage.locator("img").count()
    tab.press("Close", "Undo")
    tab.saved(lambda scene, view: scene.rows.tolist() == T and view.frame == FLAT.frame)


def test_a_failed_import_leaves_the_drawing(tab, tmp_path):
    tab.open(FLAT).upload("t.csv", "x,y\n1,2\n")
    expect(dialog(tab).get_by_role("alert")).to_contain_text("fewer than three cells")
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(50_000_001)
    tab.stage.get_by_label("Choose a file", exact=True).set_input_files(tmp_path / "huge.csv")
    expect(dialog(tab).get_by_role("alert")).to_contain_text("limit of 50 MB")
    assert tab.data("points") == "3" and tab.button("Undo").is_disabled()


def test_pasted_cells_and_real_data(new_tab):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"]).open(FLAT)
    tab.page.evaluate("navigator.clipboard.writeText('1\\t1\\tno\\n3\\t3\\tyes')")
    tab.page.keyboard.press("Control+v")
    tab.wait(points=2)
    tab.press("Iris")
    tab.wait(points=150)
    expect(dialog(tab)).to_contain_text("Fisher")


def test_a_scene_too_large_for_a_link_survives_and_goes_as_a_file(tab, new_tab):
    rows = np.random.default_rng(0).normal(size=(3000, 3))
    tab.open(FLAT).upload("t.csv", "".join(f"{x},{y},{int(t > 0)}\n" for x, y, t in rows))
    expect(tab.stage.get_by_text("It survives a reload")).to_be_attached()
    tab.page.reload()
    tab.wait(points=3000)
    file = tab.download("Scene file")
    expect(dialog(tab)).to_contain_text("too large for a link")
    other = new_tab().open(FLAT)
    other.upload("scene.json", file.read_bytes())
    other.wait(points=3000)


def test_a_scene_file_opens_on_its_page_at_its_step(tab, new_tab):
    tab.open(FLAT, "perceptron").press("Step back")
    tab.wait(step=12)
    other = new_tab().open()
    other.upload("scene.json", tab.download("Scene file").read_bytes())
    expect(other.page).to_have_url(re.compile("/perceptron/?#"))
    other.wait(step=12, steps=13)


def test_the_qr_code_holds_the_link_and_follows_the_scene(tab, tmp_path):
    tab.open(FLAT).press("Share")
    link = dialog(tab).locator(".hs-address code")
    before = link.text_content()
    tab.click(1, 3)
    expect(link).not_to_have_text(before)
    dialog(tab).get_by_text("Embed, or hide controls").click()
    tab.switch("Show “Lift”")
    expect(link).to_contain_text("/?hide=lift#scene=")
    tab.button("The link as a QR code").screenshot(path=tmp_path / "qr.png")
    (code,) = zxingcpp.read_barcodes(Image.open(tmp_path / "qr.png"))
    assert code.text == link.text_content() and len(read_link(code.text.partition("#")[2])[0].rows) == 4


@pytest.mark.space
def test_pictures(tab):
    tab.open(scene("ring", names=[HOSTILE, "y", "in", "out"])).wait_for_space()
    before = tab.download("SVG").read_text("utf-8")
    drawing = ElementTree.fromstring(before)
    assert len(drawing.find(".//{*}g[@fill='#ffb65c']")) == 30
    assert any("".join(part.itertext()).startswith("<img src=x") for part in drawing.findall(".//{*}text"))
    tab.press("3D")
    oblique = tab.download("SVG").read_text("utf-8")
    tab.press("Close", "Above")
    tab.saved(lambda scene, view: view.camera)
    assert len({before, oblique, tab.download("SVG").read_text("utf-8")}) == 3
    pixels = np.array(Image.open(tab.download("PNG")).convert("RGB"), int)
    assert max(pixels.shape) == 2400 and (np.abs(pixels - (0x1F, 0x6F, 0xE0)).sum(axis=2) < 90).mean() > 1e-4


def test_the_working_is_copied_as_latex(new_tab):
    tab = new_tab(permissions=["clipboard-read"]).open(scene(T, lift="none", topic="dual"), "svm")
    tab.press("Share")
    dialog(tab).get_by_text("The working, as LaTeX").click()
    dialog(tab).locator(".hs-code", has_text="\\sum").get_by_role("button", name="Copy").click()
    assert "(2/5,4/5)" in tab.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.app
def test_a_pdf_and_the_steps_of_a_run(tab):
    tab.open(scene(T, lift="none", learner="perceptron"))
    assert [len(pypdfium2.PdfDocument(tab.download(label))) for label in ("PDF", "Steps, PDF")] == [1, 14]


@pytest.mark.parametrize(("rows", "steps"), [(T, 13), pytest.param("overlap", 299, marks=pytest.mark.app)])
@pytest.mark.space
def test_the_offline_page_plays_with_no_network(tab, new_tab, tmp_path, rows, steps):
    tab.open(scene(rows, lift="none", learner="perceptron", names=[HOSTILE] * 4))
    (tmp_path / "run.html").write_bytes(tab.download("Offline page").read_bytes())
    offline, fetched = new_tab(offline=True), []
    offline.page.on("request", lambda request: fetched.append(request.url[:4]))
    offline.page.goto((tmp_path / "run.html").as_uri())
    offline.wait(step=steps)
    offline.wait_for_space()
    offline.press("Go to the start", "Step forward")
    offline.wait(step=1)
    offline.choose("Speed", "500 a second")
    offline.press("Play")
    offline.wait(step=steps)
    expect(offline.sentence).to_contain_text(tab.sentence.text_content())
    assert set(fetched) <= {"file", "data", "blob"}


def test_the_command_opens_a_file_for_this_computer_alone(new_tab, tmp_path):
    (tmp_path / "t.csv").write_text(TABLE)
    with Server([*HSVIZ[:-1], str(tmp_path / "t.csv"), "--positive", "B", "--port"]) as server:
        assert new_tab(server.url).open().saved()[0][DataSettings].names[2] == "b"
        with pytest.raises(InvalidStatus), socket.create_connection(("127.0.0.1", server.port)) as local:
            connect(f"ws://other.localhost:{server.port}/hsviz/live", sock=local, proxy=None)
