import { byId, make } from "./dom.js";
import { blankDraft } from "./draft.js";
import { Drafts, isCopy } from "./drafts.js";
import { Form } from "./form.js";
import { draftIn, fragmentFor, isLink } from "./link.js";
import { showMenu, titleOf } from "./menu.js";
import { noticeButton, notify } from "./notice.js";
import { Player } from "./player.js";
import { loadPreset, presets } from "./presets.js";
import { showText } from "./view.js";

/** @import { Draft } from "./draft.js" */

const typingPause = 600;
/** The inputs that change only how a result is shown. */
const styleInputs = ["colours", "shown"];

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} name */
const isPreset = (name) => Object.hasOwn(presets, name);

/** Keeps the form, the stored drafts, the address and the player on one draft. */
export class Workbench {
  form = new Form((id) => this.#onEdit(id));
  player = new Player(this.form, (_draft, ranWell) => {
    if (this.#ranWell !== undefined) this.#setVerdict(ranWell);
  });
  drafts = new Drafts((copy, reason) => this.#onCopy(copy, reason));
  /** What is in the form: a preset's or a copy's name, or a link's fragment. */
  #name = "";
  /** @type {symbol | undefined} The last call of open, while it is under way. */
  #opening;
  /** Whether it had a stored draft when this tab last looked. */
  #wasStored = false;
  /** @type {boolean | undefined} How its run went; undefined if it has changed since. */
  #ranWell;
  #pendingRun = 0;

  /** @param {string} name A preset's or a copy's, or a link's fragment. */
  async open(name) {
    const opening = (this.#opening = Symbol());
    clearTimeout(this.#pendingRun);
    this.player.clear();
    notify();
    const original = await this.#originalOf(name).catch(messageOf);
    if (opening !== this.#opening) return;
    this.#opening = this.#ranWell = undefined;
    if (typeof original === "string") return this.#refuse(name, original);
    this.#name = name;
    this.form.write(this.drafts.open(name, original));
    this.#showName();
    // What did not finish may be what made the visitor leave.
    const verdict = this.drafts.verdict(this.#verdictName);
    if (this.drafts.has(name) ? verdict : isPreset(name) || verdict !== false) return this.run();
    this.#prepare();
  }

  run() {
    clearTimeout(this.#pendingRun);
    this.#ranWell = false;
    this.player.run();
  }

  stop() {
    clearTimeout(this.#pendingRun);
    this.player.stop();
  }

  /** Drops the edits of a preset, or a whole copy. */
  async reset() {
    const [name, draft] = [this.#name, this.form.read()];
    if (!confirm(isCopy(name) ? `Delete ${titleOf(name)}?` : "Drop your edits of this preset?")) return;
    this.drafts.remove(name);
    this.#wasStored = false;
    await this.open(isCopy(name) ? Object.keys(presets)[0] : name);
    const undo = noticeButton("Undo", () => {
      // The name may have newer edits by now.
      if (this.drafts.has(name)) return this.open(this.drafts.addCopy(draft));
      this.drafts.save(name, draft);
      return this.open(name);
    });
    notify(`${titleOf(name)} was ${isCopy(name) ? "deleted" : "reset"}.`, undo);
  }

  async share() {
    try {
      const value = new URL(`#${await fragmentFor(this.form.read())}`, location.href).href;
      const link = make("input", { id: "link", value, readOnly: "true", ariaLabel: "Link" });
      notify("Copy this link.", link);
      link.select();
      // If the clipboard is refused, the link is there to be copied by hand.
      await navigator.clipboard?.writeText(value).then(
        () => showText("notice-text", "Link copied."),
        () => {},
      );
    } catch (error) {
      notify(messageOf(error));
    }
  }

  /** Shows what other tabs have stored. */
  catchUp() {
    if (!this.#name) return;
    this.#take(this.drafts.catchUp(this.#name, this.form.read()));
    if (this.#wasStored && !this.drafts.has(this.#name)) {
      const keep = noticeButton("Keep it", () => this.#save());
      notify("Another tab has dropped this draft.", keep);
    }
    this.#showDrafts();
  }

  /** A link ends with its checksum, which is enough to tell it from others. */
  get #verdictName() {
    return isLink(this.#name) ? `link-${this.#name.slice(-12)}` : this.#name;
  }

  /**
   * @param {string} name
   * @returns {Promise<Draft>} What it is without edits. Fails with a message for the user.
   */
  async #originalOf(name) {
    if (isLink(name)) return draftIn(name);
    if (isPreset(name)) {
      // A draft is whole, so it opens even if the preset's file does not.
      return loadPreset(presets[name]).catch((error) =>
        this.drafts.has(name) ? blankDraft : Promise.reject(error),
      );
    }
    if (isCopy(name) && this.drafts.has(name)) return blankDraft;
    throw new Error("This address names no preset, and no copy in this browser.");
  }

  /**
   * Stays on the open draft, or else opens the first preset.
   * @param {string} name What could not be opened.
   * @param {string} message
   */
  async #refuse(name, message) {
    const [first] = Object.keys(presets);
    if (this.#name) {
      this.#showName();
      this.#prepare();
    } else if (name !== first) {
      await this.open(first);
    } else {
      return this.player.fail(message);
    }
    notify(message);
  }

  #prepare() {
    clearTimeout(this.#pendingRun);
    this.player.prepare();
  }

  /** @param {string} id The input's. */
  #onEdit(id) {
    const draft = this.form.read();
    if (id === "language" && isPreset(this.#name) && !this.drafts.has(this.#name)) {
      // With no edits to keep, an example serves better than errors about the other language.
      const example = Object.keys(presets).find(
        (name) => (presets[name].language ?? "fragpu") === draft.language,
      );
      if (example) return this.open(example);
    }
    if (!this.#name || isLink(this.#name)) {
      this.#name = this.drafts.addCopy(draft);
      this.#showName();
    }
    this.#save();
    const isStyle = styleInputs.includes(id);
    this.#setVerdict(isStyle ? this.#ranWell : undefined);
    if (isStyle) return this.player.restyle();
    clearTimeout(this.#pendingRun);
    if (this.#opening || !byId("live", HTMLInputElement).checked) return;
    this.#pendingRun = window.setTimeout(() => this.run(), typingPause);
  }

  #save() {
    this.#take(this.drafts.save(this.#name, this.form.read()));
    this.#showDrafts();
  }

  /** @param {boolean | undefined} ranWell */
  #setVerdict(ranWell) {
    this.#ranWell = ranWell;
    if (isLink(this.#name) || this.drafts.has(this.#name)) this.drafts.setVerdict(this.#verdictName, ranWell);
  }

  /** @param {Draft} draft The form's own, or one with another tab's edits. */
  #take(draft) {
    if (draft === this.form.read()) return;
    this.form.amend(draft);
    this.#ranWell = undefined;
    notify(
      "Edits from another tab are in the form.",
      noticeButton("Run", () => this.run()),
    );
  }

  /**
   * @param {string} copy
   * @param {"damage" | "clash"} reason
   */
  #onCopy(copy, reason) {
    const text = {
      damage: `The stored draft was damaged. All its text is in ${titleOf(copy)}.`,
      clash: `Another tab changed the same field. Its version is in ${titleOf(copy)}.`,
    }[reason];
    // Later than any other notice of this event, as it matters more.
    queueMicrotask(() =>
      notify(
        text,
        noticeButton("Open", () => this.open(copy)),
      ),
    );
  }

  #showName() {
    const name = this.#name;
    history.replaceState(null, "", `#${name}`);
    const about = isLink(name) ? "Your first edit makes a copy of this link's draft in your browser." : "";
    showText("about", isPreset(name) ? presets[name].about : about);
    showText("reset", isCopy(name) ? "Delete" : "Reset");
    this.#showDrafts();
  }

  #showDrafts() {
    showMenu(this.drafts, this.#name);
    this.#wasStored = this.drafts.has(this.#name);
    byId("reset", HTMLElement).ariaDisabled = String(!this.#wasStored);
    byId("unsaved", HTMLElement).hidden = this.drafts.areSaved;
  }
}
