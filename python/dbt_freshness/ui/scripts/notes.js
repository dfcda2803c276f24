// Notes: on an incident, for planned maintenance, and their withdrawal.

const UI_HOUR = 3600_000;

additions.toIncident.push((incident) => {
  if (!uiServed.canEdit) return null;
  const end = incident.ended_at ?? uiHoursOn(24);
  const open = () => uiNoteDialog("Add a note", incident.fqn, incident.started_at, end, false);
  return uiButton("Note", open, "link");
});

function uiMaintenanceButton(table) {
  return uiButton("Plan maintenance", () => uiNoteDialog("Plan maintenance", table.fqn, uiHoursOn(1), uiHoursOn(3), true));
}

// From the start of the present hour, by the views' clock.
function uiHoursOn(hours) {
  return new Date((Math.floor(Date.parse(report.checked_at) / UI_HOUR) + hours) * UI_HOUR).toISOString();
}

function uiDialog(title, fqn, ...content) {
  const heading = [element("h3", null, title), element("p", { class: "note" }, shortName(fqn))];
  const dialog = element("dialog", { class: "card ui", "aria-label": title, onclose: () => dialog.remove() }, heading, content);
  document.body.append(dialog);
  dialog.showModal();
}

function uiCloseButton(label) {
  return uiButton(label, (event) => event.target.closest("dialog").close());
}

function uiNoteDialog(title, fqn, start, end, excuses) {
  const [from, until] = [start, end].map((time) =>
    element("input", { type: "datetime-local", required: "", value: moment(time).replace(" ", "T") }),
  );
  // An untouched field stands for the exact moment, so that no second of an incident is left out.
  const chosen = (input, exact) => (input.value === input.defaultValue ? exact : input.value);
  const reason = element("textarea", { rows: 3, required: "", autofocus: "" });
  const excuse = element("input", { type: "checkbox", checked: excuses ? "" : null });
  const [save, outcome] = [uiButton("Save note", null, "primary"), element("div")];

  function onsubmit(event) {
    event.preventDefault();
    uiWhile(save, outcome, "Writing the note…", async () => {
      for (const control of [from, until, reason]) uiMark(control, null);
      const period = { start: chosen(from, start), end: chosen(until, end) };
      try {
        await uiAsk("note", { fqn, ...period, reason: reason.value, excuse: excuse.checked });
      } catch (error) {
        const fields = [[/note (ends at|has until)/, until], [/note has from/, from], [/(no|its) reason/, reason]];
        const [, control] = fields.find(([pattern]) => pattern.test(error.message)) ?? [];
        if (!control) throw error;
        return uiMark(control, error.message);
      }
      location.reload();
    });
  }

  const fields = [
    element("div", { class: "ui-grid" }, uiField(`From (${report.timezone})`, from), uiField(`Until (${report.timezone})`, until)),
    uiField("Reason", reason),
    element("label", { class: "ui-choice" }, excuse, "Excuse this time"),
    element("p", { class: "note" }, "Excused time sends no alert and is left out of the KPI, also in the tables that this one holds up. Statuses stay true."),
  ];
  uiDialog(title, fqn, element("form", { onsubmit }, fields, element("div", { class: "ui-buttons" }, save, uiCloseButton("Cancel")), outcome));
}

function uiWithdrawButton(table) {
  const notes = report.notes.filter((note) => note.fqn === table.fqn && note.state !== "withdrawn");
  const outcome = element("div");
  const line = (note) => {
    const withdraw = uiButton("Withdraw", () =>
      uiWhile(withdraw, outcome, "Withdrawing…", async () => {
        await uiAsk("withdraw", { note_id: note.note_id });
        location.reload();
      }),
    );
    const period = element("p", { class: "note" }, `${moment(note.starts_at)} to ${moment(note.ends_at)}`);
    return element("div", { class: "ui-line" }, element("div", null, note.reason, period), withdraw);
  };
  const caution = element("p", { class: "note" }, "A note is withdrawn from all the tables that it is on.");
  const close = element("div", { class: "ui-buttons" }, uiCloseButton("Close"));
  const open = () => uiDialog("Withdraw a note", table.fqn, notes.map(line), caution, close, outcome);
  return notes.length > 0 && uiButton("Withdraw a note", open);
}
