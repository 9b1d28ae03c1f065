import { byId, make, onPress, replaceKeepingFocus } from "./dom.js";
import { blankDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { entryInput, offerChoices, showField, withField } from "./fields.js";
import { defaultValue } from "./job.js";
import { offerOpenCl, openClOffer } from "./opencl_form.js";

/** @import { Draft } from "./draft.js" */
/** @import { Description, Parameter } from "./engine.js" */
/** @import { Problem } from "./problem.js" */

/**
 * Prose wraps. A line of code with a caret under it cannot, and is scrolled to the caret.
 * @param {string} message
 */
function showMessage(message) {
  const error = byId("error", HTMLElement);
  const parts = message.split(/^(.*\n[ \t]*\^~*$\n?)/m);
  error.replaceChildren(...parts.map((part, at) => (at % 2 ? make("pre", {}, part) : part)));
  for (const excerpt of error.querySelectorAll("pre")) {
    const [code, caret] = (excerpt.textContent ?? "").split("\n");
    excerpt.scrollLeft = (excerpt.scrollWidth * caret.length) / code.length - excerpt.clientWidth / 2;
  }
}

/** The inputs that make a Draft, and the marks of a Problem on them. */
export class Form {
  #inputs = byId("inputs", HTMLElement);
  #editor = new Editor(byId("editor", HTMLElement));
  /** It outlasts the inputs, which come and go while a parameter list is being typed. */
  #draft = blankDraft;
  /** What the inputs were last made for. */
  #offered = "";
  /** @type {Problem | undefined} */
  #problem;

  /** @param {(id: string) => void} onEdit Gets the id of the input, once read() has the edit. */
  constructor(onEdit) {
    this.#inputs.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
        this.#draft = withField(this.#draft, target);
        if (target.id === "language") this.#showLanguage();
      } else {
        this.#draft = { ...this.#draft, source: this.#editor.text };
      }
      onEdit(/** @type {HTMLElement} */ (target).id);
    });
    onPress("go-to-error", () => this.#goToProblem());
  }

  /** @returns {Readonly<Draft>} */
  read() {
    return this.#draft;
  }

  /**
   * Starts on another draft.
   * @param {Draft} draft
   */
  write(draft) {
    this.#draft = draft;
    this.#editor.open(draft.source);
    this.#showLanguage();
    this.#showFields();
    this.show(undefined);
  }

  /**
   * Takes a newer version of the same draft.
   * @param {Draft} draft
   */
  amend(draft) {
    const isTranslated = draft.language !== this.#draft.language;
    this.#draft = draft;
    this.#editor.amend(draft.source);
    if (isTranslated) this.#showLanguage();
    this.#showFields();
  }

  /** @param {Description} description */
  offer(description) {
    const offer = Array.isArray(description) ? description : openClOffer(this.#draft, description);
    const offered = JSON.stringify(offer);
    if (offered === this.#offered) return;
    this.#offered = offered;
    const fields = Array.isArray(offer) ? this.#offerParameters(offer) : offerOpenCl(this.#draft, offer);
    replaceKeepingFocus(byId("arguments", HTMLElement), fields);
  }

  /**
   * Offers each array as the one to feed, and gives an input for each parameter.
   * @param {Parameter[]} parameters
   */
  #offerParameters(parameters) {
    const labels = parameters.map((parameter) =>
      make(
        "label",
        { className: parameter.isArray ? "wide" : "" },
        make("code", {}, parameter.declaration),
        entryInput(this.#draft, "values", parameter.name, defaultValue(parameter)),
      ),
    );
    const arrays = ["", ...parameters.filter(({ isArray }) => isArray).map(({ name }) => name)];
    offerChoices(
      byId("feed", HTMLSelectElement),
      arrays.map((name) => [name, name || "nothing"]),
      this.#draft.feed,
    );
    return labels;
  }

  /** @param {Problem | undefined} problem */
  show(problem) {
    this.#problem = problem;
    for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
    this.#faultyInput()?.setAttribute("aria-invalid", "true");
    this.#editor.mark(problem?.field === "kernel" ? problem.place : undefined);
    byId("go-to-error", HTMLElement).hidden = !this.#faultyInput();
    byId("problem", HTMLElement).classList.toggle("shown", Boolean(problem));
    showMessage(problem?.message ?? "");
  }

  /** Scrolls to where the user is typing. */
  revealFocus() {
    const input = document.activeElement;
    if (this.#inputs.contains(input)) input?.scrollIntoView({ block: "nearest" });
    if (input?.id === "editor") this.#editor.revealCursor();
  }

  /** The arguments of the earlier language or draft go, until the next offer. */
  #showLanguage() {
    document.body.dataset.language = this.#editor.language = this.#draft.language;
    this.#offered = "";
    this.offer(this.#draft.language === "opencl" ? { names: [], kernels: [] } : []);
  }

  #showFields() {
    for (const input of this.#inputs.querySelectorAll("input")) showField(input, this.#draft);
    for (const select of this.#inputs.querySelectorAll("select")) showField(select, this.#draft);
  }

  #faultyInput() {
    const field = this.#problem?.field;
    return field ? document.getElementById(field === "kernel" ? "editor" : field.replace(" ", "-")) : null;
  }

  #goToProblem() {
    if (this.#problem?.field === "kernel") return this.#editor.goToMark();
    const input = this.#faultyInput();
    const column = this.#problem?.place?.column;
    input?.focus();
    if (column && input instanceof HTMLInputElement) input.setSelectionRange(column - 1, column - 1);
  }
}
