// Connects the page's controls.
import { byId, make } from "./dom.js";
import { loadDraft, saveDraft } from "./drafts.js";
import { Form } from "./form.js";
import { Player } from "./player.js";
import { loadPreset, presets } from "./presets.js";
import { showText } from "./view.js";

const typingPause = 600;

const form = new Form();
const player = new Player(form);
const choice = byId("preset", HTMLSelectElement);
const inputs = byId("inputs", HTMLElement);
/** The preset in the form, which lags behind the choice while a file loads. */
let current = "";
let pendingRun = 0;

function run() {
  clearTimeout(pendingRun);
  player.run();
}

/** @param {boolean} runsEdits False when the page opens, as the edits may be what hung it. */
async function openChoice(runsEdits) {
  const name = choice.value;
  clearTimeout(pendingRun);
  try {
    const edited = loadDraft(name);
    const draft = edited ?? (await loadPreset(presets[name]));
    if (name !== choice.value) return;
    current = name;
    history.replaceState(null, "", `#${name}`);
    showText("about", presets[name].about);
    form.write(draft);
    byId("reset", HTMLElement).ariaDisabled = String(!edited);
    await (edited && !runsEdits ? player.prepare() : player.run());
  } catch (error) {
    player.fail(error);
  }
}

function chooseFromAddress() {
  const name = location.hash.slice(1);
  if (Object.hasOwn(presets, name)) choice.value = name;
  openChoice(false);
}

/**
 * The buttons are never truly disabled, which would take the keyboard's focus from them.
 * @param {string} id
 * @param {() => void} action
 */
function onPress(id, action) {
  const button = byId(id, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
}

for (const label of new Set(Object.values(presets).map((preset) => preset.group))) {
  const members = Object.entries(presets).filter(([, preset]) => preset.group === label);
  choice.append(make("optgroup", { label }, ...members.map(([name, { title }]) => new Option(title, name))));
}

choice.addEventListener("change", () => openChoice(true));
window.addEventListener("hashchange", chooseFromAddress);
onPress("run", run);
onPress("pause", () => player.togglePause());
onPress("advance", () => player.advance());
onPress("reset", () => {
  if (!confirm("Drop your edits of this preset?")) return;
  saveDraft(current, undefined);
  openChoice(true);
});
inputs.addEventListener("input", () => {
  saveDraft(current, form.read());
  byId("reset", HTMLElement).ariaDisabled = "false";
  clearTimeout(pendingRun);
  if (byId("live", HTMLInputElement).checked) pendingRun = window.setTimeout(run, typingPause);
});
document.addEventListener("keydown", (event) => {
  const inField = event.target instanceof HTMLInputElement && inputs.contains(event.target);
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || inField)) return;
  event.preventDefault();
  run();
});

chooseFromAddress();
