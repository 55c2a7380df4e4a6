import pytest

from hsviz.picture.formatting import linear_form, number, place


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1.25**0.5, "1.118"),
        (0.5**0.5, "0.707"),
        (-2.6, "−2.6"),
        (100, "100"),
        (-0.0, "0"),
        (2.5e-13, "2.5×10⁻¹³"),
        (0.99999, "1"),
    ],
)
def test_numbers(value, text):
    assert number(value) == text


def test_a_place_is_as_accurate_as_its_circle_is_small():
    assert place([0.314, -1e-17], 0.44) == "(0.31, 0)"
    assert place([25, -2.5], 25) == "(25, −2.5)"
    assert place([2024.1234, 5], 0.05) == "(2\u202f024.123, 5)"


def test_linear_forms():
    assert linear_form([-1, 0, -1, 2.6], ["x", "y", "x² + y²", ""]) == "−x − (x² + y²) + 2.6"
    assert linear_form([0, 0], ["x", ""]) == "0"
