// Lists that can be filtered, sorted, lengthened and saved. Only the rows in sight are drawn, until
// the page is printed.

let isPrinting = false;

function redrawForPrint(printing) {
  isPrinting = printing;
  for (const box of document.querySelectorAll(".paged")) if (box.offsetParent) box.redraw();
}

addEventListener("beforeprint", () => redrawForPrint(true));
addEventListener("afterprint", () => redrawForPrint(false));

// `draw` makes the elements for the first `length.rows` rows.
function paged(rows, length, draw) {
  const box = element("div", { class: "paged" });
  function onclick() {
    length.rows *= 3;
    box.redraw();
    box.querySelector(":scope > .more")?.focus({ preventScroll: true });
  }
  box.redraw = () => {
    const shown = isPrinting ? rows : rows.slice(0, length.rows);
    const left = rows.length - shown.length;
    fill(
      box,
      draw(shown),
      left > 0 && element("button", { class: "more", onclick }, `Show more (${number(left)} left)`),
    );
  };
  box.redraw();
  return box;
}

// Shows one list in the element `NAME-list`, or several as tabs. `tabs` maps each one's name to:
//
//   rows, facets   what it holds, and what `filtered` can choose by
//   columns        see columns.js. It can be a function of what is chosen
//   sort           a column's title, after a minus sign if descending. With none, rows stay put
//   draw           makes the elements for some rows, if they are no table
//   whenEmpty      why there is no row
//   leftOut        what the report had no room for
function showList(name, noun, tabs) {
  const box = document.getElementById(`${name}-list`);
  const names = Object.keys(tabs);
  const [fields, tally, results] = ["fields", "tally", "results"].map((each) =>
    element("div", { class: each }),
  );
  const label = `Search ${noun}`;
  const oninput = () => choose({ search: search.value });
  const search = element("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput,
  });
  const tabButtons = names.map((tab) =>
    element("button", { onclick: () => choose({ tab }, true) }, tab),
  );
  const filterButton = element(
    "button",
    { class: "tool", onclick: () => openFilters(fields.hidden) },
    "Filter",
  );
  const onSave = () =>
    saveCsv(names.length > 1 ? `${name} ${tab.toLowerCase()}` : name, rows, columns);
  const saveButton = element("button", { class: "tool", onclick: onSave }, "Save CSV");
  const length = {};
  let chosen, tab, list, columns, rows;

  function choose(changes, isAnotherList = false) {
    storeChoices(name, changes, box.closest("section").id);
    chosen = choicesOf(name);
    if (isAnotherList) reset();
    else drawRows();
  }

  function openFilters(isOpen) {
    fields.hidden = !isOpen;
    filterButton.setAttribute("aria-expanded", isOpen);
    fill(fields, isOpen && filterFields(list, chosen, choose));
  }

  function reset() {
    tab = names.includes(chosen.tab) ? chosen.tab : names[0];
    list = tabs[tab];
    length.rows = list.pageSize ?? 10;
    search.value = chosen.search ?? "";
    tabButtons.forEach((button, index) =>
      button.setAttribute("aria-pressed", names[index] === tab),
    );
    search.hidden = filterButton.hidden = saveButton.hidden = !list.rows.length;
    openFilters(filtersInWords(list, { ...chosen, search: "" }).length > 0);
    drawRows();
  }

  function drawRows() {
    columns = typeof list.columns === "function" ? list.columns(chosen) : list.columns;
    const order = orderOf(chosen.sort, columns) ?? orderOf(list.sort, columns);
    const found = filtered(list, columns, chosen);
    rows = order ? sorted(found, order.column.value, order.descending) : found;

    const filters = filtersInWords(list, chosen);
    const none = Object.fromEntries(["search", ...FACETS, "from", "to"].map((key) => [key, ""]));
    const clear = element("button", { class: "tool", onclick: () => choose(none, true) }, "Clear");
    const all = counted(list.rows.length, "row");
    const count = filters.length ? `${number(rows.length)} of ${all}` : all;
    fill(
      tally,
      list.rows.length > 0 &&
        [names.length > 1 && tab, count, ...filters].filter(Boolean).join(" · "),
      " ",
      clear,
    );
    tally.classList.toggle("is-filtered", filters.length > 0);

    const draw = list.draw ?? ((shown) => rowsAsTable(shown, columns, order, sortBy));
    const why = list.rows.length ? "Nothing matches." : list.whenEmpty;
    fill(
      results,
      rows.length ? paged(rows, length, draw) : nothing(why),
      list.leftOut && nothing(list.leftOut),
    );
  }

  function sortBy(sort) {
    choose({ sort });
    results.querySelector("[aria-sort] button").focus();
  }

  box.followAddress = () => {
    if (JSON.stringify(chosen) === JSON.stringify(choicesOf(name))) return;
    chosen = choicesOf(name);
    reset();
  };
  const tabBar = names.length > 1 && element("div", { class: "tabs" }, tabButtons);
  box.classList.add("list");
  fill(
    box,
    element("div", { class: "controls" }, tabBar, search, filterButton, saveButton),
    fields,
    tally,
    results,
  );
  box.followAddress();
}

function orderOf(sort, columns) {
  const column =
    sort && columns.find(({ title, value }) => value && title === sort.replace(/^-/, ""));
  return column ? { column, descending: sort.startsWith("-") } : null;
}

function rowsAsTable(rows, allColumns, order, sortBy) {
  const columns = allColumns.filter((column) => column.cell);

  function heading(column) {
    const isSorted = column === order?.column;
    const direction = order?.descending ? "descending" : "ascending";
    const willDescend = isSorted ? !order.descending : column.classes.includes("number");
    const onclick = () => sortBy(`${willDescend ? "-" : ""}${column.title}`);
    const attributes = {
      class: column.classes,
      scope: "col",
      "aria-sort": isSorted ? direction : null,
    };
    // A button is left out of the headings that each sheet of paper repeats.
    const title =
      column.title && (isPrinting ? column.title : element("button", { onclick }, column.title));
    return element("th", attributes, title ?? column.heading?.());
  }

  // A phone stacks the cells, each under its `data-title`.
  const line = (row) =>
    columns.map(({ classes, title, cell }) =>
      element("td", { class: classes, "data-title": title }, cell(row)),
    );
  return element(
    "table",
    null,
    element("thead", null, element("tr", null, columns.map(heading))),
    element(
      "tbody",
      null,
      rows.map((row) => element("tr", null, line(row))),
    ),
  );
}

// `rows` each know their `total`.
function leftOut(rows, noun) {
  const [kept, total] = [rows.length, rows[0]?.total];
  return (
    kept < total &&
    `This report holds ${number(kept)} of all ${number(total)} ${noun}. ` +
      `The view freshness_${noun} has the rest.`
  );
}

// Rows with no value come last, in either direction.
function sorted(rows, valueOf, descending = false) {
  const sign = descending ? -1 : 1;
  return rows
    .map((row) => [valueOf(row), row])
    .sort(([a], [b]) =>
      a == null || b == null ? (a == null) - (b == null) : sign * ((a > b) - (a < b)),
    )
    .map(([, row]) => row);
}
