// Incident history.

function showIncidents() {
  const columns = [linkColumn("Table", "fqn"), wideOnly(statusColumn("Severity", "severity")), ...incidentColumns()];
  const textOf = (row) => [row.fqn, row.root_cause_fqn, row.cause, row.severity].join(" ");
  const list = tableList(report.incidents, textOf, columns, { whenEmpty: "No incident in this period." });
  show("error-chart", errorChart());
  show("incident-list", searchable("Search incidents", { list }), incidentsLeftOut());
}

function incidentColumns() {
  const length = (row) => [!row.ended_at && element("b", null, "Open "), duration(row.duration_seconds)];
  return [
    wideOnly(wordColumn("Cause", "cause")),
    wideOnly(linkColumn("Root cause", "root_cause_fqn")),
    { ...timeColumn("Started", "started_at"), classes: "" },
    { ...durationColumn("Lasted", "duration_seconds"), cell: length },
    ...additions.toIncident.map((cell) => ({ cell, classes: "actions" })),
  ];
}

function incidentsLeftOut() {
  const [kept, total] = [report.incidents.length, report.incidents[0]?.total];
  const message = `This report holds ${number(kept)} of all ${number(total)} incidents. The view freshness_incidents has the rest.`;
  return kept < total && nothing(message);
}

function errorChart() {
  const bars = (name, key, marker) =>
    series(name, report.trend.map((row) => row.day), report.trend.map((row) => row[key]), { type: "bar", marker });
  const hatched = { color: "#e08a1e", pattern: { shape: "/", size: 5, solidity: 0.6 } };
  const traces = [
    bars("Source", "source_error_seconds", { color: BLUE }),
    bars("Pipeline", "pipeline_error_seconds", hatched),
  ];
  if (!traces.some((trace) => largest(trace.y))) return nothing("No table was in error in this period.");
  return chart("Time in error on each day, by cause", traces);
}
