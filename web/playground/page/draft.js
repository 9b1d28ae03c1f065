/**
 * The page's inputs, as they were typed.
 * @typedef {object} Draft
 * @property {string} language "fragpu" or "opencl".
 * @property {string} source
 * @property {Record<string, string>} values By parameter: a scalar's value, or what fills an array.
 * @property {string} steps
 * @property {string} stepsAFrame
 * @property {string} colours
 *
 * Only for fragpu's language:
 * @property {string} parameters
 * @property {string} shape
 * @property {string} feed The array that a step's result becomes.
 * @property {boolean} fastMath
 *
 * Only for OpenCL C:
 * @property {string} buildOptions
 * @property {string} kernels A kernel's name, "*" for all in order, or "" for the first.
 * @property {Record<string, string>} sizes By parameter: a buffer's shape, or a local buffer's length.
 * @property {string} globalSize
 * @property {string} localSize
 * @property {string} swap The buffers that change places after each step.
 * @property {string} shown The buffer in the picture.
 */

/**
 * What a field is if a preset, a link or a stored draft leaves it out.
 * @type {Readonly<Draft>}
 */
export const blankDraft = {
  language: "fragpu",
  source: "",
  values: {},
  steps: "",
  stepsAFrame: "1",
  colours: "heat",
  parameters: "",
  shape: "",
  feed: "",
  fastMath: false,
  buildOptions: "",
  kernels: "",
  sizes: {},
  globalSize: "",
  localSize: "",
  swap: "",
  shown: "",
};
