"""The `hsviz` command."""

import argparse
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import NoReturn

from hsviz.limits import Refusal

PACKAGE = Path(__file__).parent
# A wheel carries the Streamlit app inside the package. In a checkout it stands beside it.
APP = (PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent) / "app.py"
PORTS = range(8501, 8601)
START_SECONDS = 60


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"hsviz: {message}\n")


def _free_port(host: str, wanted: int | None) -> int:
    if wanted is not None and not 0 < wanted < 2**16:
        raise Refusal(f"--port must be from 1 to 65535, not {wanted}.")
    for port in [wanted] if wanted else PORTS:
        try:
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0]
        else:
            return port
    raise Refusal(f"Cannot listen on {host}, port {port}: {cause}.")


def _announce(host: str, port: int, browse: bool) -> None:
    """Wait until the server answers, and then say where it is."""
    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    address = f"http://{f'[{here}]' if ':' in here else here}:{port}"
    for _ in range(20 * START_SECONDS):
        try:
            socket.create_connection((here, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
            continue
        print(f"hsviz is running at {address}  (Ctrl+C stops it)", flush=True)
        if browse:
            webbrowser.open(address)
        return


def serve(host: str, port: int, browse: bool) -> None:
    from streamlit.web import cli

    threading.Thread(target=_announce, args=(host, port, browse), daemon=True).start()
    options = [f"--server.address={host}", f"--server.port={port}", "--logger.hideWelcomeMessage=true"]
    cli.main(["run", str(APP), *options, "--logger.level=warning"], prog_name="hsviz")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _Parser(prog="hsviz", description="Serve hsviz, a lab for decision regions, and open it.")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, help=f"the port (default: the first free one from {PORTS[0]})")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--version", action="version", version=f"hsviz {metadata.version('hsviz')}")
    options = parser.parse_args(arguments)
    try:
        serve(options.host, _free_port(options.host, options.port), not options.no_browser)
    except Refusal as refusal:
        parser.error(str(refusal))


if __name__ == "__main__":
    main(sys.argv[1:])
