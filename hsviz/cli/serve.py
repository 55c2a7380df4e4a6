"""`hsviz`: serve the app, and say where it is."""

import io
import os
import socket
import threading
import time
import webbrowser
from argparse import Namespace
from pathlib import Path

from hsviz.cli.own import use_lessons, use_scene
from hsviz.hosts.streamlit.addresses import EVERYWHERE, class_hosts, own_names
from hsviz.limits import Refusal

PACKAGE = Path(__file__).parents[1]
# A wheel carries the Streamlit app inside the package. In a checkout it stands beside it.
APP = (PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent) / "app.py"
PORTS = range(8501, 8601)
START_SECONDS = 60
NAMES_VARIABLE = "STREAMLIT_SERVER_ALLOWED_HOSTS"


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


def _url(host: str, port: int, path: str) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{path}"


def handout(host: str, port: int, path: str) -> str:
    """The address for the class, with its QR code."""
    import segno

    if not (urls := [_url(each, port, path) for each in class_hosts(host)]):
        return "This computer is on no network, so nobody else can reach it.\n" if host in EVERYWHERE else ""
    segno.make_qr(urls[0]).terminal(code := io.StringIO(), compact=True, border=2)
    others = "".join(f"If that does not work, try {url}\n" for url in urls[1:])
    return f"\n{code.getvalue()}\nHand out this address: {urls[0]}\n{others}"


def _announce(host: str, port: int, path: str, browse: bool) -> None:
    """Wait until the server answers, and then say where it is."""
    here = EVERYWHERE.get(host, host)
    for _ in range(20 * START_SECONDS):
        try:
            socket.create_connection((here, port), timeout=1).close()
        except OSError:
            time.sleep(0.05)
            continue
        print(f"hsviz is running at {_url(here, port, path)}  (Ctrl+C stops it)")
        print(handout(host, port, path), end="", flush=True)
        if browse:
            # Links that are made in the app begin with the address that it was opened at.
            webbrowser.open(_url([*class_hosts(host), here][0], port, path))
        return


def serve(options: Namespace) -> None:
    if options.lessons:
        use_lessons(options.lessons)
    base, page = options.base_path.strip("/"), use_scene(options) if options.file else ""
    host, port = options.host, _free_port(options.host, options.port)
    path = "".join(f"/{part}" for part in (base, page) if part)
    threading.Thread(target=_announce, args=(host, port, path, not options.no_browser), daemon=True).start()

    from streamlit.web import cli

    flags = [f"--server.address={host}", f"--server.port={port}"]
    if base:
        flags.append(f"--server.baseUrlPath={base}")
    if more := [*os.environ.get(NAMES_VARIABLE, "").split(), *options.allow_host]:
        # Given a list, Streamlit's own socket accepts nothing else.
        flags += [f"--server.allowedHosts={name}" for name in [*own_names(host), *more]]
    cli.main(
        ["run", str(APP), *flags, "--logger.hideWelcomeMessage=true", "--logger.level=warning"],
        prog_name="hsviz",
    )
