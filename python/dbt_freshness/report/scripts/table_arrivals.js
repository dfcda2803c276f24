// A table's arrivals by weekday and hour.

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const HOURS = Array.from({ length: 24 }, (_, hour) => hour);

function arrivals(table) {
  if (!table.arrival_load_hours?.some(Boolean)) return nothing("No load has been seen before today.");
  const ticks = [0, 6, 12, 18].map((hour) => element("span", { class: "tick muted" }, clockTime(hour)));
  return [
    element("div", { class: "week" }, element("span"), ticks),
    WEEKDAYS.map((name, index) => weekdayRow(table, name, table.arrival_weekday.indexOf(index + 1))),
  ];
}

// `position` is the weekday's place in the table's lists, or -1 if its history has no such day.
function weekdayRow(table, name, position) {
  const [days, daysWithLoads, hours, gap] = ["days", "days_with_loads", "load_hours", "usual_gap_seconds"].map(
    (list) => table[`arrival_${list}`][position],
  );
  const arrived = new Set(hours?.split(",").map(Number));
  const cells = HOURS.map((hour) =>
    arrived.has(hour)
      ? element("span", { class: "hour arrived", role: "img", title: `${name} ${clockTime(hour)}` })
      : element("span", { class: "hour" }),
  );
  const usual = [days && `${daysWithLoads} of ${counted(days, "day")}`, gap && `usual gap ${duration(gap)}`];
  const summary = element("span", { class: "usual muted" }, usual.filter(Boolean).join(" · "));
  return element("div", { class: "week" }, element("span", null, name), cells, summary);
}

function clockTime(hour) {
  return `${String(hour).padStart(2, "0")}:00`;
}
