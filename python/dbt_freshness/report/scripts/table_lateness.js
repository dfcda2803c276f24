// How late a table's rows come, against how far back its runs look.

const LATENESS_LINES = [
  ["Median", "lateness_p50", { color: "#1f5fbf", width: 2.5 }, "circle"],
  ["95%", "lateness_p95", { color: "#5b93de", width: 1.5 }, "square"],
  ["99%", "lateness_p99", { color: "#8a63c9", width: 1.5, dash: "dash" }, "diamond"],
  ["Maximum", "reload_lag", { color: "#16202e", width: 1, dash: "dot" }, "triangle-up"],
];

function latenessChart(table) {
  const [partitions] = table.partitions;
  if (!partitions) return nothing("Not measured. Set freshness_partitions, with an event and an ingestion time.");
  const traces = LATENESS_LINES.map(([name, key, line, symbol]) =>
    lineSeries(name, partitions.dates, partitions[key], { line, marker: { symbol, size: 5 } }),
  );
  const lookback = { label: "Lookback", seconds: table.lookback_seconds, level: "error" };
  return [
    chart("Lateness in each partition, against the lookback", traces, table.lookback_basis ? [lookback] : []),
    element("p", { class: "note" }, lookbackNote(table)),
  ];
}

function lookbackNote({ lookback_basis: basis, lookback_seconds: seconds }) {
  if (!basis) return "This table has no window, and so no lookback.";
  const reach = `Each run looks back ${duration(seconds)} by ${words(basis).toLowerCase()}`;
  return basis === "event_time"
    ? `${reach}. A row above the line has an older partition rebuilt, or is missed if that is final.`
    : `${reach}, so it finds a row however late it is.`;
}
