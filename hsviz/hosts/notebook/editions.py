"""While a cell runs, the kernel hears nothing of what is drawn. Neither side's changes are to be lost."""

from typing import Any

from hsviz.hosts.notebook.choices import Shown
from hsviz.state.settings import DECLARED


def _parts(shown: Shown) -> dict[str, Any]:
    """Each thing that can change by itself. No setting has the name of another part."""
    data = shown.to_data()
    del data["settings"]
    return {name: shown.scene.settings.value(name) for name in DECLARED} | data


class Editions:
    """Each change by the program is an edition. The browser sends its state with the last that it saw."""

    def __init__(self) -> None:
        self._edition, self._changed_in = 0, dict[str, int]()

    def note(self, before: Shown, now: Shown) -> None:
        old = _parts(before)
        if changed := [name for name, value in _parts(now).items() if value != old[name]]:
            self._edition += 1
            self._changed_in |= dict.fromkeys(changed, self._edition)

    def stamped(self, shown: Shown) -> dict[str, Any]:
        return shown.to_data() | {"edition": self._edition}

    def is_late(self, state: dict[str, Any]) -> bool:
        return state["edition"] < self._edition

    def merged(self, own: Shown, state: dict[str, Any]) -> Shown:
        """The browser's state, with whatever the program has changed since."""
        if not self.is_late(state):
            return Shown.from_data(state)
        later = {
            name: value
            for name, value in _parts(own).items()
            if self._changed_in.get(name, 0) > state["edition"]
        }
        parts = _parts(Shown.from_data(state)) | later
        return Shown.from_data(parts | {"settings": {name: parts[name] for name in DECLARED}})
