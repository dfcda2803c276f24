// The kinds of column that `sortableTable` takes. `key` is a field's name, or a function of a row.

function column(title, key, format, classes) {
  const value = typeof key === "function" ? key : (row) => row[key];
  return { title, value, cell: (row) => format(value(row)), classes };
}

const textColumn = (title, key) => column(title, key, (text) => text ?? BLANK, "text");
const wordColumn = (title, key) => column(title, key, words, "");
const linkColumn = (title, key) => column(title, key, tableLink, "text");
const timeColumn = (title, key) => column(title, key, moment, "time");
const numberColumn = (title, key) => column(title, key, number, "number");
const percentColumn = (title, key) => column(title, key, percent, "number");
const durationColumn = (title, key) => column(title, key, duration, "number");
const pictureColumn = (cell) => ({ cell, classes: "picture wide-only" });

function statusColumn(title, key) {
  return { title, value: (row) => statusRank(row[key]), cell: (row) => statusBadge(row[key]), classes: "" };
}

// For what a phone has no room for.
function wideOnly(column) {
  return { ...column, classes: `${column.classes} wide-only` };
}
