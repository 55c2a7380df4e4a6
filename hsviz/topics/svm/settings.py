"""The settings of this page's topics."""

from hsviz.state.checks import flag, list_of, number, one_of, optional, row
from hsviz.state.settings import Place, SettingsGroup, coordinate, ratio, setting, weight


class SvmTopics(SettingsGroup):
    show_best: bool = setting(False, flag, viewing=True)
    scale: float = setting(1.0, ratio, attached=True)
    trial: Place | None = setting(None, optional(row(weight, weight)), attached=True)
    off: tuple[tuple[float, ...], ...] = setting(
        (), list_of(row(coordinate, coordinate, number(-1, 1)), 100), attached=True
    )
    cvxpy_check: bool = setting(False, flag, viewing=True)
    dual_part: str = setting("multipliers", one_of(["multipliers", "proof"]), viewing=True)
    lift_as_kernel: bool = setting(True, flag)
