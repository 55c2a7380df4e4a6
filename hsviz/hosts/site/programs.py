"""The user's own npm, pip and Node.js, which fetch and compile what a site needs."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from hsviz.limits import Refusal

PATIENCE = 900  # seconds, for one program
SOURCES = {
    "npm": "Install Node.js from nodejs.org",
    "node": "Install it from nodejs.org",
    "pip": "Install it",
}


def _command(name: str) -> list[str]:
    if name == "pip" and find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if not (path := shutil.which(name)):
        raise Refusal(f"Building a site needs {name}, which was not found. {SOURCES[name]}.")
    return [path]


def require(*names: str) -> None:
    for name in names:
        _command(name)


def run(name: str, *arguments: str | Path, failure: str, cwd: Path | None = None) -> None:
    """`failure` begins the one line that is shown if the program fails."""
    line = [*_command(name), *map(str, arguments)]
    try:
        done = subprocess.run(line, cwd=cwd, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired as error:
        raise Refusal(f"{failure} It had not finished after {PATIENCE // 60} minutes.") from error
    if done.returncode:
        said = (done.stderr + done.stdout).decode(errors="replace").splitlines()
        cause = next((each for each in said if "error" in each.lower()), "nothing")
        raise Refusal(f"{failure} {name} said: {cause.strip()[:200]}")
