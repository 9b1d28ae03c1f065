// The inputs that depend on a source in OpenCL C.
import { byId, make } from "./dom.js";
import { blankDraft } from "./draft.js";
import { entryInput, offerChoices } from "./fields.js";
import { argumentsOf, guessGlobalSize, launchesOf, usualShown } from "./opencl_arguments.js";

/** @import { Draft } from "./draft.js" */
/** @import { OpenClDescription } from "./engine.js" */
/** @import { Argument } from "./opencl_arguments.js" */

/** An element with more scalars offers only so many for the picture. */
const maxPictured = 16;

/**
 * All that the inputs depend on, but for the user's own text.
 * @param {Draft} draft
 * @param {OpenClDescription} description
 */
export function openClOffer(draft, { names, kernels }) {
  let launches;
  try {
    launches = launchesOf(draft, kernels);
  } catch {
    // The run tells of the mistake. The fields are needed all the same.
    launches = launchesOf({ ...blankDraft, source: draft.source }, kernels);
  }
  return {
    names,
    all: argumentsOf(kernels, launches),
    shown: usualShown(kernels),
    globalSize: guessGlobalSize(draft.source),
  };
}

/**
 * @param {Draft} draft
 * @param {Argument} argument
 */
function fieldFor(draft, { name, declaration, kind, scalars, value, size }) {
  const heading = make("code", {}, declaration);
  const members = scalars.length > 1 ? scalars.map(({ path }) => name + path).join(", ") : "";
  const valueInput = Object.assign(entryInput(draft, "values", name, value), { title: members });
  if (kind === "value") return make("label", {}, heading, valueInput);
  const sizeInput = entryInput(draft, "sizes", name, size);
  if (kind === "local") return make("label", {}, make("span", {}, heading, " length"), sizeInput);
  return make(
    "fieldset",
    { className: "buffer" },
    make("legend", {}, heading),
    make("label", {}, "shape", sizeInput),
    make("label", {}, "fill", valueInput),
  );
}

/**
 * Fills in the choices of kernel and picture.
 * @param {Draft} draft
 * @param {ReturnType<typeof openClOffer>} offer
 * @returns {HTMLElement[]} The fields of the arguments.
 */
export function offerOpenCl(draft, { names, all, shown, globalSize }) {
  /** @type {[string, string][]} */
  const kernels = names.map((name, at) => [at === 0 && draft.kernels !== name ? "" : name, name]);
  if (names.length > 1 || draft.kernels === "*") kernels.push(["*", "all"]);
  offerChoices(byId("kernels", HTMLSelectElement), kernels, draft.kernels);

  const pictures = all
    .filter(({ kind }) => kind === "buffer")
    .flatMap(({ name, scalars }) => [
      name,
      ...(scalars.length > 1 ? scalars.slice(0, maxPictured).map(({ path }) => name + path) : []),
    ]);
  offerChoices(
    byId("shown", HTMLSelectElement),
    pictures.map((name) => [name === shown && draft.shown !== name ? "" : name, name]),
    draft.shown,
  );
  byId("globalSize", HTMLInputElement).placeholder = globalSize;
  return all.map((argument) => fieldFor(draft, argument));
}
