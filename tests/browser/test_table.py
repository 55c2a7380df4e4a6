import pytest
from playwright.sync_api import expect

from hsviz.exchange.scene_file import write_scene
from hsviz.state.view import View
from tests.support import T, scene


@pytest.fixture
def table(tab):
    tab.open(scene(T, lift="none", space=False)).press("Table")
    return tab


def keys(tab, *presses):
    for press in presses:
        (tab.page.keyboard.press if press[0].isupper() else tab.page.keyboard.type)(press)


def rows_become(tab, rows):
    return tab.saved(lambda scene, _: scene.rows.tolist() == rows)


def test_typed_coordinates_are_exact_and_each_is_one_step_to_undo(table):
    table.cell("x of point 2").click()
    keys(table, "2.0000000001", "Enter", "2.7182818284", "Tab", "−25e-2", "Enter")
    rows_become(table, [T[0], [2.0000000001, 1, -1], [2.7182818284, -0.25, 1]])
    expect(table.cell("x of point 3")).to_have_value("≈2.71828")
    keys(table, "Control+z")
    rows_become(table, [T[0], [2.0000000001, 1, -1], [2.7182818284, 3, 1]])
    table.cell("x of point 3").focus()
    expect(table.cell("x of point 3")).to_have_value("2.7182818284")


def test_points_are_added_relabelled_and_deleted(table):
    table.cell("x of a new point").click()
    keys(table, "2", "Enter", "3", "Enter")
    table.press("New points are blue")
    table.cell("x of a new point").click()
    keys(table, "-40", "Tab", "1", "Enter")
    table.press("Point 2 is orange", "Delete point 1")
    _, view = rows_become(table, [[2, 1, 1], T[2], [2, 3, 1], [-40, 1, -1]])
    assert view.frame.holds([-40, 1])
    expect(table.readout("Errors")).to_have_text("0 of 4")


def test_what_is_no_coordinate_is_named_and_changes_nothing(table):
    table.cell("y of point 1").click()
    for text, cause in ("1,500", "1500 or 1.5"), ("", "empty"), ("1e99", "within"), ("nan", "“nan”"):
        table.cell("y of point 1").fill(text)
        keys(table, "Enter")
        expect(table.stage.get_by_role("alert")).to_contain_text(cause)
        expect(table.cell("y of point 1")).to_have_value(text)
    table.cell("y of point 1").press("Escape")
    expect(table.cell("y of point 1")).to_have_value("1")
    expect(table.button("Undo")).to_be_disabled()


def test_values_typed_after_a_refused_one_land_where_they_were_aimed(table):
    table.cell("x of point 1").click()
    table.page.keyboard.type("1,500\n1.5\n2.5\n", delay=100)
    for point, text in enumerate(["1,500", "1.5", "2.5"], 1):
        expect(table.cell(f"x of point {point}")).to_have_value(text)
    expect(table.cell("x of point 1")).to_have_attribute("aria-invalid", "true")
    expect(table.stage.get_by_role("alert")).to_contain_text("1500 or 1.5")


def test_undo_straight_after_enter_undoes_that_entry(table):
    table.cell("x of point 1").fill("1.5")
    table.cell("x of point 1").evaluate(
        """(cell) => {
          const press = (key) => new KeyboardEvent("keydown", { bubbles: true, ...key });
          cell.dispatchEvent(press({ key: "Enter" }));
          document.activeElement.dispatchEvent(press({ key: "z", ctrlKey: true }));
        }"""
    )
    expect(table.cell("x of point 1")).to_have_value("1")
    table.press("Redo")
    expect(table.cell("x of point 1")).to_have_value("1.5")


def test_a_value_is_kept_when_the_plane_is_pressed_before_enter(table):
    table.press("Erase")
    table.cell("x of point 2").fill("2.5")
    table.click(1, 1)
    table.press("Relabel")
    table.cell("x of point 2").fill("3.01")
    table.click(3, 3)
    rows_become(table, [[2.5, 1, -1], [3.01, 3, -1]])


def test_pasted_cells_fill_across_and_down(table):
    def paste(cell, text):
        table.cell(cell).focus()
        table.cell(cell).evaluate(
            """(input, text) => {
              const clipboardData = new DataTransfer();
              clipboardData.setData("text", text);
              const init = { clipboardData, bubbles: true, cancelable: true };
              input.dispatchEvent(new ClipboardEvent("paste", init));
            }""",
            text,
        )

    paste("y of point 1", "7\r\n\r\n9,5\r\n")
    paste("x of point 2", "\t8")
    paste("x of a new point", "4\t5\n\n6\t-1\tOrange")
    paste("x of point 1", "0\t0\nx\ty")
    expect(table.stage.get_by_role("alert")).to_contain_text("row 2: “x” is not a number")
    rows_become(table, [[1, 7, -1], [2, 8, -1], [3, 9.5, 1], [4, 5, 1], [6, -1, -1]])


def test_the_focus_stays_in_the_table(table):
    table.button("Delete point 3").press("Enter")
    expect(table.cell("x of a new point")).to_be_focused()
    keys(table, "ArrowUp", "9", "Escape", "5", "Enter")
    rows_become(table, [T[0], [5, 1, -1]])


def test_the_last_of_many_points_can_be_reached(table):
    crowd = scene([[k % 200, k // 200, 1 if k < 9_000 else -1] for k in range(20_000)], space=False)
    table.upload("scene.json", write_scene("lab", crowd, View(crowd.frame)))
    table.wait(points=20_000)
    table.press("Close")
    table.cell("x of point 1").hover()
    table.page.mouse.wheel(0, 1e7)
    expect(table.cell("y of point 20000")).to_have_value("99")
    assert table.stage.get_by_role("textbox").count() < 100
    table.page.mouse.wheel(0, -2e5)
    expect(table.cell("y of point 19999")).to_have_count(0)
    for change in lambda: table.press("Present"), lambda: table.choose("Page", "SVM"):
        change()
        table.page.wait_for_timeout(500)
        box = table.stage.locator(".hs-rows").bounding_box()
        middle = [box["x"] + 20, box["y"] + box["height"] / 2]
        table.page.wait_for_function(
            "at => document.elementFromPoint(...at).closest('[role=row]')", arg=middle
        )
