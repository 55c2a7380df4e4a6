"""Debian's Firefox and WebKit, which Playwright cannot drive. Each gives `visit`, `evaluate` and `mouse`."""

import json
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from websockets.sync.client import connect

from tests.browser.harness import free_port
from tests.support import require

# Firefox would look for updates and captive portals. A proxy that is not there keeps it on loopback.
QUIET = {"network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": 9}


def retried(call, seconds=60):
    """The first result that is true. A refused connection counts as false."""
    for _ in range(10 * seconds):
        try:
            if result := call():
                return result
        except OSError:
            pass
        time.sleep(0.1)
    raise TimeoutError


@contextmanager
def _running(*command):
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield
    finally:
        for each in [*process.children(recursive=True), process]:
            if each.is_running():
                each.kill()
        process.wait()


def _mouse(actions):
    return [{"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}]


@contextmanager
def firefox(profile):
    """Driven by WebDriver BiDi."""
    program, port = require(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox"), free_port()
    (profile / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});' for k, v in QUIET.items()))
    with ExitStack() as stack:
        stack.enter_context(
            _running(program, "--headless", "--profile", profile, f"--remote-debugging-port={port}")
        )
        socket = stack.enter_context(retried(lambda: connect(f"ws://127.0.0.1:{port}/session", proxy=None)))

        def call(method, **params):
            socket.send(json.dumps({"id": 1, "method": method, "params": params}))
            return json.loads(socket.recv(60))["result"]

        call("session.new", capabilities={})
        tab = {"context": call("browsingContext.create", type="tab")["context"]}
        call("browsingContext.setViewport", **tab, viewport={"width": 1280, "height": 720})

        def evaluate(code):
            done = call(
                "script.evaluate",
                expression=f"JSON.stringify(({code}) ?? null)",
                target=tab,
                awaitPromise=False,
            )
            return json.loads(done["result"]["value"])

        yield SimpleNamespace(
            visit=lambda url: call("browsingContext.navigate", **tab, url=url, wait="complete"),
            evaluate=evaluate,
            mouse=lambda actions: call("input.performActions", **tab, actions=_mouse(actions)),
        )


@contextmanager
def webkit(profile):
    """Driven by WebDriver, on a screen that is not shown."""
    driver, port = require(shutil.which("WebKitWebDriver"), "WebKitWebDriver"), free_port()
    program = require(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), "MiniBrowser")

    def call(path, **body):
        request = Request(f"http://127.0.0.1:{port}/session{path}", json.dumps(body).encode())
        with build_opener(ProxyHandler({})).open(request, timeout=90) as response:
            return json.load(response)["value"]

    screen = [require(shutil.which("xvfb-run"), "xvfb-run"), "-a", "-s", "-screen 0 1400x900x24"]
    with _running("env", f"HOME={profile}", *screen, driver, f"--port={port}", "--host=127.0.0.1"):
        options = {"webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]}}
        session = "/" + retried(lambda: call("", capabilities={"alwaysMatch": options}))["sessionId"]
        call(f"{session}/window/rect", width=1280, height=800)
        yield SimpleNamespace(
            visit=lambda url: call(f"{session}/url", url=url),
            evaluate=lambda code: call(f"{session}/execute/sync", script=f"return {code}", args=[]),
            mouse=lambda actions: call(f"{session}/actions", actions=_mouse(actions)),
        )
