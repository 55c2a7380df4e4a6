"""One step of a run, in both views."""

from functools import partial
from itertools import combinations

import numpy as np

from hsviz.geometry import Floats, Indices
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.frame import Frame
from hsviz.geometry.regions import KINDS, cases
from hsviz.learn.hard_margin import HardRun
from hsviz.learn.perceptron import PerceptronRun
from hsviz.pictures.blocks import Key
from hsviz.pictures.boundaries import boundary_marks, ghost
from hsviz.pictures.charts import sampled_steps
from hsviz.pictures.marks import Badges, Lines, Mark
from hsviz.pictures.palette import ALARM, CASE_COLOURS, FAINT, INK, MUTED, PLANE, Colour
from hsviz.pictures.picture import Picture, Space, Timeline
from hsviz.pictures.runs import Moment
from hsviz.pictures.space import Accents, bowl_space, score_space
from hsviz.pictures.verdicts import missing_class, verdict
from hsviz.scene import Scene
from hsviz.view import View

BANDS = 400  # the steps sampled to colour a timeline


def moment_picture(scene: Scene, view: View, moment: Moment | None, stepping: bool = True) -> Picture:
    """The views, the sentence and the timeline. A page adds its controls and panels.

    `stepping` marks the boundary of the step before, and the point that changed it.
    """
    space = partial(_space, scene, view, moment) if scene.settings.space else None
    if moment is None:
        return Picture(missing_class(scene), space=space, timeline=Timeline(0, 0))
    sentence, actions = verdict(moment)
    return Picture(
        sentence,
        region=moment.classifier.region.kind if moment.classifier else "none",
        actions=actions,
        alarm=moment.witness is not None,
        marks=_marks(moment, view, stepping and not moment.at_end),
        space=space,
        timeline=_timeline(moment),
        pending=moment.run.ending == "running",
        _source=moment,
    )


def _has_margins(moment: Moment) -> bool:
    return not isinstance(moment.run, PerceptronRun)


def _accents(moment: Moment) -> Accents:
    run = moment.run
    if witness := moment.witness:
        sides = [witness.indices[moment.scene.labels[witness.indices] == t] for t in (1, -1)]
        edges: list[tuple[Indices, Floats]] = [
            (np.array(pair), np.eye(2)) for side in sides for pair in combinations(side, 2)
        ]
        return Accents(alarmed=witness.indices, links=edges)
    if moment.solution:
        return Accents(ringed=moment.solution.support)
    if isinstance(run, HardRun):
        approach = run.approaches[moment.step]
        ends = np.kron(np.eye(2), approach.shares)
        return Accents(np.unique(approach.pairs), links=[(approach.pairs.T.ravel(), ends)], link_colour=PLANE)
    return Accents()


def _marks(moment: Moment, view: View, stepping: bool) -> list[Mark]:
    scene, accents, marks = moment.scene, _accents(moment), []
    if moment.classifier:
        marks += boundary_marks(moment.classifier, view.window, _has_margins(moment))
    if stepping and moment.previous:
        marks.insert(1, ghost(moment.previous, view.window))
    if scene.lift.name == "none" or (moment.witness and scene.lift.name == "sphere"):
        links = [shares @ scene.points[indices] for indices, shares in accents.links]
        marks.append(Lines(links, accents.link_colour, 2.5))
    if solution := moment.solution:
        marks.append(Badges(np.flatnonzero(solution.on_margin & (solution.alpha == 0)), "ring", opacity=0.3))
    if isinstance(moment.run, PerceptronRun) and moment.step and stepping:
        marks.append(Badges(np.array([moment.run.culprit(moment.step)]), "halo", PLANE, 17))
    return [
        *marks,
        Badges(accents.ringed, "ring"),
        Badges(moment.wrong, "cross", ALARM),
        Badges(accents.alarmed, "halo", ALARM, 16),
    ]


def _space(scene: Scene, view: View, moment: Moment | None) -> Space:
    if moment is None:
        return classifier_space(scene, view.frame, None, False, Accents())
    return classifier_space(scene, view.frame, moment.classifier, _has_margins(moment), _accents(moment))


def classifier_space(
    scene: Scene, frame: Frame, classifier: Classifier | None, margins: bool, accents: Accents
) -> Space:
    if scene.lift.name == "sphere":
        return bowl_space(scene, frame, classifier.weights if classifier else None, margins, accents)
    if classifier is None:
        return score_space(scene, frame, None, np.zeros(len(scene.rows)), accents=accents)
    return score_space(scene, frame, classifier.field, classifier.score(scene.points), margins, accents)


def case_bands(planes: Floats) -> list[tuple[float, Colour]]:
    """Colours for a timeline along which these planes are evenly spread."""
    kinds = cases(planes)
    starts = np.flatnonzero(np.diff(kinds, prepend=-1)).tolist()
    return [(max(0, (i - 0.5) / max(1, len(kinds) - 1)), CASE_COLOURS[KINDS[kinds[i]]]) for i in starts]


def _timeline(moment: Moment) -> Timeline:
    run = moment.run
    sampled = run.weights[sampled_steps(run.steps, BANDS)]
    bands = case_bands(sampled) if moment.scene.lift.name == "sphere" else []
    return Timeline(moment.step, run.steps, "Update" if isinstance(run, PerceptronRun) else "Step", bands)


def moment_key(moment: Moment) -> Key:
    """The legend, for just the marks that are showing."""
    entries: list[tuple[str, Colour, str]] = []
    if moment.classifier and _has_margins(moment):
        entries.append(("dashes", MUTED, "margin, f = ±1"))
    if solution := moment.solution:
        entries.append(("ring", INK, "support vector"))
        if np.any(solution.on_margin & (solution.alpha == 0)):
            entries.append(("ring", FAINT, "on the margin, α = 0"))
    if len(moment.wrong):
        entries.append(("cross", ALARM, "error"))
    if moment.witness:
        entries.append(("halo", ALARM, "witness"))
    if moment.step and not moment.at_end:
        entries.append(("line", FAINT, "the step before"))
    return Key(entries)
