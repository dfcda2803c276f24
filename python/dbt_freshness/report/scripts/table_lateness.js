// How late a table's rows come, against how far back its runs look.

const LATENESS_LINES = [
  ["Median", "lateness_p50", { color: "#1f5fbf", width: 2.5 }, "circle"],
  ["95%", "lateness_p95", { color: "#5b93de", width: 1.5 }, "square"],
  ["99%", "lateness_p99", { color: "#8a63c9", width: 1.5, dash: "dash" }, "diamond"],
  ["Maximum", "reload_lag", { color: "#16202e", width: 1, dash: "dot" }, "triangle-up"],
  ["Maximum in its input", "input_reload_lag", { color: "#c2570c", width: 2 }, "x"],
];

function latenessChart(table) {
  const { partitions } = table;
  const isMeasured = (key) => partitions?.[key].some((value) => value != null);
  const lines = LATENESS_LINES.filter(([, key]) => isMeasured(key));
  const traces = lines.map(([name, key, line, symbol]) =>
    lineSeries(name, partitions.dates, partitions[key], { line, marker: { symbol, size: 5 } }),
  );
  // The table's own rows would stay under the line even while later ones were lost.
  const canCompare =
    table.lookback_basis === "event_time" &&
    (isMeasured("input_reload_lag") || isMeasured("missed_rows"));
  const limits = canCompare
    ? [{ label: "Lookback", seconds: table.lookback_seconds, level: "error" }]
    : [];
  const whyNot = partitions
    ? "Its partitions have no lateness: that takes rows with both an event and an ingestion time."
    : "No partition has been measured. That takes freshness_partitions, " +
      "an event time and an ingestion time.";
  return [
    traces.length ? chart("Lateness in each partition", traces, limits) : nothing(whyNot),
    isMeasured("missed_rows") && missedRows(partitions),
    table.lookback_basis && element("p", { class: "note" }, lookbackNote(table, canCompare)),
  ];
}

function missedRows({ dates, missed_rows: missed }) {
  const lacking = dates
    .map((date, index) => missed[index] && `${counted(missed[index], "row")} of ${dateName(date)}`)
    .filter(Boolean);
  return element(
    "p",
    { class: lacking.length ? "remark" : "note" },
    `It lacks ${lacking.join(", ") || "no row"} of its input.`,
  );
}

function lookbackNote(table, canCompare) {
  const reach = `Each run looks back ${lookbackInWords(table)}`;
  if (table.lookback_basis !== "event_time")
    return `${reach}, so it finds a row however late it is.`;
  if (!canCompare) {
    return (
      `${reach}. Its own rows cannot show one that came too late to get in. To see those, ` +
      "set freshness_partitions on its input, or test it with no_missed_rows."
    );
  }
  const inputs = table.partitions.inputs.filter(Boolean).map(shortName).join(", ");
  const fate = "has an older partition rebuilt, or is missed if that is final";
  return `${reach}. A row above the line ${fate}.${inputs && ` Its input is ${inputs}.`}`;
}

function lookbackInWords(table) {
  return `${duration(table.lookback_seconds)} by ${words(table.lookback_basis).toLowerCase()}`;
}
