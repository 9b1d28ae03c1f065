/** @import { Failure } from "./engine.js" */

/** A mistake to show to the user. */
export class Problem extends Error {
  /**
   * @param {string} message
   * @param {string} [field] The input at fault: "kernel", "parameters", "shape", "argument NAME" and so on.
   * @param {{line: number, column: number, reason: string}} [place] Lines and columns count from 1.
   */
  constructor(message, field, place) {
    super(message);
    this.field = field;
    this.place = place;
  }
}

/** The engine failed. Its message is for programmers; problemOf() words it for the page. */
export class EngineError extends Error {
  /** @param {Failure} failure */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @param {string} digits */
const grouped = (digits) => Number(digits).toLocaleString("en");

/**
 * A pattern in the first line of fragpu's message, what takes its place, and the field if it names none.
 * All that match apply, in order.
 * @type {[RegExp, (...found: string[]) => string, string?][]}
 */
const rewordings = [
  [/shape \{([\d, ]+)\}/g, (_, extents) => `shape ${extents}`],
  [/has \{([\d, ]+)\}/g, (_, extents) => `has ${extents}`],
  [
    /^the kernel takes (\d) indices, but the result has shape (.*)/,
    (_, count, shape) =>
      `the kernel takes ${count} indices, so the shape needs ${count} numbers; it is ${shape}`,
    "shape",
  ],
  [
    /^argument '\w+' has shape (.*), but the parameter is '(.*\[\w*\]\[\w*\])'$/,
    (_, shape, declared) =>
      `the shape ${shape} does not fit '${declared}', which has a pair of brackets for each axis`,
    "shape",
  ],
  [/ cannot be fed back into it$/, (same) => same, "feed"],
  [
    /^(the kernel's result|result '\w+') has type (\w+), so it needs an array of \w+, not of (\w+).*/,
    (_, result, type, held) =>
      `${result} has type ${type}, so it cannot be fed back into an array of ${held}`,
    "feed",
  ],
  [
    // A rehearsal's element is not one of the picture's.
    /had not ended after (\d+) turns for element (\d+|\(.*\))(; if it needs more.*)?/,
    (_, turns) => `had not ended after ${grouped(turns)} iterations, the limit for this kernel and shape`,
  ],
  [
    /; return its new elements, and run with exec_into/,
    () => "; return its new elements, and feed them back",
  ],
  [
    /#include needs ProgramOptions.*/,
    () => "the playground has no files to #include; paste the text instead",
  ],
  [/; if it should, spread the work over several runs/, () => "; if it should, spread the work over steps"],
  [
    /^the program takes (.*), but this driver's limit is (\d+).*/,
    (_, arrays, most) => `the kernel takes ${arrays}, but this browser's limit is ${most}`,
    "parameters",
  ],
  [/^argument \w+:.* one argument too many$/, (same) => `${same}; a list has only plain numbers`],
  [/^(argument \w+:.*)expected ';' before .*/, (_, place) => `${place}there is a ')' too many`],
  [/^kernel is (\d+) bytes long/, (_, bytes) => `the kernel is ${bytes} bytes long`, "kernel"],
  [/^parameters is (\d+) bytes long/, (_, bytes) => `the parameters are ${bytes} bytes long`, "parameters"],
  [/^argument (\w+) is (\d+) bytes long/, (_, name, bytes) => `argument '${name}' is ${bytes} bytes long`],
  [/^(extent \d+|shape .*) is too large.*/, () => "an array is declared too large", "parameters"],
  [
    /^the local size \{(.*)\} of OpenCL kernel '\w+' does not divide its global size \{(.*)\}/,
    (_, local, global) =>
      `the local size (${local}) must divide the global size (${global}) in each dimension`,
    "localSize",
  ],
  [
    /^the local size \{(.*)\} of OpenCL kernel '\w+' is too large; fragpu allows/,
    (_, local) => `the local size (${local}) is too large: there can be`,
    "localSize",
  ],
  [
    /^OpenCL kernel ('\w+') requires the local size \{(.*)\}, but got.*/,
    (_, kernel, local) => `${kernel} requires the local size ${local}`,
    "localSize",
  ],
  [/^OpenCL kernel ('\w+') asks for/, (_, kernel) => `${kernel} asks for`],
  [/\bbuild option/, (same) => same, "buildOptions"],
  [
    /there is no file ('.*') to include.*/,
    (_, name) => `the playground has no files to #include; paste the text of ${name} instead`,
  ],
  [/^a step of '\w+' would take/, (same) => same, "globalSize"],
];

/**
 * The failures that have no place, and whose own words are of no use here.
 * @param {EngineError} failure
 * @param {string} sizeField
 */
function problemOfDevice({ code, message }, sizeField) {
  if (code === "out_of_memory" || /^an array of \d+ bytes/.test(message))
    return new Problem("the arrays need more memory than the page has; make them smaller", sizeField);
  if (code === "context_lost")
    return new Problem(
      "the browser reset its GPU, which it does when memory or time runs out; Run tries again",
    );
  if (code === "no_context" || message.includes("EXT_color_buffer_float"))
    return new Problem("this browser gave the page no WebGL 2 that draws floats; it may be turned off");
  if (code === "crashed") return new Problem(`the playground failed, and Run tries again: ${message}`);
  if (message.startsWith("the driver refused a shader"))
    return new Problem("the browser could not compile this kernel; it may be too large for it", "kernel");
  return undefined;
}

/**
 * Says what went wrong in the page's terms, at the input that is at fault.
 * @param {unknown} error
 * @param {string} sizeField The input that makes arrays large.
 */
export function problemOf(error, sizeField) {
  if (error instanceof Problem) return error;
  if (!(error instanceof EngineError))
    return new Problem(error instanceof Error ? error.message : String(error));
  const ofDevice = problemOfDevice(error, sizeField);
  if (ofDevice) return ofDevice;

  // The lines after the first quote the user's text.
  const lines = error.message.split("\n");
  let field;
  for (const [pattern, reword, named] of rewordings) {
    if (lines[0].search(pattern) < 0) continue;
    lines[0] = lines[0].replace(pattern, reword);
    field ??= named;
  }
  const message = lines.join("\n");
  const located = /^(kernel|parameters|argument \w+):(\d+):(\d+): error: (.*)/.exec(message);
  if (!located)
    return new Problem(message, field ?? /^argument '\w+'/.exec(message)?.[0].replaceAll("'", ""));
  const [, file, line, column, reason] = located;
  return new Problem(message, file, { line: Number(line), column: Number(column), reason });
}
