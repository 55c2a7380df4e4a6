"""`make bench`, or `python -m benchmarks NAME...` for some of it. Exits with 1 if a target is missed."""

import sys

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import (
    classroom,
    compare,
    files,
    gestures,
    hand,
    lab,
    library,
    networks,
    site,
    teaching,
    waiting,
)
from tests.browser.harness import Server, launch

SUITES = {
    "lab": lab.lab,
    "bowl": lab.bowl,
    "gestures": gestures.gestures,
    "waiting": waiting.waiting,
    "site": site.site,
    "library": library.learners,
    "compare": compare.compare,
    "networks": networks.networks,
    "files": files.files,
    "commands": teaching.commands,
    "notebook": teaching.notebook,
    "class": classroom.classroom,
}


def main(names: list[str]) -> bool:
    if unknown := set(names) - SUITES.keys():
        sys.exit(f"There is no suite called {min(unknown)}. Choose among: {', '.join(SUITES)}.")
    rng, met = np.random.default_rng(), True
    with sync_playwright() as playwright:
        browser = launch(playwright, f"--remote-debugging-port={hand.DEVTOOLS_PORT}")
        for name in names or SUITES:
            with Server() as server:
                heading = None
                for row in SUITES[name](browser, server, rng):
                    if heading != (heading := row.heading):
                        print(f"\n| {name.capitalize()} | {heading} |\n|{'---|' * (heading.count('|') + 2)}")
                    print(row, flush=True)
                    met &= row.met
    return met


sys.exit(not main(sys.argv[1:]))
