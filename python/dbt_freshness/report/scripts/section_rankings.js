// The most and least current tables, and those recently and no longer loaded.

function showRankings() {
  const changing = report.tables.filter((table) => table.basis !== "static");
  const aged = changing.filter((table) => table.data_age_seconds != null);
  const loaded = changing.filter(
    (table) => table.staleness_seconds != null && table.materialized !== "view",
  );
  const age = [statusColumn("Status", "status"), ageColumn()];
  const gap = durationColumn("Usual gap", (table) => table.arrivals?.usual_gap_seconds, {
    whenBlank: "too few loads",
  });
  const load = [gap, durationColumn("Since load", "staleness_seconds")];

  showRanking("least-current", aged, age, "-Data age", "No table's age is known.");
  showRanking("most-current", aged, age, "Data age", "No table's age is known.");
  showRanking(
    "stopped",
    loaded.filter(hasStopped),
    load,
    "-Since load",
    "No table has stopped loading.",
  );
  showRanking(
    "recently-loaded",
    loaded.filter((table) => !hasStopped(table)),
    load,
    "Since load",
    "No table has been loaded lately.",
  );
}

// Of a table with no habit, only a broken limit or 13 weeks with no load show that it has stopped.
function hasStopped({ staleness_seconds: since, status, arrivals }) {
  const gap = arrivals?.usual_gap_seconds;
  if (gap != null) return since > Math.max(DAY, 2 * gap);
  return status !== "pass" && since > (status === "warn" || status === "error" ? DAY : 91 * DAY);
}

function showRanking(name, rows, measures, sort, whenEmpty) {
  const columns = [linkColumn("Table", "fqn"), ...measures];
  showList(name, name.replace("-", " "), {
    list: { rows, facets: tableFacets(), columns, sort, pageSize: 5, whenEmpty },
  });
}
