import signal
from contextlib import contextmanager

import pytest
from hypothesis import settings

from tests import needs

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def playwright():
    """Not for the whole session, as its event loop would stay running under tests that start their own."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def chromium(playwright):
    program = needs.program("chromium", "chromium-browser", "google-chrome")
    with playwright.chromium.launch(
        executable_path=program, args=["--disable-gpu", "--disable-quic"]
    ) as browser:
        yield browser


@pytest.fixture(scope="module")
def firefox(playwright):
    """An ordinary Firefox, driven through WebDriver BiDi."""
    from playwright.sync_api import Error

    program = needs.program("firefox-esr", "firefox")
    no_page_cache = {"browser.sessionhistory.max_total_viewers": 0}  # or going back gives no load event
    try:
        browser = playwright.firefox.launch(
            channel="moz-firefox", executable_path=program, firefox_user_prefs=no_page_cache
        )
        browser.new_context().close()
    except Error as error:
        needs.missing(f"needs a Firefox that this Playwright can drive: {error.message}")
    with browser:
        yield browser


@contextmanager
def watched_page(browser, width=1200, height=900, **device):
    """The test fails on a script error or any request to a network."""
    faults = []

    def refuse(route):
        faults.append(f"request for {route.request.url}")
        route.abort()

    with browser.new_context(viewport={"width": width, "height": height}, **device) as context:
        page = context.new_page()
        page.route(lambda url: url.startswith("http"), refuse)
        page.on("pageerror", lambda error: faults.append(str(error)))
        yield page
    assert not faults


@pytest.fixture
def page(chromium):
    with watched_page(chromium) as page:
        yield page


@pytest.fixture
def phone(chromium):
    with watched_page(chromium, 390, 844, has_touch=True, is_mobile=True) as page:
        yield page


@pytest.fixture(params=["chromium", "firefox"])
def any_browser_page(request):
    """Like `page`, but the test runs in each browser."""
    with watched_page(request.getfixturevalue(request.param)) as page:
        yield page
