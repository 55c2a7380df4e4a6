import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import Server, Tab, launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(cwd=tmp_path_factory.mktemp("elsewhere")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_tab(browser, server):
    """Makes tabs that share nothing. A script error in any of them fails the test."""
    contexts, errors = [], []

    def make(url=server.url, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 720}} | options))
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
