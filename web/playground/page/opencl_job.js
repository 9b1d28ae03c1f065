// Turns a draft in OpenCL C into what the worker runs.
import { paceOf } from "./job.js";
import { argumentsOf, launchesOf, usualShown } from "./opencl_arguments.js";
import { sizeOf } from "./painter.js";
import { EngineError, Problem } from "./problem.js";
import { parseFill, parseShape, parseTerms } from "./typed.js";

/** @import { Draft } from "./draft.js" */
/** @import { OpenClDescription, OpenClKernel, OpenClParameter, OpenClSetup } from "./engine.js" */
/** @import { Job } from "./job.js" */
/** @import { Argument } from "./opencl_arguments.js" */

const maxBufferMebibytes = 256;
const maxLocalBytes = 32 * 1024;

/** @param {number} count */
const spelt = (count) => count.toLocaleString("en");

/**
 * @param {Record<string, string>} record
 * @param {string} name
 * @param {string} guess
 */
const entryOf = (record, name, guess) => (Object.hasOwn(record, name) && record[name].trim()) || guess;

/** @param {OpenClParameter} parameter */
const layoutOf = ({ kind, bytes, scalars }) => [kind, bytes, ...scalars.map(({ type }) => type)].join();

/** @param {OpenClKernel[]} kernels */
function checkKernels(kernels) {
  if (kernels.length === 0) throw new Problem("the source has no __kernel function", "kernel");
  const failure = kernels.find((kernel) => kernel.failure)?.failure;
  if (failure) throw new EngineError(failure);
  const all = kernels.flatMap(({ parameters }) => parameters);
  for (const parameter of all) {
    const { name, declaration, kind, scalars } = parameter;
    if (kind === "buffer" && scalars.length === 0)
      throw new Problem(
        `an element of '${name}' has over 1,024 bytes, the most that the page takes`,
        "kernel",
      );
    const first = all.find((each) => each.name === name) ?? parameter;
    if (layoutOf(first) === layoutOf(parameter)) continue;
    throw new Problem(
      `kernels share their arguments by name, but one has '${first.declaration}' and another '${declaration}'; rename one, or run one kernel`,
      "kernels",
    );
  }
}

/**
 * Cuts "1, f(2, 3)" in two, with or without something like "(float2)(…)" or "{…}" around it.
 * @param {string} text
 * @returns {string[]}
 */
function splitList(text) {
  const parts = [""];
  let depth = 0;
  for (const character of text) {
    depth += Number("([{".includes(character)) - Number(")]}".includes(character));
    if (depth < 0) return [text];
    if (character === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += character;
  }
  const inner =
    parts.length === 1 &&
    /^(?:\([\w ]+\) *|[a-z]*vec\d|u?(?:char|short|int|long|float|double)\d+)?[([{](.*)[)\]}]$/.exec(text);
  const within = inner ? splitList(inner[1].trim()) : [];
  return within.length > 1 ? within : parts.map((part) => part.trim());
}

/**
 * Whether it makes a vector outside any brackets, of which GLSL would silently keep the first number.
 * @param {string} expression
 */
function givesVector(expression) {
  let depth = 0;
  const outermost = [...expression].filter((character) => {
    depth += Number(character === "(") - Number(character === ")");
    return depth === 0;
  });
  return /\b[iud]?vec\d *\)(?! *[.[])/.test(outermost.join(""));
}

/**
 * What fills each scalar of an element, or else all of them.
 * @param {Argument} buffer
 * @param {string} text
 * @param {number} elements
 */
function fillsOf({ name, bytes, scalars }, text, elements) {
  const parts = scalars.length === 1 ? [text] : splitList(text);
  const takesVectors =
    scalars.every(({ type }) => type === "float") && bytes === 4 * scalars.length && [8, 16].includes(bytes);
  if (parts.length === 1 && !takesVectors && givesVector(text)) {
    const wanted =
      scalars.length === 1 ? "one number" : `one number, or ${scalars.length} with commas between`;
    throw new Problem(`argument '${name}' takes no GLSL vector; give ${wanted}`, `argument ${name}`);
  }
  if (parts.length === 1 || parts.length === scalars.length) return parts;
  if (parts.length === scalars.length * elements)
    return scalars.map((_, lane) => parts.filter((_, at) => at % scalars.length === lane).join(", "));
  throw new Problem(
    `argument '${name}' lists ${parts.length} values; give one for all, ${scalars.length} for an element, or all ${spelt(scalars.length * elements)}`,
    `argument ${name}`,
  );
}

/**
 * One number can stand for a whole vector.
 * @param {Argument} argument
 * @param {string} text
 */
function termsOf({ name, scalars }, text) {
  const terms = parseTerms(name, text.replace(/^\([\w ]+\) *(?=[({])/, ""), scalars.length);
  if (terms.length === 1 || terms.length === scalars.length)
    return scalars.map((_, at) => terms[at % terms.length]);
  const paths = scalars.map(({ path }) => path).join(", ");
  throw new Problem(`argument '${name}' takes ${scalars.length} numbers, for ${paths}`, `argument ${name}`);
}

/**
 * @param {string} text Such as "a, b; c, d, e".
 * @param {Map<string, string>} kinds For each buffer, a text that is the same for those that can change places.
 */
function parseSwaps(text, kinds) {
  const rings = text
    .split(";")
    .map((ring) => ring.split(/[\s,]+/).filter(Boolean))
    .filter((ring) => ring.length > 0);
  const refuse = (/** @type {string} */ reason) => new Problem(`the swap ${reason}`, "swap");
  for (const ring of rings) {
    for (const name of ring) {
      if (!kinds.has(name))
        throw refuse(`has '${name}', but the buffers are ${[...kinds.keys()].join(", ") || "none"}`);
      if (rings.flat().filter((each) => each === name).length > 1) throw refuse(`has '${name}' twice`);
      if (kinds.get(name) !== kinds.get(ring[0]))
        throw refuse(`needs '${ring[0]}' and '${name}' to have the same type and size`);
    }
    if (ring.length === 1) throw refuse(`needs another buffer to change places with '${ring[0]}'`);
  }
  return rings;
}

/**
 * @param {Draft} draft
 * @param {OpenClDescription} description
 * @returns {Job}
 */
export function makeOpenClJob(draft, { kernels }) {
  checkKernels(kernels);
  const { language, source, buildOptions } = draft;
  const launches = launchesOf(draft, kernels);
  /** @type {OpenClSetup} */
  const setup = {
    language,
    source,
    buildOptions,
    launches,
    buffers: [],
    locals: [],
    swaps: [],
    shown: usualShown(kernels),
  };
  /** @type {Job["scalars"]} */
  const scalars = [];
  const kinds = new Map();
  let bufferBytes = 0;
  for (const argument of argumentsOf(kernels, launches)) {
    const { name, kind } = argument;
    const value = entryOf(draft.values, name, argument.value);
    if (kind === "value") {
      scalars.push([name, termsOf(argument, value)]);
      continue;
    }
    const field = `size ${name}`;
    const shape = parseShape(
      entryOf(draft.sizes, name, argument.size),
      field,
      `the size of '${name}'`,
      argument.size.split(",").length,
    );
    const bytes = sizeOf(shape) * argument.bytes;
    if (kind === "local") {
      const room = Math.floor(maxLocalBytes / argument.bytes);
      if (bytes > maxLocalBytes)
        throw new Problem(`local memory has room for ${spelt(room)} elements of '${name}'`, field);
      setup.locals.push({ name, bytes });
      continue;
    }
    bufferBytes += bytes;
    if (bufferBytes > maxBufferMebibytes * 2 ** 20)
      throw new Problem(`with '${name}', the buffers have over the page's ${maxBufferMebibytes} MiB`, field);
    setup.buffers.push({ name, shape, fills: fillsOf(argument, parseFill(value), sizeOf(shape)) });
    kinds.set(name, `${bytes} ${layoutOf(argument)}`);
  }
  setup.swaps = parseSwaps(draft.swap, kinds);
  const isTimed = scalars.some(([, terms]) => terms.some((term) => typeof term !== "number"));
  const isStill = !draft.repeats && !isTimed && setup.swaps.length === 0;
  return { setup, scalars, hasMemory: true, ...paceOf(draft, isStill) };
}
