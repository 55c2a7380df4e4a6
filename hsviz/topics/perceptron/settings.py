"""The settings of this page's topics."""

from hsviz.state.checks import one_of, whole
from hsviz.state.settings import SettingsGroup, setting


class PerceptronTopics(SettingsGroup):
    stride: str = setting("mistake", one_of(["visit", "mistake", "epoch"]), viewing=True)
    orders: int = setting(10, whole(1, 20))
