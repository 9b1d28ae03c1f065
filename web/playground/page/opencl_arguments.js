// What a draft in OpenCL C gives each parameter: the user's text, or else a guess.
import { Problem } from "./problem.js";
import { parseShape } from "./typed.js";

/** @import { Draft } from "./draft.js" */
/** @import { OpenClKernel, OpenClParameter } from "./engine.js" */

/**
 * A parameter, as the first kernel that has it declares it, with its guesses.
 * @typedef {OpenClParameter & {value: string, size: string}} Argument
 */

/** The largest work-group that fragpu chooses by itself. */
const usualGroup = 256;

const widthNames =
  /^_*(n|m|k|w|nx|len|length|size|count|width|cols|columns|numel|elements|items)$|^(n_|num)|_(count|size|len|length|width)$/i;
const heightNames = /^_*(h|ny|rows)$|height$|_rows$/i;

/**
 * By the highest dimension that the source asks about.
 * @param {string} source
 */
export function guessGlobalSize(source) {
  /** @param {number} dimension */
  const uses = (dimension) =>
    new RegExp(`\\bget_(global|local|group)_id\\s*\\(\\s*${dimension}`).test(source);
  return uses(2) ? "16, 16, 16" : uses(1) ? "128, 128" : "1024";
}

/**
 * A field has one size for all kernels, or one for each with semicolons between.
 * @param {string} text
 * @param {number} kernels How many there are.
 * @param {"global" | "local"} which
 * @param {string} guess
 * @returns {number[][]} Empty where there is neither a size nor a guess.
 */
function parseSizes(text, kernels, which, guess) {
  const [field, noun] = [`${which}Size`, `the ${which} size`];
  const parts = text.split(";").map((part) => part.trim() || guess);
  if (parts.length > 1 && parts.length !== kernels) {
    const runs = kernels === 1 ? "one kernel runs" : `${kernels} kernels run`;
    throw new Problem(`${noun} has ${parts.length} parts between semicolons, but ${runs}`, field);
  }
  return Array.from({ length: kernels }, (_, at) => {
    const part = parts[at % parts.length];
    const counts = part === "" ? [] : parseShape(part, field, noun, guess.split(",").length);
    if (counts.length > 3) throw new Problem(`${noun} has at most 3 dimensions`, field);
    return counts;
  });
}

/**
 * Throws a Problem unless the sizes are well formed.
 * @param {Draft} draft
 * @param {OpenClKernel[]} kernels
 */
export function launchesOf(draft, kernels) {
  const globals = parseSizes(draft.globalSize, kernels.length, "global", guessGlobalSize(draft.source));
  const locals = parseSizes(draft.localSize, kernels.length, "local", "");
  return kernels.map(({ name }, at) => ({ kernel: name, global: globals[at], local: locals[at] }));
}

/**
 * @param {OpenClParameter} parameter
 * @param {number[]} global
 */
function guessValue({ name, kind, scalars, isRead }, [width, height]) {
  const isInteger = scalars.every(({ type }) => type.includes("int"));
  if (kind === "buffer")
    return isRead ? (height ? "row ^ col" : "i") + (scalars[0]?.type.endsWith("int8") ? " & 127" : "") : "0";
  if (scalars.length > 1) return scalars.map(() => "1").join(", ");
  if (name === "step" || (name === "time" && !isInteger)) return name;
  if (isInteger && /iter/i.test(name)) return "64";
  if (isInteger && heightNames.test(name)) return String(height ?? 1);
  return isInteger && widthNames.test(name) ? String(width) : "1";
}

/**
 * One for each name among the kernels' parameters.
 * @param {OpenClKernel[]} kernels
 * @param {ReturnType<typeof launchesOf>} launches
 */
export function argumentsOf(kernels, launches) {
  /** @type {Map<string, Argument>} */
  const byName = new Map();
  for (const [at, { parameters }] of kernels.entries()) {
    const { global, local } = launches[at];
    const group = local.length > 0 ? local.reduce((size, count) => size * count) : usualGroup;
    for (const parameter of parameters.filter(({ name }) => !byName.has(name))) {
      const size = parameter.kind === "local" ? String(group) : [...global].reverse().join(", ");
      byName.set(parameter.name, { ...parameter, value: guessValue(parameter, global), size });
    }
  }
  return [...byName.values()];
}

/**
 * The buffer that is shown until the user chooses: the last that a kernel writes.
 * @param {OpenClKernel[]} kernels
 */
export function usualShown(kernels) {
  const buffers = kernels.flatMap(({ parameters }) => parameters).filter(({ kind }) => kind === "buffer");
  return (buffers.filter(({ isWritten }) => isWritten).pop() ?? buffers.pop())?.name ?? "";
}
