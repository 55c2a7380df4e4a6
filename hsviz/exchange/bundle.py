"""The two files that the browser loads, under an address that changes whenever either does."""

import gzip
import hashlib
from functools import cache
from importlib import metadata, resources
from pathlib import Path

from hsviz.exchange.config import CONFIG
from hsviz.state.jsontext import dumps

WEB = Path(__file__).parents[1] / "web"


@cache
def script(host: str) -> str:
    """All the modules of web/, unchanged, and the loader that starts one of its hosts."""
    styles = "".join(path.read_text("utf-8") for path in sorted((WEB / "styles").glob("[!.]*.css")))
    sources = {
        f"#web/{path.relative_to(WEB).as_posix()}": path.read_text("utf-8")
        for path in sorted(WEB.rglob("[!.]*.js"))
    }
    loader = sources.pop("#web/hosts/loader.js")
    given = {"config": CONFIG | {"styles": styles}, "sources": sources, "entry": f"#web/hosts/{host}.js"}
    return f"globalThis.hsviz = {dumps(given).decode()};\n{loader}"


FILES = {
    "stage.js": lambda: script("streamlit").encode(),
    "plotly.min.js": (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes,
}


@cache
def version() -> str:
    text = script("streamlit") + metadata.version("plotly")
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(FILES[name](), compresslevel=6)
