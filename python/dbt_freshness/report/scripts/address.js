// The address: #SECTION or #table/NAME, and after a question mark what was chosen in each list.

function readAddress() {
  const [, place = "", query = ""] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  // Unlike decodeURIComponent, this bears a link that was cut short.
  const decoded = (text) =>
    new URLSearchParams(`name=${text.replace(/[+&]/g, encodeURIComponent)}`).get("name");
  const tableName = place.startsWith("table/") ? decoded(place.slice("table/".length)) : null;
  return { place, tableName, choices: new URLSearchParams(query) };
}

function addressOf(place, choices) {
  return `#${place}${String(choices) && `?${choices}`}`;
}

// As an object: `incidents.owner=ops` gives the list `incidents` the choice {owner: "ops"}.
function choicesOf(list) {
  const own = [...readAddress().choices].filter(([key]) => key.startsWith(`${list}.`));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(list.length + 1), value]));
}

// A link to a filtered list opens on its section. An empty value takes a choice back.
function storeChoices(list, changes, section) {
  const { place, choices } = readAddress();
  for (const [name, value] of Object.entries(changes)) {
    if (value) choices.set(`${list}.${name}`, value);
    else choices.delete(`${list}.${name}`);
  }
  history.replaceState(history.state, "", addressOf(section || place, choices));
  dispatchEvent(new Event("choiceschange"));
}

// By its fqn, or by as much of its end as names one table.
function tablesCalled(name) {
  const exact =
    report.tablesByFqn.get(name) ?? report.tablesByFqn.get(`${report.database}.${name}`);
  const ending = `.${name}`.toLowerCase();
  return exact
    ? [exact]
    : report.tables.filter(({ fqn }) => `.${fqn}`.toLowerCase().endsWith(ending));
}
