"""Files as people save them give what a clean one gives, or a message that names the cause."""

import io
import posixpath
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from hsviz.data.files import cells_of
from hsviz.data.points import ImportOptions, points_of
from hsviz.data.presets import preset
from hsviz.data.tables import table_of
from hsviz.limits import Refusal

ROWS = preset("ring", 12, 0.02, 1) * (1000, 1, 1) + (1500.5, 0, 0)
FRAME = pd.DataFrame(
    {"größe": ROWS[:, 0], "weight": ROWS[:, 1], "kind": np.where(ROWS[:, 2] > 0, "yes", "no")}
)
CLEAN = FRAME.to_csv(index=False)


def read(data, most=None, **choices):
    data, choices = data.encode() if isinstance(data, str) else data, ImportOptions(**choices)
    table = table_of(cells_of(data, choices.sheet), most)
    return list((points := points_of(table, choices, most)).columns), points


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for k, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{k}")
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def labelled(yes, no):
    return CLEAN.replace("yes", yes).replace("no", no)


VARIANTS = {
    "clean": CLEAN,
    "semicolons and decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned with spaces": FRAME.to_string(index=False),
    "thousands": "größe,weight,kind\n" + "".join(f'"{x:,}",{y},{t}\n' for x, y, t in FRAME.to_numpy()),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "title": "Results, 2024\nMade on day 3\n\n" + CLEAN,
    "Excel's title": "sep=,\nResults,,\n,,\n" + CLEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "index": FRAME.to_csv(),
    "named index": FRAME.set_axis(range(1, 13)).to_csv(index_label="sample"),
    "R": FRAME.set_axis(list("abcdefghijkl")).to_csv(sep=" ", index_label=False, quoting=2),
    "NumPy": "# " + CLEAN.replace(",", " "),
    "quoted": FRAME.to_csv(index=False, quoting=1),
    "padded": CLEAN.replace(",", "  ,  "),
    "trailing commas": CLEAN.replace("\n", ",,\n"),
    "empty first column": "," + CLEAN.replace("\n", "\n,"),
    "label first": FRAME[["kind", "größe", "weight"]].to_csv(index=False),
    "notes": FRAME.assign(note=[f"a, b\nc {k}" for k in range(12)]).to_csv(index=False),
    "negatives in brackets": re.sub(r"-([\d.]+)", r"(\1)", CLEAN),
    "trailing minus": re.sub(r"-([\d.]+)", r"\1-", CLEAN),
    "true minus signs": CLEAN.replace("-", "−"),
    "0 and 1": labelled("1.0", "0"),
    "±1": labelled("+1", "-1"),
    "signs": labelled("+", "-"),
    "booleans": labelled("TRUE", "false"),
    "mixed case": CLEAN.replace("yes", "Yes ", 2).replace("no", "NO", 3),
    "workbook": workbook(
        [["Notes"]], [["Title"], [], [None, *FRAME.columns], *([None, *row] for row in FRAME.to_numpy())]
    ),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_as_people_save_it(name):
    names, points = read(VARIANTS[name])
    assert names == list(FRAME.columns) and points.rows.tolist() == ROWS.tolist() and not len(points.skipped)


@pytest.mark.parametrize("header", ["", "0,1,2\n", "2019,2020,kind\n"])
def test_no_header_or_one_of_numbers(header):
    points = read(header + labelled("1", "0").partition("\n")[2])[1]
    assert points.rows.tolist() == ROWS.tolist() and len(points.classes) == 2


@pytest.mark.parametrize("header", ["x,y,t\n", ""])
def test_unreadable_rows_are_named_by_line(header):
    points = read(
        header + "NA,1,a\n1,2,a\n\n3,4,b\n5,,b\n6,7,\n1_0,2,a\n8,inf,a\n1,2,a,9\n" + "7,7,b\n" * 30
    )[1]
    assert (points.skipped - bool(header)).tolist() == [1, 5, 6, 7, 8, 9] and len(points.rows) == 32
    assert "6 rows" in points.warnings[0]


def test_one_against_the_rest_or_a_pair_in_a_long_sorted_file():
    text = "id,a,b,species\n" + "".join(f"{k},{k % 13},{k % 17},{'pqr'[k // 5000]}\n" for k in range(15_000))
    names, points = read(text, positive="Q")
    assert names == ["a", "b", "species"] and points.rows[:, 2].sum() == -5000
    points = read(text, positive="q", negative="r", x="3", y="A")[1]
    assert (len(points.rows), points.guesses[-1], points.rows[0].tolist()) == (
        10_000,
        "Left out 5,000 rows of other classes.",
        [5000 % 17, 5000 % 13, 1],
    )


def test_a_doubtful_mark_is_asked_about():
    text = "x;y;t\n1,234;2,500;a\n3,456;1,000;b\n"
    with pytest.raises(Refusal, match=r"Line 2: “1,234” could be 1234 or 1.234"):
        read(text)
    assert (
        read(text, decimal="comma")[1].rows[0, 0] == 1.234
        and read(text, decimal="point")[1].rows[0, 0] == 1234
    )
    assert read(text + "1.000,5;0,5;a\n")[1].rows[:, 0].tolist() == [1.234, 3.456, 1000.5]
    assert read(workbook([[1.234, "2,5", "a"], [2.345, "3,5", "b"]]))[1].rows[0].tolist() == [1.234, 2.5, -1]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_never_chosen_or_listed(state):
    book = openpyxl.load_workbook(
        io.BytesIO(workbook([[1, 1, "a"], [2, 2, "b"]], [[9, 9, "a"], [8, 8, "b"]] * 9))
    )
    book["S1"].sheet_state = state
    book.save(data := io.BytesIO())
    assert cells_of(data.getvalue()).sheets == ("Sheet", "S0") and len(read(data.getvalue())[1].rows) == 2
    assert len(read(data.getvalue(), sheet="S1")[1].rows) == 18


def archive(**parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(posixpath.normpath(f"xl/{name}.xml"), content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "choices", "cause"),
    [
        (b"", {}, "empty"),
        ("x,y,t\n", {}, "no numbers"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x90\x81", {}, "not a table that hsviz reads"),
        ("x,y,t\n1,2,a\n3,4,a\n", {}, "only the class “a”"),
        ("x,y,t\n1,5,2,5,a\n3,5,4,5,b\n", {}, "has 3 columns, but the rows have 5"),
        ('x,y,t\n1,2,"a\n' + "3,4,b\n" * 9, {}, "Line 2 opens a quotation mark"),
        ("x,y,t\n1,2,a\n1e308,2,b\n", {}, "Line 3: 1e.308 is beyond"),
        ("".join(f"{k}.5,{k},{k}.25\n" for k in range(99)), {}, "No column holds classes"),
        ("".join(f"{k}.5,{k},{k}.25\n" for k in range(99)), {"label": "2"}, "more than 50 different values"),
        (CLEAN, {"x": "height"}, "no column called 'height'"),
        (CLEAN, {"x": "weight", "y": "weight"}, "three different columns"),
        (CLEAN, {"positive": "maybe"}, "no class 'maybe'"),
        (CLEAN, {"most": 11}, "more than 11 rows"),
        (b"0" * 50_000_001, {}, "limit of 50 MB"),
        (archive(workbook="0" * 50_000_001), {}, "Unpacked, the workbook is larger"),
        (archive(workbook="", sheet='<c r="ZZ1048576"/>'), {}, "spans 1,048,576 rows"),
        (archive(other=""), {}, "no .xlsx or .ods workbook"),
        (VARIANTS["workbook"][:900], {}, "damaged"),
        (b"\xd0\xcf\x11\xe0", {}, "damaged, or has a password"),
    ],
    ids=range(19),
)
def test_refusals_name_their_cause(data, choices, cause):
    with pytest.raises(Refusal, match=cause):
        read(data, **choices)
