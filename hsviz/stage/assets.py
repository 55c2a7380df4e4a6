"""The files that the browser loads, under an address that changes whenever any of them does."""

import gzip
import hashlib
from functools import cache
from importlib import metadata, resources
from pathlib import Path

WEB = Path(__file__).parent / "web"
FILES = {path.name: path for path in sorted(WEB.iterdir())}
FILES["plotly.min.js"] = Path(str(resources.files("plotly") / "package_data" / "plotly.min.js"))


@cache
def version() -> str:
    ours = b"".join(path.read_bytes() for path in FILES.values() if path.parent == WEB)
    return hashlib.blake2b(ours + metadata.version("plotly").encode(), digest_size=6).hexdigest()


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(FILES[name].read_bytes(), compresslevel=6)
