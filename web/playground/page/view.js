// The status, the picture, and the figures under it.
import { imageOf } from "./colours.js";
import { byId } from "./dom.js";
import { clearPanels, showPanels, showPrinted } from "./panels.js";
import { describe } from "./summary.js";

/** @import { Picture } from "./painter.js" */
/** @import { Frame } from "./run.js" */

const statuses = {
  loading: "Loading…",
  waiting: "Press Run to run this draft",
  blocked: "Waiting for the browser's GPU…",
  compiling: "Compiling…",
  starting: "Running",
  running: "Running",
  pausing: "Pausing…",
  paused: "Paused",
  stopping: "Stopping…",
  stopped: "Stopped",
  done: "Done",
  failed: "Failed",
};
/** @typedef {keyof typeof statuses} State "starting" is "running" before there is a picture. */

/** @type {State[]} */
const busyStates = ["blocked", "compiling", "starting", "running"];

/** @type {Record<string, State[]>} The states in which each button works. */
const buttons = {
  pause: [...busyStates, "paused"],
  stop: [...busyStates, "pausing", "paused"],
  advance: ["starting", "running", "paused", "done"],
};

const figures = ["time", "compile-time", "step", "first", "range", "sum", "zeros", "not-finite"];

const canvas = byId("picture", HTMLCanvasElement);

/** @type {Picture | undefined} */
let picture;

/**
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} milliseconds */
export const formatTime = (milliseconds) => `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`;

/**
 * @param {State} state
 * @param {string} status
 */
export function showState(state, status = statuses[state]) {
  const isNew = document.body.dataset.state !== state;
  if (isNew) document.body.dataset.state = state;
  // A screen reader would never be done with reading progress out.
  byId("status", HTMLElement).ariaLive = isNew || status === statuses[state] ? "polite" : "off";
  showText("status", status);
  showText("pause", state === "paused" ? "Resume" : "Pause");
  for (const [id, states] of Object.entries(buttons))
    byId(id, HTMLButtonElement).ariaDisabled = String(!states.includes(state));
}

/** The picture and the figures stay until there are new ones, as an edit is often a mistake. */
export function markStale() {
  document.body.classList.add("stale");
}

/**
 * Paints the latest picture.
 * @param {string} colours The colour map.
 */
export function showPicture(colours) {
  if (!picture) return;
  const { width, height, isHistory } = picture;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.classList.toggle("history", isHistory);
  canvas.classList.toggle("coarse", Math.min(width, height) <= 256);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(imageOf(picture, colours), 0, 0);
}

/**
 * @param {Frame} frame
 * @param {string} colours
 * @param {boolean} isCold A driver finishes compiling in the first frame.
 */
export function showFrame(frame, colours, isCold) {
  document.body.classList.remove("stale");
  picture = frame.picture;
  showPicture(colours);
  showText("time", formatTime(frame.milliseconds / frame.steps));
  showText("time-label", isCold ? "A step, cold" : "A step");
  showText("step", frame.step.toLocaleString("en"));
  for (const [id, text] of Object.entries(describe(frame.summary))) showText(id, text);
  showPrinted(frame.printed);
  showPanels(frame.details, isCold);
}

/** Leaves nothing of any run. */
export function clearOutput() {
  picture = undefined;
  canvas.className = "";
  Object.assign(canvas, { width: 1, height: 1 });
  for (const id of figures) showText(id, "–");
  showText("time-label", "A step");
  clearPanels();
}
