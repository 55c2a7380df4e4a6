import json
import os
import urllib.request

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hsviz.stage import assets
from tests.browser.harness import Server


@pytest.mark.parametrize("path", ["hsviz/live", "_stcore/stream"])
def test_sockets_refuse_another_origin(server, path):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://127.0.0.1:{server.port}/{path}", origin="http://127.0.0.1:1", proxy=None)


def test_the_socket_outlives_a_bad_message(server):
    with connect(f"ws://127.0.0.1:{server.port}/hsviz/live", origin=server.url, proxy=None) as socket:
        for message in (b"\xff", "{", '{"page": "lab", "open": null}'):
            socket.send(message)
        answers = [json.loads(socket.recv(10)) for _ in range(3)]
    assert [list(answer) for answer in answers] == [["problem"], ["problem"], ["change"]]


def test_files_are_compressed_and_cacheable(server):
    with urllib.request.urlopen(f"{server.url}/hsviz/{assets.version()}/plotly.min.js") as response:
        assert "immutable" in response.headers["Cache-Control"] and len(response.read()) < 2_000_000


def test_under_a_base_path(new_tab):
    with Server(
        base="/course/ml", env=os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": "course/ml"}
    ) as nested:
        tab, sockets = new_tab(nested.url), []
        tab.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda _: sockets.append(socket.url))
        )
        tab.open().wait_for_space()
    assert any(url.endswith("/course/ml/hsviz/live") for url in sockets)
