from contextlib import ExitStack
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from companion.web import access
from companion.web.address import Site
from harness.web.chromium import catch_up, chromium, open_page
from harness.web.served import TIMEOUT, Served

expect.set_options(timeout=1000 * TIMEOUT)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture
def serve():
    with ExitStack() as opened:
        yield lambda *settings, **options: opened.enter_context(Served(*settings, **options))


@pytest.fixture
def trap(serve):
    return serve().start("trap")


@pytest.fixture
def on_network(monkeypatch):
    """Tables behave as on the home network, though they still listen only on loopback."""
    monkeypatch.setattr(Site, "on_network", True)


@pytest.fixture
def from_a_phone(on_network, monkeypatch):
    """As `on_network`, and no request is taken to come from the table's own machine."""
    monkeypatch.setattr(access, "from_own_machine", lambda request: False)


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens pages. None of them may log an error, or ask for anything beyond its own server."""
    pages = []

    def visit(link, *screen, **options):
        pages.append((link, open_page(browser, link, *screen, **options)))
        return pages[-1][1]

    yield visit
    for _, page in pages:
        page.close()
    for link, page in pages:
        assert page.faults == []
        assert all(url.startswith(urljoin(link, "/")) for url in page.asked_for)


@pytest.fixture
def sit_at(visit):
    def sit_at(served, *screen, **options):
        page = visit(served.link, *screen, **options)
        catch_up(page, served.moment)
        return page

    return sit_at
