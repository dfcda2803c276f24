import pytest
from playwright.sync_api import expect

from report.browser import chromium

expect.set_options(timeout=30_000)  # Tests share their machine.


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def open_page(browser):
    """Opens a file in a tab whose `complaints` are its errors, dialogs and requests."""

    def open_(path, address="", **options):
        # The reader's time zone must not move any time on the page.
        page = browser.new_page(timezone_id="Asia/Tokyo", **options)
        page.complaints = complaints = []

        def on_request(route):
            if route.request.url == path.as_uri():
                route.continue_()
            else:
                complaints.append(route.request.url)
                route.abort()

        page.route("**/*", on_request)
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri() + address)
        return page

    return open_
