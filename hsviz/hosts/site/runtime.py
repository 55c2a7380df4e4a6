"""What a site needs besides hsviz: Pyodide, the wheels, Plotly and a typeface. It is made once."""

import gzip
import hashlib
import io
import json
import marshal
import re
import shutil
import tarfile
import zipfile
from collections.abc import Callable, Mapping
from compression import zstd
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from hsviz.hosts.site import programs

PYODIDE, TYPEFACE = "pyodide@314.0.8", "@fontsource-variable/source-sans-3@5.3.2"
PLOTLY = "plotly.js-gl3d-dist-min@4.1.1"  # a third of the size of the whole, which has charts of every kind
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # of that Pyodide
WHEELS = """numpy==2.6.0 contourpy==1.4.0 msgspec==0.23.0 markdown-it-py==4.4.0 mdurl==0.1.2 segno==1.6.6
mdit-py-plugins==0.8.0 latex2mathml==3.81.1 chardet==7.9.0 python-calamine==0.12.0 liac-arff==2.5.0"""
READERS = ("chardet/", "python_calamine/", "arff.")  # loaded only when a file is imported

# What hsviz never uses is left out, since every visitor would download it.
UNUSED_STANDARD = """__hello__ __phello__ _markupbase _pydatetime _pydecimal _pyio _pyrepl antigravity
argparse bdb cProfile cmd code compileall concurrent/futures/process concurrent/futures/interpreter
concurrent/interpreters configparser dbm doctest email filecmp fileinput ftplib getopt getpass gettext
html/parser http imaplib importlib/metadata logging/config logging/handlers mailbox mimetypes modulefinder
multiprocessing netrc optparse pdb pickletools pkgutil plistlib poplib profile pstats pty py_compile pyclbr
pydoc runpy shelve smtplib socketserver sqlite3 statistics symtable tabnanny tarfile timeit trace tracemalloc
unittest urllib/request urllib/robotparser wave wsgiref xml/dom xmlrpc zipapp zoneinfo
asyncio/__main__ asyncio/proactor_events asyncio/tools asyncio/windows_* pyodide/console pyodide/http
encodings/mac_* encodings/iso8859_* encodings/cp[0-35-8]?? encodings/cp1[01]??"""
UNUSED_PACKAGES = """bin */tests *.pyi *.pxd *.h *.a *.c *.typed *.yaml */cli *.dist-info contourpy/util
numpy/_core/*_tests numpy/_core/include numpy/_core/lib numpy/_pyinstaller numpy/f2py numpy/fft
numpy/linalg/lapack_lite numpy/polynomial numpy/random/_examples numpy/testing
mdit_py_plugins/[!_du]* mdit_py_plugins/deflist"""
# The QR library imports the first and never uses it. The LaTeX library asks the second for its own version.
# The real ones would bring in email and http.
STAND_INS = {"urllib/request.py": b"", "importlib/metadata.py": b"def version(name): return ''"}
COMPILER = Path(__file__).with_name("compile.mjs")
OFFLINE = "Check the connection, and try again."

Files = Mapping[str, bytes]


def archive(files: Files) -> bytes:
    """Python unpacks this several times as quickly as a tar or a zip."""
    return zstd.compress(marshal.dumps(dict(sorted(files.items())), 2), 19)


def files_in(folder: Path, unused: str = "") -> dict[str, bytes]:
    """A pattern in `unused` names a folder, or a file with or without its ending."""
    patterns = [pattern + ending for pattern in unused.split() for ending in ("", "/*", ".*")]
    names = (path.relative_to(folder).as_posix() for path in sorted(folder.rglob("*")) if path.is_file())
    kept = (name for name in names if not any(fnmatchcase(name, pattern) for pattern in patterns))
    return {name: (folder / name).read_bytes() for name in kept}


def write_files(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def compiled(files: Files, pyodide: Path) -> dict[str, bytes]:
    """With bytecode in place of each Python file, which would take a browser seconds to compile."""
    with TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        programs.run(
            "node", COMPILER, pyodide, folder, failure="Python could not be compiled for the browser."
        )
        return {name: data for name, data in files_in(Path(folder)).items() if not name.endswith(".py")}


def _from_npm(package: str, folder: Path) -> Path:
    folder.mkdir()
    options = [
        "--ignore-scripts",
        "--fetch-retries=1",
        "--fetch-retry-mintimeout=1000",
        "--fetch-timeout=120000",
    ]
    programs.run(
        "npm", "pack", package, *options, cwd=folder, failure=f"{package} could not be fetched. {OFFLINE}"
    )
    with tarfile.open(next(folder.glob("*.tgz"))) as packed:
        packed.extractall(folder, filter="data")
    return folder / "package"


def _from_pip(folder: Path) -> Path:
    options = [
        "--no-deps",
        "--no-compile",
        "--no-user",
        "--retries=1",
        "--only-binary=:all:",
        "--no-binary=liac-arff",
    ]
    target = [f"--target={folder}", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    failure = f"The wheels for the browser could not be fetched. {OFFLINE}"
    programs.run("pip", "install", *options, *target, *WHEELS.split(), failure=failure)
    return folder


def _standard_library(pyodide: Path, scratch: Path) -> bytes:
    with zipfile.ZipFile(pyodide / "python_stdlib.zip") as source:
        source.extractall(scratch)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as stored:
        files = files_in(scratch, UNUSED_STANDARD) | STAND_INS
        for name, data in compiled(files, pyodide).items():
            stored.writestr(zipfile.ZipInfo(name), data)
    return gzip.compress(packed.getvalue(), mtime=0)


def _typeface(package: Path) -> Files:
    rules = "".join((package / name).read_text("utf-8") for name in ("wght.css", "wght-italic.css"))
    faces = re.findall(r"@font-face \{.*?\}", rules, re.DOTALL)
    names = re.findall(r"files/[\w-]+\.woff2", "".join(faces))
    return {"fonts.css": "\n".join(faces).encode()} | {name: (package / name).read_bytes() for name in names}


def _licences(wheels: Path, typeface: Path) -> Files:
    notices = {"licences/source-sans-3.txt": (typeface / "LICENSE").read_bytes()}
    for info in wheels.glob("*.dist-info"):
        texts = [data for name, data in files_in(info).items() if re.search("(?i)licen[cs]e|copying", name)]
        notices[f"licences/{info.stem}.txt"] = b"\n\n".join(texts) or (info / "METADATA").read_bytes()
    return notices


def _prepare(scratch: Path, say: Callable[[str], None]) -> Path:
    """A folder with `pyodide`, as npm has it, and `site`, the files that go into every site."""
    say("Fetching Pyodide, Plotly and a typeface with npm…")
    pyodide, typeface = _from_npm(PYODIDE, scratch / "pyodide"), _from_npm(TYPEFACE, scratch / "typeface")
    plotly = _from_npm(PLOTLY, scratch / "plotly")
    say("Fetching NumPy and the other wheels with pip…")
    wheels = _from_pip(scratch / "wheels")
    say("Compiling them for the browser. This is done only once…")
    packages = compiled(files_in(wheels, UNUSED_PACKAGES), pyodide)
    readers = {name: packages.pop(name) for name in list(packages) if name.startswith(READERS)}
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    files = {
        # Not every host knows that .mjs is JavaScript.
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python.bin": gzip.compress((pyodide / "pyodide.asm.wasm").read_bytes(), mtime=0),
        "standard.bin": _standard_library(pyodide, scratch / "standard"),
        "plotly.bin": gzip.compress((plotly / "plotly-gl3d.min.js").read_bytes(), mtime=0),
        "licences/plotly.txt": (plotly / "LICENSE").read_bytes(),
        "packages.bin": archive(packages),
        "readers.bin": archive(readers),
    }
    write_files(scratch / "ready" / "site", {**files, **_typeface(typeface), **_licences(wheels, typeface)})
    shutil.move(pyodide, scratch / "ready" / "pyodide")
    return scratch / "ready"


def runtime(say: Callable[[str], None]) -> Path:
    """The folder that `_prepare` describes. Its name changes with this file, and so with each version."""
    name = hashlib.blake2b(Path(__file__).read_bytes() + COMPILER.read_bytes(), digest_size=6).hexdigest()
    folder = platformdirs.user_cache_path("hsviz") / f"runtime-{name}"
    programs.require("node" if folder.exists() else "npm", "node")
    if not folder.exists():
        programs.require("pip")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            ready = _prepare(Path(scratch), say)
            if not folder.exists():  # another build may have been quicker
                ready.rename(folder)
    return folder
