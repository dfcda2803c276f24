"""The report in a real browser, used as a person would, against the views that it draws on."""

import shutil
from collections import defaultdict
from datetime import date, datetime, timedelta, timezone
from statistics import mean, median
from urllib.parse import quote
from zoneinfo import ZoneInfo

import duckdb
import pytest
from playwright.sync_api import expect

from companion.driver import command
from dbt_freshness.report import figures
from harness.files import model, select_from, sources
from harness.project import utc
from harness.rows import let_time_pass, load
from report.reading import (
    cells,
    chart_in,
    duration,
    go_to_table,
    of,
    overflowing,
    percent,
    rows_in,
    short,
    write,
)
from report.shop import MARKUP, build_shop, create_reader

NOW = utc("03-10 12:00")
ZONE = ZoneInfo("America/New_York")
MARCH, FEBRUARY = date(2026, 3, 1), date(2026, 2, 1)
HOUR = 3600


@pytest.fixture(scope="module")
def project(browser, new_project):
    return build_shop(new_project, NOW, ZONE.key)


@pytest.fixture(scope="module")
def file(project):
    return write(project, "out/report.html")


@pytest.fixture(scope="module")
def views(project):
    names = ("current", "daily", "monthly", "incidents", "exposures", "arrivals", "partitions")
    return {name: project.view(name) for name in (*names, "restatements", "jobs")}


@pytest.fixture(scope="module")
def tab(open_page, file):
    return open_page(file)


@pytest.fixture
def page(tab):
    """The overview. No test may leave an error, a dialog or a request behind."""
    tab.get_by_role("link", name="Now", exact=True).click()
    yield tab
    complaints, tab.complaints[:] = list(tab.complaints), []
    assert not complaints


def moment(time):
    return f"{time.astimezone(ZONE):%Y-%m-%d %H:%M}"


def test_it_opens_on_what_is_wrong_by_root_cause(page):
    expect(page.locator("#headline")).to_have_text("4 of 9 tables need attention")
    causes = {
        card.locator("h3").inner_text(): (
            set(card.get_by_label("Affected tables").locator("a").all_text_contents()),
            card.get_by_label("Affected exposures").locator("a").all_text_contents(),
            card.locator(".note").inner_text().split(" · ")[:2],
        )
        for card in page.locator(".root-cause").all()
    }
    # The dashboard `board` rests on both.
    assert causes == {
        "raw.prices ✕ Error": (
            {"raw.prices", "analytics.revenue"},
            ["board"],
            ["Cause: source", "Error for 1d 22h"],
        ),
        "analytics.stuck ✕ Error": (
            {"analytics.stuck", "analytics.after_stuck"},
            ["board"],
            ["Cause: pipeline", "Error for 16h"],
        ),
    }
    expect(page.locator(".root-cause").first).to_be_in_viewport()


def test_it_says_when_it_was_made_and_for_what_moment(page):
    made_at = datetime.fromisoformat(page.locator("#made time").get_attribute("datetime"))
    assert timedelta(0) < datetime.now(timezone.utc) - made_at < timedelta(minutes=10)
    expect(page.locator("#made")).to_contain_text(f"{made_at:%b %Y, %H:%M} UTC")
    expect(page.locator("#as-of")).to_contain_text("2026-03-10 08:00 America/New_York")


def test_an_old_report_says_so(page, file, open_page):
    expect(page.locator("#old")).to_be_hidden()
    with open_page(file) as later:
        later.clock.set_system_time(datetime.now(timezone.utc) + timedelta(days=3))
        later.reload()
        expect(later.locator("#old")).to_contain_text("was written 3d")


def test_exposures_show_their_data_as_of(page, views):
    assert set(cells(rows_in(page, "exposures-list"), "Exposure", "Data as of", "Root cause")) == {
        (
            row["label"] or row["exposure_name"],
            moment(row["fresh_at"]),
            short(row["root_cause_fqn"]),
        )
        for row in views["exposures"]
    }


@pytest.mark.parametrize(
    ("kind", "names_of"),
    [
        ("owner", lambda row: [row["owner"] or "(no owner)"]),
        ("tag", lambda row: row["tags"].split(",") if row["tags"] else []),
        ("table", lambda row: [short(row["fqn"])]),
    ],
)
def test_the_scorecard_has_both_months(page, views, kind, names_of):
    scores = defaultdict(lambda: defaultdict(list))
    for row in views["monthly"]:
        for name in names_of(row) if row["kpi_percent"] is not None else []:
            scores[name][row["month"]].append(row["kpi_percent"])
    page.get_by_role("button", name=f"By {kind}").click()
    shown = cells(rows_in(page, "scorecard-list"), kind.title(), "March", "February")
    assert set(shown) == {
        (name, percent(months[MARCH]), percent(months[FEBRUARY])) for name, months in scores.items()
    }
    assert shown == sorted(shown, key=lambda row: float(row[1][:-1]))


def test_the_headline_kpi_is_the_average_of_all_tables(page, views):
    march = [row["kpi_percent"] for row in views["monthly"] if row["month"] == MARCH]
    expected = percent([kpi for kpi in march if kpi is not None])
    expect(page.locator("#tiles").get_by_label("KPI in March")).to_contain_text(expected)


def test_incident_history(page, views):
    shown = cells(rows_in(page, "incidents-list"), "Table", "Started", "Lasted", "Root cause")
    assert sorted(shown) == sorted(
        (
            short(row["fqn"]),
            moment(row["started_at"]),
            ("" if row["ended_at"] else "Open ") + duration(row["duration_seconds"]),
            short(row["root_cause_fqn"]),
        )
        for row in views["incidents"]
    )
    assert [lasted.startswith("Open") for _, _, lasted, _ in shown[:5]] == [True] * 4 + [False]

    drawn, _ = chart_in(page, "error-chart")
    for cause in ("source", "pipeline"):
        expected = defaultdict(float)
        for row in views["daily"]:
            expected[str(row["day"])] += row[f"{cause}_error_seconds"]
        assert drawn[cause.title()] == pytest.approx(expected)
        assert any(expected.values())


def test_rankings(page, views):
    ages = sorted(row["data_age_seconds"] for row in views["current"] if row["basis"] != "static")
    youngest_first = [(duration(age),) for age in ages]
    assert cells(rows_in(page, "most-current-list"), "Data age") == youngest_first
    assert cells(rows_in(page, "least-current-list"), "Data age") == youngest_first[::-1]
    assert cells(rows_in(page, "stopped-list"), "Table", "Usual gap", "Since load") == [
        ("raw.prices", "1d", "3d")
    ]
    recent = cells(rows_in(page, "recently-loaded-list"), "Table", "Since load")
    assert recent[0] == ("analytics.after_stuck", "1h")
    assert recent[-1] == ("analytics.stuck", "2d")


def test_the_calendar_shows_each_days_worst_status_by_shape_and_word(page, views):
    page.get_by_label("Search the calendar").fill("raw.orders")
    strip = page.locator("#calendar-list .days")
    expected = []
    for row in sorted(of(views["daily"], "raw.orders"), key=lambda row: row["day"]):
        worst = next(each for each in ("error", "warn", "pass") if row[f"{each}_seconds"])
        day = f"{row['day'].day} {row['day']:%b %Y}"
        expected.append(f"{day}: {worst.title()}, KPI {percent([row['kpi_percent']])}")
    for day in reversed(expected):
        strip.press("ArrowLeft")
        assert page.locator("#calendar-list output").text_content() == day
    height = "day => getComputedStyle(day).getPropertyValue('--height')"
    error, passed = (strip.locator(f".{each}").first.evaluate(height) for each in ("error", "pass"))
    assert error != passed


@pytest.mark.parametrize("measure", ["data_age", "freshness", "staleness", "ingestion_delay"])
def test_delay_statistics(page, views, measure):
    tabs = page.locator("#delays-list .tabs")
    tabs.get_by_role("button", name=measure.replace("_", " ")).click()
    (shown,) = [row for row in rows_in(page, "delays-list") if row["Table"] == "raw.orders"]
    days = of(views["daily"], "raw.orders")
    for title, name, combine in (
        ("Min", "min", min),
        ("Average", "avg", mean),
        ("Max", "max", max),
    ):
        expected = combine(day[f"{name}_{measure}_seconds"] for day in days)
        assert shown[title] == duration(round(expected))


def test_time_to_insight_is_the_median_of_the_models_jobs(page, views):
    jobs = defaultdict(lambda: defaultdict(list))
    for job in views["jobs"]:
        if short(job["fqn"]).startswith("analytics.") and job["table_name"] != "codes":
            day = str(job["job_ended_at"].astimezone(ZONE).date())
            jobs[day][job["fqn"]].append(job["time_to_insight_seconds"])
    drawn, _ = chart_in(page, "insight-chart")
    assert {day: value for day, value in drawn["Time to insight"].items() if value is not None} == {
        day: pytest.approx(median(map(mean, tables.values()))) for day, tables in jobs.items()
    }


def test_all_tables_can_be_searched_and_sorted(page, views):
    search = page.get_by_label("Search tables")
    search.fill("")
    shown = cells(rows_in(page, "tables-list"), "Table", "Status", "Data age")
    assert {(name, status[2:], age) for name, status, age in shown} == {
        (
            short(row["fqn"]),
            row["status"].replace("_", " ").capitalize(),
            duration(row["data_age_seconds"]),
        )
        for row in views["current"]
    }

    search.fill("SALES core")
    heading = page.locator("#tables-list").get_by_role("button", name="Data age")
    oldest_first = [("analytics.revenue",), ("analytics.totals",)]
    heading.click()
    assert cells(rows_in(page, "tables-list"), "Table") == oldest_first
    heading.press("Enter")
    assert cells(rows_in(page, "tables-list"), "Table") == oldest_first[::-1]
    search.fill("no such thing")
    expect(page.locator("#tables-list")).to_contain_text("Nothing matches")


def test_a_tables_age_is_drawn_against_its_limits(page, views):
    go_to_table(page, "analytics.totals")
    drawn, limits = chart_in(page, "age-chart")
    assert limits == {"Warn after 1d 4h": 28 * HOUR, "Error after 1d 12h": 36 * HOUR}
    for name, prefix in {"Lowest": "min", "Average": "avg", "Highest": "max"}.items():
        days = of(views["daily"], "analytics.totals")
        expected = {str(day["day"]): day[f"{prefix}_data_age_seconds"] for day in days}
        assert drawn[name] == pytest.approx(expected, abs=1)


def test_the_chain_marks_its_slow_hop(page):
    go_to_table(page, "analytics.totals")
    expect(page.locator("#chain .hop")).to_have_text(
        [
            "analytics.facts: waited for its job to start 1h",
            "analytics.totals: waited for its job to start Slowest2h",
            "raw.orders: sent nothing newer 1h",
        ]
    )


def test_arrivals_by_weekday_and_hour(page, project):
    go_to_table(page, "raw.prices")
    arrived = page.locator("#arrivals .arrived").evaluate_all(
        "all => all.map(one => one.title.slice(0, 9))"
    )
    loads = project.column("select ingested_at from raw.prices")
    assert set(arrived) == {f"{load.astimezone(ZONE):%a %H}:00" for load in loads}


def test_lateness_is_drawn_for_each_partition(page, views):
    go_to_table(page, "analytics.facts")
    drawn, limits = chart_in(page, "lateness-chart")
    # Its input is not measured, so the chart cannot vouch for the lookback.
    assert not limits
    expect(page.locator("#lateness-chart")).to_contain_text("set freshness_partitions on its input")
    assert max(drawn["Maximum"].values()) == 92 * HOUR
    columns = {"Median": "lateness_p50", "95%": "lateness_p95", "99%": "lateness_p99"}
    for name, column in columns.items():
        expected = {
            str(row["partition_date"]): row[f"{column}_seconds"]
            for row in views["partitions"]
            if row["row_count"]
        }
        assert drawn[name] == pytest.approx(expected, abs=1)
    expect(page.locator("#lateness-chart")).to_contain_text("3d by event time")


def test_restatements(page, views):
    go_to_table(page, "analytics.facts")
    shown = cells(rows_in(page, "restatements-list"), "Partition", "Rows before", "Rows after")
    assert sorted(shown) == sorted(
        (str(row["partition_start"].date()), str(row["rows_before"]), str(row["rows_after"]))
        for row in views["restatements"]
    )


def test_back_returns_to_the_row_that_was_clicked(page):
    link = page.locator("#stopped-list").get_by_role("link", name="raw.prices")
    link.click()
    expect(page.locator("#table-name")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()


def test_markup_stays_text_and_its_link_can_be_shared(page, project, file, open_page):
    go_to_table(page, f"raw.{MARKUP}")
    assert page.url.endswith(quote(project.fqn(f"raw.{MARKUP}"), safe="()"))
    with open_page(file, "#" + page.url.partition("#")[2]) as shared:
        expect(shared.locator("#table-name")).to_contain_text(MARKUP)
        assert not shared.complaints
    go_to_table(page, "analytics.stuck")
    expect(page.locator("#table-summary")).to_contain_text(MARKUP)
    assert page.locator("img, a[href^='javascript']").count() == 0


def test_a_broken_link_says_so(page, file):
    page.goto(file.as_uri() + "#table/gone%2")
    expect(page.locator("#table-name")).to_have_text("No such table")


def test_it_fits_a_phone(file, open_page):
    with open_page(file, viewport={"width": 360, "height": 740}) as phone:
        chart_in(phone, "error-chart")
        assert not overflowing(phone)
        go_to_table(phone, "analytics.facts")
        chart_in(phone, "age-chart")
        assert not overflowing(phone)
        assert not phone.complaints


def test_a_shorter_period_a_title_and_too_many_incidents(project, views, open_page, monkeypatch):
    monkeypatch.setattr(figures, "MOST_INCIDENTS", 2)  # Open ones are all kept.
    with open_page(write(project, "week.html", "--days", "7", "--title", MARKUP)) as page:
        expect(page.locator("h1")).to_have_text(MARKUP)
        expect(page.locator("#calendar-list .dates")).to_have_text("4 Mar7 Mar10 Mar")
        since = datetime(2026, 3, 4, tzinfo=ZONE)
        total = sum((row["ended_at"] or NOW) > since for row in views["incidents"])
        expect(page.locator("#incidents-list")).to_contain_text(f"4 of all {total} incidents")
        assert not page.complaints


def test_a_file_that_cannot_be_written_gets_a_remedy(project):
    result = command(project, "report", "--output", project.folder)
    assert result.code == 2
    assert "Name another file with --output" in result.err


@pytest.mark.only("postgres")
def test_the_public_views_are_enough(project):
    url = project.warehouse.url(create_reader(project))
    result = command(project, "report", "--url", url, "--output", project.folder / "reader.html")
    assert result.code == 0, result.err
    assert "9 tables" in result.err


def test_an_empty_ledger_and_then_a_first_build(new_project, open_page):
    project = new_project(
        {
            "models/sources.yml": sources(feed={"ingestion_time": "ingested_at"}),
            "models/one.sql": model("select 1 as id", error_after="1d"),
            "models/live.sql": model(select_from("raw.feed"), "view", error_after="1h"),
        }
    )
    load(project, "feed", NOW)
    project.dbt("run", "--select", "package:dbt_freshness")
    with open_page(write(project, "empty.html")) as page:
        expect(page.locator("h2")).to_have_text("Nothing has been recorded yet")
        expect(page.locator("main")).to_contain_text("knows 3 tables")
        expect(page.locator("main")).to_contain_text("dbt-freshness run")
        assert not page.complaints

    project.dbt("run", "--select", "one", "live")
    with open_page(write(project, "first.html")) as page:
        expect(page.locator("#headline")).to_have_text("Every table is within its limits")
        go_to_table(page, "analytics.one")
        assert not {"NaN", "undefined", "null"} & set(page.locator("main").text_content().split())
        assert not page.complaints

    let_time_pass(project, NOW + timedelta(hours=2))
    with open_page(write(project, "unobserved.html")) as page:
        expect(page.locator(".root-cause")).to_contain_text("has not been observed lately")

    load(project, "undated", NOW)
    project.write(
        {
            "models/sources.yml": sources(undated={}),
            "models/live.sql": model(select_from("raw.undated"), error_after="1h"),
        }
    )
    project.dbt("run", now=NOW + timedelta(hours=3))
    with open_page(write(project, "undated.html")) as page:
        expect(page.locator(".root-cause")).to_contain_text("raw.undated cannot be dated")
        go_to_table(page, "analytics.live")
        assert not {"NaN", "undefined", "(null)"} & set(page.locator("main").text_content().split())
        assert not page.complaints


@pytest.mark.only("duckdb")
def test_a_bi_tool_can_hold_a_copy_of_the_file_while_dbt_runs(project, views, tmp_path):
    copy = shutil.copy(project.warehouse.path, tmp_path)
    with duckdb.connect(copy, read_only=True) as tool:
        project.operation("settle", now=NOW)
        statuses = tool.sql("select fqn, status from analytics_freshness.freshness_current")
        assert dict(statuses.fetchall()) == {row["fqn"]: row["status"] for row in views["current"]}
