// Charts of durations over dates, by Plotly. It reads markup in labels, so no user's text goes there.

const BLUE = "#1f5fbf";
const LIMIT_STYLES = { warn: ["#a86a00", "dot"], error: ["#cf3339", "dash"] };
const TICK_STEPS = [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10800, 21600, 43200];

// Plotly is slow to start, so a chart is drawn only when it nears the screen or is printed.
const waitingCharts = new Map();
const chartWatcher = new IntersectionObserver(
  async (entries) => {
    await plotlyUnpacked;
    for (const entry of entries) if (entry.isIntersecting) drawChart(entry.target);
  },
  { rootMargin: "200px" },
);
let plotlySource;
const plotlyUnpacked = unpack("packed-plotly").then((source) => (plotlySource = source));

addEventListener("beforeprint", () => {
  for (const box of waitingCharts.keys()) if (box.offsetParent) drawChart(box);
});

function drawChart(box) {
  if (!waitingCharts.has(box) || !box.isConnected) return;
  if (!window.Plotly) document.head.append(element("script", null, plotlySource));
  Plotly.newPlot(box, ...waitingCharts.get(box), { displayModeBar: false, responsive: true });
  forgetChart(box);
}

function forgetChart(box) {
  waitingCharts.delete(box);
  chartWatcher.unobserve(box);
}

function removeCharts(parent) {
  for (const box of parent.querySelectorAll(".chart")) {
    forgetChart(box);
    window.Plotly?.purge(box);
  }
}

// Plotly fits a chart to the window only while it is in sight.
function refitCharts(parent) {
  for (const box of parent.querySelectorAll(".js-plotly-plot")) Plotly.Plots.resize(box);
}

// `limits` are {label, seconds, level}. Bars are stacked.
function chart(description, traces, limits = []) {
  const heights = traces[0].x.map((_, index) => {
    const values = traces.map((trace) => trace.y[index] ?? 0);
    return traces[0].type === "bar" ? values.reduce((sum, value) => sum + value) : largest(values);
  });
  const layout = {
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#5a6677" },
    margin: { t: 8, r: 8, b: 8, l: 8 },
    barmode: "stack",
    hovermode: "x unified",
    dragmode: false,
    showlegend: traces.length + limits.length > 1,
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
    xaxis: dateAxis(traces[0].x),
    yaxis: durationAxis(largest([...heights, ...limits.map((limit) => limit.seconds)])),
    shapes: limits.map(limitLine),
  };
  const box = element("div", { class: "chart", role: "img", "aria-label": description });
  waitingCharts.set(box, [traces, layout]);
  chartWatcher.observe(box);
  return box;
}

function dateAxis(dates) {
  const spanInDays = (Date.parse(dates.at(-1)) - Date.parse(dates[0])) / 1000 / DAY;
  return {
    type: "date",
    tickformat: "%-d %b",
    hoverformat: "%a %-d %b %Y",
    // Left to itself, Plotly would mark the hours of a short span, and repeat each date.
    ...(spanInDays < 8 ? { dtick: DAY * 1000 } : { nticks: 8 }),
    showgrid: false,
    fixedrange: true,
    automargin: true,
  };
}

function durationAxis(highest) {
  const top = Math.max(highest, 4) * 1.06;
  const step = TICK_STEPS.find((seconds) => top / seconds < 6) ?? Math.ceil(top / DAY / 6) * DAY;
  const tickvals = Array.from({ length: Math.floor(top / step) + 1 }, (_, index) => index * step);
  return {
    range: [0, top],
    tickvals,
    ticktext: tickvals.map((seconds) => (seconds ? duration(seconds) : "0")),
    ticklabelstandoff: 6,
    gridcolor: "#eceff3",
    zerolinecolor: "#c5cdd8",
    fixedrange: true,
    automargin: true,
  };
}

function limitLine({ label, seconds, level }) {
  const [color, dash] = LIMIT_STYLES[level];
  const across = { type: "line", xref: "paper", x0: 0, x1: 1, y0: seconds, y1: seconds };
  return { ...across, line: { color, dash, width: 1.5 }, name: `${label} ${duration(seconds)}`, showlegend: true };
}

function series(name, x, y, style) {
  return { name, x, y, customdata: y.map(duration), hovertemplate: `${name}: %{customdata}<extra></extra>`, ...style };
}

function lineSeries(name, x, y, style) {
  // A line alone would not show a single day.
  const mode = y.filter((value) => value != null).length < 15 ? "lines+markers" : "lines";
  return series(name, x, y, { mode, line: { color: BLUE, width: 2 }, ...style });
}
