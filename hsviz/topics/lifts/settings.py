"""The settings of this page's topics."""

from hsviz.limits import MAX_COORDINATE
from hsviz.state.checks import flag, number, one_of, row, whole
from hsviz.state.settings import Place, SettingsGroup, coordinate, place, setting


class LiftTopics(SettingsGroup):
    interval: Place = setting((-0.55, 0.95), row(*[number(-2, 2)] * 2))
    slope: float = setting(0.5, number(0, 100))
    height: float = setting(0.4, number(-100, 100))
    surface: str = setting("cone", one_of(["bowl", "cone"]), viewing=True)
    conic: tuple[Place, ...] = setting(
        ((0.8, 0.4), (0.1, 0.5), (-0.7, 0.0), (-0.5, -0.55), (0.4, -0.25)), row(*[place] * 5)
    )
    inputs: int = setting(2, whole(1, 1_000_000))
    pair: tuple[Place, ...] = setting(((0.7, 0.2), (1.1, 0.35)), row(place, place))
    bend: float = setting(0.0, number(-0.9, 0.9))
    pole: Place = setting((-0.15, 0.2), place, attached=True)
    ball: tuple[float, ...] = setting((0.3, 0.2, 0.5), row(coordinate, coordinate, number(0, MAX_COORDINATE)))
    offset: float = setting(0.0, number(-100, 100))
    offset_scaled: bool = setting(False, flag)
