"""The two nginx configurations in docs/hosting.md, as they stand, and what `--host` prints."""

import re
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest
import zxingcpp
from playwright.sync_api import expect

from hsviz.cli.serve import handout
from tests.browser.harness import HSVIZ, Server, free_port, wait_for
from tests.support import T, require, scene

SUB_PATH, REPLICAS = re.findall(
    r"```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/hosting.md").read_text(), re.S
)
START = scene(T, lift="none", space=False)


@contextmanager
def nginx(folder, configuration, *servers):
    program, port = require(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx"), free_port()
    for k, server in enumerate(servers):
        configuration = configuration.replace(f":{8501 + k};", f":{server.port};")
    scratch = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    configuration = configuration.replace("listen 80", f"listen 127.0.0.1:{port}")
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http "
        f"{{ access_log off; {scratch} {configuration} }}"
    )
    process = subprocess.Popen([program, "-c", folder / "nginx.conf", "-e", folder / "errors"])
    try:
        wait_for(process, f"http://127.0.0.1:{port}{servers[0].base}")
        yield port
    finally:
        process.terminate()
        process.wait()


@pytest.mark.app
@pytest.mark.space
def test_under_a_sub_path(tmp_path, new_tab):
    with (
        Server(
            [*HSVIZ[:-1], "--base-path", "ml/hsviz", "--allow-host", "course.localhost", "--port"],
            base="/ml/hsviz",
        ) as server,
        nginx(tmp_path, SUB_PATH, server) as port,
    ):
        # Chromium takes every name under localhost to be loopback.
        tab, answered = new_tab(f"http://course.localhost:{port}/ml/hsviz"), set()
        tab.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda _: answered.add(socket.url))
        )
        tab.open(scene(T)).wait_for_space()
        tab.click(1, 3)
        tab.wait(points=4)
        assert f"ws://course.localhost:{port}/ml/hsviz/hsviz/live" in answered
        tab.upload(
            "big.csv", "x,y,t,note\n" + "".join(f"{k},{k % 7},{k % 2},{'z' * 999}\n" for k in range(2000))
        )
        tab.wait(points=2000)
        tab.go("Lessons").press("Which line?")
        expect(tab.page).to_have_url(re.compile("/ml/hsviz/lessons#step=svm/which-line$"))
        tab.page.reload()
        expect(tab.sentence).to_contain_text("0.707")


@pytest.mark.app
def test_a_replica_stops_in_the_middle_of_a_drag(tmp_path, new_tab):
    with ExitStack() as stack:
        replicas = [stack.enter_context(Server()) for _ in range(2)]
        port = stack.enter_context(nginx(tmp_path, REPLICAS, *replicas))
        tab = new_tab(f"http://127.0.0.1:{port}").open(START)
        tab.press("Perceptron", "Snap")
        tab.drag((3, 3), (3, 2.5), release=False)
        # Each is stopped in turn, since either may hold the tab's socket.
        for replica, (to, updates) in zip(replicas, [((2.5, 2), 22), ((2.25, 1.5), 77)], strict=True):
            replica.stop()
            tab.page.mouse.move(*tab.pixel(*to), steps=4)
            tab.wait(steps=updates)
            if replica is replicas[0]:
                replica.start()
        tab.page.mouse.up()
        tab.saved(lambda scene, _: scene.rows.tolist() == [*T[:2], [2.25, 1.5, 1]])


def test_visitors_do_not_share_a_drawing(new_tab):
    first, second = new_tab().open(START), new_tab().open(START)
    first.click(1, 3)
    second.press("Clear")
    first.saved(lambda scene, _: len(scene.rows) == 4)
    second.saved(lambda scene, _: len(scene.rows) == 0)
    assert new_tab().open().data("points") == "60"


@pytest.mark.app
def test_the_printed_qr_code_holds_the_address():
    printed = handout("192.0.2.7", 8501, "/ml")
    rows = [line for line in printed.splitlines() if "█" in line]
    lit = [[letter in half for letter in row] for row in rows for half in ("█▀", "█▄")]
    (code,) = zxingcpp.read_barcodes(np.kron(lit, np.full((6, 6), 255)).astype(np.uint8))
    assert code.text == "http://192.0.2.7:8501/ml" and f"address: {code.text}" in printed
    assert handout("127.0.0.1", 8501, "") == ""
