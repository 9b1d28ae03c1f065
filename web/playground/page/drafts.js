import { blankDraft, mergeDrafts, parseDraft } from "./draft.js";
import { readStored, store, storedKeys } from "./storage.js";

/** @import { Draft } from "./draft.js" */

const draftKeys = "fragpu-playground/";
const verdictKeys = "fragpu-playground-ran/";

/** @param {string} name */
export const isCopy = (name) => /^copy-\d+$/.test(name);

/**
 * The visitor's drafts, each named after its preset or "copy-NUMBER". They are in the browser's storage, which
 * other tabs share. What it refuses stays here until the page closes. docs/playground.md has the format.
 */
export class Drafts {
  /**
   * What this tab last knew to be stored, or else the preset. Any difference is another tab's edit.
   * @type {Map<string, Draft>}
   */
  #known = new Map();
  /** @type {Map<string, Draft>} */
  #unsaved = new Map();
  #onCopy;

  /** @param {(copy: string, reason: "damage" | "clash") => void} onCopy Told of what had to be set aside. */
  constructor(onCopy) {
    this.#onCopy = onCopy;
  }

  get areSaved() {
    return this.#unsaved.size === 0;
  }

  /** @param {string} name */
  has(name) {
    return this.#unsaved.has(name) || readStored(draftKeys + name) !== undefined;
  }

  copies() {
    const stored = storedKeys().flatMap((key) =>
      key.startsWith(draftKeys) ? key.slice(draftKeys.length) : [],
    );
    const copies = new Set([...stored, ...this.#unsaved.keys()].filter(isCopy));
    return [...copies].sort(new Intl.Collator("en", { numeric: true }).compare);
  }

  /**
   * @param {string} name
   * @param {Draft} original What it is without edits.
   */
  open(name, original) {
    const unsaved = this.#unsaved.get(name);
    if (unsaved) return unsaved;
    const draft = this.#read(name, original);
    this.#known.set(name, draft);
    return draft;
  }

  /**
   * Brings the edits of other tabs into an open draft.
   * @param {string} name
   * @param {Draft} ours
   * @returns {Draft} The same object if there are none.
   */
  catchUp(name, ours) {
    const base = this.#known.get(name) ?? ours;
    const theirs = this.#read(name, base);
    const { draft, hasNews, hasClash } = mergeDrafts(base, ours, theirs);
    this.#known.set(name, theirs);
    if (hasClash) this.#onCopy(this.addCopy(theirs), "clash");
    if (this.#unsaved.has(name)) this.#write(name, draft);
    return hasNews ? draft : ours;
  }

  /**
   * @param {string} name Of an open draft.
   * @param {Draft} ours
   * @returns {Draft} As catchUp does.
   */
  save(name, ours) {
    const draft = this.catchUp(name, ours);
    this.#write(name, draft);
    return draft;
  }

  /**
   * @param {Draft} draft
   * @returns {string} Its name.
   */
  addCopy(draft) {
    let number = 1;
    while (this.has(`copy-${number}`)) ++number;
    this.#write(`copy-${number}`, draft);
    return `copy-${number}`;
  }

  /** @param {string} name */
  remove(name) {
    store(draftKeys + name, undefined);
    this.setVerdict(name, undefined);
    this.#unsaved.delete(name);
    this.#known.delete(name);
    for (const [other, draft] of [...this.#unsaved]) this.save(other, draft); // There may be room now.
  }

  /**
   * Whether the last run of a draft or a link went well; undefined if there was none.
   * @param {string} name
   */
  verdict(name) {
    const verdict = this.#unsaved.has(name) ? undefined : readStored(verdictKeys + name);
    return verdict === undefined ? undefined : verdict === "true";
  }

  /**
   * @param {string} name
   * @param {boolean | undefined} ranWell
   */
  setVerdict(name, ranWell) {
    // Removed first, so that full storage cannot keep an outdated one.
    store(verdictKeys + name, undefined);
    if (ranWell !== undefined && !this.#unsaved.has(name)) store(verdictKeys + name, String(ranWell));
  }

  /**
   * @param {string} name
   * @param {Draft} draft
   */
  #write(name, draft) {
    if (store(draftKeys + name, JSON.stringify(draft))) {
      this.#known.set(name, draft);
      this.#unsaved.delete(name);
    } else {
      this.#unsaved.set(name, draft);
    }
  }

  /**
   * A damaged draft keeps its sound fields, and its whole text becomes the source of a copy.
   * @param {string} name
   * @param {Draft} fallback Stands in for a draft that is absent, or for its damaged fields.
   * @returns {Draft}
   */
  #read(name, fallback) {
    const text = readStored(draftKeys + name);
    if (text === undefined) return fallback;
    const { fields, isWhole } = parseDraft(text);
    if (isWhole) return { ...blankDraft, ...fields };
    const mended = { ...fallback, ...fields };
    if ([...this.#unsaved.values()].some(({ source }) => source === text)) return mended;
    const copy = this.addCopy({ ...blankDraft, source: text });
    this.setVerdict(name, undefined);
    if (!this.#unsaved.has(copy)) this.#write(name, mended);
    this.#onCopy(copy, "damage");
    return mended;
  }
}
