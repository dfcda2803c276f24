// This month's and last month's KPI, by owner, tag and table.

function showScorecard() {
  const tables = numberColumn("Tables", "tables");
  const owner = (score) => score.name ?? NO_OWNER;
  const table = (score) => [report.tablesByFqn.get(score.name)].filter(Boolean);
  showList("scorecard", "the scorecard", {
    "By owner": scoreList(
      "owner",
      { owner: (score) => [owner(score)] },
      textColumn("Owner", owner),
      tables,
    ),
    "By tag": scoreList("tag", { tag: (score) => [score.name] }, textColumn("Tag", "name"), tables),
    "By table": scoreList("table", tableFacets(table), linkColumn("Table", "name")),
  });
}

function scoreList(kind, facets, ...nameColumns) {
  const thisMonth = monthName(report.this_month);
  const rows = sorted(
    report.scorecard.filter((score) => score.kind === kind),
    (score) => score.name,
  );
  const share = (title, key) => percentColumn(title, key, { whenBlank: "not judged" });
  const time = (title, key) => durationColumn(title, (score) => score[key] || null);
  const columns = [
    ...nameColumns,
    share(thisMonth, "kpi_percent"),
    pictureColumn((score) => track(100, ["", 0, score.kpi_percent ?? 0])),
    share(monthName(report.last_month), "last_kpi_percent"),
    share("Days met", "days_met_percent"),
    share("Coverage", "coverage_percent"),
    time("Source errors", "source_error_seconds"),
    time("Pipeline errors", "pipeline_error_seconds"),
    ...(rows.some((score) => score.excused_seconds) ? [time("Excused", "excused_seconds")] : []),
  ];
  const needs = kind === "tag" ? "a limit and a tag" : "a limit";
  const whenEmpty = `No table with ${needs} has been scored in these two months.`;
  return { rows, facets, columns, sort: thisMonth, whenEmpty };
}
