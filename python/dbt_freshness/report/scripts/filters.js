// Which of a list's rows are shown. Its `facets` say what a row can be filtered by: `owner`, `tag`
// and `status` give a row's values, and `dates` the first and last moment that `dateLabel` names.

const FACETS = ["owner", "tag", "status"];
const NO_OWNER = "(no owner)";

const ownersOf = (row) => [row.owner ?? NO_OWNER];
const tagsOf = (row) => row.tags?.split(",") ?? [];
const facetName = (facet, value) => (facet === "status" ? words(value) : value);

// For rows that are about the tables that `tablesOf` gives.
function tableFacets(tablesOf = (table) => [table]) {
  return {
    owner: (row) => tablesOf(row).flatMap(ownersOf),
    tag: (row) => tablesOf(row).flatMap(tagsOf),
    status: (row) => tablesOf(row).map((table) => table.status),
    ...onDate("Last load", (row) => tablesOf(row)[0]?.last_loaded_at),
  };
}

function onDate(dateLabel, momentOf) {
  return { dateLabel, dates: (row) => [momentOf(row), momentOf(row)] };
}

function filtered(list, columns, chosen) {
  const { rows, facets } = list;
  const terms = (chosen.search ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const tests = FACETS.filter((facet) => facets[facet] && chosen[facet]).map(
    (facet) => (row) => facets[facet](row).includes(chosen[facet]),
  );
  if (facets.dates && (chosen.from || chosen.to)) {
    tests.push((row) => {
      const [first, last] = facets.dates(row).map((time) => time && localDate(time));
      return first && !(last < chosen.from) && !(first > chosen.to);
    });
  }
  list.texts ??= new Map();
  const textOf = (row) =>
    list.texts.get(row) ?? list.texts.set(row, searchText(row, columns, facets)).get(row);
  return rows.filter(
    (row) => tests.every((test) => test(row)) && terms.every((term) => textOf(row).includes(term)),
  );
}

// All that the row shows, with its full names and its facets.
function searchText(row, columns, facets) {
  const shown = columns.flatMap((column) => [column.text?.(row), column.searched?.(row)]);
  const values = FACETS.flatMap((facet) =>
    facets[facet]?.(row).map((value) => facetName(facet, value)),
  );
  return [...shown, ...values].join(" ").toLowerCase();
}

function filterFields({ rows, facets }, chosen, choose) {
  const field = (label, input) => element("label", null, element("span", null, label), input);
  const select = (facet) => {
    // A value from the address is offered even if no row has it now, so that it can be seen.
    const values = [...new Set([...rows.flatMap(facets[facet]), chosen[facet]])].filter(Boolean);
    const options = sorted(
      values,
      facet === "status" ? statusRank : (value) => value.toLowerCase(),
    ).map((value) =>
      element(
        "option",
        { value, selected: value === chosen[facet] ? "" : null },
        facetName(facet, value),
      ),
    );
    const attributes = {
      "aria-label": words(facet),
      onchange: ({ target }) => choose({ [facet]: target.value }),
    };
    return field(
      words(facet),
      element("select", attributes, element("option", { value: "" }, "Any"), options),
    );
  };
  const date = (end) => {
    const onchange = ({ target }) => choose({ [end]: target.value });
    return field(
      `${facets.dateLabel} ${end}`,
      element("input", { type: "date", value: chosen[end], onchange }),
    );
  };
  return [
    FACETS.filter((facet) => facets[facet]).map(select),
    facets.dates && ["from", "to"].map(date),
  ];
}

function filtersInWords({ facets }, chosen) {
  return [
    chosen.search && `search “${chosen.search}”`,
    ...FACETS.map(
      (facet) => facets[facet] && chosen[facet] && `${facet}: ${facetName(facet, chosen[facet])}`,
    ),
    ...["from", "to"].map(
      (end) =>
        facets.dates && chosen[end] && `${facets.dateLabel.toLowerCase()} ${end} ${chosen[end]}`,
    ),
  ].filter(Boolean);
}
