"""Made-up tables, each with a trait of the files that courses hand out."""

import io
from argparse import Namespace
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
import xlwt
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file, load_breast_cancer, load_wine

from hsviz.cli.fit import read_points
from hsviz.data.points import ImportOptions
from hsviz.limits import Refusal
from tests.data.test_tables import archive, read

rng = np.random.default_rng(0)
N = 40
A, B = rng.normal(50, 9, N).round(1), rng.normal(7, 2, N).round(2)
T = (A + rng.normal(0, 3, N) > 50).astype(int)
WORDS = np.array(["keep", "scrap"])[T]
ROWS = np.c_[A, B, 2 * T - 1].tolist()


def csv(header=True, **columns):
    return pd.DataFrame(columns).to_csv(index=False, header=header)


def pick(*values):
    return rng.choice(values, N)


DISTRACTIONS = {
    "an id by name": {"User ID": rng.integers(1, 9999, N)},
    "an id in camel case": {"PassengerId": rng.permutation(900)[:N]},
    "an id in one word": {"customerid": rng.permutation(900)[:N]},
    "a repeated id": {"subject no.": np.arange(N) // 2},
    "an id by its values": {"patient": rng.integers(800_000, 900_000, N)},
    "shuffled row numbers": {"obs": rng.permutation(N) + 101},
    "a constant": {"bias": np.ones(N)},
    "a second class": {"smoker": pick(0, 1)},
    "a small code": {"deck": pick(1, 2, 3)},
}


@pytest.mark.parametrize("name", DISTRACTIONS)
def test_what_is_no_axis(name):
    names, points = read(csv(**DISTRACTIONS[name], a=A, b=B, verdict=WORDS))
    assert names == ["a", "b", "verdict"] and points.rows.tolist() == ROWS


RIVALS = {
    "notes": {"notes": [*["bruised", "late"], *[""] * (N - 2)]},
    "a rounded measurement": {"depth": pick(0.5, 1.0, 1.5)},
    "a whole measurement": {"age": pick(21, 22, 25, 30)},
    "a split": {"part": pick("train", "test")},
    "a split by name": {"is_train": pick(0, 1)},
}


@pytest.mark.parametrize("name", RIVALS)
def test_what_is_not_the_class(name):
    names, points = read(csv(grade=pick(1, 2, 3), a=A, b=B, **RIVALS[name]))
    assert names == ["a", "b", "grade"] and not points.guesses


def test_whole_measurements_are_still_axes():
    salary = rng.integers(15, 150, N) * 1000
    names, _ = read(csv(Salary=salary, Age=rng.integers(18, 60, N), Height=A, Purchased=T))
    assert names == ["Salary", "Age", "Purchased"]


YES, THREE, FIVE = pick("yes", "no"), pick("p", "q", "r"), np.arange(N) % 5
LAYOUTS = [
    ("HeartDisease", {"a": A, "ChestPainType": THREE, "b": B, "HeartDisease": T}),
    ("income", {"a": A, "marital.status": THREE, "b": B, "income": WORDS}),
    ("stroke", {"a": A, "Residence_type": YES, "b": B, "stroke": T, "notes": ["late", *[""] * (N - 1)]}),
    ("num", {"a": A, "chest pain type": THREE, "b": B, "exang": T, "num": FIVE}),
    ("survived", {"survived": T, "a": A, "b": B, "class": THREE, "alone": YES}),
    ("satisfied", {"a": A, "Class": THREE, "b": B, "satisfied": YES}),
    ("deposit", {"a": A, "default": YES, "b": B, "deposit": T}),
    ("admit", {"admit": T, "a": A, "b": B, "rank": FIVE}),
    ("species", {"species": THREE, "a": A, "b": B, "sex": YES}),
    ("Fruit type", {"ripe": YES, "a": A, "b": B, "Fruit type": THREE}),
    ("Type", {"ripe": YES, "Type": THREE, "a": A, "b": B}),
]


@pytest.mark.parametrize(("label", "columns"), LAYOUTS)
def test_the_class_among_other_categories(label, columns):
    assert read(csv(**columns))[0] == ["a", "b", label]


def test_a_refusal_names_other_classes():
    text = csv(a=A, b=B, site=["north"] * N, sick=YES, stage=FIVE)
    for choices in ({"label": "site"}, {"positive": "yes"}):
        with pytest.raises(Refusal, match=r"The class could also be .*“sick”"):
            read(text, **choices)
    options = Namespace(**asdict(ImportOptions()))
    with pytest.raises(Refusal, match=r"“stage” has 5 classes.*The class could also be “sick”"):
        read_points(text.encode(), options, None)


MEASUREMENTS = {
    "Area": rng.integers(10_000, 19_000, N),
    "Fläche": rng.integers(25_000, 250_000, N),
    "Precio": rng.integers(100_000, 900_000, N),
    "Amount paid": rng.permutation(9000)[:N],
    "Uric acid": rng.permutation(900)[:N],
    "Height": rng.permutation(N) + 150,
    "Age": np.arange(N) + 20,
    "Edad": 2 * np.arange(N) + 20,
}


@pytest.mark.parametrize("name", MEASUREMENTS)
def test_a_first_measurement_is_no_identifier(name):
    names, points = read(csv(**{name: MEASUREMENTS[name]}, a=A, b=B, c=WORDS))
    assert names == [name, "a", "c"] and not points.guesses


@pytest.mark.parametrize("name", ["Income", "Einkommen"])
def test_a_few_incomes_are_no_identifiers(name):
    rows = "52340,31,4.5,yes\n38115,45,2.5,no\n71420,28,1.5,yes\n44875,52,7.5,no\n"
    assert read(f"{name},Age,Debt,Approved\n{rows}")[0] == [name, "Age", "Approved"]


def test_numbers_mixed_with_codes_are_no_axis():
    codes = [f"PC {k}" if k % 4 == 0 else 977 * k for k in range(N)]
    names, points = read(csv(Survived=T, Age=A, Booking=codes, Fare=B))
    assert names == ["Age", "Fare", "Survived"] and points.rows.tolist() == ROWS
    holes = ["unknown" if k % 4 == 0 else a for k, a in enumerate(A)]
    assert read(csv(Survived=T, Age=holes, Fare=B, Weight=A))[0] == names


def test_wine_and_breast_cancer_without_headers():
    X, y = load_wine(return_X_y=True)
    assert read(csv(False, t=y + 1, **dict(zip("abcdefghijklm", X.T, strict=True))))[0] == [
        "Column 2",
        "Column 3",
        "Column 1",
    ]
    X, y = load_breast_cancer(return_X_y=True)
    ids = (10 ** rng.uniform(4, 9, len(y))).astype(int)
    text = csv(False, id=ids, t=np.array(["M", "B"])[y], **{str(k): X[:, k] for k in range(30)})
    assert read(text)[0] == ["Column 3", "Column 4", "Column 2"]


def test_real_doubt_is_named():
    names, points = read(csv(a=A, b=B, indoor=pick("yes", "no"), broken=np.array(["no", "yes"])[T]))
    assert names[2] == "broken" and points.guesses == [
        "Took “broken” for the class. It could also be “indoor”."
    ]


@pytest.mark.parametrize("classes", [WORDS, T])
def test_a_stray_dash_is_a_missing_value(classes):
    points = read(csv(a=A, b=B, c=classes) + "50,7,-\n")[1]
    assert points.rows.tolist() == ROWS and points.skipped.tolist() == [N + 2]


@pytest.mark.parametrize(
    "foot",
    [f"{A.sum():.1f},{B.sum():.2f},{T.sum()}", f"{A.sum():.0f},{B.sum():.0f},Yhteensä", "50,7,Mean\n9,2,SD"],
)
def test_totals_are_left_out_and_reported(foot):
    points = read(csv(a=A, b=B, c=T) + foot)[1]
    assert points.rows.tolist() == ROWS and points.skipped[0] == N + 2 and "of totals" in points.warnings[0]


def test_a_row_with_a_class_is_data_unless_word_and_numbers_agree():
    people = csv(name=[f"P{k}" for k in range(N)], a=A, b=B, c=T)
    assert read(people + "Max,44,9,1")[1].rows.tolist() == [*ROWS, [44, 9, 1]]
    foot = f"Min,{A.min()},{B.min()},0\nMax,{A.max()},{B.max()},1"
    assert read(people + foot)[1].rows.tolist() == ROWS
    assert read("1,1,a\n-1,2,a\n2,1,b\n1,0,b\n2,1,a\n5,5,b")[1].rows[-1].tolist() == [5, 5, 1]


def test_a_class_called_average_stays():
    assert len(read(csv(a=A, b=B, c=np.array(["average", "good"])[T]))[1].rows) == N


@pytest.mark.parametrize("under", ["cm,kg,", "(cm),(kg),-", "float,float,factor", "c,c,d\n,,class"])
def test_units_or_types_under_the_header(under):
    header, _, body = csv(a=A, b=B, c=WORDS).partition("\n")
    names, points = read(f"{header}\n{under}\n{body}")
    assert names == ["a", "b", "c"] and points.rows.tolist() == ROWS and not len(points.skipped)


@pytest.mark.parametrize("separator", [";", "\t"])
@pytest.mark.parametrize("form", ["{}%", "{} cm", "€{}", "{} °C"])
def test_numbers_with_a_unit(form, separator):
    lines = [
        separator.join([*(form.format(v).replace(".", ",") for v in (a, b)), t])
        for a, b, t in zip(A, B, WORDS, strict=True)
    ]
    assert read("\n".join([separator.join("abc"), *lines]))[1].rows.tolist() == ROWS


def test_mixed_units_are_refused():
    with pytest.raises(Refusal, match="Line 4: “a” is in m here, but in cm above"):
        read("a,b,c\n19.4 cm,1,p\n20 cm,2,q\n0.3 m,3,p\n18 cm,4,q\n")


def test_points_that_may_group_thousands():
    with pytest.raises(Refusal, match=r"“1.234” could be 1.234 or 1234"):
        read("a\tb\tc\n1.234\t1\tp\n987\t2\tq\n12.500\t3\tp\n")
    assert read("a\tb\tc\n1.234\t1\tp\n2\t2\tq\n3.456\t3\tp\n")[1].rows[:, 0].tolist() == [1.234, 2, 3.456]


@pytest.mark.parametrize(
    ("encoding", "header", "classes"),
    [
        ("cp1252", "Peso;Altura;Fruta", ["banana", "maçã"]),
        ("cp1252", "âge;poids;état", ["décédé", "vivant"]),
        ("cp1252", "Länge;Größe;Sorte", ["Birne", "Äpfel"]),
        ("utf-8", "a;b;ok", ["✓", "✗"]),
        ("cp1251", "Длина;Ширина;Сорт", ["груша", "яблоко"]),
        ("cp1250", "Długość;Szerokość;Gatunek", ["gruszka", "jabłko"]),
        ("cp932", "長さ;幅;種類", ["なし", "りんご"]),
        ("gbk", "长度;宽度;类别", ["梨", "苹果"]),
    ],
)
def test_encodings(encoding, header, classes):
    text = "\r\n".join([header, *(f"{a};{b};{classes[t]}" for a, b, t in zip(A, B, T, strict=True))])
    names, points = read(text.encode(encoding))
    assert (names, points.classes) == (header.split(";"), classes)
    assert bool(points.guesses) == (encoding != "utf-8")


def saved(write):
    write(data := io.BytesIO())
    return data.getvalue()


def xls(file):
    sheet = (book := xlwt.Workbook()).add_sheet("Data")
    for i, row in enumerate([["a", "b", "c"], *ROWS]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    book.save(file)


ARFF = (
    "% A note\n@RELATION r\n@attribute day date 'yyyy'\n@attribute who string\n@attribute 'a 1' numeric\n"
    "@attribute b real\n@attribute c {gut,übel}\n@data\n"
) + "".join(f"2020,'x, y',{a},{b},{['gut', 'übel'][t]}\n" for a, b, t in zip(A, B, T, strict=True))
FORMATS = {
    "xls": lambda: saved(xls),
    "ods": lambda: saved(lambda file: pd.DataFrame(ROWS).to_excel(file, engine="odf", index=False)),
    "ARFF": lambda: ARFF.encode(),
    "libsvm": lambda: saved(lambda file: dump_svmlight_file(np.c_[A, B], 2 * T - 1, file, zero_based=False)),
    "mat": lambda: saved(
        lambda file: savemat(file, {"X": np.c_[A, B], "y": T, "Xval": np.ones((9, 3)), "C": 1})
    ),
    "mat, by rows": lambda: saved(
        lambda file: savemat(file, {"meas": [A, B], "kind": WORDS.astype(object)}, do_compression=True)
    ),
}


@pytest.mark.parametrize("name", FORMATS)
def test_other_formats(name):
    assert read(FORMATS[name]())[1].rows == pytest.approx(np.array(ROWS), rel=1e-14)


@pytest.mark.parametrize("kind", ["real [4.3, 7.9]", "INTEGER[0,9]", "numeric (0, inf)"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_arff_with_a_range(kind, end):
    text = f"@relation r\n@attribute 'a 1' {kind}\n@attribute b real\n@attribute c {{p,q}}\n"
    text += "@data\n5,1,p\n7,2,q\n"
    assert read(text.replace("\n", end))[1].rows.tolist() == [[5, 1, -1], [7, 2, 1]]


def test_limits_and_damage():
    sheet = '<table:table-row table:number-rows-repeated="999999"><table:table-cell '
    sheet += 'table:number-columns-repeated="999" office:value-type="float"/>'
    for data, cause in [
        (b"1,2,a\n" * 8_000_000, "limit of 2,000,000 rows"),
        (ARFF + "1,2\n", "This ARFF file cannot be read: Bad @DATA instance format in line 49"),
        ("1 1:2 2:3\n-1 2:1 1:x\n", "This libsvm file cannot be read"),
        ("1 1:2 2:3\n-1 1:1 99999999:2\n", "The limits are 2,000 columns"),
        (FORMATS["mat"]()[:300], "MATLAB|no matrices"),
        (b"MATLAB 7.3 MAT-file", "-v7"),
        (archive(**{"../content": sheet}), "spans 999,999 rows and 999 columns"),
    ]:
        with pytest.raises(Refusal, match=cause):
            read(data)
