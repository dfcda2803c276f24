"""The console on a simulated feed, in a browser and through its requests. Tests run in order."""

import math
import os
import re
import shlex
from itertools import pairwise
from urllib.parse import quote

import pytest
import requests
from playwright.sync_api import expect

from companion.driver import held_by_another_process, url_of
from harness.files import model, select_from
from harness.project import utc
from report.browser import chromium
from timeline.feeds import DAY, HOUR, store
from ui.server import console_of

expect.set_options(timeout=120_000)  # The console starts dbt, on a machine that tests share.

FIRST, MARCH, NOW = utc("02-14 00:00"), utc("03-01 00:00"), utc("03-10 12:00")
# After each of these loads, none came for so many hours.
SILENCES = {utc("02-20 06:00"): 9, utc("03-03 00:00"): 30, utc("03-10 07:00"): 24}
LOADS = [
    at
    for at in (FIRST + hour * HOUR for hour in range((NOW - FIRST) // HOUR))
    if not any(last < at < last + hours * HOUR for last, hours in SILENCES.items())
]
SOURCES = """\
version: 2

sources:
- name: raw  # Simulated.
  tables:
    - name: orders
      config:
        meta:
          freshness_ingestion_time: 'ingested_at'
          freshness_append_only: true
          freshness_error_after: 24h   # Agreed with finance.

      columns: [ {name: ingested_at} ]
    - name: clicks
      config: {meta: {freshness_ingestion_time: ingested_at, freshness_append_only: true}}
"""


@pytest.fixture(scope="module")
def project(new_project):
    project = new_project(
        {
            "models/sources.yml": SOURCES,
            "models/staged.sql": "{{ config(materialized='view') }}" + select_from("raw.orders"),
            "models/in_code.sql": model(select_from("raw.orders"), error_after="90d"),
        }
    )
    store(project, "orders", LOADS[:1])
    store(project, "clicks", LOADS[:1])
    project.dbt("run", now=FIRST)
    store(project, "orders", LOADS[1:])
    store(project, "clicks", LOADS[1:])
    project.operation("observe", now=NOW)
    return project


@pytest.fixture(scope="module")
def console(project):
    with console_of(project, now=NOW) as console:
        yield console


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, console, project):
    """On the source's page. The reader's time zone must not move any time."""
    with browser.new_context(timezone_id="Asia/Tokyo") as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(f"{console.address}#table/{quote(project.fqn('raw.orders'))}")
        wait_until_read(page)
        yield page
        assert not errors


def wait_until_read(page):
    """A page that was kept asks for a newer one, and DuckDB's file is held until that is read."""
    expect(page.locator("#table-name")).to_contain_text("raw.orders")
    expect(page.locator("#ui-edition:not(:has(button, [role=alert]))")).to_have_count(0)


def click_and_reload(page, button):
    with page.expect_event("load"):
        button.click()
    wait_until_read(page)


def picture(page, name):
    """Checks that a phone need not scroll sideways. With SCREENSHOTS, keeps both sizes there."""
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        part = page.locator("dialog, #ui-settings").last
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            part.screenshot(path=f"{folder}/{name}-{width}.png")


def rows_of(project, view, table, order):
    return project.view(view, f"fqn = '{project.fqn(table)}' order by {order} desc")


def assert_is_what_the_views_say(previewed, project, table):
    months = rows_of(project, "monthly", table, "month")
    incidents = rows_of(project, "incidents", table, "started_at")
    assert months and incidents
    for shown, row in zip(previewed["monthly"], months, strict=True):
        assert shown["month"] == str(row["month"])
        for column in ("kpi_percent", "coverage_percent", "error_seconds"):
            assert shown[column] == pytest.approx(row[column])
    for shown, row in zip(previewed["incidents"], incidents, strict=True):
        assert shown["started_at"] == row["started_at"].timestamp()
        for column in ("duration_seconds", "severity", "cause"):
            assert shown[column] == row[column]


def stored(project):
    tables = ["limits", "cursors", "days", "months", "breaches", "edges", "declarations"]
    names = [
        "freshness.tbl_freshness",
        *(f"analytics_freshness.freshness_state_{t}" for t in tables),
    ]
    return {name: sorted(map(str, project.query(f"select * from {name}"))) for name in names}


def kpi_of_march(limit):
    gaps = [end - start for start, end in pairwise([*LOADS, NOW]) if start >= MARCH]
    return 100 * (1 - sum(max(0, (gap - limit) / (NOW - MARCH)) for gap in gaps))


def test_a_limit_is_previewed_saved_and_brought_in_by_the_next_run(project, page):
    before, path = stored(project), project.folder / "models/sources.yml"
    page.get_by_role("button", name="Edit settings").click()
    limit = page.get_by_label("Error after")
    expect(limit).to_have_value("24h")
    page.get_by_role("button", name="2h", exact=True).click()
    expect(limit).to_have_value("2h")

    limit.fill("4")
    page.get_by_label("Due at").fill("25:00")
    page.get_by_label("Greatest age when due").fill("1h")
    page.get_by_role("button", name="Preview").click()
    expect(limit).to_have_accessible_description(re.compile("a duration with its unit, such as"))
    expect(page.get_by_label("Due at")).to_have_accessible_description(re.compile("time of day"))
    expect(page.get_by_role("button", name="Save to")).to_have_count(0)
    picture(page, "mistakes")

    limit.fill("4h")
    page.get_by_label("Due at").clear()
    page.get_by_label("Greatest age when due").clear()
    with page.expect_response("**/api/preview") as answer:
        page.get_by_role("button", name="Preview").click()
    previewed = answer.value.json()
    was, would = (f"{math.floor(10 * kpi_of_march(h * HOUR)) / 10}%" for h in (24, 4))
    expect(page.get_by_label("KPI by month")).to_contain_text(f"2026-03{was} → {would}")
    expect(page.locator("#ui-incident-count")).to_contain_text("3 incidents, where it has had 1")
    expect(page.get_by_label("Diff")).to_contain_text("+          freshness_error_after: 4h")
    picture(page, "preview")
    assert (stored(project), path.read_text()) == (before, SOURCES)
    assert_is_what_the_views_say(previewed["now"], project, "raw.orders")

    page.get_by_role("button", name="Save to models/sources.yml").click()
    saved = page.locator("#ui-preview .ui-message.pass")
    expect(saved).to_contain_text("The next dbt run brings it in")
    picture(page, "saved")
    assert path.read_text() == SOURCES.replace("24h", "4h")
    assert project.current()["orders"]["status"] == "pass"

    project.dbt("run", "--select", "staged", now=NOW)
    project.dbt(*shlex.split(saved.locator("code").inner_text())[1:], now=NOW)
    assert_is_what_the_views_say(previewed["then"], project, "raw.orders")
    page.reload()
    wait_until_read(page)
    if (newer := page.get_by_role("button", name="Show the newer ones")).count():
        click_and_reload(page, newer)  # A busy machine reads slowly, so the page was a kept one.
    expect(page.locator("#table-name .status")).to_contain_text("Error")


def test_an_incident_is_excused_and_maintenance_is_planned_and_withdrawn(project, page):
    reason = "The vendor's <b>outage</b>; {{ 1 + 1 }}"
    incident = page.locator("#table-page").get_by_role("row").filter(has_text="2026-03-03 04:00")
    incident.get_by_role("button", name="Note").click()
    page.get_by_label("Reason").fill(reason)
    page.get_by_label("Excuse this time").check()
    picture(page, "note")
    click_and_reload(page, page.get_by_role("button", name="Save note"))
    incidents = rows_of(project, "incidents", "raw.orders", "started_at")
    assert [row["excused_seconds"] for row in incidents] == [0, 26 * 3600, 0]
    expect(page.locator("#table-page")).to_contain_text(reason)

    page.get_by_role("button", name="Plan maintenance").click()
    page.get_by_label("Reason").fill("Upgrade")
    page.get_by_label("From (UTC)").fill("2026-03-14T22:00")
    page.get_by_role("button", name="Save note").click()
    until = page.get_by_label("Until (UTC)")
    expect(until).to_have_accessible_description(re.compile("not after its start"))
    until.fill("2026-03-15T02:00")
    click_and_reload(page, page.get_by_role("button", name="Save note"))
    [row] = project.view("notes", "state = 'planned' and excuses")
    assert (row["starts_at"], row["ends_at"]) == (utc("03-14 22:00"), utc("03-15 02:00"))

    page.get_by_role("button", name="Withdraw a note").click()
    click_and_reload(page, page.locator(".ui-line", has_text="Upgrade").get_by_role("button"))
    assert sorted(row["state"] for row in project.view("notes")) == ["ended", "withdrawn"]


def test_a_table_with_no_limit_has_its_form_filled_with_the_advice(project, console, page):
    page.goto(f"{console.address}#table/{quote(project.fqn('raw.clicks'))}")
    expect(page.locator("#table-name")).to_contain_text("raw.clicks")
    page.get_by_role("button", name="Edit settings").click()
    expect(page.get_by_label("Warn after")).to_have_value("90m")
    expect(page.get_by_label("Error after")).to_have_value("2h")
    expect(page.get_by_label("Ingestion time")).to_have_value("ingested_at")


def test_a_views_first_schedule_is_previewed_with_its_sources_excuse(project, console):
    parts = {"days": "mon-fri", "at": "09:00, 16:00", "max_age": "90m", "grace": "1h"}
    edited = {f"freshness_schedule.{part}": text for part, text in parts.items()}
    previewed = console.ask("preview", fqn=project.fqn("staged"), edited=edited)
    assert console.ask("save", key=previewed["key"]) == {"file": "models/_freshness.yml"}
    project.operation("rescore", now=NOW, since=str((FIRST - DAY).date()), select="staged")
    assert_is_what_the_views_say(previewed["then"], project, "staged")
    starts = [row["started_at"] for row in rows_of(project, "incidents", "staged", "started_at")]
    assert starts == [utc("03-10 09:00"), utc("03-03 09:00"), utc("02-20 09:00")]


def test_a_file_that_changed_since_its_diff_is_not_written(project, console):
    path, fqn = project.folder / "models/sources.yml", project.fqn("raw.orders")
    previewed = console.ask("preview", fqn=fqn, edited={"freshness_propagate": "when_late"})
    path.write_text(theirs := path.read_text() + "# A colleague's.\n")
    refusal = console.post("save", key=previewed["key"])
    assert refusal.status_code == 409 and "changed since the diff" in refusal.text
    assert path.read_text() == theirs


def test_a_setting_that_yaml_cannot_change_is_refused(project, console):
    edited = {"freshness_error_after": "1h"}
    refusal = console.post("preview", fqn=project.fqn("in_code"), edited=edited)
    assert refusal.status_code == 422 and "models/in_code.sql sets" in refusal.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer é"}, 401),
        ({"Host": "example.test"}, 403),
        ({"Host": "localhost.example.test"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_it_needs_its_token_host_and_origin(console, headers, status):
    for action in ("is_outdated", "settings", "preview", "save", "note", "withdraw"):
        assert console.post(action, headers).status_code == status
    address = console.origin if status == 401 else console.address
    assert requests.get(address, headers=headers, timeout=60).status_code == status


def test_a_bad_request_is_told_why(console):
    for action, body, status, words in [
        ("save", {"key": "../dbt_project.yml"}, 409, "Preview again"),
        ("save", {"key": "a", "path": "b"}, 400, "path"),
        ("preview", {"fqn": "a", "edited": {"materialized": "view"}}, 422, "no field"),
        ("preview", {"fqn": "a", "edited": {"freshness_error_after": 4}}, 400, "edited"),
        ("note", {}, 400, "Missing"),
    ]:
        refusal = console.post(action, **body)
        assert refusal.status_code == status and words in refusal.text


def test_with_a_url_it_only_shows(project, browser):
    with console_of(project, "--url", url_of(project), now=NOW) as console:
        for action in ("settings", "preview", "save", "note", "withdraw"):
            assert console.post(action).status_code == 403
        with browser.new_page() as page:
            page.goto(f"{console.address}#table/{quote(project.fqn('raw.orders'))}")
            expect(page.locator("#ui-settings")).to_contain_text("changes nothing")
            wait_until_read(page)
            expect(page.locator("#table-page .ui-button")).to_have_count(0)


@pytest.mark.only("duckdb")
def test_while_dbt_has_the_file_the_last_page_is_shown_as_old(project, page):
    with held_by_another_process(project.warehouse.path):
        page.wait_for_timeout(5000)  # Until then, what was just read counts as new.
        page.reload()
        expect(page.locator("#ui-edition")).to_contain_text(
            re.compile("were read.*holds the DuckDB")
        )
        expect(page.locator("#table-name")).to_contain_text("raw.orders")
        page.get_by_role("link", name="Delays").click()
        expect(page.locator("#delays h2")).to_be_in_viewport()
        expect(page.locator("#ui-edition")).to_be_in_viewport(ratio=1)
