// Every table as it is now.

function showTables() {
  const otherLimit = (table) =>
    table.schedule ? "a schedule" : limitsInWords(table).length ? "other limits" : "no limit";
  const columns = [
    linkColumn("Table", "fqn"),
    statusColumn("Status", "status"),
    figureColumn(
      "Breach",
      (table) => table.openIncident?.duration_seconds,
      (_, table) => lasting(table),
      {
        unit: "seconds",
        classes: "",
      },
    ),
    wordColumn("Type", "resource_type"),
    textColumn("Owner", "owner"),
    ageColumn(),
    durationColumn("Error after", "error_after_seconds", { whenBlank: otherLimit }),
    durationColumn("Since load", "staleness_seconds", { whenBlank: "no load seen" }),
  ];
  showList("tables", "tables", {
    list: { rows: report.tables, facets: tableFacets(), columns, sort: "Status", pageSize: 20 },
  });
}
