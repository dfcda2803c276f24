// This month's and last month's KPI, by owner, tag and table.

function showScorecard() {
  const tables = wideOnly(numberColumn("Tables", "tables"));
  const lists = {
    "By owner": scoreList("owner", textColumn("Owner", (score) => score.name ?? "(no owner)"), tables),
    "By tag": scoreList("tag", textColumn("Tag", "name"), tables),
    "By table": scoreList("table", linkColumn("Table", "name")),
  };
  show("scorecard-list", searchable("Search the scorecard", lists));
}

function scoreList(kind, ...nameColumns) {
  const thisMonth = monthName(report.this_month);
  const columns = [
    ...nameColumns,
    percentColumn(thisMonth, "kpi_percent"),
    pictureColumn((score) => track(100, ["", 0, score.kpi_percent ?? 0])),
    percentColumn(monthName(report.last_month), "last_kpi_percent"),
    wideOnly(percentColumn("Days met", "days_met_percent")),
    wideOnly(percentColumn("Coverage", "coverage_percent")),
    wideOnly(durationColumn("Source errors", (score) => score.source_error_seconds || null)),
    wideOnly(durationColumn("Pipeline errors", (score) => score.pipeline_error_seconds || null)),
  ];
  const scores = sorted(report.scorecard.filter((score) => score.kind === kind), (score) => score.name);
  return tableList(scores, (score) => score.name ?? "", columns, {
    order: { title: thisMonth },
    whenEmpty: `No table with a limit${kind === "tag" ? " and a tag" : ""} has been scored in these two months.`,
  });
}
