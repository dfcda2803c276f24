// Lists that can be searched, sorted and lengthened. Only the rows in sight are ever drawn.

// `draw` makes the elements for the rows that are shown.
function paged(rows, pageSize, draw) {
  const box = element("div");
  function showFirst(count) {
    const left = rows.length - count;
    const onclick = () => showFirst(count * 3);
    const more = left > 0 && element("button", { class: "more", onclick }, `Show more (${number(left)} left)`);
    fill(box, draw(rows.slice(0, count)), more);
  }
  showFirst(pageSize);
  return box;
}

// A search box over one list, or over several as tabs. `lists` maps each one's name to
// {rows, textOf, draw}, and `beside` stands where there are no tabs.
function searchable(label, lists, beside) {
  const names = Object.keys(lists);
  let chosen = names[0];
  const results = element("div");
  const input = element("input", { type: "search", placeholder: label, "aria-label": label, oninput: update });
  const buttons = names.map((name) => element("button", { onclick: () => choose(name) }, name));

  function choose(name) {
    chosen = name;
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", names[index] === name));
    update();
  }

  function update() {
    const { rows, textOf, draw } = lists[chosen];
    const terms = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = rows.filter((row) => terms.every((term) => textOf(row).toLowerCase().includes(term)));
    fill(results, found.length || !terms.length ? draw(found) : nothing(`Nothing matches “${input.value}”.`));
  }

  choose(chosen);
  const tabs = names.length > 1 ? element("div", { class: "tabs" }, buttons) : beside;
  return [element("div", { class: "controls" }, tabs, input), results];
}

function tableText(table) {
  return [shortName(table.fqn), table.owner, table.tags, words(table.status)].join(" ");
}

// A list for `searchable`, drawn as a table whose order outlasts a search.
function tableList(rows, textOf, columns, options) {
  const order = { ...options.order };
  return { rows, textOf, draw: (found) => sortableTable(found, columns, { ...options, order }) };
}

// A column is {title, value, cell, classes}: `value` gives what it sorts by, and `cell` shows it.
// `order` is {title, descending}. Without one, rows stay as they came until a heading is clicked.
function sortableTable(rows, columns, { order = {}, pageSize = 10, whenEmpty }) {
  if (!rows.length) return nothing(whenEmpty);
  const box = element("div");

  function sortBy({ title, classes }) {
    const descending = order.title === title ? !order.descending : classes.includes("number");
    Object.assign(order, { title, descending });
    draw();
    box.querySelector("[aria-sort] button").focus();
  }

  function heading(column) {
    const direction = order.descending ? "descending" : "ascending";
    return element(
      "th",
      { class: column.classes, scope: "col", "aria-sort": order.title === column.title ? direction : null },
      column.title && element("button", { onclick: () => sortBy(column) }, column.title),
    );
  }

  function line(row) {
    const cells = columns.map(({ classes, cell }) => element("td", { class: classes }, cell(row)));
    return element("tr", null, cells);
  }

  function draw() {
    const column = columns.find(({ title }) => title && title === order.title);
    const inOrder = column ? sorted(rows, column.value, order.descending) : rows;
    const table = (shown) =>
      element(
        "table",
        null,
        element("thead", null, element("tr", null, columns.map(heading))),
        element("tbody", null, shown.map(line)),
      );
    fill(box, paged(inOrder, pageSize, table));
  }

  draw();
  return box;
}

// Rows with no value come last, in either direction.
function sorted(rows, valueOf, descending = false) {
  const sign = descending ? -1 : 1;
  return rows
    .map((row) => [valueOf(row), row])
    .sort(([a], [b]) => (a == null || b == null ? (a == null) - (b == null) : sign * ((a > b) - (a < b))))
    .map(([, row]) => row);
}
