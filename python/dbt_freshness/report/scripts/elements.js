// The page's building blocks. Text only ever enters the page as text nodes and attributes.

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

function show(id, ...children) {
  fill(document.getElementById(id), children);
}

function nothing(...message) {
  return element("p", { class: "nothing" }, message);
}

function muted(text) {
  return element("span", { class: "muted" }, text);
}

function tile(label, value, note) {
  return element(
    "div",
    { class: "tile", role: "group", "aria-label": label },
    element("p", { class: "note" }, label),
    element("strong", null, value),
    element("p", { class: "note" }, note),
  );
}

const STATUS_SIGNS = { pass: "✓", warn: "▲", error: "✕", missing: "✕", empty: "✕", no_limit: "–" };

function statusBadge(status) {
  const sign = element("span", { "aria-hidden": "true" }, `${STATUS_SIGNS[status] ?? "?"} `);
  return element("span", { class: `status ${status}` }, sign, words(status));
}

function statusSign(status) {
  return element(
    "span",
    { class: `sign ${status}`, role: "img", title: words(status) },
    STATUS_SIGNS[status] ?? "?",
  );
}

function tableLink(fqn) {
  if (fqn == null) return BLANK;
  if (!report.tablesByFqn.has(fqn)) return shortName(fqn); // It has since been retired.
  // A long name breaks best after a dot or an underscore.
  const parts = shortName(fqn).split(/(?<=[._])/);
  const href = `#table/${encodeURIComponent(fqn)}`;
  return element(
    "a",
    { href },
    parts.map((part) => [part, element("wbr")]),
  );
}

function exposureLink(exposure) {
  const name = exposureName(exposure);
  if (!/^https?:\/\//i.test(exposure.url)) return element("span", null, name);
  return element("a", { href: exposure.url, rel: "noreferrer" }, name);
}

// Marks on a scale from 0 to `full`. Each is [class, from, to].
function track(full, ...marks) {
  const share = (value) => `${(100 * value) / (full || 1)}%`;
  const drawn = marks.map(([name, from, to]) => {
    const width = to == null ? "" : `width: ${share(to - from)}`;
    return element("span", { class: name, style: `left: ${share(from)}; ${width}` });
  });
  return element("span", { class: "track", "aria-hidden": "true" }, drawn);
}

// `entries` maps a swatch's classes to its label.
function legend(entries) {
  const drawn = Object.entries(entries).map(([classes, label]) =>
    element("span", null, element("i", { class: classes }), label),
  );
  return element("div", { class: "legend" }, drawn);
}
