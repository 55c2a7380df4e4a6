import http.client
import json
import urllib.request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from hsviz.exchange import bundle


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


def test_too_many_messages_close_the_socket_and_nobody_elses(server):
    url = f"ws://127.0.0.1:{server.port}/hsviz/live"
    with connect(url, proxy=None, max_queue=None) as flood, connect(url, proxy=None) as other:
        with pytest.raises(ConnectionClosed, match="at most 500 messages a second"):
            for _ in range(20_000):
                flood.send("")
            while True:
                flood.recv(10)
        other.send('{"page": "lab", "open": null}')
        assert "change" in json.loads(other.recv(10))


def test_files_are_compressed_and_cacheable(server):
    with urllib.request.urlopen(f"{server.url}/hsviz/{bundle.version()}/plotly.min.js") as response:
        assert "immutable" in response.headers["Cache-Control"] and len(response.read()) < 2_000_000


def post(server, body, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("POST", "/hsviz/files/points.csv", body, headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_file_requests_refuse_another_origin_and_too_much(server):
    body = json.dumps({"page": "lab", "points": [[1, 2, 1]]})
    assert post(server, body) == (200, '"x","y","t"\r\n1.0,2.0,1\r\n')
    assert post(server, body, Origin="http://127.0.0.1:1")[0] == 403
    assert post(server, "", **{"Content-Length": "99000000"}) == (
        422,
        "The file is larger than the limit of 50 MB.",
    )
    assert "not valid JSON" in post(server, "[" * 100_000)[1]
