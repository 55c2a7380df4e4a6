"""`hsviz.Lab`. The browser owns the scene during a gesture, and hands it back in `state` at the end."""

import base64
from pathlib import Path
from typing import Any

import anywidget
import narwhals
import traitlets

from hsviz.catalogue import path_of
from hsviz.compute.slices import Slices
from hsviz.exchange import bundle
from hsviz.exchange.arrays import SIGNS, Labels, labels_in, points_in, with_points
from hsviz.exchange.opening import opened
from hsviz.exchange.standalone import finished_fit
from hsviz.geometry import Floats
from hsviz.hosts.notebook.choices import ACTIONS, INSISTED, Shown, chosen, given
from hsviz.hosts.notebook.editions import Editions
from hsviz.limits import MAX_LINK_CHARACTERS, Refusal
from hsviz.protocol.connection import Connection
from hsviz.state.checks import whole
from hsviz.state.link import write_link
from hsviz.state.settings import DECLARED, DataSettings
from hsviz.views.events import SHAPING

# Jupyter's socket holds back anything shorter than a packet for 40 ms, and on loopback a packet is this long.
PACKET = 66_000
ASSETS = {
    "stage": lambda: bundle.script("notebook"),
    "plotly": lambda: base64.b64encode(bundle.compressed("plotly.min.js")).decode(),
}


_pixels = whole(200, 4_000)


class Lab(anywidget.AnyWidget):
    """The live stage in a notebook. Draw on it, and read the points and the model back.

    X has shape (n, 2), and y has two labels, of which the later is blue. Without them it opens on an example.
    `settings` are `page`, `topic`, the height in `pixels`, and any setting of a scene.

    `X`, `y`, `page` and each setting can be read, set and observed. `update` sets several at once.

    >>> lab = Lab([[1, 1], [2, 1], [3, 3]], ["no", "no", "yes"], lift="none")
    >>> lab.model.coef_.round(6).tolist(), lab.model.predict([[4, 4]]).tolist()
    ([0.4, 0.8], ['yes'])
    """

    _esm = (Path(__file__).parent / "widget.js").read_text("utf-8")
    state = traitlets.Dict().tag(sync=True)
    pixels = traitlets.Int().tag(sync=True)
    _version = traitlets.Unicode(bundle.stage_version()).tag(sync=True)
    address: str = "http://127.0.0.1:8501"  # of the app that `link` opens

    def __init__(self, X: Any = None, y: Any = None, **settings: Any) -> None:
        self._shown, self._classes = Shown("lab", *opened("lab", None)), SIGNS
        self._waiting: tuple[Floats, list[str]] | None = None  # new points, until they have their labels
        self._insisted: dict[str, Any] = {}
        self._editions = Editions()
        self._connection = Connection(Slices())
        if (X is None) != (y is None):
            raise Refusal("Give both X and y, or neither.")
        own = {name: settings.pop(name) for name in ("pixels", "address") if name in settings}
        self._apply(X, y, settings)
        pixels, self.address = _pixels("pixels", own.get("pixels", 540)), own.get("address", self.address)
        super().__init__(state=self._editions.stamped(self._shown), pixels=pixels)
        self.on_msg(self._answer)

    def _apply(self, X: Any, y: Any, settings: dict[str, Any]) -> None:
        shown, classes = self._shown, self._classes
        insisted = self._insisted | {name: settings[name] for name in INSISTED if name in settings}
        if X is None and y is None:
            shown = chosen(shown, settings)
        else:
            scene = shown.scene
            points, columns = self._points(X) if X is not None else self._waiting or self._points(self.X)
            signs, classes = (scene.labels, classes) if y is None else labels_in(y, classes)
            shown = given(shown, with_points(scene, points, signs, columns, classes), settings, insisted)
        if X is not None or y is not None or settings.keys() & SHAPING:
            self._waiting = None
        self._shown, self._classes, self._insisted = shown, classes, insisted

    def _points(self, X: Any) -> tuple[Floats, list[str]]:
        """A data frame's columns name the axes."""
        frame = narwhals.from_native(X, eager_only=True, pass_through=True)
        names = getattr(frame, "columns", None) or self._shown.scene[DataSettings].names or "xy"
        return points_in(X), [*map(str, names[:2])]

    def update(self, X: Any = None, y: Any = None, **settings: Any) -> None:
        """Change the points, the labels and any settings, all at once or not at all."""
        before, seen = self._shown, self._observable()
        self._apply(X, y, settings)
        self._editions.note(before, self._shown)
        self.state = self._editions.stamped(self._shown)
        self._tell_observers(seen)

    @traitlets.observe("state")
    def _on_state(self, change: Any) -> None:
        seen, self._shown = self._observable(), self._editions.merged(self._shown, change.new)
        if self._editions.is_late(change.new):
            self.state = self._editions.stamped(self._shown)
        self._tell_observers(seen)

    def _observable(self) -> dict[str, Any]:
        settings = {name: self._shown.scene.settings.value(name) for name in DECLARED if name != "model"}
        return {"X": self.X, "y": self.y, "page": self.page, "step": self.step} | settings

    def _tell_observers(self, before: dict[str, Any]) -> None:
        for name, new in self._observable().items():
            old = before[name]
            if old.tolist() != new.tolist() if name in ("X", "y") else old != new:
                self.notify_change(traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def _answer(self, widget: Any, message: dict[str, Any], buffers: Any) -> None:
        if "asset" in message:
            text = ASSETS[message["asset"]]()
        else:
            text = self._connection.answer(message["question"]).ljust(PACKET if message["local"] else 0)
        self.send({"id": message["id"], "text": text})

    @property
    def X(self) -> Floats:
        """The points, of shape (n, 2). Another number of points is shown once `y` has been set too."""
        return self._shown.scene.rows[:, :2].copy()

    @X.setter
    def X(self, X: Any) -> None:
        if len((new := self._points(X))[0]) == len(self._shown.scene.rows):
            self.update(X)
        else:
            self._waiting = new

    @property
    def y(self) -> Labels:
        return self._classes[(self._shown.scene.labels > 0).astype(int)]

    @y.setter
    def y(self, y: Any) -> None:
        self.update(y=y)

    @property
    def page(self) -> str:
        return self._shown.page

    @page.setter
    def page(self, page: str) -> None:
        self.update(page=page)

    @property
    def step(self) -> int | None:
        """None is the end of the run."""
        return self._shown.view.step

    def _settled(self) -> Shown:
        if self._waiting:
            raise Refusal(
                f"X was given {len(self._waiting[0]):,} rows, and y still has {len(self.y):,}. Set y too."
            )
        return self._shown

    @property
    def model(self) -> Any:
        """The fitted estimator of the step on screen. None if the picture shows no one fit."""
        from hsviz.estimators.repeating import repeated

        shown = self._settled()
        step = finished_fit(shown.page, shown.scene, shown.view)
        if not step or not (recipe := step.recipe()):
            return None
        return repeated(recipe, step.scene.points, self._classes[(step.scene.labels > 0).astype(int)])

    @property
    def link(self) -> str:
        """It opens this scene in the app at `address`."""
        shown = self._settled()
        if not (fragment := write_link(shown.scene, shown.view)):
            raise Refusal(
                f"These {len(self.y):,} points do not fit in a link of {MAX_LINK_CHARACTERS:,} characters."
            )
        return f"{self.address.rstrip('/')}/{path_of(shown.page)}#{fragment}"

    def __getattr__(self, name: str) -> Any:
        if name not in DECLARED:
            raise AttributeError(f"A Lab has no attribute {name!r}.")
        return self._shown.scene.settings.value(name)

    def __setattr__(self, name: str, value: Any) -> None:
        """A name that is no attribute is taken for a setting, so that a slip is refused."""
        if name in (*DECLARED, *ACTIONS) or not (name.startswith("_") or hasattr(type(self), name)):
            self.update(**{name: value})
        else:
            super().__setattr__(name, _pixels(name, value) if name == "pixels" else value)

    def __repr__(self) -> str:
        return f"Lab({len(self.y):,} points, page={self.page!r})"
