"""Chromium, as a player meets the site."""

import re
from contextlib import contextmanager

from tests.support.sites import PASSWORD

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 45_000


class Tab:
    """Notes what went wrong in a page: console errors, which include content-security
    violations, and uncaught exceptions."""

    def __init__(self, page):
        self.problems = []
        self.allowed = []
        page.on("pageerror", lambda error: self.problems.append(f"{page.url}: {error}"))
        page.on("console", self.hear)

    def hear(self, message):
        if message.type == "error":
            self.problems.append(f"{message.location.get('url')}: {message.text}")

    def unexpected(self):
        return [
            problem
            for problem in self.problems
            if not any(re.search(pattern, problem) for pattern in self.allowed)
        ]


def allow_errors(page, *patterns):
    """For a test that brings on an error itself, such as a 404."""
    page.tab.allowed += patterns


def allow_outage(page):
    """For a test that stops the server or goes offline."""
    allow_errors(page, "net::ERR_", "htmx:sendError", "htmx:afterRequest", "Failed to fetch")


def sign_up(page, name, email=""):
    page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    if email:
        page.fill("[name=email]", email)
    for field in page.locator("input[type=password], [name^=password]").all():
        field.fill(PASSWORD)
    with page.expect_navigation():
        page.press("[name=password1]", "Enter")
    assert "/accounts/signup/" not in page.url, page.inner_text("main")


def log_in(page, name):
    """Fill in the log-in form, going there first unless the page was sent there."""
    if "/accounts/login/" not in page.url:
        page.goto("/accounts/login/")
    page.fill("[name=login]", name)
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")
    assert "/accounts/login/" not in page.url, page.inner_text("main")


def wait_until_live(page):
    page.wait_for_selector("body[data-live=on]", state="attached")


def assert_accessible(page):
    from axe_playwright_python.sync_playwright import Axe

    results = Axe().run(page)
    assert not results.violations_count, f"{page.url}\n{results.generate_report()}"


class Transfer:
    def __init__(self):
        self.by_url = {}

    @property
    def bytes(self):
        return sum(self.by_url.values())


@contextmanager
def transferred(page):
    """Counts the bytes, as compressed and with headers, of the responses that end in the block."""
    transfer = Transfer()
    requests = []

    def note(request):
        requests.append(request)

    page.on("requestfinished", note)
    yield transfer
    page.remove_listener("requestfinished", note)
    for request in requests:
        sizes = request.sizes()
        size = max(sizes["responseBodySize"], 0) + max(sizes["responseHeadersSize"], 0)
        transfer.by_url[request.url] = transfer.by_url.get(request.url, 0) + size
