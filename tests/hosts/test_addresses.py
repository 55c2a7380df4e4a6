import http.client
import os
import socket

import ifaddr
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from hsviz.hosts.streamlit.addresses import class_hosts, is_named, own_names
from tests.browser.harness import HSVIZ, Server


def status(server, name):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("GET", f"{server.base}/lessons", headers={"Host": f"{name}:{server.port}"})
    return connection.getresponse().status


def opens(server, name, path):
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        try:
            with connect(f"ws://{name}:{server.port}{server.base}/{path}", sock=line, proxy=None):
                return True
        except InvalidStatus:
            return False


def test_only_loopback_names_by_default(server):
    names = ["127.0.0.1", "LOCALHOST", "[::1]", "a.localhost", "rebound.test", "localhost.test", "["]
    assert [status(server, name) for name in names] == [200] * 3 + [403] * 4
    for path in "hsviz/live", "_stcore/stream":
        assert opens(server, "localhost", path) and not opens(server, "rebound.test", path)


def test_names_can_be_added_while_a_file_is_served(tmp_path):
    (tmp_path / "t.csv").write_text("1,1,-1\n3,3,1\n")
    line = [*HSVIZ[:-1], tmp_path / "t.csv", "--base-path", "a", "--allow-host", "one.test", "--port"]
    with Server(line, base="/a", env=os.environ | {"STREAMLIT_SERVER_ALLOWED_HOSTS": "*.two.test"}) as server:
        for name in "127.0.0.1", "one.test", "www.two.test", "three.test":
            found = [
                status(server, name) == 200,
                opens(server, name, "hsviz/live"),
                opens(server, name, "_stcore/stream"),
            ]
            assert found == [name != "three.test"] * 3


@pytest.fixture
def windows_adapters(monkeypatch):
    addresses = {
        "Hyper-V Virtual Ethernet Adapter #2": "192.0.2.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.0.2.2",
        "VMware Virtual Ethernet Adapter for VMnet8": "192.0.2.3",
        "Software Loopback Interface 1": "127.0.0.1",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.0.2.4",
    }
    adapters = [ifaddr.Adapter("{0}", name, [ifaddr.IP(ip, 24, "")]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_class_address_is_not_a_virtual_adapters(windows_adapters):
    assert class_hosts("0.0.0.0")[0] == "192.0.2.4"


def test_a_class_server_answers_to_its_own_addresses(windows_adapters):
    assert is_named("192.0.2.4:8501", own_names("0.0.0.0"))
    assert not is_named("192.0.2.4:8501", own_names("127.0.0.1"))
    assert not is_named("rebound.test:8501", own_names("0.0.0.0"))
