import pytest

from hsviz.data.typed import typed_number, typed_points
from hsviz.limits import Refusal


@pytest.mark.parametrize(
    ("text", "value"),
    [("0,5", 0.5), ("1.234", 1.234), (" −1e-3", -0.001), ("1,234.5", 1234.5), ("10 000", 1e4)],
)
def test_numbers(text, value):
    assert typed_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"), [("1,234", "could be 1234 or 1.234"), ("", "Type a number"), ("inf", "not a number")]
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        typed_number(text)


def test_empty_cells_keep_their_places():
    assert [row[1] for row in typed_points("10\r\n\r\n30\r\n40", 1)] == [10, None, 30, 40]
    assert typed_points("\t1,75\tOrange\n1,250\t\t+1", 0) == [[None, 1.75, -1], [1.25, None, 1]]
