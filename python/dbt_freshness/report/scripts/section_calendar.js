// The table-by-day calendar.

const DAY_STATUSES = { p: "pass", w: "warn", e: "error", u: "unchecked", n: "no_limit" };

function showCalendar() {
  const withDays = report.tables.filter((table) => table.period);
  const byWarnings = sorted(withDays, (table) => (table.status === "no_limit" ? null : table.period.warn_seconds), true);
  const rows = sorted(byWarnings, (table) => table.period.breach_seconds, true);
  const row = (...cells) => element("div", { class: "calendar-row" }, cells);
  const drawRows = (tables) => [
    row(element("span"), dateScale()),
    tables.map((table) => row(tableLink(table.fqn), dayStrip(table.period))),
  ];
  const list = { rows, textOf: tableText, draw: (found) => paged(found, 15, drawRows) };
  show("calendar-list", searchable("Search the calendar", { list }, calendarLegend()));
}

function dayStrip(period) {
  const cells = report.dates.map(() => element("i", { class: "day" }));
  period.day_numbers.forEach((dayNumber, index) => {
    const status = DAY_STATUSES[period.status_letters[index]];
    const tenths = period.kpi_tenths[index];
    const kpi = tenths == null ? "" : `, KPI ${percent(tenths / 10)}`;
    const title = `${dayName(report.dates[dayNumber])}: ${words(status)}${kpi}`;
    cells[dayNumber] = element("i", { class: `day ${status}`, title });
  });
  const counts = [...groupBy(period.status_letters, (letter) => DAY_STATUSES[letter])];
  const summary = counts.map(([status, days]) => `${words(status)}: ${counted(days.length, "day")}`).join(", ");
  return element("div", { class: "days", role: "img", "aria-label": summary }, cells.slice(report.firstDayNumber));
}

function dateScale() {
  const dates = report.dates.slice(report.firstDayNumber);
  const marks = new Set([dates[0], dates[Math.floor(dates.length / 2)], dates.at(-1)]);
  return element("div", { class: "dates" }, [...marks].map((date) => element("span", null, dayName(date))));
}

function calendarLegend() {
  return legend(Object.fromEntries(Object.values(DAY_STATUSES).map((status) => [`day ${status}`, words(status)])));
}
