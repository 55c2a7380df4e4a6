"""The two files that the browser loads, under an address that changes whenever either does."""

import gzip
import hashlib
from collections.abc import Callable
from functools import cache
from importlib import resources
from pathlib import Path

from hsviz.exchange.config import CONFIG
from hsviz.state.jsontext import dumps

WEB = Path(__file__).parents[1] / "web"


@cache
def _sources() -> dict[str, str]:
    paths = sorted(WEB.rglob("[!.]*.js"))
    return {f"#web/{path.relative_to(WEB).as_posix()}": path.read_text("utf-8") for path in paths}


@cache
def stage_version() -> str:
    """It changes whenever the stage's code does, and with it the pictures that the stage understands."""
    return hashlib.blake2b(dumps(_sources()), digest_size=4).hexdigest()


def script(host: str, **config: object) -> str:
    """All the modules of web/, unchanged, and the loader that starts one of its hosts."""
    styles = "".join(path.read_text("utf-8") for path in sorted((WEB / "styles").glob("[!.]*.css")))
    sources = dict(_sources())
    loader = sources.pop("#web/hosts/loader.js")
    given = {
        "config": CONFIG | config | {"styles": styles},
        "sources": sources,
        "entry": f"#web/hosts/{host}.js",
    }
    return f"globalThis.hsviz = {dumps(given).decode()};\n{loader}"


FILES: dict[str, Callable[[], bytes]] = {
    "stage.js": lambda: script("streamlit").encode(),
    "plotly.min.js": lambda: (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes(),
}


@cache
def version() -> str:
    return hashlib.blake2b(b"".join(read() for read in FILES.values()), digest_size=6).hexdigest()


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(FILES[name](), compresslevel=6, mtime=0)
