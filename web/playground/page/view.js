// The picture, and the figures under it.
import { byId } from "./dom.js";
import { describe } from "./summary.js";

/** @typedef {Awaited<ReturnType<import("./worker.js").Service["play"]>>} Frame */

const statuses = {
  waiting: "Your edits are back. Press Run.",
  compiling: "Compiling…",
  running: "Running",
  paused: "Paused",
  done: "Done",
  failed: "Failed",
};
/** @typedef {keyof typeof statuses} State */

const canvas = byId("picture", HTMLCanvasElement);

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

/** @param {State} state */
export function showState(state) {
  document.body.dataset.state = state;
  showText("status", statuses[state]);
  showText("pause", state === "paused" ? "Resume" : "Pause");
  byId("pause", HTMLButtonElement).ariaDisabled = String(state !== "running" && state !== "paused");
  byId("advance", HTMLButtonElement).ariaDisabled = String(!["running", "paused", "done"].includes(state));
}

/**
 * @param {Frame} frame
 * @param {boolean} isFirst A driver finishes compiling in the first frame.
 */
export function showFrame({ picture: { image, isHistory }, summary, step, steps, milliseconds }, isFirst) {
  if (canvas.width !== image.width || canvas.height !== image.height) {
    Object.assign(canvas, { width: image.width, height: image.height });
  }
  canvas.classList.toggle("history", isHistory);
  canvas.classList.toggle("coarse", Math.min(image.width, image.height) <= 256);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(image, 0, 0);
  showText("time", formatTime(milliseconds / steps));
  showText("time-label", isFirst ? "A step, cold" : "A step");
  showText("step", step.toLocaleString("en"));
  for (const [id, text] of Object.entries(describe(summary))) showText(id, text);
}
