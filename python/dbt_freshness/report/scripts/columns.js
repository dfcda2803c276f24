// The kinds of column that a list takes. `key` is a field's name, or a function of a row.
//
// `value` is what a row sorts by, `text` what it reads and is searched by, `cell` what is drawn,
// and `saved` what goes into CSV, under the title and its `unit`. `whenBlank` says why there is no
// value, and may be a function of the row.

function column(title, key, format, { whenBlank = "none", ...more } = {}) {
  const value = typeof key === "function" ? key : (row) => row[key];
  const blank = typeof whenBlank === "function" ? whenBlank : () => whenBlank;
  const text = (row) => (value(row) == null ? blank(row) : format(value(row), row));
  const cell = (row) => (value(row) == null ? muted(text(row)) : text(row));
  return {
    title,
    value,
    text,
    cell,
    saved: (row) => (value(row) == null ? null : text(row)),
    classes: "",
    ...more,
  };
}

function figureColumn(title, key, format, options) {
  const made = column(title, key, format, { classes: "number", ...options });
  return { ...made, saved: made.value };
}

const textColumn = (title, key, options) =>
  column(title, key, String, { classes: "text", ...options });
const wordColumn = (title, key, options) => column(title, key, words, options);
const timeColumn = (title, key, options) =>
  column(title, key, moment, { classes: "time", unit: report.timezone, ...options });
const numberColumn = (title, key, options) => figureColumn(title, key, number, options);
const percentColumn = (title, key, options) =>
  figureColumn(title, key, percent, { unit: "%", ...options });
const durationColumn = (title, key, options) =>
  figureColumn(title, key, duration, { unit: "seconds", ...options });
const pictureColumn = (cell) => ({ cell, classes: "picture" });

function linkColumn(title, key) {
  const made = column(title, key, shortName, { classes: "text name" });
  return {
    ...made,
    searched: made.value,
    cell: (row) => (made.value(row) ? tableLink(made.value(row)) : made.cell(row)),
  };
}

function statusColumn(title, key) {
  const made = column(title, key, words);
  return {
    ...made,
    value: (row) => statusRank(made.value(row)),
    cell: (row) => statusBadge(made.value(row)),
  };
}

function ageColumn() {
  const whenBlank = ({ basis, status }) =>
    basis === "static" ? "static" : status === "never_built" ? "never built" : "unknown";
  return durationColumn("Data age", "data_age_seconds", { whenBlank });
}
