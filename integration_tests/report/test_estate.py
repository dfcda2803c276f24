"""Forty tables with overlapping incidents: every part of the report tells the same story."""

import csv
import io
import re
import unicodedata
from datetime import datetime, timedelta, timezone

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from companion.driver import command
from report.estate import FORMULA, NOW, REASON, ZONE, ago, build_estate
from report.reading import cells, chart_in, duration, of, overflowing, rows_in, short, write

DESKTOP = {"viewport": {"width": 1024, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
HOUR, DAY = 3600, 86400


def marts(*names, every_third_from=None):
    numbers = range(every_third_from, 18, 3) if every_third_from else []
    return {f"analytics.{name}" for name in (*names, *(f"mart_{n:02}" for n in numbers))}


# Each root cause: its own status, its cause, how many hours ago it started, and whom it holds up.
CAUSES = {
    "raw.books": ("error", "source", 12, {"raw.books", *marts("of_books", "dead", "after_dead")}),
    "analytics.dead": ("error", "pipeline", 456, marts("dead", "after_dead")),
    "analytics.stopped": ("error", "pipeline", 100, marts("stopped", "after_stopped", "live")),
    "raw.quiet": ("no_limit", "source", 48, marts("rebuilt", every_third_from=2)),
    "raw.north": ("error", "source", 24, {"raw.north", *marts("both_sides", every_third_from=1)}),
    "raw.south": ("error", "source", 72, {"raw.south", *marts("both_sides")}),
    "raw.slow": ("error", "source", 218, {"raw.slow"}),
    "raw.scheduled": ("error", "source", 7, {"raw.scheduled"}),
    "raw.delayed": ("error", "source", None, {"raw.delayed"}),
    "raw.tenants": ("error", "source", None, {"raw.tenants"}),
}


@pytest.fixture(scope="module")
def project(browser, new_project):
    return build_estate(new_project)


@pytest.fixture(scope="module")
def views(project):
    return {name: project.view(name) for name in ("current", "causes", "incidents", "daily")}


@pytest.fixture(scope="module")
def file(project):
    return write(project, "report.html", "--days", "366")


@pytest.fixture(scope="module")
def tabs(open_page, file):
    return {"desktop": open_page(file, **DESKTOP), "phone": open_page(file, **PHONE)}


@pytest.fixture
def page(tabs, request):
    """The overview with nothing chosen. No test may leave an error or a request behind."""
    tab = tabs[getattr(request, "param", "desktop")]
    go(tab, "now")
    yield tab
    complaints, tab.complaints[:] = list(tab.complaints), []
    assert not complaints


on_both_screens = pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)


def go(page, address):
    page.locator("#loading").wait_for(state="detached")
    page.evaluate(
        """hash => location.hash === hash || new Promise(done => {
            addEventListener("hashchange", () => done(), {once: true});
            location.hash = hash;
        })""",
        f"#{address}",
    )


def badge(status):
    return status.replace("_", " ").capitalize()


def moment(time):
    return f"{time.astimezone(ZONE):%Y-%m-%d %H:%M}"


def cards(page):
    box = page.locator("#causes-list")
    while (more := box.get_by_role("button", name="Show more")).count():
        more.first.click()
    found = box.locator(".root-cause:has(h3 a)").evaluate_all(
        """cards => cards.map(card => [
            ...["h3 a", "h3 .status", ".note"].map(part => card.querySelector(part).textContent),
            [...card.querySelectorAll("[aria-label='Affected tables'] a")].map(a => a.textContent),
        ])"""
    )
    return {name: (status[2:], facts, set(held)) for name, status, facts, held in found}


def facts(page):
    terms, values = (page.locator(f".facts {tag}").all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(terms, values, strict=True))


def saved(page, id):
    with page.expect_download() as download:
        page.locator(f"#{id}").get_by_role("button", name="Save CSV").click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))


def test_the_view_has_every_cause_with_its_own_start(views):
    rows = views["causes"]
    assert {
        (short(row["root_cause_fqn"]), row["root_status"], row["cause"], row["started_at"])
        for row in rows
    } == {(name, *its[:2], its[2] and ago(its[2])) for name, its in CAUSES.items()}
    assert sorted((short(row["root_cause_fqn"]), short(row["fqn"])) for row in rows) == sorted(
        (name, held) for name, its in CAUSES.items() for held in its[3]
    )
    assert {row["fqn"]: row["root_cause_fqn"] for row in rows if row["is_first"]} == {
        row["fqn"]: row["root_cause_fqn"] for row in views["current"] if row["root_cause_fqn"]
    }


@on_both_screens
def test_the_tiles_and_the_root_causes_agree_with_the_views(page, views):
    troubled = [row for row in views["current"] if row["status"] not in ("pass", "no_limit")]
    expect(page.locator("#headline")).to_have_text(f"{len(troubled)} of 40 tables need attention")
    tiles = page.locator("#tiles strong").all_text_contents()
    assert (tiles[0], tiles[2]) == (str(len(CAUSES)), str(len(views["incidents"])))

    shown = cards(page)
    assert {name: (status, held) for name, (status, _, held) in shown.items()} == {
        name: (badge(its[0]), its[3]) for name, its in CAUSES.items()
    }
    assert shown["raw.books"][1] == "Cause: source · Error for 12h"
    assert shown["analytics.dead"][1] == "Cause: pipeline · Error for 19d · owner: sales"
    assert shown["raw.quiet"][1] == "Cause: source · holding others up for 2d"


@on_both_screens
def test_the_lists_and_every_tables_page_agree_with_the_views(page, views):
    listed = {row["Table"]: row for row in rows_in(page, "tables-list")}
    incidents = rows_in(page, "incidents-list")
    assert sorted(cells(incidents, "Table", "Started", "Cause", "Root cause")) == sorted(
        (short(r["fqn"]), moment(r["started_at"]), badge(r["cause"]), short(r["root_cause_fqn"]))
        for r in views["incidents"]
    )
    assert len(listed) == len(views["current"]) == 40
    for table in views["current"]:
        name = short(table["fqn"])
        go(page, f"table/{name}")
        seen = page.evaluate(
            """() => {
                const texts = (all) => [...document.querySelectorAll(all)].map(e => e.textContent);
                document.querySelectorAll("#table-page .more").forEach(more => more.click());
                return {
                    status: texts("#table-name .status")[0],
                    age: texts("#table-tiles strong")[0],
                    held: texts("#held-list td:first-child"),
                    started: texts("#history-list [data-title=Started]"),
                    words: document.getElementById("table-page").innerText.split(/\\s+/),
                };
            }"""
        )
        assert seen["status"] == listed[name]["Status"]
        assert seen["status"][2:] == badge(table["status"])
        if table["fresh_at"]:
            assert seen["age"] == listed[name]["Data age"] == duration(table["data_age_seconds"])
        assert set(seen["held"]) == (CAUSES[name][3] if name in CAUSES else set()) - {name}
        assert seen["started"] == [row["Started"] for row in incidents if row["Table"] == name]
        told = facts(page)
        assert told.get("Breach", "none") == listed[name]["Breach"]
        assert set(re.findall(r"(\S+) \(", told.get("Root cause", ""))) == {
            root for root, its in CAUSES.items() if name in its[3]
        }
        assert not {"NaN", "undefined", "null", "\N{EN DASH}"} & set(seen["words"][6:]) - (
            {"\N{EN DASH}"} if table["status"] == "no_limit" else set()
        ), name


def test_a_warning_that_became_an_error_has_both_times_everywhere(page, project):
    both = "Error for 2h, in breach for 9d 2h"
    assert both in cards(page)["raw.slow"][1]
    (incident,) = (row for row in rows_in(page, "incidents-list") if row["Table"] == "raw.slow")
    assert (incident["Lasted"], incident["In error"]) == ("Open 9d 2h", "2h")
    go(page, "table/raw.slow")
    assert facts(page)["Breach"] == both
    assert "In breach for 9d 2h, in error for 2h." in command(project, "status", "raw.slow").out


def test_a_page_opens_with_why_it_has_its_status(page):
    over = "over the error limit of"
    reasons = {
        "dead": f"Its data is 20d old, {over} 1d, because nothing newer has landed in raw.books,"
        " and no job has updated it.",
        "both_sides": f"Its data is 4d old, {over} 1d, because nothing newer has landed in"
        " raw.south or raw.north.",
        "raw.delayed": f"Its ingestion delay is 3h, {over} 1h.",
        "raw.weekly": "Its data is 3d old, and it is within all its limits.",
        "raw.quiet": "Its data is 3d old, and it has no limit to be judged by.",
        "unbuilt": "It is declared, and no build or load of it has been recorded.",
        "raw.scheduled": "Its schedule wanted newer data 7h ago, because nothing newer has landed.",
    }
    for name, reason in reasons.items():
        go(page, f"table/{name}")
        expect(page.locator("#why")).to_have_text(reason)
    assert facts(page)["Schedule"] == (
        "Due at 06:00 (Europe/Paris) on Mon to Fri, with data at most 12h old, and 1h of grace,"
        " except on 12-24 to 12-26."
    )


@pytest.mark.parametrize(
    ("table", "slowest"),
    [
        ("stopped", "analytics.stopped: not built since"),
        ("after_stopped", "analytics.stopped: not built since"),
        ("live", "analytics.stopped: not built since"),
        ("rebuilt", "raw.quiet: sent nothing newer"),
        ("mart_02", "raw.quiet: sent nothing newer"),
    ],
)
def test_the_slowest_step_is_the_one_that_stalled(page, table, slowest):
    go(page, f"table/{table}")
    expect(page.locator("#chain .hop:has(.status)")).to_contain_text(slowest)


def test_status_has_the_same_causes_steps_and_notes(project):
    (line,) = (row for row in command(project, "status").out.splitlines() if ".dead " in row[:16])
    assert line.rstrip().endswith("raw.books, analytics.dead")
    told = command(project, "status", "both_sides").out
    assert "Look at raw.south first.\nCause: source. Look at raw.north too." in told
    assert "Slowest: raw.south, sent nothing newer: 3d 23h." in told
    told = command(project, "status", "raw.north").out
    assert "It holds up 7 tables" in told and REASON in told


def test_alerts_have_the_same_causes_and_starts(project):
    told = command(project, "alert", "--dry-run").err
    messages = {
        short(text.split()[0]): text for text in re.split(r"^ERROR: ", told, flags=re.M)[1:]
    }
    for name in ("raw.books", "analytics.dead", "raw.quiet", "raw.south"):
        _, _, hours, held = CAUSES[name]
        assert f"Late since {moment(ago(hours))} " in messages[name]
        assert f"{len(held)} tables affected" in messages[name]


def test_groups_and_notes_are_on_their_tables_pages(page):
    go(page, "table/raw.tenants")
    assert cells(rows_in(page, "groups-list"), "Group", "Status", "Data age") == [
        ("<b>bolt</b>", "✕ Error", "2d 2h"),
        ("acme", "✓ Pass", "2h"),
    ]
    go(page, "table/raw.north")
    expect(page.locator("#groups-list")).to_be_hidden()
    assert cells(rows_in(page, "notes-list"), "Reason", "From", "Until", "Excuses", "By") == [
        (REASON, moment(ago(30)), moment(ago(-30)), "Yes", "ana")
    ]
    go(page, "table/mart_01")
    expect(page.locator("#table-summary .remark")).to_have_text(f"Excused: {REASON}")
    assert rows_in(page, "history-list")[0]["Notes"] == f"Excused · {REASON}"


def test_a_row_that_a_window_lost_is_above_its_lookback(page, project):
    rows = [
        project.value(f"select count(*) from {t}") for t in ("raw.events", "analytics.by_event")
    ]
    assert rows[0] - rows[1] == 1
    go(page, "table/by_event")
    drawn, limits = chart_in(page, "lateness-chart")
    assert limits == {"Lookback 2d": 2 * DAY}
    assert drawn["Maximum"]["2026-02-28"] == 0
    assert drawn["Maximum in its input"]["2026-02-28"] == 238 * HOUR

    go(page, "table/by_arrival")
    assert chart_in(page, "lateness-chart")[1] == {}
    assert facts(page)["Lookback"] == "3d by ingestion time"


def test_a_restated_day_keeps_its_name_in_another_zone(page):
    go(page, "table/by_event")
    assert cells(rows_in(page, "restatements-list"), "Partition", "Change")[0] == (
        "2026-03-09",
        "+1",
    )


def test_an_empty_part_gives_its_true_reason(page):
    for table, part, reason in [
        ("live", "arrivals", "A view is not loaded"),
        ("unbuilt", "age-chart", "Nothing has been recorded"),
        ("raw.quiet", "history-list", "It has no limit to break"),
        ("raw.punctual", "history-list", "It broke no limit"),
        ("raw.punctual", "table-insight-chart", "It is only observed"),
        ("dead", "restatements-list", "Only a model that uses insert_overwrite_window"),
    ]:
        go(page, f"table/{table}")
        expect(page.locator(f"#{part}")).to_contain_text(reason)


def test_a_new_weekly_feed_has_not_stopped(page):
    stopped = {row["Table"] for row in rows_in(page, "stopped-list")}
    sources = {f"raw.{name}" for name in ("books", "quiet", "north", "south", "slow", "scheduled")}
    assert stopped == sources | marts("dead", "stopped")


def test_a_search_matches_what_the_rows_show(page, project, views):
    def found(noun, text):
        page.get_by_label(f"Search {noun}", exact=True).fill(text)
        return sorted(row["Table"] for row in rows_in(page, f"{noun}-list"))

    def names(view, wanted):
        return sorted(short(row["fqn"]) for row in views[view] if wanted(row))

    assert found("incidents", "open") == names("incidents", lambda row: not row["ended_at"])
    assert found("incidents", "growth") == names("incidents", lambda row: row["owner"] == "growth")
    assert found("incidents", "2026-02") == names(
        "incidents", lambda row: moment(row["started_at"]).startswith("2026-02")
    )
    assert found("tables", "source") == names("current", lambda row: ".raw." in row["fqn"])
    assert found("tables", project.fqn("raw.slow")) == ["raw.slow"]

    found("tables", "")
    page.locator("#tables-list").get_by_role("button", name="Data age").click()
    expect(page.locator("#tables-list tbody tr")).to_have_count(40)


@on_both_screens
def test_filters_and_sort_live_in_the_address_and_are_saved(page, views, file, open_page):
    box = page.locator("#incidents-list")
    box.get_by_role("button", name="Filter").click()
    box.get_by_label("Owner", exact=True).select_option(FORMULA)
    box.get_by_label("Tag", exact=True).select_option("core_eu")
    box.get_by_label("Status", exact=True).select_option("error")
    box.get_by_label("Open from").fill("2026-02-12")
    box.get_by_label("Open to").fill("2026-03-08")
    box.get_by_role("button", name="Lasted").click()
    expected = [
        row
        for row in views["incidents"]
        if row["owner"] == FORMULA
        and moment(row["started_at"]) < "2026-03-09"
        and moment(row["ended_at"] or NOW) > "2026-02-12"
    ]
    assert 1 < len(expected) < sum(row["owner"] == FORMULA for row in views["incidents"])
    shown = rows_in(page, "incidents-list")
    rows = saved(page, "incidents-list")
    assert cells(rows, "Table") == cells(shown, "Table")
    assert sorted(cells(rows, "Table", "Owner", f"Started ({ZONE.key})")) == sorted(
        (short(row["fqn"]), f"'{FORMULA}", moment(row["started_at"])) for row in expected
    )
    longest_first = sorted((row["duration_seconds"] for row in expected), reverse=True)
    assert [row["Lasted (seconds)"] for row in rows] == longest_first

    with open_page(file, "#" + page.url.partition("#")[2], **DESKTOP) as shared:
        assert rows_in(shared, "incidents-list") == shown
        expect(shared.locator("#incidents h2")).to_be_in_viewport()
    page.get_by_role("link", name="Rankings").click()
    assert rows_in(page, "incidents-list") == shown
    box.get_by_role("button", name="Clear").click()
    assert len(rows_in(page, "incidents-list")) == len(views["incidents"])


def test_a_tag_is_matched_whole(page, views):
    go(page, "tables?tables.tag=core")
    assert {row["Table"] for row in rows_in(page, "tables-list")} == {
        short(row["fqn"]) for row in views["current"] if row["tags"] == "core"
    }


def test_a_printout_has_every_row_and_column_and_names_its_filter(file, open_page, views):
    with open_page(file, "#now?least-current.owner=ops", **DESKTOP) as page:
        page.locator("#error-chart").scroll_into_view_if_needed()
        page.wait_for_function("() => window.Plotly")
        # After the page's own listener, this sees what goes to the printer.
        page.evaluate(
            """addEventListener("beforeprint", () => window.printed = {
                cells: [...document.querySelectorAll("#overview td")].map(td => td.textContent),
                charts: [...document.querySelectorAll(".chart .main-svg:first-child")]
                    .map(svg => +svg.getAttribute("width")),
            })"""
        )
        sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
        printed = page.evaluate("printed")
        expect(page.locator("#tables-list tbody tr")).to_have_count(20)
        page.set_viewport_size({"width": 703, "height": 1000})  # A4, less its margins.
        page.emulate_media(media="print")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert not overflowing(page)
        assert not page.complaints

    def squeezed(text):
        return re.sub(r"[\s?]|[^\x00-\x7f]", "", unicodedata.normalize("NFKC", text))

    text = squeezed("".join(sheet.extract_text() for sheet in sheets))
    history = text[text.index("Openincidentsfirst") : text.index("Rankings")]
    for row in views["incidents"]:
        cause = f"{badge(row['severity'])}{badge(row['cause'])}{short(row['root_cause_fqn'])}"
        line = f"{short(row['fqn'])}{row['owner'] or 'none'}{cause}{moment(row['started_at'])}"
        assert squeezed(line) in history
    all_tables = text[text.index("Alltables") :]
    for row in views["current"]:
        assert squeezed(short(row["fqn"]) + badge(row["status"])) in all_tables
    assert [cell for cell in printed["cells"] if squeezed(cell) not in text] == []
    assert "6of39rowsowner:ops" in text and "Showmore" not in text
    assert len(printed["charts"]) == 2 and max(printed["charts"]) < 703


@pytest.mark.parametrize("page", ["phone"], indirect=True)
def test_a_phone_hides_no_fact(page):
    hidden = """[...document.querySelectorAll("main > :not([hidden]) td[data-title]")]
        .filter(td => td.textContent && !td.offsetWidth).map(td => td.dataset.title)"""
    for address in ("now", "table/raw.north", "table/by_event"):
        go(page, address)
        assert page.evaluate(hidden) == []
        assert not overflowing(page)

    go(page, "calendar?calendar.search=mart_00&calendar.from=2026-02-10&calendar.to=2026-02-19")
    strip = page.locator("#calendar-list .days")
    # Its outage began 628 hours ago, on the third of these ten days.
    strip.tap(position={"x": strip.bounding_box()["width"] * 0.25, "y": 10})
    expect(page.locator("#calendar-list output")).to_contain_text("12 Feb 2026: Error")


@on_both_screens
def test_in_a_year_every_error_day_shows(page, views):
    days = of(views["daily"], "analytics.mart_00")
    errors = [row["day"] for row in days if row["error_seconds"]]
    assert len(days) >= 365 and min(errors).year == 2025
    go(page, "calendar?calendar.search=mart_00")
    places = page.locator("#calendar-list .days").evaluate(
        """strip => [...strip.querySelectorAll(".error")].map(bar => [
            bar.offsetWidth, bar.offsetLeft / strip.offsetWidth, bar.offsetWidth / strip.offsetWidth
        ])"""
    )
    first = min(row["day"] for row in days)
    assert min(pixels for pixels, _, _ in places) >= 2
    for day in errors:
        share = ((day - first).days + 0.5) / len(days)
        assert any(left - 0.005 < share < left + width + 0.005 for _, left, width in places)
    (row,) = saved(page, "calendar-list")
    assert [day for day, status in row.items() if status == "error"] == sorted(map(str, errors))


def test_going_back_returns_to_the_place_that_was_left(page):
    go(page, "rankings?stopped.sort=Table")
    link = page.locator("#stopped-list").get_by_role("link", name="analytics.dead")
    for go_back in (page.go_back, lambda: page.locator("#back").press("Enter")):
        link.press("Enter")
        expect(page.locator("#table-name")).to_be_focused()
        go_back()
        expect(link).to_be_in_viewport()
        expect(link).to_be_focused()
        assert page.url.endswith("stopped.sort=Table")


def test_a_chart_zooms_and_the_usual_hour_stands_out(page):
    def axis():
        return page.locator("#age-chart .chart").evaluate("chart => chart.layout.yaxis")

    go(page, "table/dead")
    chart_in(page, "age-chart")
    whole = axis()
    for _ in range(2):
        page.locator("#age-chart").get_by_role("button", name="Zoom in").click()
    expect(page.locator("#age-chart .ytick").nth(1)).to_have_text("12h")
    assert axis()["range"][1] == pytest.approx(whole["range"][1] / 9)
    page.locator("#age-chart").get_by_role("button", name="Reset").click()
    expect(page.locator("#age-chart .ytick")).to_have_text(whole["ticktext"])

    go(page, "table/raw.punctual")
    usual, once = (
        page.get_by_title(title).evaluate(
            "hour => parseFloat(getComputedStyle(hour, ':after').width)"
        )
        for title in ("Sat 06:00: 6 of 6 days", "Sat 09:00: 1 of 6 days")
    )
    assert usual > 2 * once


def test_an_old_report_says_so_wherever_it_is_opened(file, open_page):
    with open_page(file, "#delays", **PHONE) as later:
        later.clock.set_system_time(datetime.now(timezone.utc) + timedelta(days=3))
        later.reload()
        expect(later.locator("#delays h2")).to_be_in_viewport()
        expect(later.locator("#old")).to_be_in_viewport(ratio=1)
        expect(later.locator("#old")).to_contain_text("was written 3d")
