// Saves a list as CSV, by the rules of the command line's.

function saveCsv(name, rows, columns) {
  const kept = columns.filter((column) => column.saved);
  const titles = kept.map(({ title, unit }) => (unit ? `${title} (${unit})` : title));
  const lines = [titles, ...rows.map((row) => kept.map((column) => column.saved(row)))];
  // Without the byte order mark, Excel does not read UTF-8.
  const text = `\ufeff${lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("")}`;
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A spreadsheet runs text that starts like a formula, unless an apostrophe leads it.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${/^\s*[=+\-@]/.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
}
