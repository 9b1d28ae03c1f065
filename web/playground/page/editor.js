import { byId, make } from "./dom.js";
import { highlight } from "./highlight.js";

/** @typedef {{line: number, column: number, reason: string}} Place */

/** A textarea with invisible text, over a coloured copy that has the line numbers and the error's mark. */
export class Editor {
  #input = byId("kernel", HTMLTextAreaElement);
  #copy = byId("kernel-copy", HTMLElement);
  #scroller = byId("editor", HTMLElement);

  constructor() {
    this.#input.addEventListener("input", () => this.mark(undefined));
    this.#input.addEventListener("keydown", (event) => this.#keepIndent(event));
    // Before the copy has grown to fit new text, the textarea can scroll away from it.
    this.#input.addEventListener("scroll", () => {
      this.#scroller.scrollBy(this.#input.scrollLeft, this.#input.scrollTop);
      this.#input.scrollTo(0, 0);
    });
  }

  get text() {
    return this.#input.value;
  }

  set text(text) {
    this.#input.value = text;
    this.#scroller.scrollTo(0, 0);
    this.mark(undefined);
  }

  /** @param {Place | undefined} place Undefined clears the mark. */
  mark(place) {
    const lines = highlight(this.text);
    const line = place && lines[place.line - 1];
    if (line) {
      const { before, token, after } = this.#split(place);
      const message = make("span", { className: "reason" }, place.reason);
      line.replaceChildren(before, make("mark", {}, token || " "), after, message);
      line.classList.add("faulty");
    }
    const all = document.createDocumentFragment();
    for (const each of lines) all.append(each);
    this.#copy.replaceChildren(all);
  }

  /**
   * Selects the token at the place.
   * @param {Place} place
   */
  goTo(place) {
    const { before, token } = this.#split(place);
    const earlier = this.text.split("\n", place.line - 1);
    const start = earlier.reduce((length, line) => length + line.length + 1, before.length);
    this.#input.focus({ preventScroll: true });
    this.#input.setSelectionRange(start, start + token.length);
    this.#copy.querySelector("mark")?.scrollIntoView({ block: "center", inline: "nearest" });
  }

  /**
   * Columns count characters, not UTF-16 units.
   * @param {Place} place
   */
  #split({ line, column }) {
    const text = this.text.split("\n")[line - 1] ?? "";
    const before = [...text].slice(0, column - 1).join("");
    const token = /^(\w+|.)?/u.exec(text.slice(before.length))?.[0] ?? "";
    return { before, token, after: text.slice(before.length + token.length) };
  }

  /** @param {KeyboardEvent} event */
  #keepIndent(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const before = this.text.slice(0, this.#input.selectionStart);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const indent = line.slice(0, line.length - line.trimStart().length) + (line.endsWith("{") ? "    " : "");
    // Unlike setting the value, this can be undone.
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }
}
