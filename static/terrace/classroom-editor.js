// The editor without page loads. The server renders it all; this only swaps in the parts that changed.

const PAUSE = 300;
const byId = (id) => document.getElementById(id);
const workspace = byId("workspace");
const fields = () => [...workspace.querySelectorAll("input, textarea, select")];
let timer;
let latest;
let edits = 0;
let editsRemembered = 0;
let unsaved = false;
let submitting = false;

// The page's entry in the history holds her work, for Back and for a reload. A browser's own memory
// of a form goes by position, and so misplaces values once rows have been added or removed.
function remember() {
  editsRemembered = edits;
  const values = fields().map(({ value, checked }) => ({ value, checked }));
  history.replaceState({ markup: workspace.innerHTML, values }, "");
}

function recall() {
  const returned = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if (!returned || !history.state?.markup) return false;
  workspace.innerHTML = history.state.markup;
  fields().forEach((field, index) => Object.assign(field, history.state.values[index]));
  return true;
}

async function refresh(action = "preview") {
  clearTimeout(timer);
  if (editsRemembered !== edits) remember();
  // A change to the rows of words or tasks must not be cancelled, so typing waits for it.
  if (latest?.changesRows) return action === "preview" && refreshSoon();
  latest?.abort();
  const request = (latest = new AbortController());
  request.changesRows = action !== "preview";
  renewToken();
  const body = new URLSearchParams(new FormData(byId("editor")));
  body.set("action", action);
  body.set("taken", taken);
  const editsSent = edits;
  let page;
  try {
    // The form has buttons called "action", which hide the property of that name.
    const address = byId("editor").getAttribute("action");
    const headers = { "X-Live-Preview": "true" };
    const response = await fetch(address, { method: "POST", body, headers, signal: request.signal });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    // Reported below, like any answer that is not the editor.
  }
  if (request.signal.aborted) return;
  latest = undefined;
  const answered = page?.getElementById("editor");
  byId("offline").hidden = Boolean(answered);
  if (!answered) return;
  // New rows would replace what she has typed since, so ask again with it.
  if (request.changesRows && edits !== editsSent) return refresh(action);
  if (action.startsWith("version:")) return showVersion(answered);
  const focused = document.activeElement.id || document.activeElement.closest(".word-rows li")?.querySelector("textarea").id;
  const ofTasks = action.startsWith("task:");
  for (const id of ["status", "sheets", ...(request.changesRows && !ofTasks ? ["words"] : [])]) {
    byId(id).replaceChildren(...page.getElementById(id).childNodes);
  }
  showMarks(page);
  workspace.querySelector(".version-tabs [aria-pressed=true] b")?.replaceChildren(byId("level").value);
  if (request.changesRows) byId(focused)?.focus();
  // Rows that are left as they are do no harm: the server makes them again each time.
  const remade = answered.elements.basis.value !== byId("editor").elements.basis.value;
  const swapsTasks = ofTasks || (remade && edits === editsSent && !byId("tasks").contains(document.activeElement));
  if (swapsTasks) showTasks(page.getElementById("tasks"), ofTasks ? action : "");
  if (edits === editsSent) unsaved = "unsaved" in answered.dataset;
  if (request.changesRows || swapsTasks) remember();
}

function showVersion(answered) {
  workspace.querySelector(".editor").replaceWith(answered.querySelector(".editor"));
  enhance();
  taken = "";
  workspace.querySelector(".version-tabs [aria-pressed=true], #version_level")?.focus();
  unsaved = "unsaved" in answered.dataset;
  remember();
}

function showTasks(fresh, action) {
  const tasks = byId("tasks");
  for (const { dataset } of tasks.querySelectorAll("details[open]")) {
    for (const same of fresh.querySelectorAll(`[data-kind="${dataset.kind}"]`)) same.open = true;
  }
  tasks.replaceChildren(...fresh.childNodes);
  const [, verb, number, item] = action.split(":");
  if (!verb) return;
  const moved = item === undefined ? { up: -1, down: 1 }[verb] ?? 0 : 0;
  const row = tasks.querySelectorAll(".task-rows > li")[Number(number) + moved];
  const next =
    verb === "new" ? row?.querySelector(".item-rows li:last-child textarea")
    : verb === "add" ? [...tasks.querySelectorAll(`[data-kind="${number}"] summary`)].pop()
    : (moved && row?.querySelector(`[value="task:${verb}:${Number(number) + moved}"]:enabled`)) || row?.querySelector("summary");
  (next ?? tasks.querySelector(".additions button")).focus({ preventScroll: item !== undefined });
}

// Asks first, where a button would throw away what she has typed.
function mayPress(button) {
  if (button.dataset.confirm) return confirm(button.dataset.confirm);
  const within = button.closest(".task-rows > li") ?? byId("tasks");
  const hers = within.matches("[data-edited]") || within.querySelector("[data-edited]");
  return !("loses" in button.dataset && hers) || confirm(byId("tasks").dataset.confirmLoss);
}

// Signing in again in another tab changes the token.
function renewToken() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) byId("editor").elements.csrfmiddlewaretoken.value = token;
}

function refreshSoon() {
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE);
}

function edited(field) {
  edits += 1;
  unsaved = true;
  if (field.name === "glosses") refresh("words");
  else if (field.matches("[type=checkbox], select")) refresh();
  else refreshSoon();
}

workspace.addEventListener("input", ({ target }) => {
  const task = target.closest(".task-rows > li");
  if (target.name?.startsWith("new-topic")) return task.querySelector("[value^='task:again']").click();
  if (task) task.dataset.edited = "";
  if (target.name === "paragraph") followEdit(target);
  if (target.closest("#editor") && !target.matches("#new_word, #version_level")) edited(target);
});

// An overtyped word gets its meaning when she leaves its box.
workspace.addEventListener("change", ({ target }) => {
  if (target.name === "word" && target.value.trim()) refresh("words");
});

workspace.addEventListener("submit", (event) => {
  if (event.target !== byId("editor")) return;
  const action = event.submitter.value;
  if (/^(easier|undo):/.test(action)) {
    event.preventDefault();
    return takeEdit(event.submitter);
  }
  if (action === "add" || action === "suggest" || /^(task|sense|version|words):/.test(action)) {
    event.preventDefault();
    if (!mayPress(event.submitter)) return;
    unsaved = true;
    return refresh(action);
  }
  renewToken();
  // A duplicated tab starts with the same name, and must not pass for this one.
  const tab = event.target.elements.tab;
  if (!tab.dataset.own) tab.dataset.own = tab.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
  remember();
  // Only Print opens a new tab. A download starts as if the page were being left, and then stays.
  submitting = !event.submitter.formTarget;
});

addEventListener("beforeunload", (event) => {
  if (editsRemembered !== edits) remember();
  if (unsaved && !submitting) event.preventDefault();
  submitting = false;
});

workspace.addEventListener("click", (event) => {
  const { target } = event;
  // The second half of a double click would land on the next row's button.
  if (event.detail > 1 && target.closest("[value^='task:'], [value^='sense:'], [value^='version:'], [value^='words:'], .advice button")) event.preventDefault();
  if (target.id === "toggle-all") toggleAll();
  const ruby = target.closest("#preview ruby");
  if (ruby && byId("correct")) askForReading(ruby);
});

function toggleAll() {
  const boxes = [...workspace.querySelectorAll("[name=chosen]")];
  const wanted = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = wanted;
  edited(boxes[0]);
}

function askForReading(ruby) {
  const [dialog, written, readAs, corrections] = ["correct", "written", "read-as", "corrections"].map(byId);
  written.value = ruby.firstChild.textContent;
  readAs.value = ruby.lastChild.textContent;
  dialog.returnValue = "";
  dialog.onclose = () => {
    if (dialog.returnValue !== "correct") return;
    const key = `${written.value.trim()}=`;
    const others = corrections.value.split("\n").filter((line) => line && !line.startsWith(key));
    corrections.value = [...others, key + readAs.value.trim()].join("\n");
    corrections.closest("details").open = true;
    edited(corrections);
  };
  dialog.showModal();
  readAs.select();
  readAs.focus();
}

function enhance() {
  byId("toggle-all").hidden = false;
  byId("text").classList.add("live");
  byId("preview").classList.toggle("correctable", Boolean(byId("correct")));
}

const recalled = recall();
if (byId("editor")) {
  byId("editor").autocomplete = "off";
  enhance();
  byId("correct")?.close();
  unsaved = recalled || "unsaved" in byId("editor").dataset;
  if ("posted" in workspace.dataset) remember();
  // The server says whether what came back has been saved meanwhile.
  addEventListener("pageshow", ({ persisted }) => (recalled || (persisted && unsaved)) && refresh());
}
