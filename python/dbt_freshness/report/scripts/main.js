// Opens the report, and shows the page that the address names: #SECTION or #table/FQN.

const report = await loadReport();
const reportTitle = document.title;

function showAddress() {
  const [, encodedFqn] = location.hash.match(/^#table\/(.*)/) ?? [];
  const overview = document.getElementById("overview");
  const wasOnTable = overview.hidden;
  overview.hidden = encodedFqn != null;
  document.getElementById("table-page").hidden = encodedFqn == null;
  document.title = reportTitle;

  if (encodedFqn != null) {
    // Unlike decodeURIComponent, this bears a link that was cut short.
    const fqn = new URLSearchParams(`fqn=${encodedFqn}`).get("fqn");
    showTable(fqn);
    document.title = `${shortName(fqn)} · ${reportTitle}`;
    document.getElementById("table-name").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (wasOnTable) {
    refitCharts(overview);
    if (history.state?.scrollY != null) scrollTo(0, history.state.scrollY);
    else document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }
}

// If whatever writes the report has died, its last verdicts must not pass for the present.
function warnIfOld() {
  const age = (Date.now() - Date.parse(document.querySelector("#made time").dateTime)) / 1000;
  document.getElementById("old").hidden = age < DAY;
  show("old", `This report was written ${duration(age)} ago. Its statuses and ages are of that moment.`);
}

warnIfOld();
setInterval(warnIfOld, 60_000);
showNow();
showScorecard();
showIncidents();
showRankings();
showCalendar();
showDelays();
showTables();
document.getElementById("loading").remove();
showAddress();
addEventListener("hashchange", showAddress);
// So that Back returns to the row that was clicked.
addEventListener("click", (event) => event.target.closest("a") && history.replaceState({ scrollY }, ""));
