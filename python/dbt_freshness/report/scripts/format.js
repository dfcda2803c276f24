// Values as people read them.

const BLANK = "–";
const DAY = 86400;

// The two largest units, as on the command line.
function duration(seconds) {
  if (seconds == null) return BLANK;
  const whole = Math.max(0, Math.floor(seconds));
  const parts = [
    [Math.floor(whole / DAY), "d"],
    [Math.floor(whole / 3600) % 24, "h"],
    [Math.floor(whole / 60) % 60, "m"],
    [whole % 60, "s"],
  ];
  const first = parts.findIndex(([count]) => count);
  if (first < 0) return "0s";
  const shown = parts.slice(first, first + 2).filter(([count]) => count);
  return shown.map((part) => part.join("")).join(" ");
}

// Rounded down, so that only a perfect score reads 100%.
function percent(value) {
  return value == null ? BLANK : `${(Math.floor(value * 10 + 1e-6) / 10).toFixed(1)}%`;
}

function number(value) {
  return value == null ? BLANK : value.toLocaleString("en");
}

function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function words(name) {
  return name == null ? BLANK : name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

function shortName(fqn) {
  const prefix = `${report.database}.`;
  return fqn.startsWith(prefix) ? fqn.slice(prefix.length) : fqn;
}

const DAY_FORMAT = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  timeZone: "UTC",
});
const DATE_FORMAT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const MONTH_FORMAT = new Intl.DateTimeFormat("en-GB", { month: "long", timeZone: "UTC" });

function dayName(isoDate) {
  return DAY_FORMAT.format(new Date(isoDate));
}

function dateName(isoDate) {
  return DATE_FORMAT.format(new Date(isoDate));
}

function monthName(isoDate) {
  return MONTH_FORMAT.format(new Date(isoDate));
}

// As 2026-03-10 12:00, in the views' time zone and never the reader's.
function moment(isoTime) {
  return isoTime == null ? BLANK : report.timeFormat.format(new Date(isoTime));
}

// A date stays as it is, and a moment gives its date in the views' time zone.
function localDate(iso) {
  return iso.length > 10 ? moment(iso).slice(0, 10) : iso;
}

function secondsSince(isoTime) {
  return (Date.parse(report.checked_at) - Date.parse(isoTime)) / 1000;
}

function exposureName(exposure) {
  return exposure.label || exposure.exposure_name;
}
