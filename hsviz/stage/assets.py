"""The files that the browser loads, under an address that changes whenever any of them does."""

import gzip
import hashlib
from functools import cache
from importlib import metadata, resources
from pathlib import Path

WEB = Path(__file__).parent / "web"
MODULES = sorted(path.name for path in WEB.glob("*.js"))
FILES = {name: [WEB / name] for name in MODULES} | {
    "stage.css": sorted((WEB / "styles").iterdir()),
    "plotly.min.js": [Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))],
}


def contents(name: str) -> bytes:
    return b"".join(path.read_bytes() for path in FILES[name])


@cache
def version() -> str:
    ours = b"".join(map(contents, [*MODULES, "stage.css"]))
    return hashlib.blake2b(ours + metadata.version("plotly").encode(), digest_size=6).hexdigest()


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(contents(name), compresslevel=6)
