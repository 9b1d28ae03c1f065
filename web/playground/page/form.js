import { byId, make } from "./dom.js";
import { blankDraft } from "./draft.js";
import { Editor } from "./editor.js";
import { defaultValue } from "./job.js";

/** @import { Parameter } from "./engine.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Problem } from "./problem.js" */

const plainFields = /** @type {const} */ (["parameters", "shape", "steps", "stepsAFrame"]);

/** The inputs that make a Draft, and the marks of a Problem on them. */
export class Form {
  #editor = new Editor();
  #arguments = byId("arguments", HTMLElement);
  #feedChoice = byId("feed", HTMLSelectElement);
  #colours = byId("colours", HTMLSelectElement);
  #fastMath = byId("fastMath", HTMLInputElement);
  /** These two outlast their inputs, which come and go while a parameter list is being typed. */
  #values = new Map(/** @type {[string, string][]} */ ([]));
  #feed = "";
  /** @type {string | undefined} */
  #declarations;
  /** @type {Problem | undefined} */
  #problem;

  constructor() {
    this.#feedChoice.addEventListener("input", () => (this.#feed = this.#feedChoice.value));
    byId("go-to-error", HTMLButtonElement).addEventListener("click", () => this.#goToProblem());
  }

  /** @returns {Draft} */
  read() {
    const [parameters, shape, steps, stepsAFrame] = plainFields.map((id) => byId(id, HTMLInputElement).value);
    return {
      ...blankDraft,
      source: this.#editor.text,
      parameters,
      values: Object.fromEntries(this.#values),
      shape,
      feed: this.#declarations === undefined ? this.#feed : this.#feedChoice.value,
      steps,
      stepsAFrame,
      colours: this.#colours.value,
      fastMath: this.#fastMath.checked,
    };
  }

  /** @param {Draft} draft */
  write(draft) {
    for (const id of plainFields) byId(id, HTMLInputElement).value = draft[id];
    this.#editor.text = draft.source;
    this.#colours.value = draft.colours;
    this.#fastMath.checked = draft.fastMath;
    this.#values = new Map(Object.entries(draft.values));
    this.#feed = draft.feed;
    this.#declarations = undefined;
    this.#arguments.replaceChildren();
    this.show(undefined);
  }

  /**
   * Offers an input for each parameter, and each array as the one to feed.
   * @param {Parameter[]} parameters
   */
  offer(parameters) {
    const declarations = parameters.map((parameter) => parameter.declaration).join();
    if (declarations === this.#declarations) return;
    this.#declarations = declarations;
    this.#arguments.replaceChildren(...parameters.map((parameter) => this.#inputFor(parameter)));
    const arrays = parameters.filter((parameter) => parameter.isArray);
    this.#feedChoice.replaceChildren(
      new Option("nothing", ""),
      ...arrays.map(({ name }) => new Option(name, name, false, name === this.#feed)),
    );
  }

  /** @param {Problem | undefined} problem */
  show(problem) {
    this.#problem = problem;
    for (const input of document.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
    this.#faultyInput()?.setAttribute("aria-invalid", "true");
    this.#editor.mark(problem?.field === "kernel" ? problem.place : undefined);
    byId("error", HTMLElement).textContent = problem?.message ?? "";
    byId("go-to-error", HTMLElement).hidden = !this.#faultyInput();
    byId("problem", HTMLElement).classList.toggle("shown", Boolean(problem));
  }

  #faultyInput() {
    return this.#problem?.field ? document.getElementById(this.#problem.field.replace(" ", "-")) : null;
  }

  #goToProblem() {
    const place = this.#problem?.place;
    if (place && this.#problem?.field === "kernel") return this.#editor.goTo(place);
    const input = this.#faultyInput();
    input?.focus();
    if (place && input instanceof HTMLInputElement)
      input.setSelectionRange(place.column - 1, place.column - 1);
  }

  /** @param {Parameter} parameter */
  #inputFor(parameter) {
    const { name, declaration, isArray } = parameter;
    const value = this.#values.get(name) ?? defaultValue(parameter);
    this.#values.set(name, value);
    const input = make("input", { id: `argument-${name}`, value, placeholder: defaultValue(parameter) });
    input.addEventListener("input", () => this.#values.set(name, input.value));
    return make("label", { className: isArray ? "wide" : "" }, make("code", {}, declaration), input);
  }
}
