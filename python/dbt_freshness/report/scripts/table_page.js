// One table's page.

function showTable(name) {
  const [table, ...others] = tablesCalled(name);
  const isFound = table != null && !others.length;
  removeCharts(document.getElementById("table-page"));
  document.getElementById("table-details").hidden = !isFound;
  if (!isFound) {
    show("table-name", table ? "Which table?" : "No such table");
    show(
      "table-summary",
      table
        ? chips("table", [table, ...others], tableChip, "found")
        : nothing(`This report has no table called ${name}.`),
    );
    return;
  }
  const { period } = table;
  const dates = period?.day_numbers.map((dayNumber) => report.dates[dayNumber]) ?? [];
  const days = dayNumbers();
  const noHistory = noLoads(table) ?? "It has no history in this period.";
  show("table-name", shortName(table.fqn), " ", statusBadge(table.status));
  show(
    "table-summary",
    element("p", { id: "why", class: `why ${table.status}` }, table.why),
    noteOn(table),
    tableFacts(table),
  );
  show("table-tiles", tableTiles(table));
  show("age-chart", ageChart(table, dates));
  show(
    "table-additions",
    additions.toTable.map((draw) => draw(table)),
  );
  show(
    "table-calendar",
    period ? [dayStrip(period, days), dateScale(days), calendarLegend()] : nothing(noHistory),
  );
  show("chain", chain(table));
  show("arrivals", arrivals(table));
  show("lateness-chart", latenessChart(table));
  show("table-insight-chart", insightChart(dates, period?.times_to_insight ?? [], noJobs(table)));
  showTableLists(table);
}

// Why a table has no loads, no age or no jobs to show, if that lies in what it is.
function noLoads({ status, materialized }) {
  if (status === "never_built") return "Nothing has been recorded for it.";
  return materialized === "view"
    ? "A view is not loaded: it reads its parents when it is queried."
    : null;
}

function noAge(table) {
  if (table.basis === "static") return "It is static, so its age does not count.";
  if (table.status === "never_built") return noLoads(table);
  return table.fresh_at ? null : "Its age is not known.";
}

function noJobs(table) {
  const isObserved = table.resource_type === "source" && table.basis !== "loader";
  return (
    noLoads(table) ??
    (isObserved
      ? "It is only observed: no loader reports its jobs."
      : (noAge(table) ?? "It had no job in this period."))
  );
}

function hasLimit(table) {
  return (
    table.schedule != null ||
    limitsInWords(table).length > 0 ||
    ["pass", "warn", "error"].includes(table.status)
  );
}

function tableFacts(table) {
  const exposures = exposuresOn([table]);
  const inLine = (items, draw) =>
    items.length > 0 && items.map((each, index) => [index > 0 && ", ", draw(each)]);
  const facts = {
    Breach: lasting(table),
    "Root cause": inLine(table.causes, (row) => [
      tableLink(row.root_cause_fqn),
      row.cause && ` (${row.cause})`,
    ]),
    Failure: table.failure && `${table.failure} First at ${moment(table.failed_at)}.`,
    Problem: table.problem && !table.why.includes(table.problem.slice(1, -1)) && table.problem,
    Type: [words(table.resource_type), table.materialized].filter(Boolean).join(", "),
    Age: table.dated_by,
    Owner: table.owner,
    Tags: table.tags?.replaceAll(",", ", "),
    Limits: limitsInWords(table).join("; "),
    Schedule: table.schedule,
    [table.next_due_at < report.checked_at ? "Was due" : "Next due"]:
      table.next_due_at && moment(table.next_due_at),
    Lookback: table.lookback_basis && lookbackInWords(table),
    Exposures: inLine(exposures, exposureLink),
    "Cannot be dated": inLine(listed(table.unknown_parents), tableLink),
    Caution: table.has_future_rows && "It holds rows dated in the future.",
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  const pair = ([name, value]) =>
    element("div", null, element("dt", null, name), element("dd", null, value));
  return element("dl", { class: "facts" }, known.map(pair));
}

function limitsOn(table, measure) {
  const prefix = measure === "data_age" ? "" : `${measure}_`;
  return ["warn", "error"]
    .map((level) => ({
      level,
      label: `${words(level)} after`,
      seconds: table[`${prefix}${level}_after_seconds`],
    }))
    .filter((limit) => limit.seconds != null);
}

function limitsInWords(table) {
  return Object.keys(MEASURES).flatMap((measure) => {
    const limits = limitsOn(table, measure).map(
      ({ level, seconds }) => `${level} after ${duration(seconds)}`,
    );
    return limits.length ? [`${words(measure)}: ${limits.join(", ")}`] : [];
  });
}

function tableTiles(table) {
  const since = (label, seconds, note, whyNot) =>
    seconds == null ? tile(label, "None", whyNot) : tile(label, duration(seconds), note);
  const delay =
    table.ingestion_delay_seconds != null &&
    `, ingestion delay ${duration(table.ingestion_delay_seconds)}`;
  return [
    since("Data age", table.data_age_seconds, `as of ${moment(table.fresh_at)}`, noAge(table)),
    since(
      "Since last load",
      table.staleness_seconds,
      `at ${moment(table.last_loaded_at)}`,
      noLoads(table) ?? "No load has been seen.",
    ),
    since(
      "Since newest event",
      table.freshness_seconds,
      [`at ${moment(table.newest_event_at)}`, delay],
      "No event time has been read.",
    ),
    kpiTile(
      report.scorecard.find((score) => score.kind === "table" && score.name === table.fqn),
      hasLimit(table),
    ),
  ];
}

function ageChart(table, dates) {
  const { period } = table;
  if (period?.max_data_age_seconds == null)
    return nothing(noAge(table) ?? "It has no history in this period.");
  const edge = { mode: "lines", line: { width: 0 }, showlegend: false };
  const traces = [
    series("Lowest", dates, period.min_ages, edge),
    series("Highest", dates, period.max_ages, { ...edge, fill: "tonexty", fillcolor: "#1f5fbf26" }),
    lineSeries("Average", dates, period.avg_ages),
  ];
  return chart("Data age on each day, against its limits", traces, limitsOn(table, "data_age"));
}
