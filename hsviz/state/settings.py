"""The settings of a scene, in groups. A model or a page declares its own group, beside its code.

A link leaves out settings that have their default, so the defaults are part of the link format.
"""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any, dataclass_transform

from hsviz.data.presets import PRESETS
from hsviz.geometry.lifts import LIFTS
from hsviz.limits import (
    MAX_COORDINATE,
    MAX_PRESET_POINTS,
    MAX_WEIGHT,
    MIN_SPAN,
    NEGLIGIBLE,
    Refusal,
)
from hsviz.state.checks import Check, flag, number, one_of, optional, phrase, row, whole, word

coordinate = number(-MAX_COORDINATE, MAX_COORDINATE)
span = number(MIN_SPAN, 4 * MAX_COORDINATE)
ratio = number(1e-30, 1e30)
seed_number = whole(0, 999_999)
place = row(coordinate, coordinate)
Place = tuple[float, float]


def weight(name: str, value: Any) -> float:
    checked = number(-MAX_WEIGHT, MAX_WEIGHT)(name, value)
    return checked if abs(checked) >= NEGLIGIBLE else 0.0


def setting[T](default: T, check: Check[Any], **traits: bool) -> T:
    """A setting's default, the values that it may take, and any of these traits.

    `viewing`: it chooses what to look at and is not the user's work, so Undo passes over it.
    `cosmetic`: it is `viewing`, and also leaves the run as it is, so playback keeps its place.
    `attached`: it belongs to the points that it was chosen for, and goes when those are replaced.
    """
    return field(default=default, metadata={"check": check, "viewing": "cosmetic" in traits, **traits})


DECLARED: dict[str, Field[Any]] = {}
_OWNERS: dict[str, type[SettingsGroup]] = {}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class SettingsGroup:
    """A subclass declares its settings. Links name them without their group, so no two are alike."""

    def __init_subclass__(cls) -> None:
        for declared in fields(dataclass(frozen=True)(cls)):
            if declared.name in DECLARED:
                raise TypeError(f"Another group has a setting called {declared.name!r}.")
            DECLARED[declared.name], _OWNERS[declared.name] = declared, cls


def with_trait(trait: str) -> dict[str, Any]:
    """The settings that have a trait, with their defaults."""
    return {name: declared.default for name, declared in DECLARED.items() if declared.metadata.get(trait)}


@dataclass(frozen=True)
class Settings:
    """The groups that are not at their defaults."""

    groups: Mapping[type[SettingsGroup], Any] = field(default_factory=dict)

    def __getitem__[G: SettingsGroup](self, group: type[G]) -> G:
        return self.groups.get(group) or group()

    def value(self, name: str) -> Any:
        return getattr(self[_OWNERS[name]], name)

    def changed(self, values: Mapping[str, Any]) -> Settings:
        """These settings with some replaced, each checked."""
        if unknown := values.keys() - DECLARED.keys():
            raise Refusal(f"There is no setting called {min(unknown)[:40]!r}.")
        checked = {name: DECLARED[name].metadata["check"](name, value) for name, value in values.items()}
        groups = dict(self.groups)
        for owner in dict.fromkeys(map(_OWNERS.__getitem__, checked)):
            groups[owner] = replace(self[owner], **{k: v for k, v in checked.items() if _OWNERS[k] is owner})
        return Settings({owner: group for owner, group in groups.items() if group != owner()})

    def to_data(self) -> dict[str, Any]:
        values = (pair for group in self.groups.values() for pair in vars(group).items())
        return {name: value for name, value in sorted(values) if value != DECLARED[name].default}


DEFAULTS = Settings()


class DataSettings(SettingsGroup):
    """The preset last chosen, and how the learners see the points."""

    preset: str = setting("ring", one_of(PRESETS))
    count: int = setting(60, whole(2, MAX_PRESET_POINTS))
    noise: float = setting(0.02, number(0, 1))
    seed: int = setting(1, seed_number)
    shift: float = setting(0.0, number(-1e3, 1e3))  # along x
    # Of an imported table's x, y, blue class and orange class
    names: tuple[str, ...] | None = setting(None, optional(row(*[phrase] * 4)), attached=True)
    scaling: tuple[float, float, float] | None = setting(
        None, optional(row(coordinate, coordinate, span)), attached=True
    )
    stretch: float = setting(1.0, ratio, attached=True)  # with scaling, y is divided by this as well
    # The fingerprint of the points, if a topic brought them as its example. Another topic may replace those.
    example: str = setting("", word, attached=True)
    lift: str = setting("sphere", one_of(LIFTS))


class ViewSettings(SettingsGroup):
    rise: float = setting(1.0, number(0, 1), cosmetic=True)
    space: bool = setting(True, flag, cosmetic=True)
    margin_planes: bool = setting(False, flag, cosmetic=True)  # f = ±1, in 3D
    hidden: bool = setting(False, flag, cosmetic=True)  # the answer, so that a class can predict it
    topic: str = setting("", word, viewing=True)
