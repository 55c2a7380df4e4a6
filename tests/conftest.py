import os
import re
from functools import cache, partial

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import Server, Tab, launch
from tests.browser.static import StaticHost, build

LOCAL = re.compile(r"data:|blob:|file:|about:|https?://(127\.0\.0\.1|(\w+\.)?localhost)[:/]")

expect.set_options(timeout=15_000)


def pytest_addoption(parser):
    parser.addoption(
        "--site", action="store_true", help="run the browser tests on the static site, not the app"
    )


def pytest_collection_modifyitems(config, items):
    """A browser test runs on both hosts unless it is marked for one. Any other test runs with the app."""

    def wanted(item):
        if not config.option.site:
            return not item.get_closest_marker("site")
        return item.path.parent.name == "browser" and not item.get_closest_marker("app")

    items[:] = filter(wanted, items)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Test processes that run side by side share one build."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / "site.lock"):
        return shared / "site" if (shared / "site").exists() else build(shared / "site")


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    if request.config.option.site:
        host = StaticHost(request.getfixturevalue("site_folder"))
    else:
        host = Server(cwd=tmp_path_factory.mktemp("elsewhere"))
    with host as running:
        yield running


@pytest.fixture(scope="session")
def browsers():
    with sync_playwright() as playwright:
        yield cache(partial(launch, playwright))


@pytest.fixture
def browser(request, browsers):
    return browsers() if request.node.get_closest_marker("space") else browsers("--disable-3d-apis")


@pytest.fixture
def new_tab(browser, server):
    """Makes tabs that share nothing. A script error, or a request to another host, fails the test."""
    contexts, errors = [], []

    def make(url=server.url, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options))
        contexts[-1].on("request", lambda request: LOCAL.match(request.url) or errors.append(request.url))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        return Tab(page, url)

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def tab(new_tab):
    return new_tab()
