// Connects the page's controls.
import { byId, onPress } from "./dom.js";
import { takeGlslFrom } from "./panels.js";
import { presets } from "./presets.js";
import { Workbench } from "./workbench.js";

const bench = new Workbench();
const menu = byId("preset", HTMLSelectElement);

function openAddress() {
  bench.open(location.hash.slice(1) || Object.keys(presets)[0]);
}

/** Safari lays an on-screen keyboard over the page, where other browsers make the page shorter. */
function fitAboveKeyboard() {
  const { height, offsetTop, scale } = window.visualViewport ?? { height: 0, offsetTop: 0, scale: 1 };
  const isCovered = scale === 1 && height > 0 && height < document.documentElement.clientHeight - 1;
  document.body.style.height = isCovered ? `${height}px` : "";
  document.body.style.top = isCovered ? `${offsetTop}px` : "";
}

takeGlslFrom(() => bench.player.glsl());
menu.addEventListener("change", () => bench.open(menu.value));
onPress("run", () => bench.run());
onPress("pause", () => bench.player.togglePause());
onPress("advance", () => bench.player.advance());
onPress("stop", () => bench.stop());
onPress("reset", () => bench.reset());
onPress("share", () => bench.share());
document.addEventListener("keydown", (event) => {
  const inField = event.target instanceof HTMLInputElement && event.target.closest("#inputs");
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || inField)) return;
  event.preventDefault();
  bench.run();
});

window.addEventListener("hashchange", openAddress);
window.addEventListener("storage", () => bench.catchUp());
// A page that Back brings out of the browser's cache has missed the events of the meantime.
window.addEventListener("pageshow", () => bench.catchUp());
window.addEventListener("beforeunload", (event) => bench.drafts.areSaved || event.preventDefault());
window.visualViewport?.addEventListener("scroll", fitAboveKeyboard);
window.visualViewport?.addEventListener("resize", () => {
  fitAboveKeyboard();
  bench.form.revealFocus();
});

openAddress();
