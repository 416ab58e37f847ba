// The form is the whole state. This keeps it in the link, sends it to Python, and shows the reply.
const form = document.forms[0];
const fields = form.elements;
const [status, progress] = ["status", "progress"].map((id) => document.getElementById(id));
const state = () => Object.fromEntries(new FormData(form));
const defaults = state();

let worker; // undefined once it has been stopped
let loading = true;
let running = false;
let outdated = false;
let saving, listing; // timers

// What the fields hold for a grammar, before the visitor has changed any.
function preset(grammar) {
  const option = [...fields.grammar.options].find((each) => each.value === grammar);
  return { ...defaults, ...JSON.parse(option?.dataset.fields ?? "{}") };
}

function fill(values) {
  for (const [name, value] of Object.entries(values)) {
    const field = fields.namedItem(name);
    if (!field) continue;
    const offered = !field.options || [...field.options].some((each) => each.value === value);
    // Python has yet to list the readings, and to count the steps.
    if (!offered && "listedLater" in field.dataset) field.add(new Option("…", value));
    else if (!offered) continue;
    if (field.type === "range") field.max = Math.max(field.max, Number(value) || 0);
    if (field.type === "checkbox") field.checked = value === "on";
    else field.value = value;
  }
}

function link() {
  const now = state();
  const base = { ...preset(now.grammar), grammar: defaults.grammar };
  const changes = Object.entries(now).filter(([name, value]) => value !== base[name]);
  return new URL(`#${new URLSearchParams(changes)}`, location).href;
}

function restore() {
  const given = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  form.reset();
  fill({ ...preset(given.grammar), ...given });
  form.classList.toggle("stale", Object.keys(given).length > 0);
  run();
}

function show(phase, message) {
  form.dataset.phase = phase;
  status.textContent = message;
}

function run() {
  clearTimeout(listing);
  if (!worker) start();
  if (!loading) show("busy", "Working…");
  outdated = running;
  if (!running) send(state());
}

function send(request) {
  running = true;
  worker.postMessage(request);
}

function start() {
  loading = true;
  progress.value = 0;
  show("loading", "Loading Python…");
  worker = new Worker(`worker.js?library=${form.dataset.library}`, { type: "module" });
  worker.onerror = () => stop("Python could not start. The page must come from a web server.");
  worker.onmessage = ({ data }) => {
    if (data.received) {
      progress.value = data.received;
      if (loading && progress.position === 1) show("loading", "Starting Python…");
    } else if (data.started) {
      // From here on it is the input that takes time, as it may if it came in a link.
      loading = false;
      show("busy", "Working…");
    } else if (data.fatal) stop(`Python has stopped: ${data.error}`);
    else answered(data);
  };
}

function stop(message) {
  clearTimeout(listing);
  worker?.terminate();
  worker = undefined;
  running = false;
  form.classList.add("stale");
  show("stopped", message);
}

function answered({ reply, error }) {
  running = false;
  if (outdated) return run();
  form.classList.toggle("stale", !reply);
  if (!reply) return show("ready", `Something went wrong: ${error}`);
  // Python has escaped whatever the visitor or the link wrote.
  for (const [id, html] of Object.entries(reply.html)) {
    const element = document.getElementById(id);
    // What has not changed is left alone, so that a fold that was opened stays open.
    if (element.shown !== html || !element.querySelector("details")) element.innerHTML = html;
    element.shown = html;
  }
  if (reply.steps) fields.step.max = reply.steps - 1;
  if (reply.status) show("ready", reply.status);
  // Listing the readings can take longer than a verdict, so it waits for a pause in the typing.
  if (reply.html.card) listing = setTimeout(() => send({ ...state(), menus: "on" }), 400);
}

form.addEventListener("input", ({ target }) => {
  if (target === fields.grammar) {
    // An entry of its own in the history, so that Back brings an edited grammar back.
    history.pushState(null, "", location.href);
    fill(JSON.parse(target.selectedOptions[0].dataset.fields));
  }
  for (const name of target.dataset.resets?.split(" ") ?? []) fill({ [name]: defaults[name] });
  // Browsers limit how often the address may change.
  clearTimeout(saving);
  saving = setTimeout(save, 200);
  if (target.dataset.checks === undefined) run();
  else document.getElementById(target.dataset.checks).replaceChildren();
});

function save() {
  history.replaceState(null, "", link());
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  run();
});

form.addEventListener("click", async ({ target }) => {
  if (target.dataset.step) {
    fields.step.value = Number(fields.step.value) + Number(target.dataset.step);
    fields.step.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (target.id === "cancel") {
    stop("Cancelled. Change the input to go on.");
    fields.again.focus();
  } else if (target.id === "share") {
    save();
    // Only a secure page has a clipboard.
    const copied = await navigator.clipboard?.writeText(link()).then(() => true, () => false);
    status.textContent = copied ? "The link is copied." : "Copy the link from the address bar.";
  }
});

addEventListener("beforeunload", save);
addEventListener("hashchange", restore);
restore();
