// The console's requests, and the parts that its forms share. The server defines `uiServed`.

async function uiAsk(action, body) {
  const token = new URLSearchParams(location.search).get("token");
  const response = await fetch(`/api/${action}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The console does not answer. Start dbt-freshness ui again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function uiMessage(kind, ...content) {
  return element("p", { class: `ui-message ${kind}`, role: kind === "error" ? "alert" : "status" }, content);
}

function uiButton(label, onclick, kind = "") {
  return element("button", { type: onclick ? "button" : "submit", class: `ui-button ${kind}`, onclick: onclick ?? null }, label);
}

// Says in `place` what is being waited for, and then why it failed, if it did.
async function uiWhile(button, place, waiting, work) {
  const message = uiMessage("no_limit", waiting);
  fill(place, message);
  button.disabled = true;
  try {
    await work();
    message.remove();
  } catch (error) {
    fill(place, uiMessage("error", error.message));
  }
  button.disabled = false;
}

let uiFieldCount = 0;

// `control` under its label, with a place for what is wrong with its value.
function uiField(label, control, ...below) {
  const id = `ui-field-${++uiFieldCount}`;
  control.id = id;
  control.setAttribute("aria-describedby", `${id}-mistake`);
  const mistake = element("p", { class: "ui-mistake error", id: `${id}-mistake` });
  return element("div", { class: "ui-field" }, element("label", { for: id }, label), control, mistake, below);
}

function uiMark(control, mistake) {
  control.setAttribute("aria-invalid", Boolean(mistake));
  fill(control.parentElement.querySelector(":scope > .ui-mistake"), mistake);
}

// A page that was kept from an earlier request must not pass for the present.
async function uiCheckEdition() {
  const seconds = () => (Date.now() - Date.parse(uiServed.readAt)) / 1000;
  // Or each newer page would at once offer another.
  const wasAskedFor = sessionStorage.getItem("ui-newer") && seconds() < 60;
  sessionStorage.removeItem("ui-newer");
  if (wasAskedFor) return;
  const showNewer = () => {
    sessionStorage.setItem("ui-newer", "asked");
    location.reload();
  };
  const banner = element("div", { id: "ui-edition" });
  document.querySelector("nav").append(banner); // It stays in view wherever a link opens.
  const age = element("span", { "aria-live": "off" });
  const tick = () => fill(age, `These figures were read ${duration(seconds())} ago. `);
  tick();
  setInterval(tick, 10_000);
  const say = (kind, ...more) => fill(banner, uiMessage(kind, age, more));
  const sayReading = () => say("warn", "Reading newer ones…");
  // On a page that has just been read, it would only flash.
  const waiting = seconds() < 10 ? setTimeout(sayReading, 300) : sayReading();
  try {
    const isOutdated = await uiAsk("is_outdated", { edition: uiServed.edition });
    if (isOutdated) say("warn", uiButton("Show the newer ones", showNewer));
    else banner.remove();
  } catch (error) {
    say("error", error.message);
  }
  clearTimeout(waiting);
}

uiCheckEdition();
