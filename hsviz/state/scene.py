"""The scene: points and settings, as one immutable value."""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from hsviz.data.presets import preset
from hsviz.geometry import Floats
from hsviz.geometry.frame import Frame
from hsviz.geometry.lifts import LIFTS, Lift
from hsviz.geometry.scaling import Scaling, outliers, spread_ratio
from hsviz.limits import MAX_COORDINATE, MAX_POINTS, NEGLIGIBLE, Refusal
from hsviz.state.checks import mapping, refuse
from hsviz.state.settings import DEFAULTS, DataSettings, Settings, SettingsGroup

LOPSIDED = 5  # the ratio of spreads from which the axes are stretched


@dataclass(frozen=True, eq=False)
class Scene:
    rows: Floats  # (x, y, t) of each point, in the order drawn
    settings: Settings = field(default_factory=Settings)

    def __post_init__(self) -> None:
        _check_count(len(self.rows))

    @staticmethod
    def of_preset(settings: Settings) -> Scene:
        s = settings[DataSettings]
        return Scene(preset(s.preset, s.count, s.noise, s.seed, s.shift), settings)

    @staticmethod
    def from_data(data: object) -> Scene:
        """Read the form that links and live messages share."""
        parts = mapping("The scene", data)
        settings = DEFAULTS.changed(mapping("The settings", parts.get("settings", {})))
        return Scene(read_rows(parts.get("points")), settings)

    def to_data(self) -> dict[str, Any]:
        points = [[x, y, int(t)] for x, y, t in self.rows.tolist()]
        return {"points": points, "settings": self.settings.to_data()}

    def changed(self, **values: Any) -> Scene:
        return Scene(self.rows, self.settings.changed(values))

    def __getitem__[G: SettingsGroup](self, group: type[G]) -> G:
        return self.settings[group]

    @cached_property
    def points(self) -> Floats:
        return np.asfortranarray(self.rows[:, :2] * (np.abs(self.rows[:, :2]) >= NEGLIGIBLE) + 0.0)

    @cached_property
    def labels(self) -> Floats:
        return np.ascontiguousarray(self.rows[:, 2])

    @cached_property
    def fingerprint(self) -> bytes:
        """Equal for scenes with the same points, whatever their settings."""
        return hashlib.blake2b(self.rows.tobytes(), digest_size=16).digest()

    @property
    def problem(self) -> Hashable:
        """Equal for scenes that give the learners the same features and labels."""
        return self.fingerprint, self[DataSettings].lift, self.scaling

    @property
    def size(self) -> int:
        """About how much memory it takes, with its features."""
        return 4 * self.rows.nbytes

    @property
    def has_both_classes(self) -> bool:
        return abs(float(self.labels.sum())) < len(self.rows)

    @property
    def lift(self) -> Lift:
        return LIFTS[self[DataSettings].lift]

    @property
    def scaling(self) -> Scaling:
        stored = self[DataSettings].scaling
        return Scaling(stored[:2], stored[2], self[DataSettings].stretch) if stored else Scaling.identity()

    @property
    def stretch(self) -> float:
        """Axes are equal, unless imported columns spread so differently that one could not be read."""
        if self.scaling.stretch != 1 or not self[DataSettings].names:
            return self.scaling.stretch
        ratio = spread_ratio(self.points)
        return 1.0 if 1 / LOPSIDED < ratio < LOPSIDED else ratio

    @property
    def frame(self) -> Frame:
        """The view that fits the points."""
        return Frame.around(self.typical_points, self.stretch)

    @property
    def typical_points(self) -> Floats:
        """Without a table's far outliers, beside which the rest would be one speck."""
        return self.points[~outliers(self.points)] if self[DataSettings].names else self.points

    @cached_property
    def features(self) -> Floats:
        """The points as the learners see them: scaled, then lifted."""
        return self.lift(self.scaling.apply(self.points))


def read_rows(data: object) -> Floats:
    """Check a list of points [x, y, t]."""
    if not isinstance(data, list):
        refuse("The points", "a list", data)
    _check_count(len(data))
    shaped = all(type(point) is list and len(point) == 3 for point in data)
    if not shaped or not set(map(type, chain.from_iterable(data))) <= {int, float}:
        raise Refusal("Each point must be three numbers: x, y and a class of 1 or −1.")
    try:
        rows = np.fromiter(chain.from_iterable(data), float, 3 * len(data)).reshape(-1, 3)
    except OverflowError as error:
        raise Refusal(f"A point has a number beyond ±{MAX_COORDINATE:g}.") from error
    for broken, cause in (
        (np.abs(rows[:, 2]) != 1, "a class other than 1 or −1"),
        (~(np.abs(rows[:, :2]) <= MAX_COORDINATE).all(axis=1), f"a coordinate beyond ±{MAX_COORDINATE:g}"),
    ):
        if broken.any():
            raise Refusal(f"The point {tuple(data[broken.argmax()][:2])} has {cause}.")
    return rows


def _check_count(count: int) -> None:
    if count > MAX_POINTS:
        raise Refusal(f"A scene holds at most {MAX_POINTS:,} points, and this one has {count:,}.")
