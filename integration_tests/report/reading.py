"""Writing a report, and reading its pages as a person would."""

import math
from statistics import mean

from playwright.sync_api import expect

from companion.driver import command
from dbt_freshness.console.durations import format_duration


def write(project, name, *options):
    path = project.folder / name
    result = command(project, "report", "--output", path, *options)
    assert result.code == 0, result.err
    return path


def short(fqn):
    return fqn.split(".", 1)[1] if fqn else "none"


def of(rows, name):
    return [row for row in rows if short(row["fqn"]) == name]


def duration(seconds):
    return format_duration(seconds) or "unknown"


def percent(values):
    return f"{math.floor(mean(values) * 10 + 1e-6) / 10:.1f}%"


def rows_in(page, id):
    """A list's rows by column title, once all of it is shown."""
    box = page.locator(f"#{id}")
    box.locator("table").wait_for()
    while (more := box.get_by_role("button", name="Show more")).count():
        more.click()
    titles, *rows = box.locator("tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )
    return [dict(zip(titles, row, strict=True)) for row in rows]


def cells(rows, *titles):
    return [tuple(row[title] for title in titles) for row in rows]


def chart_in(page, id):
    """Scrolls to a chart, and gives what Plotly drew: each series by date, and each limit."""
    page.locator(f"#{id}").scroll_into_view_if_needed()
    page.locator(f"#{id} .trace path").first.wait_for(state="attached")
    series, limits = page.locator(f"#{id} .chart").evaluate(
        "chart => [chart.data, chart.layout.shapes ?? []]"
    )
    drawn = {each["name"]: dict(zip(each["x"], each["y"], strict=True)) for each in series}
    return drawn, {limit["name"]: limit["y0"] for limit in limits}


def go_to_table(page, name):
    page.get_by_role("link", name="All tables", exact=True).click()
    page.get_by_label("Search tables").fill("")
    page.locator("#tables-list a").filter(has_text=name).first.click()
    expect(page.locator("#table-name")).to_contain_text(name)


def overflowing(page):
    """The text of whatever is wider than the box that it is in."""
    return page.evaluate(
        """[...document.querySelectorAll(".card, html")]
            .filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText)"""
    )
