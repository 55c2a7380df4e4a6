"""A scene's figure, or the steps of its run, as a file."""

from dataclasses import replace

from hsviz.catalogue import fit_of, picture_of
from hsviz.exchange.printing.flat import WIDEST
from hsviz.exchange.printing.formats import as_gif, as_pdf, as_png
from hsviz.exchange.printing.sheet import Sheet, Shot
from hsviz.exchange.printing.style import Style
from hsviz.exchange.standalone import finished
from hsviz.geometry.classifier import Classifier
from hsviz.geometry.lifts import SPHERE
from hsviz.limits import MAX_PRINTED_POINTS, MAX_PRINTED_STEPS, Refusal
from hsviz.models.linear import LinearStep
from hsviz.picture.blocks import Formula
from hsviz.picture.charts import sampled_steps
from hsviz.picture.formulas import as_text
from hsviz.picture.picture import Picture, Timeline
from hsviz.state.scene import Scene
from hsviz.state.settings import ViewSettings
from hsviz.state.view import View
from hsviz.topics.five_cases.handles import plane_now
from hsviz.views.units import is_scaled, scaling_lines, score_line

FRAMES_A_SECOND = 7.5  # of an animation in a GIF
PAGES = 25  # for a movement that has no parts
PAUSE_MS, RUN_MS = 2400, 12_000  # at the end of a part; for a whole run


def equation_of(page: str, scene: Scene, view: View) -> str:
    """The score whose boundary is drawn, if it is a formula. On Five cases it is the question."""
    if isinstance(step := fit_of(page, scene, view), LinearStep) and step.classifier:
        scene, classifier = step.scene, step.classifier
    elif page == "five_cases":
        classifier = Classifier(SPHERE, scene.scaling, plane_now(scene, view))
    else:
        return ""
    scaled = [line.replace("{", "(").replace("|", ")/").rstrip("}") for line in scaling_lines(scene)]
    return score_line(scene, classifier) + (f"\nwith {' and '.join(scaled)}" if is_scaled(scene) else "")


def _asked(made: Picture, scene: Scene) -> str:
    """Where nothing is drawn, the question is in the formula under the views."""
    drawn = made.plane.key or (len(scene.rows) and made.plane.points is not False)
    formulas = [] if drawn else [each for each in made.blocks.strip if isinstance(each, Formula)]
    return "\n".join("".join(map(as_text, line)) for each in formulas for line in each.lines)


def _for_print(scene: Scene, view: View, style: Style) -> tuple[Scene, View]:
    seen = View(view.frame, view.step, view.camera, WIDEST)
    return scene.changed(space=True) if style.view == "3d" else scene, seen


def _shot(page: str, scene: Scene, view: View, style: Style, made: Picture, caption: str = "") -> Shot:
    if made.blocks.sheet:
        raise Refusal("This page has only words, or asks for a student ID, so it has no figure.")
    if made.unready:
        raise Refusal("The fit is not ready. Try again when it is on screen.")
    equation = equation_of(page, scene, view) if style.equation else ""
    return Shot(made, caption.replace("*", ""), equation or _asked(made, scene))


def _sheet(shots: list[Shot], scene: Scene, view: View, style: Style) -> Sheet:
    if style.equation and not any(shot.equation for shot in shots):
        raise Refusal("This picture has no equation to show.")
    return Sheet(shots, scene, view, style)


def still(page: str, scene: Scene, view: View, style: Style, kind: str, wait: bool = False) -> bytes:
    """`kind` is svg, pdf or png. Unless it is to `wait`, a run is shown as far as it has come."""
    scene, view = _for_print(scene, view, style)
    made = (finished if wait else picture_of)(page, scene, view)
    sheet = _sheet([_shot(page, scene, view, style, made)], scene, view, style)
    (svg,) = sheet.pages()
    return svg.encode() if kind == "svg" else as_pdf([svg]) if kind == "pdf" else as_png(svg, max(sheet.size))


def _moments(timeline: Timeline, moving: bool, most: int) -> dict[int, int]:
    """The steps to print, each with the milliseconds for which a GIF shows it."""
    if timeline.stops and not moving:
        return dict.fromkeys(timeline.stops, PAUSE_MS)
    if timeline.speed:
        wanted = 1 + int(FRAMES_A_SECOND * timeline.steps / timeline.speed) if moving else PAGES
        chosen = sampled_steps(timeline.steps, min(most, wanted)).tolist()
        each = round(1000 * timeline.steps / timeline.speed / len(chosen))
    else:
        chosen = sampled_steps(timeline.steps, most).tolist()
        each = min(900, RUN_MS // len(chosen))
    pauses = [] if timeline.circular else [*timeline.stops, timeline.steps]
    return dict(sorted((dict.fromkeys(chosen, max(20, each)) | dict.fromkeys(pauses, PAUSE_MS)).items()))


def steps(page: str, scene: Scene, view: View, style: Style, kind: str) -> bytes:
    """`kind` is pdf or gif. A story has a page for each of its parts, and a run one for each step."""
    scene, view = _for_print(scene, view, style)
    if not (timeline := finished(page, scene, replace(view, step=None)).timeline) or not timeline.steps:
        hidden = scene[ViewSettings].hidden
        raise Refusal(f"This picture has no steps{' while its answer is hidden' if hidden else ''}.")
    most = min(MAX_PRINTED_STEPS, MAX_PRINTED_POINTS // max(1, len(scene.rows)))
    moments, shots = _moments(timeline, kind == "gif", most), []
    for step in moments:
        made = finished(page, scene, seen := replace(view, step=step))
        count = "" if timeline.speed else f"{timeline.noun} {step:,} of {timeline.steps:,}. "
        shots.append(_shot(page, scene, seen, style, made, count + made.status.sentence))
    sheet = _sheet(shots, scene, view, style)
    pages = list(sheet.pages())
    return as_pdf(pages) if kind == "pdf" else as_gif(pages, max(sheet.size), list(moments.values()))
