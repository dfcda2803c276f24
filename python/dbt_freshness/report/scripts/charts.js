// Charts of durations over dates, by Plotly. It reads markup in labels, so no user's text
// goes there.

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

// Plotly does not hear of the paper's width. This fits between the margins of A4 and of Letter.
const ON_PAPER = { width: 670, height: 230 };

function resizeCharts(size) {
  for (const box of document.querySelectorAll(".js-plotly-plot"))
    if (box.offsetParent) Plotly.relayout(box, size);
}

addEventListener("beforeprint", () => {
  for (const box of waitingCharts.keys()) if (box.offsetParent) drawChart(box);
  resizeCharts(ON_PAPER);
});
addEventListener("afterprint", () => resizeCharts({ width: null, height: null, autosize: true }));

function drawChart(box) {
  if (!waitingCharts.has(box) || !box.isConnected || !plotlySource) return;
  if (!window.Plotly) document.head.append(element("script", null, plotlySource));
  Plotly.newPlot(box, ...waitingCharts.get(box), {
    displayModeBar: false,
    responsive: true,
    doubleClick: "reset",
    showTips: false,
  });
  box.on("plotly_relayout", (change) => {
    if (!Object.keys(change).some((key) => key.startsWith("yaxis.range"))) return;
    const { tickvals, ticktext } = durationTicks(...box.layout.yaxis.range);
    Plotly.relayout(box, { "yaxis.tickvals": tickvals, "yaxis.ticktext": ticktext });
  });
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
    // A finger that drags means to scroll.
    dragmode: matchMedia("(pointer: fine)").matches && "zoom",
    showlegend: traces.length + limits.length > 1,
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", traceorder: "normal" },
    xaxis: dateAxis(traces[0].x),
    yaxis: durationAxis(largest([...heights, ...limits.map((limit) => limit.seconds)])),
    shapes: limits.map(limitLine),
  };
  const box = element("div", { class: "chart", role: "img", "aria-label": description });
  waitingCharts.set(box, [traces, layout]);
  chartWatcher.observe(box);

  const [, top] = layout.yaxis.range;
  const button = (label, change) =>
    element(
      "button",
      { class: "tool", onclick: () => box.layout && Plotly.relayout(box, change()) },
      label,
    );
  const zoomIn = button("Zoom in", () => ({
    "yaxis.range": [0, Math.max(box.layout.yaxis.range[1] / 3, 4)],
  }));
  const reset = button("Reset", () => ({ "yaxis.range": [0, top], "xaxis.autorange": true }));
  return [box, element("div", { class: "zoom" }, zoomIn, reset)];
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
    automargin: true,
  };
}

function durationAxis(highest) {
  const top = Math.max(highest, 4) * 1.06;
  return {
    range: [0, top],
    ...durationTicks(0, top),
    ticklabelstandoff: 6,
    gridcolor: "#eceff3",
    zerolinecolor: "#c5cdd8",
    automargin: true,
  };
}

function durationTicks(bottom, top) {
  const span = top - bottom;
  const step = TICK_STEPS.find((seconds) => span / seconds < 6) ?? Math.ceil(span / DAY / 6) * DAY;
  const first = Math.max(0, Math.ceil(bottom / step));
  const tickvals = Array.from(
    { length: Math.floor(top / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
  return { tickvals, ticktext: tickvals.map((seconds) => (seconds ? duration(seconds) : "0")) };
}

function limitLine({ label, seconds, level }) {
  const [color, dash] = LIMIT_STYLES[level];
  const across = { type: "line", xref: "paper", x0: 0, x1: 1, y0: seconds, y1: seconds };
  return {
    ...across,
    line: { color, dash, width: 1.5 },
    name: `${label} ${duration(seconds)}`,
    showlegend: true,
  };
}

function series(name, x, y, style) {
  return {
    name,
    x,
    y,
    customdata: y.map(duration),
    hovertemplate: `${name}: %{customdata}<extra></extra>`,
    ...style,
  };
}

function lineSeries(name, x, y, style) {
  // A line alone would not show a single day.
  const mode = y.filter((value) => value != null).length < 15 ? "lines+markers" : "lines";
  return series(name, x, y, { mode, line: { color: BLUE, width: 2 }, ...style });
}
