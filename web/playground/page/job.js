// Turns what the user typed into what the worker runs.
import { Problem } from "./problem.js";
import { parseCount, parseFill, parseShape, parseTerms } from "./typed.js";

/** @import { Draft } from "./draft.js" */
/** @import { KernelSetup, Parameter, Setup } from "./engine.js" */
/** @import { Term } from "./typed.js" */

/**
 * @typedef {object} Job
 * @property {Setup} setup
 * @property {[string, Term[]][]} scalars
 * @property {boolean} hasMemory Whether a step depends on the one before.
 * @property {boolean} isStill Whether every step gives the same result.
 * @property {number} steps May be Infinity.
 * @property {number} stepsAFrame
 */

const maxSteps = 2 ** 31;
const maxStepsAFrame = 1000;

/**
 * What a parameter gets until the user gives it something else.
 * @param {Parameter} parameter
 */
export function defaultValue({ name, declaration, isArray, components }) {
  if (isArray) return "0";
  if (name === "time" || name === "step") return name;
  if (/\bd?complex /.test(declaration)) return "1";
  return Array(components)
    .fill(declaration.startsWith("bool") ? "true" : "1")
    .join(", ");
}

/**
 * The part of a job that both languages share.
 * @param {Draft} draft
 * @param {boolean} isStill
 */
export function paceOf(draft, isStill) {
  const isEndless = draft.steps.trim() === "";
  const [steps, stepsAFrame] = [draft.steps, draft.stepsAFrame].map(parseCount);
  if (!isEndless && !(steps <= maxSteps)) {
    const limit = steps > maxSteps ? ` and up to ${maxSteps.toLocaleString("en")}` : "";
    throw new Problem(`the steps are a whole number above 0${limit}, or empty for no end`, "steps");
  }
  if (!(stepsAFrame <= maxStepsAFrame))
    throw new Problem(`the steps a frame are a whole number from 1 to ${maxStepsAFrame}`, "stepsAFrame");
  return { isStill, steps: isEndless ? (isStill ? 1 : Infinity) : steps, stepsAFrame };
}

/**
 * How many axes a kernel seems to want. It only settles what a shape such as 64,128 means.
 * @param {string} source
 * @param {Parameter[]} declared
 */
function axesOf(source, declared) {
  const indices = /\bgpu\s*\(([^()]*)\)\s*\{/.exec(source)?.[1].match(/(^|,)\s*(const\s+)?int\b/g) ?? [];
  return Math.max(indices.length, ...declared.map(({ declaration }) => declaration.split("[").length - 1));
}

/**
 * @param {Parameter} parameter
 * @param {string} value
 */
function scalarOf({ name, declaration, components }, value) {
  const terms = parseTerms(name, value, components);
  if (/int64/.test(declaration) && Math.abs(Number(terms[0])) > Number.MAX_SAFE_INTEGER) {
    const most = Number.MAX_SAFE_INTEGER.toLocaleString("en");
    throw new Problem(`argument '${name}': the page reads whole numbers up to ${most}`, `argument ${name}`);
  }
  return terms;
}

/**
 * For fragpu's language.
 * @param {Draft} draft
 * @param {Parameter[]} declared
 * @returns {Job}
 */
export function makeJob(draft, declared) {
  const { language, source, parameters, fastMath } = draft;
  const shape = parseShape(draft.shape, "shape", "the shape", axesOf(source, declared));
  const feed = declared.some(({ name, isArray }) => isArray && name === draft.feed) ? draft.feed : "";
  /** @type {KernelSetup} */
  const setup = { language, source, parameters, fastMath, feed, shape, arrays: [] };
  /** @type {Job["scalars"]} */
  const scalars = [];
  for (const parameter of declared) {
    const { name } = parameter;
    const value = (Object.hasOwn(draft.values, name) && draft.values[name].trim()) || defaultValue(parameter);
    if (parameter.isArray) setup.arrays.push([name, parseFill(value)]);
    else scalars.push([name, scalarOf(parameter, value)]);
  }
  const isStill = !feed && scalars.every(([, terms]) => terms.every((term) => typeof term === "number"));
  return { setup, scalars, hasMemory: feed !== "", ...paceOf(draft, isStill) };
}
