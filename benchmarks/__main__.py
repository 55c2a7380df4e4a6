"""`make bench`, or `python -m benchmarks NAME...` for some of it. Exits with 1 if a target is missed."""

import sys

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import gestures, library, networks
from tests.browser.harness import Server, launch

SUITES = {
    "lab": gestures.lab,
    "pages": gestures.pages,
    "library": library.learners,
    "networks": networks.networks,
}


def main(names: list[str]) -> bool:
    rng, met = np.random.default_rng(), True
    with sync_playwright() as playwright, Server() as server:
        browser = launch(playwright, f"--remote-debugging-port={gestures.DEVTOOLS_PORT}")
        for name in names or SUITES:
            print(f"\n| {name.capitalize()} | Measured | Target |\n|---|---|---|")
            for figure in SUITES[name](browser, server.url, rng):
                print(figure, flush=True)
                met &= figure.met
    return met


sys.exit(not main(sys.argv[1:]))
