"""Exercises on networks of circles."""

from dataclasses import replace
from functools import partial

import numpy as np

from hsviz.data.chance import Chance
from hsviz.geometry import Floats, Indices
from hsviz.geometry.frame import Frame
from hsviz.geometry.regions import plane_of
from hsviz.geometry.sections import area_in, curve_in, unit_vectors
from hsviz.lessons.task import Task, Verdict, drawn, sample, scene_of
from hsviz.models.network import NetworkStep, network_step
from hsviz.models.split import accuracy
from hsviz.picture.formatting import count, percent
from hsviz.picture.marks import Area, Badges, Dots, Handle, Lines, Mark
from hsviz.picture.palette import ALARM, INK, POSITIVE
from hsviz.picture.picture import Change, Picture, Plane, Space, Status
from hsviz.state.scene import Scene
from hsviz.state.view import View
from hsviz.topics.networks import alarms
from hsviz.views.bowl import Bowl
from hsviz.views.events import moving
from hsviz.views.hand import HandSettings
from hsviz.views.space import bowl_space

MOST_WEIGHTS = 8
ACCURATE = 0.95


def _discs(scene: Scene) -> Floats:
    """The planes of the three units. The setting `hand` holds each one's centre and a point on its rim."""
    pairs = np.resize(np.array(scene[HandSettings].hand or [0.0]), (3, 2, 2))
    return np.array([plane_of(center, float(np.hypot(*(rim - center))), -1) for center, rim in pairs])


def _uncovered(scene: Scene) -> Indices:
    """The points that the OR of the units gets wrong."""
    planes = _discs(scene)
    return np.flatnonzero(
        (scene.features @ planes[:, :3].T + planes[:, 3] >= 0).any(axis=1) != (scene.labels > 0)
    )


def _lids(scene: Scene, frame: Frame) -> Space:
    space, bowl = bowl_space(scene, frame, None), Bowl.around(scene, frame)
    space.traces += bowl.cut_traces([bowl.cut(plane) for plane in _discs(scene)])
    return space


def _cover_picture(scene: Scene, view: View) -> Picture:
    marks: list[Mark] = []
    for plane in _discs(scene):
        marks += [
            Area(area_in(plane, view.window), POSITIVE, means="called blue"),
            Lines(curve_in(plane, view.window), INK, 3, means="one unit"),
        ]
    for k, at in enumerate(scene[HandSettings].hand):
        marks.append(Handle(f"hand{k}", np.array(at), f"{('Centre', 'Rim')[k % 2]} of unit {k // 2 + 1}"))
    return Picture(
        Status("Blue is predicted wherever at least one unit is on."),
        Plane(marks=marks),
        space=partial(_lids, scene, view.frame),
    )


def _move_unit(index: int, scene: Scene, view: View, value: object) -> Change:
    """A centre takes its rim along."""
    change = moving("hand", 6)[f"hand{index}"](scene, view, value)
    if index % 2:
        return change
    places = np.array(change.scene[HandSettings].hand)
    places[index + 1] += places[index] - scene[HandSettings].hand[index]
    return Change(scene.changed(hand=places.round(6).tolist()))


def cover(rng: Chance) -> Task:
    centers = 0.62 * unit_vectors(rng.uniform(0, 2 * np.pi) + np.arange(3) * 2.1 + rng.normal(0, 0.12, 3))
    land = np.repeat(centers, 8, axis=0) + 0.2 * np.sqrt(rng.random((24, 1))) * unit_vectors(
        rng.uniform(0, 7, 24)
    )
    sea = rng.uniform(-1, 1, (300, 2))
    sea = sea[np.linalg.norm(sea[:, None] - centers, axis=2).min(axis=1) > 0.36][:50]
    start = scene_of(np.vstack([land, sea]), np.repeat([1, -1], [len(land), len(sea)]))

    def placed(centers: Floats, radius: float) -> Scene:
        return start.changed(hand=(centers[:, None] + [[0, 0], [radius, 0]]).reshape(6, 2).round(2).tolist())

    def check(scene: Scene, view: View) -> Verdict:
        if not len(wrong := _uncovered(scene)):
            return Verdict(True, "Three planes through one bowl, and an OR on top.")
        missed = int(np.count_nonzero(scene.labels[wrong] > 0))
        reason = f"Blue points left out: {missed}. Orange points taken in: {len(wrong) - missed}."
        return Verdict(False, reason, [Badges(wrong, "halo", ALARM, 14, means="not yet right")])

    return Task(
        question="Cover the blue islands with these three units, and leave every orange point out.",
        hint="Put one centre in the middle of each island. Then draw its rim in to the empty shore.",
        scene=placed(np.array([[-0.6, 0], [0, 0], [0.6, 0]]), 0.2),
        solution=placed(centers, 0.28),
        check=check,
        free=["hand"],
        picture=_cover_picture,
        events={f"hand{k}": partial(_move_unit, k) for k in range(6)},
    )


def fewest_weights(rng: Chance) -> Task:
    start = sample(rng, "ring", 120, topic="network", model="plain", units=6, hold_out=False)

    def check(scene: Scene, view: View) -> Verdict:
        shown = network_step(scene, replace(view, step=None))
        if shown.pending:
            return Verdict(None, "Still training…")
        size, wrong = shown.network.size, shown.wrong
        if len(wrong):
            reason = f"It has {count(size, 'weight')}, but gets the marked points wrong."
            return Verdict(False, reason, [Badges(wrong, "halo", ALARM, 14, means="not yet right")])
        if size > MOST_WEIGHTS:
            return Verdict(
                False, f"No errors, but it has {size} weights. Each purple curve costs three or four."
            )
        return Verdict(True, f"{size} weights: a single unit that sees x² + y² is already a circle.")

    return Task(
        question=f"Choose a network that gets every point right with at most *{MOST_WEIGHTS} weights*.",
        hint="A plain unit draws a line, and a ring needs three. Which kind of unit draws a circle?",
        scene=start,
        solution=start.changed(model="augmented", units=1),
        check=check,
        free=["model", "units", "network_seed"],
        controls=["model", "units", "network_seed"],
        page="networks",
        tried=True,
    )


def no_false_alarms(rng: Chance) -> Task:
    def rates(scene: Scene, view: View) -> tuple[NetworkStep, float, Floats]:
        shown = network_step(scene, replace(view, step=None))
        claimed = alarms.STRANGERS[shown.network.score(alarms.STRANGERS) >= 0]
        return shown, accuracy(shown.network, shown.split.test), shown.split.scaling.undo(claimed)

    def check(scene: Scene, view: View) -> Verdict:
        shown, right, claimed = rates(scene, view)
        if shown.pending:
            return Verdict(None, "Still training…")
        if len(claimed):
            reason = f"It claims {count(len(claimed), 'far point')}, ringed in red."
            return Verdict(False, reason, [Dots(claimed, "ring", ALARM, 7, means="claimed")])
        if right < ACCURATE:
            return Verdict(False, f"No false alarms, but only {percent(right)} right. Try more units.")
        return Verdict(True, f"{percent(right)} right, and every far point is rejected.")

    def fair(scene: Scene) -> bool:
        while (found := rates(scene.changed(model="rce"), View()))[0].pending:
            pass
        return found[1] >= ACCURATE and not len(found[2])

    start = drawn(lambda: sample(rng, "moons", 160, topic="alarms", model="plain", balls=False), fair)
    return Task(
        question=(
            f"Find a network with *no false alarms* that gets at least {ACCURATE:.0%} of the test "
            "points right."
        ),
        hint="It must answer “orange” wherever none of its units is on, and no unit may reach far.",
        scene=start,
        solution=start.changed(model="rce"),
        check=check,
        free=["model", "bounded", "biased", "units", "network_seed", "reach"],
        controls=["alarm_model", "units", "network_seed", "reach"],
        page="networks",
        tried=True,
    )
