"""The dashboard, imported into a real Superset over Postgres: `make test-superset`."""

import json
import re
import subprocess
import sys
from datetime import datetime, timezone
from statistics import mean

import pytest
import yaml
from playwright.sync_api import expect

from harness.project import PACKAGE
from report.browser import chromium
from report.shop import MARKUP, build_shop, create_reader
from superset.server import superset_server

pytestmark = [pytest.mark.superset, pytest.mark.only("postgres")]

FOLDER = PACKAGE / "dashboards/superset"
ROWS = yaml.safe_load((FOLDER / "dashboard.yml").read_text())["rows"]
CHARTS = {title: chart for row in ROWS for title, chart in row["charts"].items()}
ABOVE_ZERO = re.compile(r"^[1-9][0-9.]*$")
NOW = datetime.now(timezone.utc)  # Superset's date filters go by the real clock.


@pytest.fixture(scope="module")
def project(new_project):
    return build_shop(new_project, NOW, "UTC")


@pytest.fixture(scope="module")
def bundle(project):
    path, warehouse = project.folder / "dashboard.zip", project.warehouse
    options = {
        "host": "127.0.0.1",
        "port": warehouse.server.port,
        "database": warehouse.database,
        "user": create_reader(project),
        "schema": "analytics_freshness",
        "output": path,
    }
    arguments = [f"--{name}={value}" for name, value in options.items()]
    subprocess.run([sys.executable, FOLDER / "bundle.py", *arguments], check=True)
    return path


@pytest.fixture(scope="module")
def page(bundle, tmp_path_factory):
    """The dashboard in a window tall enough for every chart to load."""
    with chromium() as browser, superset_server(tmp_path_factory.mktemp("superset")) as superset:
        expect.set_options(timeout=60_000)
        page = browser.new_page(base_url=superset.url, viewport={"width": 1400, "height": 3600})
        page.set_default_timeout(60_000)
        # Superset's pages carry a tracking pixel.
        page.route(lambda url: not url.startswith(superset.url), lambda route: route.abort())
        page.goto("/login/")
        page.locator("#username").fill(superset.user)
        page.locator("#password").fill(superset.password)
        page.get_by_role("button", name="Sign in").click()
        page.wait_for_url("**/welcome/")

        import_bundle(page, bundle)
        import_bundle(page, bundle)
        (dashboard,) = page.request.get("/api/v1/dashboard/").json()["result"]
        page.goto(dashboard["url"])
        yield page


def import_bundle(page, path):
    """The request that Superset's import dialog makes, once it has been given the password."""
    token = page.request.get("/api/v1/security/csrf_token/").json()["result"]
    response = page.request.post(
        "/api/v1/dashboard/import/",
        headers={"X-CSRFToken": token},
        multipart={
            "formData": {
                "name": path.name,
                "mimeType": "application/zip",
                "buffer": path.read_bytes(),
            },
            "passwords": json.dumps({"databases/database.yaml": "unused-password"}),
            "overwrite": "true",
        },
    )
    assert response.ok, response.text()


def chart(page, title):
    return page.locator(f'[data-test-chart-name="{title}"]')


def column(page, title, position):
    cells = chart(page, title).locator(f"tbody tr td:nth-child({position})")
    cells.first.wait_for()
    return cells.all_text_contents()


@pytest.mark.parametrize("title", CHARTS)
def test_every_chart_renders_with_data(page, title):
    box, kind = chart(page, title), CHARTS[title]["viz_type"]
    if kind.startswith("echarts"):
        expect(box.locator("canvas")).to_be_visible()
        # The canvas cannot be read, but the rows behind it can.
        box.get_by_label("More Options").click()
        page.get_by_role("menuitem", name="View as table").click()
        box = page.get_by_role("dialog")
        expect(box.get_by_role("gridcell", name=ABOVE_ZERO).first).to_be_visible()
        box.get_by_role("button", name="Close").last.click()
    else:
        values = box.locator(".header-line" if kind == "big_number_total" else "tbody td")
        expect(values.filter(has_text=re.compile("[1-9]")).first).to_be_visible()
    expect(chart(page, title).get_by_role("alert")).to_have_count(0)


def test_a_second_import_makes_no_copies(page):
    assert page.request.get("/api/v1/chart/").json()["count"] == len(CHARTS)


def test_its_figures_are_the_views(page, project):
    months = project.view("monthly", f"month = '{NOW:%Y-%m}-01' and kpi_percent is not null")
    kpi = f"{mean(row['kpi_percent'] for row in months):.2f}"
    expect(chart(page, "KPI this month (%)").locator(".header-line")).to_have_text(kpi)
    expect(chart(page, "Tables in error now").locator(".header-line")).to_have_text("3")
    troubled = ("analytics.after_stuck", "analytics.stuck", "analytics.revenue", "raw.prices")
    assert column(page, "Current issues", 3) == [project.fqn(name) for name in troubled]
    assert column(page, "Staleness ranking", 1)[0] == project.fqn("raw.prices")
    assert len(column(page, "Issue history", 1)) == len(project.view("incidents"))


def test_markup_stays_text(page):
    # Superset's lists drop a tag's attributes, and show the rest as text.
    expect(chart(page, "Freshness ranking")).to_contain_text("<img src> #50% & more")
    expect(page.locator("[data-test-chart-name] img")).to_have_count(0)
    expect(chart(page, "KPI scorecard by owner (%)")).to_contain_text(MARKUP)


def test_the_owner_filter_narrows_the_charts(page):
    page.get_by_role("combobox", name="Owner").click()
    page.locator(".ant-select-item-option").get_by_text("sales", exact=True).click()
    page.get_by_role("button", name="Apply").click()
    expect(chart(page, "Tables in error now").locator(".header-line")).to_have_text("1")
