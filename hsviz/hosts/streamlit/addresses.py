"""The addresses and names that this server is meant to have."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from fnmatch import fnmatch
from urllib.parse import urlsplit

import ifaddr

LOOPBACK = ["127.0.0.1", "::1", "localhost"]
EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # each with an address that reaches it from here
# Adapters that no class is on. Linux and macOS give short names, and Windows gives descriptions.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|tap|u?tun|wg|zt)"
    r"|hyper-v|virtualbox|vmware|parallels|vpn|tunnel|wireguard|tailscale|zerotier",
    re.IGNORECASE,
)


def class_hosts(listening: str) -> list[str]:
    """The addresses at which others reach this computer, likeliest first. No packet is sent to find them."""
    if listening not in EVERYWHERE:
        return [] if listening in LOOPBACK else [listening]
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: bool(VIRTUAL.search(adapter.nice_name)))
    found = [
        ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in adapters
        for each in adapter.ips
        if each.is_IPv4 or listening == "::"
    ]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def own_names(listening: str) -> list[str]:
    """All that a server on this address answers to, unless it is given more."""
    if listening in LOOPBACK:
        return LOOPBACK
    computer = socket.gethostname()
    return [*LOOPBACK, listening, *class_hosts(listening), computer, f"{computer}.local"]


def is_named(host: str, names: Iterable[str]) -> bool:
    """Whether a Host header has one of these names, in which * stands for anything."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return False
    return any(fnmatch(name, pattern.lower()) for pattern in names)
