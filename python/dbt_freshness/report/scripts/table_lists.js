// The lists on one table's page.

function showTableLists(table) {
  const lists = {
    held: ["what it holds up", heldList(table)],
    groups: ["groups", groupList(table.groups)],
    notes: ["notes", noteList(table.noteRows)],
    restatements: ["restatements", restatementList(table)],
    history: ["its incidents", historyList(table)],
  };
  for (const [name, [noun, list]] of Object.entries(lists)) {
    showList(name, noun, { list: { pageSize: 5, ...list } });
    // A list with nothing to say of its emptiness is left out.
    document.getElementById(`${name}-list`).closest(".card").hidden =
      !list.rows.length && !list.whenEmpty;
  }
  show(
    "held-exposures",
    chips(
      "exposure",
      exposuresOn(table.holdsUp.map((row) => report.tablesByFqn.get(row.fqn))),
      exposureLink,
    ),
  );
}

function heldList(table) {
  const rows = table.holdsUp
    .filter((row) => row.fqn !== table.fqn)
    .map((row) => report.tablesByFqn.get(row.fqn));
  const others = ({ causes }) =>
    causes
      .filter((row) => row.root_cause_fqn !== table.fqn)
      .map((row) => shortName(row.root_cause_fqn));
  const columns = [
    linkColumn("Table", "fqn"),
    statusColumn("Status", "status"),
    textColumn("Owner", "owner"),
    textColumn("Also held up by", (row) => others(row).join(", ") || null, {
      whenBlank: "nothing else",
    }),
    ageColumn(),
  ];
  return {
    rows,
    facets: tableFacets(),
    columns,
    sort: "Status",
    whenEmpty: table.holdsUp.length > 0 && "No other table.",
  };
}

function groupList(rows) {
  const columns = [
    textColumn("Group", "group_value"),
    statusColumn("Status", "status"),
    timeColumn("Data as of", "fresh_at", { whenBlank: "unknown" }),
    ageColumn(),
    ...(rows.some((row) => row.problem) ? [textColumn("Problem", "problem")] : []),
  ];
  const facets = { status: (row) => [row.status], ...onDate("Data as of", (row) => row.fresh_at) };
  return { rows, facets, columns, leftOut: leftOut(rows, "groups") };
}

function noteList(rows) {
  const columns = [
    textColumn("Reason", "reason"),
    wordColumn("State", "state"),
    wordColumn("Excuses", (row) => (row.excuses ? "yes" : "no")),
    timeColumn("From", "starts_at"),
    timeColumn("Until", "ends_at"),
    textColumn("By", "author", { whenBlank: "unknown" }),
    numberColumn("Number", "note_id"),
  ];
  const facets = {
    status: (row) => [row.state],
    dateLabel: "Holds",
    dates: (row) => [row.starts_at, row.ends_at],
  };
  return { rows, facets, columns, leftOut: leftOut(rows, "notes") };
}

function restatementList({ restatements: rows, lookback_basis: hasWindow }) {
  const signed = (change) => (change > 0 ? `+${number(change)}` : number(change));
  // A day or a month has its name in the table's own zone, which need not be the report's.
  const partition = (start, { grain, partition_date: date }) =>
    grain === "hour" || !date
      ? `from ${moment(start)}`
      : grain === "month"
        ? date.slice(0, 7)
        : date;
  const columns = [
    column("Partition", "partition_start", partition, {
      classes: "time",
      whenBlank: "rows with no time",
    }),
    timeColumn("Rewritten", "restated_at"),
    wordColumn("By", "reason"),
    numberColumn("Rows before", "rows_before"),
    numberColumn("Rows after", "rows_after"),
    figureColumn("Change", "row_change", signed),
  ];
  const whenEmpty = hasWindow
    ? "No past partition was changed in this period."
    : "Only a model that uses insert_overwrite_window records them.";
  return {
    rows,
    facets: onDate("Rewritten", (row) => row.restated_at),
    columns,
    whenEmpty,
    leftOut: leftOut(rows, "restatements"),
  };
}

function historyList(table) {
  const missing = leftOut(report.incidents, "incidents");
  const none = hasLimit(table) ? "It broke no limit in this period." : "It has no limit to break.";
  return {
    ...incidentList(table.incidents, []),
    whenEmpty: missing ? "None in this report." : none,
    leftOut: missing,
  };
}
