// Time to insight as a trend, and each table's minimum, average and maximum delays.

// Each measure, and why no table may have it.
const MEASURES = {
  data_age: "No table's age is known.",
  freshness: "No table has an event time. Set freshness_event_time.",
  staleness: "No load has been seen.",
  ingestion_delay: "No table has both freshness_event_time and freshness_ingestion_time.",
};

function showDelays() {
  const seconds = report.trend.map((row) => row.time_to_insight_seconds);
  const whenEmpty = "No model of known age was built in this period.";
  show(
    "insight-chart",
    insightChart(
      report.trend.map((row) => row.day),
      seconds,
      whenEmpty,
    ),
  );
  showList(
    "delays",
    "delays",
    Object.fromEntries(
      Object.keys(MEASURES).map((measure) => [words(measure), delayList(measure)]),
    ),
  );
}

function insightChart(dates, seconds, whenEmpty) {
  if (seconds.every((value) => value == null)) return nothing(whenEmpty);
  const filled = { fill: "tozeroy", fillcolor: "#1f5fbf18", connectgaps: true };
  return chart("Time to insight on each day", [
    lineSeries("Time to insight", dates, seconds, filled),
  ]);
}

function delayList(measure) {
  const [min, avg, max] = ["min", "avg", "max"].map(
    (name) => (table) => table.period?.[`${name}_${measure}_seconds`],
  );
  const rows = report.tables.filter((table) => max(table) != null && table.basis !== "static");
  const longest = largest(rows.map(max));
  const columns = [
    linkColumn("Table", "fqn"),
    pictureColumn((table) =>
      track(longest, ["range", min(table), max(table)], ["point", avg(table)]),
    ),
    durationColumn("Min", min),
    durationColumn("Average", avg),
    durationColumn("Max", max),
  ];
  return { rows, facets: tableFacets(), columns, sort: "-Average", whenEmpty: MEASURES[measure] };
}
