"""All the files of a site. Those that the pages load are in one folder, named after its contents."""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path

from hsviz.exchange import bundle
from hsviz.hosts.site.pages import PATHS, page_html
from hsviz.hosts.site.prepared import first_pictures, waiting_pictures
from hsviz.hosts.site.runtime import Files, archive, compiled, files_in, runtime
from hsviz.state.jsontext import dumps
from hsviz.state.link import PREFIX, VERSION

HERE, PACKAGE = Path(__file__).parent, Path(__file__).parents[2]
NOT_IN_BROWSER = "_app cli estimators hosts/streamlit hosts/notebook __pycache__ */__pycache__ .* */.*"
SHOWN_AS_TEXT = ["learn/cvxpy_solver.py", "learn/perceptron_rule.py"]
STARTING = [
    "python.bin",
    "standard.bin",
    "packages.bin",
    "hsviz.bin",
]  # in the order that worker.js reads them


def _program(pyodide: Path, own: Files) -> bytes:
    source = files_in(PACKAGE, NOT_IN_BROWSER)
    files = compiled(source, pyodide) | {name: source[name] for name in SHOWN_AS_TEXT}
    return archive({f"hsviz/{name}": data for name, data in files.items()} | dict(own))


def _licences(of_runtime: Files) -> bytes:
    notices = {
        "Python": _python_licence(),
        "Data": (PACKAGE / "data" / "real" / "NOTICE.md").read_bytes(),
        **{Path(name).stem: text for name, text in of_runtime.items()},
    }
    parts = (f"\n\n{'=' * 80}\n{name}\n{'=' * 80}\n\n".encode() + text for name, text in notices.items())
    return "\ufeff".encode() + (HERE / "notice.txt").read_bytes() + b"".join(parts)


def _python_licence() -> bytes:
    return f"{sys.copyright}\n\nIt is under the PSF License: https://docs.python.org/3/license.html".encode()


def site_files(own: Files, say: Callable[[str], None]) -> dict[str, bytes]:
    """In the order in which to publish them. `own` is the lecturer's files, for Python in the browser."""
    cached = runtime(say)
    files = files_in(cached / "site", "licences")
    fonts = files.pop("fonts.css").decode()
    say("Compiling hsviz…")
    files["hsviz.bin"] = _program(cached / "pyodide", own)
    files["worker.js"] = (HERE / "worker.js").read_bytes()

    say("Drawing the first picture of each page and lesson step…")
    prepared = {}
    for k, (key, data) in enumerate(first_pictures()):
        prepared[key] = f"prepared/{k}.json"
        files[prepared[key]] = data
    site = {
        "paths": PATHS,
        "sizes": {name: len(files[name]) for name in STARTING},
        "prepared": prepared,
        "waiting": waiting_pictures(),
        "link": f"{PREFIX}{VERSION}.",
        "stage": bundle.stage_version(),
    }
    files["stage.js"] = bundle.script("site", site=site).encode()
    # Offline, a step waits a second for Python, and rare alphabets have the system's typeface.
    wanted = [prepared[page] for page in PATHS] + [
        name for name in files if "latin-wght" in name or "greek-wght" in name
    ]
    kept = [name for name in files if "/" not in name] + wanted
    files["licences.txt"] = _licences(files_in(cached / "site" / "licences"))

    folder = f"hsviz-{hashlib.blake2b(b''.join(files.values()), digest_size=5).hexdigest()}"
    offline = dumps({"folder": folder, "pages": list(PATHS.values()), "files": kept})
    return {
        **{f"{folder}/{name}": data for name, data in files.items()},
        **{
            f"{path}index.html": page_html(page, folder, prepared[page], fonts)
            for page, path in PATHS.items()
        },
        "service-worker.js": b"const site = %b;\n%b" % (offline, (HERE / "service-worker.js").read_bytes()),
    }
