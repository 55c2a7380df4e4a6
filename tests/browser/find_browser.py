"""Exit with 0 if the tests can find a Chromium. The Makefile installs one otherwise."""

import sys

from playwright.sync_api import sync_playwright

from tests.browser.harness import find_chromium

if __name__ == "__main__":
    with sync_playwright() as playwright:
        sys.exit(find_chromium(playwright) is None)
