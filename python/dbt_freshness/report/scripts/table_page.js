// One table's page.

function showTable(fqn) {
  const table = report.tablesByFqn.get(fqn);
  removeCharts(document.getElementById("table-page"));
  document.getElementById("table-details").hidden = !table;
  if (!table) {
    show("table-name", "No such table");
    show("table-summary", nothing(`This report has no table called ${fqn}.`));
    return;
  }
  const { period } = table;
  const dates = period?.day_numbers.map((dayNumber) => report.dates[dayNumber]) ?? [];
  show("table-name", shortName(fqn), " ", statusBadge(table.status));
  show("table-summary", tableFacts(table));
  show("table-tiles", tableTiles(table));
  show("age-chart", ageChart(table, dates));
  show("table-additions", additions.toTable.map((draw) => draw(table)));
  show("table-calendar", period ? [dayStrip(period), dateScale(), calendarLegend()] : nothing("No history yet."));
  show("chain", chain(table));
  show("arrivals", arrivals(table));
  show("lateness-chart", latenessChart(table));
  show("table-insight-chart", insightChart(dates, period?.times_to_insight ?? []));
  show("restatement-list", restatementTable(table));
  show("table-incident-list", incidentTable(table), incidentsLeftOut());
}

function tableFacts(table) {
  const exposures = exposuresOn([table]);
  const facts = {
    "Root cause": table.root_cause_fqn && [tableLink(table.root_cause_fqn), table.cause && ` (${table.cause})`],
    Problem: table.problem,
    Type: [words(table.resource_type), table.materialized].filter(Boolean).join(", "),
    Owner: table.owner,
    Tags: table.tags?.replaceAll(",", ", "),
    Limits: MEASURES.map((measure) => limitsInWords(table, measure)).filter(Boolean).join("; "),
    "Next due": table.next_due_at && moment(table.next_due_at),
    Exposures: exposures.length && exposures.map((each, index) => [index > 0 && ", ", exposureLink(each)]),
    "Cannot be dated": table.unknown_parents && listed(table.unknown_parents).map(shortName).join(", "),
    Caution: table.has_future_rows && "It holds rows dated in the future.",
  };
  const known = Object.entries(facts).filter(([, value]) => value);
  const pair = ([name, value]) => element("div", null, element("dt", null, name), element("dd", null, value));
  return element("dl", { class: "facts" }, known.map(pair));
}

function limitsOn(table, measure) {
  const prefix = measure === "data_age" ? "" : `${measure}_`;
  return ["warn", "error"]
    .map((level) => ({ level, label: `${words(level)} after`, seconds: table[`${prefix}${level}_after_seconds`] }))
    .filter((limit) => limit.seconds != null);
}

function limitsInWords(table, measure) {
  const limits = limitsOn(table, measure).map(({ level, seconds }) => `${level} after ${duration(seconds)}`);
  return limits.length && `${words(measure)}: ${limits.join(", ")}`;
}

function tableTiles(table) {
  const when = (preposition, time) => time && `${preposition} ${moment(time)}`;
  return [
    tile("Data age", duration(table.data_age_seconds), when("as of", table.fresh_at)),
    tile("Since last load", duration(table.staleness_seconds), when("at", table.last_loaded_at)),
    tile("Since newest event", duration(table.freshness_seconds), when("at", table.newest_event_at)),
    kpiTile(report.scorecard.find((score) => score.kind === "table" && score.name === table.fqn)),
  ];
}

function ageChart(table, dates) {
  const { period } = table;
  if (period?.max_data_age_seconds == null) return nothing("This table's age is not known.");
  const edge = { mode: "lines", line: { width: 0 }, showlegend: false };
  const traces = [
    series("Lowest", dates, period.min_ages, edge),
    series("Highest", dates, period.max_ages, { ...edge, fill: "tonexty", fillcolor: "#1f5fbf26" }),
    lineSeries("Average", dates, period.avg_ages),
  ];
  return chart("Data age on each day, against its limits", traces, limitsOn(table, "data_age"));
}

function incidentTable(table) {
  const columns = [statusColumn("Severity", "severity"), ...incidentColumns()];
  return sortableTable(table.incidents, columns, { pageSize: 5, whenEmpty: "None in this report." });
}

function restatementTable(table) {
  const signed = (change) => (change > 0 ? `+${number(change)}` : number(change));
  const columns = [
    column("Partition", "partition_start", moment, ""),
    column("Rewritten", "restated_at", moment, ""),
    wideOnly(wordColumn("By", "reason")),
    wideOnly(numberColumn("Rows before", "rows_before")),
    wideOnly(numberColumn("Rows after", "rows_after")),
    column("Change", "row_change", signed, "number"),
  ];
  return sortableTable(table.restatements, columns, { pageSize: 5, whenEmpty: "None in this period." });
}
