// A table's arrivals by weekday and hour.

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

function arrivals(table) {
  // A view's only load is its creation, unless its own times are observed.
  const isPlainView = table.materialized === "view" && !table.last_observed_at;
  if (isPlainView || !table.arrivals?.days_with_loads.some(Boolean)) {
    return nothing(noLoads(table) ?? "No load was seen in the 13 weeks before today.");
  }
  const ticks = [0, 6, 12, 18].map((hour) =>
    element("span", { class: "tick muted" }, clockTime(hour)),
  );
  return [
    element("div", { class: "week" }, element("span"), ticks),
    WEEKDAYS.map((name, index) =>
      weekdayRow(table.arrivals, name, table.arrivals.weekday.indexOf(index + 1)),
    ),
  ];
}

// `position` is the weekday's place in the table's lists, or -1 if its history has no such day.
function weekdayRow(lists, name, position) {
  const [days, daysWithLoads, byHour, gap] = [
    "days",
    "days_with_loads",
    "days_by_hour",
    "gaps",
  ].map((list) => lists[list][position]);
  const counts = byHour?.split(",").map(Number) ?? Array(24).fill(0);
  const cells = counts.map((count, hour) => {
    const title = `${name} ${clockTime(hour)}: ${count} of ${counted(days ?? 0, "day")}`;
    const onclick = () => fill(summary, title);
    return element(
      "span",
      count
        ? { class: "hour arrived", role: "img", title, onclick, style: `--share: ${count / days}` }
        : { class: "hour" },
    );
  });
  const usual = [
    days ? `${daysWithLoads} of ${counted(days, "day")}` : "no history",
    gap && `usual gap ${duration(gap)}`,
  ];
  const summary = element("span", { class: "usual muted" }, usual.filter(Boolean).join(" · "));
  return element("div", { class: "week" }, element("span", null, name), cells, summary);
}

function clockTime(hour) {
  return `${String(hour).padStart(2, "0")}:00`;
}
