"""The settings of this page's topics."""

from typing import Any

from hsviz.geometry.lifts import LIFTS
from hsviz.learn.losses import LOSSES
from hsviz.state.checks import list_of, number, one_of, refuse, row, whole
from hsviz.state.settings import Place, SettingsGroup, seed_number, setting

RIVALS = ("perceptron", "svm", "logistic", "squares", "lda", "neighbours")
FEWEST_RIVALS, MOST_RIVALS, MOST_SHATTERED = 2, 4, 7

_near = number(-100, 100)
_gaussian = row(_near, _near, number(0.02, 100))


def _rivals(name: str, value: Any) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(list_of(one_of(RIVALS), MOST_RIVALS)(name, value)))
    return names if len(names) >= FEWEST_RIVALS else refuse(name, "two to four different models", value)


class CompareTopics(SettingsGroup):
    rivals: tuple[str, ...] = setting(("svm", "logistic", "squares"), _rivals)
    study: str = setting("margin", one_of(["margin", "C", "gamma"]), viewing=True)
    loss: str = setting("hinge", one_of(LOSSES))
    steepness: float = setting(
        1.5, number(0.01, 100)
    )  # the spread of the scores of a boundary placed by hand
    descent_loss: str = setting("logistic", one_of(LOSSES))
    descent_rate: float = setting(2.0, number(1e-4, 1e4))
    descent_start: Place = setting((-3.0, 4.0), row(_near, _near))
    gaussians: tuple[tuple[float, ...], ...] = setting(
        ((0.3, 0.1, 0.3), (-0.2, -0.1, 0.7)), row(_gaussian, _gaussian)
    )
    drawn: int = setting(20, whole(2, 2_000))
    gaussian_seed: int = setting(1, seed_number)
    corners: tuple[Place, ...] = setting(
        ((-0.7, -0.4), (0.6, -0.6), (0.1, 0.75), (0.8, 0.3), (-0.55, 0.45), (0.0, -0.1), (-0.15, -0.8)),
        row(*[row(_near, _near)] * MOST_SHATTERED),
    )
    shattered: int = setting(4, whole(1, MOST_SHATTERED))
    shatter_lift: str = setting("none", one_of(LIFTS))
    labelling: int = setting(3, whole(0, 2**MOST_SHATTERED - 1), viewing=True)
