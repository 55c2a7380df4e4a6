"""The two files that the browser loads, under an address that changes whenever either does."""

import gzip
import hashlib
import re
from functools import cache
from importlib import metadata, resources
from pathlib import Path

import orjson

from hsviz.exchange.config import CONFIG

WEB = Path(__file__).parents[1] / "web"
IMPORT = re.compile(r'^import (?:\* as )?([^;]+) from "\./([\w.]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async )?\w+ (\w+))", re.MULTILINE)


@cache
def script(entry: str) -> str:
    """A module of web/ and all that it imports, as one. Fetched apart, they take a third of a second.

    Each keeps a scope of its own. "config.js" stands for CONFIG and the style sheets.
    """
    styles = "".join(path.read_text("utf-8") for path in sorted((WEB / "styles").glob("[!.]*.css")))
    parts = {"config.js": orjson.dumps(CONFIG | {"styles": styles}).decode()}

    def include(name: str) -> None:
        source = (WEB / name).read_text("utf-8")
        for _, needed in IMPORT.findall(source):
            if needed not in parts:
                include(needed)
        body = EXPORT.sub("", IMPORT.sub(r'const \1 = modules["\2"];', source))
        parts[name] = f"(() => {{\n{body}\nreturn {{ {', '.join(EXPORT.findall(source))} }};\n}})()"

    include(entry)
    definitions = "".join(f'modules["{name}"] = {part};\n' for name, part in parts.items())
    return f'const modules = {{}};\n{definitions}export default modules["{entry}"];\n'


FILES = {
    "stage.js": lambda: script("mount.js").encode(),
    "plotly.min.js": (resources.files("plotly") / "package_data" / "plotly.min.js").read_bytes,
}


@cache
def version() -> str:
    return hashlib.blake2b(
        (script("mount.js") + metadata.version("plotly")).encode(), digest_size=6
    ).hexdigest()


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(FILES[name](), compresslevel=6)
