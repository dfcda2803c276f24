// What is wrong now, by root cause.

const CAUSES = {
  source: "The data has not landed. Look to its publisher or loader.",
  pipeline: "It has not been brought up to date. Look to its job.",
};
// For the statuses that blame no table.
const WITHOUT_CAUSE = { never_built: "These are declared, and have no row in the ledger." };

function showNow() {
  const troubled = report.tables.filter(({ status }) => status !== "pass" && status !== "no_limit");
  const troubles = troublesOf(troubled);
  show("headline", headline(troubled.length));
  show("as-of", `As of ${moment(report.checked_at)} ${report.timezone}. `, statusTally());
  show("tiles", overviewTiles(troubled, troubles));
  document.getElementById("causes-list").hidden = !troubles.length;
  showList("causes", "root causes", { list: troubleList(troubles) });
  if (report.exposures.length) showList("exposures", "exposures", { list: exposureList() });
}

// One for each root cause, and for each status that has none. Its `tables` come worst first.
function troublesOf(troubled) {
  const rows = troubled.flatMap((table) =>
    table.causes.length ? table.causes : [{ fqn: table.fqn, status: table.status }],
  );
  const groups = groupBy(
    sorted(rows, (row) => statusRank(row.status)),
    (row) => row.root_cause_fqn ?? row.status,
  );
  const troubles = [...groups.values()].map((held) => ({
    fqn: held[0].root_cause_fqn,
    root: report.tablesByFqn.get(held[0].root_cause_fqn),
    status: held[0].status,
    cause: held.find((row) => row.cause)?.cause,
    started_at: sorted(held, (row) => row.started_at)[0].started_at,
    tables: held.map((row) => report.tablesByFqn.get(row.fqn)),
  }));
  return troubles.sort(
    (a, b) => statusRank(a.status) - statusRank(b.status) || b.tables.length - a.tables.length,
  );
}

function troubleList(troubles) {
  const involved = ({ root, tables }) => (root ? [root, ...tables] : tables);
  const names = (trouble) => trouble.tables.map(({ fqn }) => shortName(fqn)).join(", ");
  const since = (trouble) => trouble.root?.openIncident?.started_at ?? trouble.started_at;
  return {
    rows: troubles,
    facets: { ...tableFacets(involved), ...onDate("Started", since) },
    columns: [
      linkColumn("Root cause", "fqn"),
      wordColumn("Its status", (trouble) => trouble.root?.status),
      wordColumn("Cause", "cause"),
      textColumn("Owner", (trouble) => trouble.root?.owner),
      timeColumn("Started", since),
      textColumn("Advice", adviceOn),
      textColumn("Tables affected", names),
      textColumn("Exposures affected", ({ tables }) =>
        exposuresOn(tables).map(exposureName).join(", "),
      ),
    ],
    pageSize: 5,
    draw: (shown) => shown.map(rootCauseCard),
  };
}

function headline(troubled) {
  const all = counted(report.tables.length, "table");
  if (troubled)
    return `${number(troubled)} of ${all} ${troubled === 1 ? "needs" : "need"} attention`;
  return report.hasLimits
    ? "Every table is within its limits"
    : "No table has a limit yet: set freshness_error_after";
}

function statusTally() {
  const tables = groupBy(report.tables, (table) => table.status);
  const present = report.statuses.filter((status) => tables.has(status));
  const counts = present.map(
    (status) => `${number(tables.get(status).length)} ${words(status).toLowerCase()}`,
  );
  return `${counts.join(", ")}.`;
}

function overviewTiles(troubled, troubles) {
  const affected = exposuresOn(troubled).length;
  const insights = report.trend.filter((day) => day.time_to_insight_seconds != null);
  // Today has only begun, so the last whole day speaks for the present.
  const [first, latest] = [
    insights[0],
    insights.findLast(({ day }) => day < report.today) ?? insights[0],
  ];
  const earlier =
    first !== latest && `, ${duration(first.time_to_insight_seconds)} on ${dayName(first.day)}`;
  return [
    tile(
      "Root causes",
      number(troubles.filter((trouble) => trouble.fqn).length),
      report.exposures.length
        ? `${affected} of ${counted(report.exposures.length, "exposure")} affected`
        : "open now",
    ),
    kpiTile(
      report.scorecard.find((score) => score.kind === "all"),
      report.hasLimits,
    ),
    tile(
      "Incidents",
      number(report.incidents[0]?.total ?? 0),
      `since ${dayName(report.dates[report.firstDayNumber])}`,
    ),
    latest
      ? tile("Time to insight", duration(latest.time_to_insight_seconds), [
          `on ${dayName(latest.day)}`,
          earlier,
        ])
      : tile("Time to insight", "None", "no model of known age was built"),
  ];
}

function kpiTile(score, hasLimit) {
  const label = `KPI in ${monthName(report.this_month)}`;
  if (score?.kpi_percent == null)
    return tile(label, "None", hasLimit ? "no time was judged this month" : "it needs a limit");
  const notes = [
    score.last_kpi_percent != null &&
      `${percent(score.last_kpi_percent)} in ${monthName(report.last_month)}`,
    score.excused_seconds && `${duration(score.excused_seconds)} excused`,
  ];
  return tile(label, percent(score.kpi_percent), notes.filter(Boolean).join(" · "));
}

function rootCauseCard(trouble) {
  const { fqn, root, status, cause, tables } = trouble;
  const others = tables.some((table) => table !== root);
  const facts = [
    cause && `Cause: ${cause}`,
    root && lasting(root),
    // A table's own limit can be looser than those of the tables that it holds up.
    others &&
      trouble.started_at < (root?.openIncident?.started_at ?? report.checked_at) &&
      `holding others up for ${duration(secondsSince(trouble.started_at))}`,
    root?.owner && `owner: ${root.owner}`,
  ];
  return element(
    "article",
    { class: `card root-cause ${status}` },
    element(
      "div",
      null,
      element(
        "h3",
        null,
        fqn ? tableLink(fqn) : words(status),
        root && [" ", statusBadge(root.status)],
      ),
      element("p", null, adviceOn(trouble)),
      element("p", { class: "note" }, facts.filter(Boolean).join(" · ")),
      noteOn(root),
    ),
    chips("table", tables, tableChip),
    chips("exposure", exposuresOn(tables), exposureLink),
  );
}

function adviceOn({ fqn, root, status, cause, tables }) {
  if (!fqn) return WITHOUT_CAUSE[status] ?? "Each one's page says why.";
  if (!cause) return tables[0].problem;
  if (root?.status === "missing") return "This table has been dropped. Build it again.";
  // Its data can be recent, and still break a limit.
  if (root?.status === "empty" || /^(group|partition):|^ingestion_delay/.test(root?.failed_check))
    return root.why;
  const hint =
    root?.problem ??
    tables.find((table) => table.root_cause_fqn === fqn && table.cause === "source")?.problem;
  return [root?.failure ?? CAUSES[cause], hint].filter(Boolean).join(" ");
}

function tableChip(table) {
  return element("span", null, statusSign(table.status), tableLink(table.fqn));
}

function chips(noun, items, draw, verb = "affected") {
  if (!items.length) return null;
  return element(
    "div",
    { role: "group", "aria-label": `${words(verb)} ${noun}s` },
    element("h4", null, `${counted(items.length, noun)} ${verb}`),
    paged(items, { rows: 6 }, (shown) => element("div", { class: "chips" }, shown.map(draw))),
  );
}

function exposureList() {
  const columns = [
    { ...textColumn("Exposure", exposureName), cell: exposureLink },
    statusColumn("Status", "status"),
    textColumn("Owner", "owner"),
    linkColumn("Root cause", "root_cause_fqn"),
    timeColumn("Data as of", "fresh_at", { whenBlank: "unknown" }),
    ageColumn(),
  ];
  const tag = (row) =>
    listed(row.rests_on).flatMap((fqn) => tagsOf(report.tablesByFqn.get(fqn) ?? {}));
  const facets = { ...tableFacets(), tag, ...onDate("Data as of", (row) => row.fresh_at) };
  return { rows: report.exposures, facets, columns, pageSize: 5 };
}
