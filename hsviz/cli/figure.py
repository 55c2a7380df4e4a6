"""`hsviz figure`: a scene as a figure for print, with no browser."""

from argparse import Namespace
from pathlib import Path

from hsviz.cli.output import written
from hsviz.cli.own import use_lessons
from hsviz.exchange.loading import scene_from
from hsviz.exchange.opening import is_address
from hsviz.exchange.printing.figures import steps, still
from hsviz.exchange.printing.style import Style
from hsviz.limits import Refusal


def figure(options: Namespace) -> None:
    style, kind = Style.of(vars(options)), options.output.suffix.lower().removeprefix(".")
    if kind not in (("pdf", "gif") if options.steps else ("svg", "pdf", "png", "gif")):
        endings = (
            "With --steps, the output must end in .pdf"
            if options.steps
            else "The output must end in .svg, .pdf, .png"
        )
        raise Refusal(f"{endings} or .gif.")
    if options.lessons:
        use_lessons(options.lessons)
    page, scene, view = scene_from(options.scene)
    scene = scene.changed(hidden=True) if options.hide_answer else scene
    with written(options.output, *([] if is_address(options.scene) else [Path(options.scene)])) as file:
        if options.steps or kind == "gif":
            file.write(steps(page, scene, view, style, kind))
        else:
            file.write(still(page, scene, view, style, kind, wait=True))
