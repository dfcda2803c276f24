// Opens the report, and shows the page that the address names.

const report = await loadReport();
const reportTitle = document.title;
const overview = document.getElementById("overview");
// Where the reader was on each page when a link led away, by that page's address.
const placesLeft = new Map();
let isOverviewDrawn = false;

function showAddress() {
  const { place, tableName } = readAddress();
  const wasOnTable = overview.hidden;
  overview.hidden = tableName != null;
  document.getElementById("table-page").hidden = tableName == null;
  document.title = tableName == null ? reportTitle : `${shortName(tableName)} · ${reportTitle}`;
  if (tableName == null) showOverview();
  else showTable(tableName);
  keepChoicesInLinks();

  const left = placesLeft.get(location.hash || "#now");
  if (left && (wasOnTable || tableName != null)) {
    scrollTo(0, left.scrollY);
    if (left.link.isConnected) left.link.focus({ preventScroll: true });
  } else if (tableName != null) {
    document.getElementById("table-name").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else {
    scrollToSection(place);
  }
}

// It is drawn when it is first wanted, so that a link to one table opens quickly.
function showOverview() {
  if (!isOverviewDrawn) {
    for (const draw of [
      showNow,
      showScorecard,
      showIncidents,
      showRankings,
      showCalendar,
      showDelays,
      showTables,
    ])
      draw();
  }
  isOverviewDrawn = true;
  for (const list of overview.querySelectorAll(".list")) list.followAddress();
  refitCharts(overview);
}

function scrollToSection(id) {
  const section = [...overview.children].find((each) => each.id === id);
  if (section)
    scrollBy(0, section.getBoundingClientRect().top - document.querySelector("nav").offsetHeight);
}

function keepChoicesInLinks() {
  if (overview.hidden) return;
  const { choices } = readAddress();
  for (const link of document.querySelectorAll("nav a"))
    link.href = addressOf(link.dataset.section, choices);
  document.getElementById("back").href = location.hash || "#now";
}

function onLinkClick(link) {
  if (link.id === "back" || !link.getAttribute("href").startsWith("#")) return;
  placesLeft.delete(link.hash);
  if (!link.dataset.section) placesLeft.set(location.hash || "#now", { scrollY, link });
  // The address stays as it is, so nothing else would scroll.
  else if (link.hash === location.hash) scrollToSection(link.dataset.section);
}

// If whatever writes the report has died, its last verdicts must not pass for the present.
function warnIfOld() {
  const age = (Date.now() - Date.parse(report.read_at)) / 1000;
  document.getElementById("old").hidden = age < DAY;
  show(
    "old",
    `This report was written ${duration(age)} ago. Its statuses and ages are of that moment.`,
  );
}

history.scrollRestoration = "manual";
warnIfOld();
setInterval(warnIfOld, 60_000);
document.getElementById("loading").remove();
showAddress();
addEventListener("hashchange", showAddress);
addEventListener("choiceschange", keepChoicesInLinks);
addEventListener(
  "click",
  ({ target }) => target.closest("a[href]") && onLinkClick(target.closest("a")),
);
