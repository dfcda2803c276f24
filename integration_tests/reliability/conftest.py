from report.conftest import browser, open_page  # noqa: F401
