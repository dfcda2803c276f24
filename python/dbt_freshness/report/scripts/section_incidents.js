// Incident history.

function showIncidents() {
  const list = incidentList(report.incidents, [
    linkColumn("Table", "fqn"),
    textColumn("Owner", "owner"),
  ]);
  const whenEmpty = report.hasLimits
    ? "No table broke a limit in this period."
    : "No table has a limit to break.";
  show("error-chart", errorChart());
  const facets = { ...list.facets, owner: ownersOf, tag: tagsOf };
  showList("incidents", "incidents", {
    list: { ...list, facets, whenEmpty, leftOut: leftOut(report.incidents, "incidents") },
  });
}

function incidentList(rows, firstColumns) {
  const length = (seconds, row) => `${row.ended_at ? "" : "Open "}${duration(seconds)}`;
  const remarks = (row) => [
    row.is_excused ? "Excused" : row.excused_seconds && `${duration(row.excused_seconds)} excused`,
    row.failed_check !== "data_age" && row.failed_check && `Check: ${row.failed_check}`,
    row.failed_node && `${row.failed_node} failed`,
    row.notes,
  ];
  const remark = (row) => remarks(row).filter(Boolean).join(" · ") || null;
  const columns = [
    ...firstColumns,
    statusColumn("Severity", "severity"),
    wordColumn("Cause", "cause"),
    linkColumn("Root cause", "root_cause_fqn"),
    timeColumn("Started", "started_at"),
    { ...timeColumn("Ended", "ended_at", { whenBlank: "" }), cell: null, text: null },
    figureColumn("Lasted", "duration_seconds", length, { unit: "seconds" }),
    durationColumn("In error", (row) => row.error_seconds || null, { whenBlank: "never" }),
    ...(rows.some(remark) ? [textColumn("Notes", remark, { whenBlank: "" })] : []),
    ...additions.toIncident.map((cell) => ({ cell, classes: "actions" })),
  ];
  const dates = (row) => [row.started_at, row.ended_at ?? report.checked_at];
  return { rows, columns, facets: { status: (row) => [row.severity], dateLabel: "Open", dates } };
}

// How long a table has had its status, and its incident if that is longer.
function lasting({ status, openIncident: incident }) {
  if (!incident) return null;
  const whole = duration(incident.duration_seconds);
  if (status === "missing") return `In breach for ${whole}`;
  const inStatus = `${words(status)} for ${duration(secondsSince(incident.status_changed_at))}`;
  return incident.status_changed_at === incident.started_at
    ? inStatus
    : `${inStatus}, in breach for ${whole}`;
}

// The notes that hold now on a table or on its root cause.
function noteOn(table) {
  return (
    table?.notes &&
    element(
      "p",
      { class: "remark" },
      element("b", null, table.is_excused ? "Excused: " : "Note: "),
      table.notes,
    )
  );
}

function errorChart() {
  const bars = (name, key, marker) =>
    series(
      name,
      report.trend.map((row) => row.day),
      report.trend.map((row) => row[key]),
      { type: "bar", marker },
    );
  const hatched = { color: "#e08a1e", pattern: { shape: "/", size: 5, solidity: 0.6 } };
  const traces = [
    bars("Source", "source_error_seconds", { color: BLUE }),
    bars("Pipeline", "pipeline_error_seconds", hatched),
  ];
  if (!traces.some((trace) => largest(trace.y)))
    return nothing("No table was in error in this period.");
  return chart("Time in error on each day, by cause", traces);
}
