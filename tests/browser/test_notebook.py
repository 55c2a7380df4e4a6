"""`hsviz.Lab` in a real JupyterLab and in marimo."""

import pytest
from playwright.sync_api import expect

from tests.browser.notebooks import jupyter, marimo, open_notebook, run_cell, stage_in, write_notebook
from tests.support import T, scene

pytestmark = pytest.mark.app

MARIMO = """import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import hsviz
    import marimo as mo

    lab = mo.ui.anywidget(hsviz.Lab([[1, 1], [2, 1], [3, 3]], ["no", "no", "yes"], lift="none"))
    lab
    return lab, mo


@app.cell
def _(lab, mo):
    mo.md(f"{len(lab.X)} points. The last is {lab.y[-1]}, and the margin is {lab.model.margin_:.2f}.")
"""


def click_at(tab, across, down):
    plane = tab.page.get_by_test_id("hsviz-plane")
    plane.scroll_into_view_if_needed()
    box = plane.bounding_box()
    tab.window.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


@pytest.mark.space
def test_jupyterlab(tab, tmp_path):
    write_notebook(
        tmp_path / "a.ipynb",
        "import hsviz\nlab, seen = hsviz.Lab(pixels=420), []\nlab.observe(seen.append, 'X')\nlab",
        "print(len(lab.X), len(seen), f'{lab.model.margin_:.3f}', lab.lift)",
        "lab.update([[1, 1], [2, 1], [3, 3]], ['a', 'a', 'b'], lift='none', learner='perceptron')",
        "other = hsviz.Lab(topic='dual', pixels=300)\nother",
        "lab.close()",
        "",
    )
    with jupyter(tmp_path) as server:
        open_notebook(page := tab.page, server, "a.ipynb")
        lab = stage_in(run_cell(page, 0))
        lab.wait_for_space()
        click_at(lab, 0.43, 0.6)
        lab.wait(points=61)
        expect(lab.readout("Errors")).to_have_text("0 of 61")
        margin = float(lab.readout("Margin").text_content())
        page.wait_for_timeout(300)
        expect(run_cell(page, 1)).to_contain_text(f"61 1 {margin:.3f} sphere")

        run_cell(page, 2)
        lab.wait(points=3, steps=13)
        lab.frame = scene(T).frame
        lab.stage.scroll_into_view_if_needed()
        lab.drag((3, 3), (3, 2))
        lab.press("Table")
        assert float(lab.cell("y of point 3").input_value()) == pytest.approx(2, abs=0.05)
        lab.press("Table", "Undo")
        lab.wait(steps=13)
        lab.press("Go to the start", "Play")
        lab.wait(step=2)
        lab.press("Undo")
        lab.wait(points=61)
        other = stage_in(run_cell(page, 3))
        other.wait(points=3)

        editor = page.locator(".jp-Cell").last.locator(".cm-content")
        editor.click()
        expect(page.locator("link.favicon")).to_have_count(2)
        page.keyboard.type("h m e 2")
        expect(editor).to_have_text("h m e 2")
        assert (lab.data("region"), other.data("region")) == ("ball", "half-space")

        lab.page.evaluate("top.context = document.querySelector('.hs-plot canvas').getContext('webgl')")
        assert not page.evaluate("context.isContextLost()")
        run_cell(page, 4)
        page.wait_for_function("context.isContextLost()")
        expect(page.locator("iframe[title=hsviz]")).to_have_count(1)


def test_marimo_runs_the_cells_that_depend_on_a_drawing(tab, tmp_path):
    (file := tmp_path / "a.py").write_text(MARIMO)
    with marimo(file) as server:
        tab.page.goto(server.url)
        lab = stage_in(tab.page)
        expect(tab.page.get_by_text("3 points. The last is yes, and the margin is 1.12.")).to_be_visible()
        click_at(lab, 0.8, 0.25)
        expect(tab.page.get_by_text("4 points. The last is yes")).to_be_visible()
