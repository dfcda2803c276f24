// The most and least current tables, and those recently and no longer loaded.

function showRankings() {
  const changing = report.tables.filter((table) => table.basis !== "static");
  const aged = changing.filter((table) => table.data_age_seconds != null);
  const loaded = changing.filter((table) => table.staleness_seconds != null && table.materialized !== "view");
  const stopped = loaded.filter((table) => table.has_stopped);
  const loading = loaded.filter((table) => !table.has_stopped);
  const age = [statusColumn("Status", "status"), durationColumn("Data age", "data_age_seconds")];
  const load = [durationColumn("Usual gap", "usual_gap_seconds"), durationColumn("Since load", "staleness_seconds")];

  showRanking("least-current", aged, age, true, "No table's age is known.");
  showRanking("most-current", aged, age, false, "No table's age is known.");
  showRanking("stopped", stopped, load, true, "No table has stopped loading.");
  showRanking("recently-loaded", loading, load, false, "No table has been loaded lately.");
}

function showRanking(id, tables, columns, descending, whenEmpty) {
  const order = { title: columns.at(-1).title, descending };
  show(id, sortableTable(tables, [linkColumn("Table", "fqn"), ...columns], { order, pageSize: 5, whenEmpty }));
}
