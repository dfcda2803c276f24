// The table-by-day calendar.

const DAY_STATUSES = { p: "pass", w: "warn", e: "error", u: "unchecked", n: "no_limit" };

function showCalendar() {
  const withDays = report.tables.filter((table) => table.period);
  const rows = sorted(
    withDays,
    (table) => (table.status === "no_limit" ? null : table.period.warn_seconds),
    true,
  );
  const dates = ({ period }) =>
    [period.day_numbers[0], period.day_numbers.at(-1)].map((day) => report.dates[day]);
  const facets = { ...tableFacets(), dateLabel: "Days", dates };
  const whenEmpty = "No table has a day of history in this period.";
  show("calendar-legend", calendarLegend());
  showList("calendar", "the calendar", {
    list: { rows, facets, columns: calendarColumns, sort: "-Error days", pageSize: 15, whenEmpty },
  });
}

function calendarColumns(chosen) {
  const days = dayNumbers(chosen);
  const errorDays = ({ period }) =>
    period.day_numbers.filter(
      (day, index) => period.status_letters[index] === "e" && day >= days[0] && day <= days.at(-1),
    ).length;
  return [
    linkColumn("Table", "fqn"),
    numberColumn("Error days", errorDays),
    {
      heading: () => dateScale(days),
      cell: (table) => dayStrip(table.period, days),
      classes: "strip",
    },
    ...days.map((day) => ({
      title: report.dates[day],
      saved: (table) => dayOf(table.period, day).status,
    })),
  ];
}

function dayNumbers({ from, to } = {}) {
  const isWanted = (day) =>
    day >= report.firstDayNumber && !(report.dates[day] < from) && !(report.dates[day] > to);
  return [...report.dates.keys()].filter(isWanted);
}

function dayOf(period, day) {
  const index = period.day_numbers.indexOf(day);
  return { status: DAY_STATUSES[period.status_letters[index]], tenths: period.kpi_tenths[index] };
}

// Like days in a row are one bar, which stays in sight however narrow a day is.
function dayStrip(period, days) {
  const runs = [];
  for (const [position, day] of days.entries()) {
    const { status } = dayOf(period, day);
    if (runs.length && runs.at(-1).status === status) runs.at(-1).length++;
    else runs.push({ status, position, length: 1 });
  }
  const known = runs.filter((run) => run.status);
  const share = (count) => `${(100 * count) / days.length}%`;
  const bars = known.map((run) =>
    element("i", {
      class: `day ${run.status}`,
      style: `left: ${share(run.position)}; width: ${share(run.length)}`,
    }),
  );
  const counts = [...groupBy(known, (run) => run.status)].map(
    ([status, its]) =>
      `${words(status)}: ${counted(
        its.reduce((sum, run) => sum + run.length, 0),
        "day",
      )}`,
  );

  const told = element("output", { class: "note" });
  let picked = days.length;
  function under({ clientX }) {
    const { left, width } = strip.getBoundingClientRect();
    return Math.floor(((clientX - left) / width) * days.length);
  }
  function pick(position) {
    picked = Math.max(0, Math.min(days.length - 1, position));
    fill(told, dayInWords(period, days[picked]));
  }
  const strip = element(
    "div",
    {
      class: `days ${days.length <= 100 ? "divided" : ""}`,
      style: `--day: ${share(1)}`,
      role: "img",
      tabindex: 0,
      "aria-label": counts.join(", "),
      onclick: (event) => pick(under(event)),
      onmousemove: (event) =>
        (strip.title = days[under(event)] == null ? "" : dayInWords(period, days[under(event)])),
      onkeydown: ({ key }) =>
        void (/^Arrow(Left|Right)$/.test(key) && pick(picked + (key === "ArrowLeft" ? -1 : 1))),
    },
    bars,
  );
  return [strip, told];
}

function dayInWords(period, day) {
  const { status, tenths } = dayOf(period, day);
  const kpi = tenths == null ? "" : `, KPI ${percent(tenths / 10)}`;
  return `${dateName(report.dates[day])}: ${status ? words(status) : "no history"}${kpi}`;
}

function dateScale(days) {
  const marks = new Set(
    [days[0], days[Math.floor(days.length / 2)], days.at(-1)].filter((day) => day != null),
  );
  const name = days.length > 180 ? dateName : dayName;
  return element(
    "div",
    { class: "dates" },
    [...marks].map((day) => element("span", null, name(report.dates[day]))),
  );
}

function calendarLegend() {
  return legend(
    Object.fromEntries(
      Object.values(DAY_STATUSES).map((status) => [`day ${status}`, words(status)]),
    ),
  );
}
