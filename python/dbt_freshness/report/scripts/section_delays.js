// Time to insight as a trend, and each table's minimum, average and maximum delays.

const MEASURES = ["data_age", "freshness", "staleness", "ingestion_delay"];

function showDelays() {
  const seconds = report.trend.map((row) => row.time_to_insight_seconds);
  show("insight-chart", insightChart(report.trend.map((row) => row.day), seconds));
  const lists = Object.fromEntries(MEASURES.map((measure) => [words(measure), delayList(measure)]));
  show("delay-list", searchable("Search delays", lists));
}

function insightChart(dates, seconds) {
  if (seconds.every((value) => value == null)) return nothing("No job has been recorded in this period.");
  const filled = { fill: "tozeroy", fillcolor: "#1f5fbf18", connectgaps: true };
  return chart("Time to insight on each day", [lineSeries("Time to insight", dates, seconds, filled)]);
}

function delayList(measure) {
  const [min, avg, max] = ["min", "avg", "max"].map((name) => (table) => table.period?.[`${name}_${measure}_seconds`]);
  const tables = report.tables.filter((table) => max(table) != null && table.basis !== "static");
  const longest = largest(tables.map(max));
  const columns = [
    linkColumn("Table", "fqn"),
    pictureColumn((table) => track(longest, ["range", min(table), max(table)], ["point", avg(table)])),
    durationColumn("Min", min),
    durationColumn("Average", avg),
    durationColumn("Max", max),
  ];
  return tableList(tables, tableText, columns, {
    order: { title: "Average", descending: true },
    whenEmpty: "No table has this measure. It needs freshness_event_time or freshness_ingestion_time.",
  });
}
