"""`hsviz site`: write the whole app as static files."""

from argparse import Namespace
from functools import partial

from hsviz.cli.own import use_lessons, use_scene
from hsviz.limits import Refusal


def site(options: Namespace) -> None:
    from hsviz.exchange.opening import WELCOME
    from hsviz.exchange.scene_file import write_scene
    from hsviz.hosts.site.answers import OWN_LESSONS, OWN_SCENE
    from hsviz.hosts.site.build import site_files
    from hsviz.hosts.site.folder import publish, written_before

    own: dict[str, bytes] = {}
    path = ""
    try:
        written_before(options.out)
        if options.lessons:
            own |= {
                f"{OWN_LESSONS}/{name}": file.read_bytes()
                for name, file in use_lessons(options.lessons).items()
            }
        if options.file:
            path = use_scene(options)
            own[OWN_SCENE] = write_scene("lab", WELCOME.scene, WELCOME.view)
        files = site_files(own, partial(print, flush=True))
        publish(options.out, files)
    except OSError as error:
        raise Refusal(f"Cannot write {error.filename or options.out}: {error.strerror}.") from error
    print(f"The site is in {options.out}: {sum(map(len, files.values())) / 1e6:.0f} MB. Publish that folder.")
    print(f'To try it, run: python -m http.server --bind 127.0.0.1 --directory "{options.out}"')
    if path:
        print(f"The scene in {options.file.name} belongs to the page {path}/.")
