// Every table as it is now.

function showTables() {
  const limit = (table) =>
    table.error_after_seconds == null && table.next_due_at ? "Schedule" : duration(table.error_after_seconds);
  const columns = [
    linkColumn("Table", "fqn"),
    statusColumn("Status", "status"),
    wideOnly(wordColumn("Type", "resource_type")),
    wideOnly(textColumn("Owner", "owner")),
    durationColumn("Data age", "data_age_seconds"),
    wideOnly({ ...durationColumn("Error after", "error_after_seconds"), cell: limit }),
    wideOnly(durationColumn("Since load", "staleness_seconds")),
  ];
  const list = tableList(report.tables, tableText, columns, { order: { title: "Status" }, pageSize: 20 });
  show("table-list", searchable("Search tables", { list }));
}
