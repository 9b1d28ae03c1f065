// Turns what the user typed into what the worker runs.
import { Problem } from "./problem.js";

/** @import { Draft } from "./draft.js" */
/** @import { Parameter, Setup } from "./engine.js" */

/** @typedef {number | "time" | "step"} Term */
/**
 * @typedef {object} Job
 * @property {Setup} setup
 * @property {[string, Term[]][]} scalars
 * @property {number} size In elements.
 * @property {boolean} isStill Whether every step gives the same result.
 * @property {number} steps May be Infinity.
 * @property {number} stepsAFrame
 * @property {string} colours
 */

const maxElements = 2 ** 26;
const maxStepsAFrame = 1000;

/**
 * @param {string} text
 * @param {number} most
 */
const isCount = (text, most) => /^\s*\d+\s*$/.test(text) && Number(text) >= 1 && Number(text) <= most;

/** @param {number[]} shape */
const sizeOf = (shape) => shape.reduce((size, extent) => size * extent);

/** @param {string} text */
function parseShape(text) {
  const extents = text.trim().split(/\s*[,x×]\s*|\s+/);
  if (extents.length > 4 || !extents.every((extent) => isCount(extent, Infinity))) {
    throw new Problem(
      `the shape '${text}' is not one to four whole numbers above 0, such as 480, 640`,
      "shape",
    );
  }
  const shape = extents.map(Number);
  if (sizeOf(shape) > maxElements) {
    throw new Problem(`the playground takes up to ${maxElements.toLocaleString("en")} elements`, "shape");
  }
  return shape;
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {Term[]}
 */
function parseTerms(name, text) {
  return text.split(/\s*,\s*|\s+/).map((word) => {
    if (word === "time" || word === "step") return word;
    if (word === "true" || word === "false") return Number(word === "true");
    if (word !== "" && !Number.isNaN(Number(word))) return Number(word);
    throw new Problem(
      `argument '${name}': '${word}' is not a number, true, false, time or step`,
      `argument ${name}`,
    );
  });
}

/**
 * What a parameter gets until the user gives it something else.
 * @param {Parameter} parameter
 */
export function defaultValue({ name, declaration, isArray, components }) {
  if (isArray) return "0";
  if (name === "time" || name === "step") return name;
  return Array(components)
    .fill(declaration.startsWith("bool") ? "true" : "1")
    .join(", ");
}

/**
 * @param {Draft} draft
 * @param {Parameter[]} declared
 * @returns {Job}
 */
export function makeJob(draft, declared) {
  const { source, parameters, fastMath, colours } = draft;
  const feed = declared.some(({ name, isArray }) => isArray && name === draft.feed) ? draft.feed : "";
  /** @type {Setup} */
  const setup = { source, parameters, fastMath, feed, shape: parseShape(draft.shape), arrays: [] };
  /** @type {Job["scalars"]} */
  const scalars = [];
  for (const parameter of declared) {
    const value =
      (Object.hasOwn(draft.values, parameter.name) && draft.values[parameter.name].trim()) ||
      defaultValue(parameter);
    if (parameter.isArray) setup.arrays.push([parameter.name, value]);
    else scalars.push([parameter.name, parseTerms(parameter.name, value)]);
  }
  const isEndless = draft.steps.trim() === "";
  if (!isEndless && !isCount(draft.steps, 2 ** 31)) {
    throw new Problem("the steps are a whole number above 0, or empty for no end", "steps");
  }
  if (!isCount(draft.stepsAFrame, maxStepsAFrame)) {
    throw new Problem(`the steps a frame are a whole number from 1 to ${maxStepsAFrame}`, "stepsAFrame");
  }
  const isStill = !feed && scalars.every(([, terms]) => terms.every((term) => typeof term === "number"));
  const steps = isEndless ? (isStill ? 1 : Infinity) : Number(draft.steps);
  return {
    setup,
    scalars,
    size: sizeOf(setup.shape),
    isStill,
    steps,
    stepsAFrame: Number(draft.stepsAFrame),
    colours,
  };
}
