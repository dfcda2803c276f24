// Every table as it is now.

function showTables() {
  const columns = [
    linkColumn("Table", "fqn"),
    statusColumn("Status", "status"),
    wideOnly(wordColumn("Type", "resource_type")),
    wideOnly(textColumn("Owner", "owner")),
    durationColumn("Data age", "data_age_seconds"),
    wideOnly(durationColumn("Error limit", "error_after_seconds")),
    wideOnly(durationColumn("Since load", "staleness_seconds")),
  ];
  const tables = sorted(report.tables, (table) => table.fqn);
  const list = tableList(tables, tableText, columns, { order: { title: "Status" }, pageSize: 20 });
  show("table-list", searchable("Search tables", { list }));
}
