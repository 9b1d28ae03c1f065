// Keeps the edits of each preset: in the browser's storage where that is allowed, else until the page closes.

/** @import { Draft } from "./draft.js" */

/** @type {Map<string, Draft | undefined>} */
const inMemory = new Map();

/** @param {string} preset */
const keyOf = (preset) => `fragpu-playground/${preset}`;

/**
 * @param {string} preset
 * @returns {Draft | undefined}
 */
export function loadDraft(preset) {
  if (inMemory.has(preset)) return inMemory.get(preset);
  try {
    return JSON.parse(localStorage.getItem(keyOf(preset)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} preset
 * @param {Draft | undefined} draft Undefined forgets the edits.
 */
export function saveDraft(preset, draft) {
  inMemory.set(preset, draft);
  try {
    if (draft) localStorage.setItem(keyOf(preset), JSON.stringify(draft));
    else localStorage.removeItem(keyOf(preset));
  } catch {
    // Storage is full or turned off.
  }
}
