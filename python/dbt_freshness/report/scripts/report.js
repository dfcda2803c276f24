// Unpacks the figures, and gives each table its own rows.

async function unpack(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

async function loadReport() {
  const figures = JSON.parse(await unpack("packed-figures"));
  const tablesByFqn = new Map(figures.tables.map((table) => [table.fqn, table]));
  const attach = (name, rows, key = "fqn") => {
    const rowsByFqn = groupBy(rows, (row) => row[key]);
    for (const table of figures.tables) table[name] = rowsByFqn.get(table.fqn) ?? [];
  };
  for (const name of ["incidents", "restatements", "groups"]) attach(name, figures[name]);
  attach("noteRows", figures.notes);
  // The views are read one after another, so a table can have come in between.
  const causes = figures.causes.filter((row) => tablesByFqn.has(row.fqn));
  attach("causes", causes);
  attach("holdsUp", causes, "root_cause_fqn");
  for (const [name, rows] of [
    ["period", figures.days],
    ["arrivals", figures.arrivals],
    ["partitions", figures.partitions],
  ]) {
    for (const row of rows) if (tablesByFqn.has(row.fqn)) tablesByFqn.get(row.fqn)[name] = row;
  }
  for (const table of figures.tables)
    table.openIncident = table.incidents.find((incident) => !incident.ended_at);
  const hasLimits = figures.tables.some(hasLimit);
  const exposuresByFqn = groupBy(
    figures.exposures.flatMap((exposure) =>
      listed(exposure.rests_on).map((fqn) => ({ fqn, exposure })),
    ),
    (link) => link.fqn,
  );

  const dates = [];
  for (let at = Date.parse(figures.first_day); at <= Date.parse(figures.today); at += DAY * 1000) {
    dates.push(new Date(at).toISOString().slice(0, 10));
  }
  // Sweden writes times as ISO does.
  const timeFormat = new Intl.DateTimeFormat("sv-SE", {
    dateStyle: "short",
    timeStyle: "short",
    timeZone: figures.timezone,
  });
  // A young ledger is not drawn with weeks of nothing before it.
  const firstDayNumber = Math.max(0, dates.indexOf(figures.trend[0]?.day));
  return { ...figures, tablesByFqn, exposuresByFqn, hasLimits, dates, firstDayNumber, timeFormat };
}

function groupBy(rows, keyOf) {
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(row);
  }
  return groups;
}

function largest(values) {
  return values.reduce((most, value) => Math.max(most, value ?? 0), 0);
}

// 0 is the worst.
function statusRank(status) {
  return report.statuses.indexOf(status);
}

function exposuresOn(tables) {
  const links = tables.flatMap((table) => report.exposuresByFqn.get(table.fqn) ?? []);
  return [...new Set(links.map((link) => link.exposure))];
}

// The fqns in a list of the views, where a name's own comma is written %2C.
function listed(fqns) {
  return fqns?.split(",").map((fqn) => fqn.replaceAll("%2C", ",").replaceAll("%25", "%")) ?? [];
}
