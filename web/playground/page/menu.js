// The menu of presets, copies and the open link.
import { byId, make } from "./dom.js";
import { isCopy } from "./drafts.js";
import { presets } from "./presets.js";

/** @import { Drafts } from "./drafts.js" */

/** @param {string} name A preset's or a copy's, or a link's fragment. */
export function titleOf(name) {
  if (Object.hasOwn(presets, name)) return presets[name].title;
  return isCopy(name) ? name.replace("copy-", "Copy ") : "Shared link";
}

let shown = "";

/**
 * @param {Drafts} drafts
 * @param {string} chosen
 */
export function showMenu(drafts, chosen) {
  const menu = byId("preset", HTMLSelectElement);
  const names = new Set([...Object.keys(presets), ...drafts.copies(), ...(chosen ? [chosen] : [])]);
  const entries = [...names].map((name) => {
    if (!Object.hasOwn(presets, name)) return { name, group: "Yours", title: titleOf(name) };
    return { name, group: presets[name].group, title: titleOf(name) + (drafts.has(name) ? " (edited)" : "") };
  });
  if (shown !== JSON.stringify(entries)) {
    shown = JSON.stringify(entries);
    const groups = [...new Set(entries.map(({ group }) => group))].map((label) => {
      const members = entries.filter(({ group }) => group === label);
      return make("optgroup", { label }, ...members.map(({ name, title }) => new Option(title, name)));
    });
    menu.replaceChildren(...groups);
  }
  menu.value = chosen;
}
