// What changed settings would have given, their diff, and saving it.

function uiPreview(answer, form) {
  const saved = element("div");
  const save = uiButton(`Save to ${answer.file}`, () =>
    uiWhile(save, saved, "Saving…", async () => {
      await uiAsk("save", { key: answer.key });
      form.remove();
      save.remove();
      fill(saved, uiSavedMessage(answer));
    }), "primary");
  const diffLine = (line) => element("span", { class: { "+": "pass", "-": "error", "@": "muted" }[line[0]] }, line);
  return [
    element("h4", null, "Over the stored history"),
    uiNotPreviewed(answer.changed),
    uiMonths(answer),
    uiIncidents(answer),
    element("h4", null, "The change to the YAML"),
    element("pre", { class: "ui-diff", tabindex: "0", "aria-label": "Diff" }, answer.diff.map(diffLine)),
    element("div", { class: "ui-buttons" }, save),
    saved,
  ];
}

// The ledger holds the ages as they were measured then.
function uiNotPreviewed(changed) {
  const isChanged = (pattern) => changed.some((key) => pattern.test(key));
  return [
    isChanged(/_time(zone)?$/) && "Time columns count from the next measurement, so they do not change these figures.",
    isChanged(/_propagate$/) && "Whether it ages its children changes their ages, and not this table's figures.",
  ].map((text) => text && element("p", { class: "note" }, text));
}

function uiTable(label, headings, rows) {
  // A narrow screen stacks a row's cells, each under its title.
  const cells = (tag, values) =>
    values.map((value, index) => element(tag, { class: index ? "number" : null, "data-title": headings[index] }, value));
  const body = element("tbody", null, rows.map((row) => element("tr", null, cells("td", row))));
  return element("table", { "aria-label": label }, element("thead", null, element("tr", null, cells("th", headings))), body);
}

function uiMonths({ now, then }) {
  if (!then.monthly.length) return nothing("This table has no history yet.");
  const rows = then.monthly.map((row) => {
    const before = now.monthly.find((each) => each.month === row.month);
    const pair = (column, format) => [muted(`${format(before?.[column])} → `), element("b", null, format(row[column]))];
    return [row.month.slice(0, 7), pair("kpi_percent", percent), pair("error_seconds", duration), pair("coverage_percent", percent)];
  });
  return [
    uiTable("KPI by month", ["Month", "KPI", "Time in error", "Coverage"], rows),
    element("p", { class: "note" }, "Time that a note excuses is left out of the KPI only."),
  ];
}

function uiIncidents({ now, then }) {
  const [before, after] = [now, then].map((side) => side.incidents[0]?.total ?? 0);
  const rows = then.incidents.map((incident) => [
    moment(incident.started_at * 1000),
    statusBadge(incident.severity),
    [duration(incident.duration_seconds), incident.is_open ? " so far" : ""],
  ]);
  const summary = `It would have had ${counted(after, "incident")}, where it has had ${number(before)}.`;
  if (!rows.length) return element("p", { id: "ui-incident-count" }, summary);
  return element(
    "details",
    { open: rows.length <= 5 ? "" : null },
    element("summary", { id: "ui-incident-count" }, summary),
    uiTable("Incidents that it would have had", ["Started", "Severity", "Lasted"], rows),
    after > rows.length && element("p", { class: "note" }, `These are the newest ${rows.length}.`),
  );
}

function uiSavedMessage({ file, then, unique_id: id }) {
  const since = then.monthly.at(-1)?.month;
  const quoted = JSON.stringify({ since, select: [id] }).replaceAll("'", "'\\''");
  const command = element("code", null, `dbt run-operation dbt_freshness.rescore --args '${quoted}'`);
  return uiMessage(
    "pass",
    `Saved to ${file}. The next dbt run brings it in, and git keeps the record once you commit it.`,
    since && [" Past days keep any limits that they had. To judge them as the preview did, run ", command],
  );
}
