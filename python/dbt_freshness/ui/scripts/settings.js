// The form for one table's settings.

// Each group's title, its hint, and the label and example of each of its fields.
const UI_GROUPS = [
  ["Limits", "How old its data may be.", {
    freshness_warn_after: ["Warn after", "6h"],
    freshness_error_after: ["Error after", "1d"],
    freshness_propagate: ["Ages its children"],
  }],
  ["Schedule", "For data that is due at set times. It needs times and an age.", {
    "freshness_schedule.days": ["Due on", "mon-fri"],
    "freshness_schedule.at": ["Due at", "08:00, 16:00"],
    "freshness_schedule.timezone": ["Schedule's time zone", "Europe/Paris"],
    "freshness_schedule.max_age": ["Greatest age when due", "4h"],
    "freshness_schedule.grace": ["Grace before an error", "1h"],
    "freshness_schedule.except": ["Except on", "12-25, 2026-04-06"],
  }, "freshness_schedule"],
  ["Time columns", "A column or a SQL expression.", {
    freshness_ingestion_time: ["Ingestion time", "loaded_at"],
    freshness_event_time: ["Event time", "ordered_at"],
    freshness_timezone: ["Columns' time zone", "UTC"],
  }],
];
const UI_PROPAGATE = { "": "By default", always: "Always", when_late: "Only when it is late", never: "Never" };

additions.toTable.push((table) => {
  const card = element("div", { class: "card ui", id: "ui-settings" }, element("h3", null, "Settings and notes"));
  if (!uiServed.canEdit) {
    card.append(element("p", { class: "note" }, "Started with --url, the console changes nothing. Start it in the dbt project for that."));
    return card;
  }
  const place = element("div");
  const edit = uiButton("Edit settings", () =>
    uiWhile(edit, place, "Reading the project and this table's history…", async () => {
      fill(place, uiSettingsForm(table, await uiAsk("settings", { fqn: table.fqn })));
      edit.remove();
      place.querySelector("input:enabled")?.focus();
    }),
  );
  card.append(
    element("p", { class: "note" }, "Try a limit on this table's history, and save it into the project's YAML."),
    element("div", { class: "ui-buttons" }, edit, uiMaintenanceButton(table), uiWithdrawButton(table)),
    place,
  );
  return card;
});

function uiSettingsForm(table, { present, advice, mistakes, set_in_code: setInCode }) {
  const controls = {};
  const outcome = element("div", { id: "ui-preview" });
  const groups = UI_GROUPS.map(([title, hint, fields, setting]) => {
    const drawn = Object.entries(fields).map(([name, [label, example]]) => {
      const control = (controls[name] = uiControl(name, example, present[name]));
      const file = setInCode[name.split(".")[0]];
      control.disabled = Boolean(file);
      const below = file ? ["Set by ", element("code", null, "config()"), ` in ${file}.`] : uiAdvice(control, advice?.[name]);
      return uiField(label, control, below && element("p", { class: "note" }, below));
    });
    const heading = [element("legend", null, title), element("p", { class: "note" }, hint)];
    const grid = element("div", { class: "ui-grid" }, drawn);
    if (setting) controls[setting] = grid;
    return element("fieldset", null, heading, grid, element("p", { class: "ui-mistake error" }));
  });

  function mark(found) {
    for (const [name, control] of Object.entries(controls)) uiMark(control, found[name]);
    const others = Object.entries(found).filter(([name]) => !controls[name]);
    return others.map(([name, accepted]) => uiMessage("warn", `Its ${name} is bad, so the table is unchecked. ${accepted}`));
  }

  function edited() {
    const texts = Object.keys(present).map((name) => [name, controls[name].value.trim()]);
    // An input drops the line breaks of a long expression.
    return Object.fromEntries(texts.filter(([name, text]) => text !== present[name].replace(/[\r\n]/g, "").trim()));
  }

  const preview = uiButton("Preview", null, "primary");
  function onsubmit(event) {
    event.preventDefault();
    const asked = edited();
    uiWhile(preview, outcome, "Judging the history by these settings…", async () => {
      const answer = await uiAsk("preview", { fqn: table.fqn, edited: asked });
      if (JSON.stringify(asked) !== JSON.stringify(edited())) return;
      fill(outcome, mark(answer.mistakes), answer.key && uiPreview(answer, form));
      if (!answer.key) form.querySelector("input[aria-invalid=true], [aria-invalid=true] input")?.focus();
    });
  }
  // What is saved is what was previewed, so a further edit takes the preview away.
  const form = element("form", { onsubmit, oninput: () => fill(outcome) }, groups, element("div", { class: "ui-buttons" }, preview));
  const unread = !advice && uiMessage("warn", "There are no suggestions: its loads could not be read. The console's terminal says why.");
  return [unread, mark(mistakes), form, outcome];
}

function uiControl(name, example, text) {
  const control = example
    ? element("input", { name, placeholder: `such as ${example}`, autocomplete: "off", spellcheck: "false" })
    : element("select", { name }, Object.entries({ [text]: text, ...UI_PROPAGATE }).map(([value, label]) => element("option", { value }, label)));
  control.value = text;
  return control;
}

// A value that a person chose stays, with the suggestion beside it.
function uiAdvice(control, advised) {
  if (!advised) return null;
  const use = () => {
    control.value = advised.text;
    control.dispatchEvent(new Event("input", { bubbles: true }));
  };
  if (advised.is_filled_in) use();
  const label = advised.is_filled_in ? "Suggested, not saved yet: " : "Suggested: ";
  return [label, uiButton(advised.text, use, "link"), ` (${advised.evidence})`];
}
