// Ties inputs to a Draft. An input stands for the field that its id names, or for one entry of a field.
import { blankDraft } from "./draft.js";
import { make } from "./dom.js";

/** @import { Draft } from "./draft.js" */

/**
 * An input for one parameter's entry. Its default does not enter the draft.
 * @param {Draft} draft
 * @param {"values" | "sizes"} record
 * @param {string} name
 * @param {string} placeholder The default.
 */
export function entryInput(draft, record, name, placeholder) {
  const id = `${record === "values" ? "argument" : "size"}-${name}`;
  const input = make("input", { id, placeholder, autocomplete: "off" });
  Object.assign(input.dataset, { record, name });
  showField(input, draft);
  return input;
}

/**
 * A choice that is no longer among the others stays, as what it names may be typed back.
 * @param {HTMLSelectElement} select
 * @param {[value: string, label: string][]} choices
 * @param {string} chosen
 */
export function offerChoices(select, choices, chosen) {
  select.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  choose(select, chosen);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function choose(select, value) {
  const isOffered = [...select.options].some((option) => option.value === value);
  if (!isOffered) select.append(new Option(`(${value})`, value));
  select.value = value;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @param {Draft} draft
 */
export function showField(input, draft) {
  const { record, name = "" } = input.dataset;
  const value = Reflect.get(draft, record ?? input.id);
  if (value === undefined) return;
  if (input instanceof HTMLSelectElement) choose(input, value);
  else if (input.type === "checkbox") input.checked = value;
  else if (record) input.value = Object.hasOwn(value, name) ? value[name] : input.placeholder;
  else input.value = value;
}

/**
 * @param {Draft} draft
 * @param {HTMLInputElement | HTMLSelectElement} input
 * @returns {Draft} The draft with what the input holds.
 */
export function withField(draft, input) {
  const { record, name = "" } = input.dataset;
  if (record) return { ...draft, [record]: { ...Reflect.get(draft, record), [name]: input.value } };
  if (!Object.hasOwn(blankDraft, input.id)) return draft;
  const isCheckbox = input instanceof HTMLInputElement && input.type === "checkbox";
  return { ...draft, [input.id]: isCheckbox ? input.checked : input.value };
}
