// What is wrong now, by root cause.

const CAUSES = {
  source: "The data has not landed. Look to its publisher or loader.",
  pipeline: "The data has landed, and this table has not processed it.",
};
// These statuses blame no table.
const WITHOUT_CAUSE = {
  unchecked: ["Not checked", "Each one's page says why."],
  never_built: ["Never built", "These are declared, and have no row in the ledger."],
};

function showNow() {
  const troubled = report.tables.filter(({ status }) => status !== "pass" && status !== "no_limit");
  const byCause = groupBy(
    sorted(troubled, (table) => statusRank(table.status)),
    (table) => table.root_cause_fqn ?? table.status,
  );
  const groups = [...byCause.values()].sort(
    (a, b) => statusRank(a[0].status) - statusRank(b[0].status) || b.length - a.length,
  );
  show("headline", headline(troubled.length));
  show("as-of", `As of ${moment(report.checked_at)} ${report.timezone}. `, statusTally());
  show("tiles", overviewTiles(troubled, groups));
  show("root-causes", paged(groups, 5, (shown) => shown.map(rootCauseCard)));
  if (report.exposures.length) show("exposure-list", exposureTable());
}

function headline(troubled) {
  const all = counted(report.tables.length, "table");
  if (troubled) return `${number(troubled)} of ${all} ${troubled === 1 ? "needs" : "need"} attention`;
  const hasLimits = report.tables.some((table) => table.status === "pass");
  return hasLimits ? "Every table is within its limits" : "No table has a limit yet: set freshness_error_after";
}

function statusTally() {
  const tables = groupBy(report.tables, (table) => table.status);
  const present = report.statuses.filter((status) => tables.has(status));
  const counts = present.map((status) => `${number(tables.get(status).length)} ${words(status).toLowerCase()}`);
  return `${counts.join(", ")}.`;
}

function overviewTiles(troubled, groups) {
  const affected = exposuresOn(troubled).length;
  const insights = report.trend.filter((day) => day.time_to_insight_seconds != null);
  // Today has only begun, so the last whole day speaks for the present.
  const [first, latest] = [insights[0], insights.findLast(({ day }) => day < report.today) ?? insights[0]];
  return [
    tile(
      "Root causes",
      number(groups.filter(([table]) => table.root_cause_fqn).length),
      report.exposures.length ? `${affected} of ${counted(report.exposures.length, "exposure")} affected` : "open now",
    ),
    kpiTile(report.scorecard.find((score) => score.kind === "all")),
    tile("Incidents", number(report.incidents[0]?.total ?? 0), `since ${dayName(report.dates[report.firstDayNumber])}`),
    tile(
      "Time to insight",
      duration(latest?.time_to_insight_seconds),
      first !== latest && `${duration(first.time_to_insight_seconds)} on ${dayName(first.day)}`,
    ),
  ];
}

function kpiTile(score) {
  const last = score?.last_kpi_percent;
  const note = last != null && `${percent(last)} in ${monthName(report.last_month)}`;
  return tile(`KPI in ${monthName(report.this_month)}`, percent(score?.kpi_percent), note);
}

// `tables` share a root cause, and the worst comes first.
function rootCauseCard(tables) {
  const { status, cause, root_cause_fqn: rootFqn } = tables[0];
  const root = report.tablesByFqn.get(rootFqn);
  const [title, advice] = rootFqn ? [tableLink(rootFqn), adviceOn(root, tables[0])] : WITHOUT_CAUSE[status];
  const openIncidents = tables.flatMap((table) => table.incidents.filter((incident) => !incident.ended_at));
  const facts = [
    cause && `Cause: ${cause}`,
    openIncidents.length && `for ${duration(largest(openIncidents.map((each) => each.duration_seconds)))}`,
    root?.owner && `owner: ${root.owner}`,
  ];
  return element(
    "article",
    { class: `card root-cause ${status}` },
    element(
      "div",
      null,
      element("h3", null, title, " ", statusBadge(status)),
      element("p", null, advice),
      element("p", { class: "note" }, facts.filter(Boolean).join(" · ")),
    ),
    chips("table", tables, (table) => tableLink(table.fqn)),
    chips("exposure", exposuresOn(tables), exposureLink),
  );
}

function adviceOn(root, { cause, problem }) {
  if (root?.status === "missing") return "This table has been dropped. Build it again.";
  if (!cause) return problem;
  if (root?.status === "empty") return "This table holds no rows.";
  const advice = [CAUSES[cause], problem ?? root?.problem];
  return advice.filter(Boolean).join(" ");
}

function chips(noun, items, draw) {
  if (!items.length) return null;
  return element(
    "div",
    { role: "group", "aria-label": `Affected ${noun}s` },
    element("h4", null, `${counted(items.length, noun)} affected`),
    paged(items, 6, (shown) => element("div", { class: "chips" }, shown.map(draw))),
  );
}

function exposureTable() {
  const columns = [
    { ...textColumn("Exposure", (row) => row.label || row.exposure_name), cell: exposureLink },
    statusColumn("Status", "status"),
    wideOnly(textColumn("Owner", "owner")),
    wideOnly(linkColumn("Root cause", "root_cause_fqn")),
    wideOnly(timeColumn("Data as of", "fresh_at")),
    durationColumn("Data age", "data_age_seconds"),
  ];
  return sortableTable(report.exposures, columns, { pageSize: 5 });
}
