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
 * @property {boolean} repeats Whether to keep stepping even with no swap, time or step.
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
  repeats: false,
  shown: "",
};

/** @type {Record<string, unknown[] | undefined>} */
const choices = { language: ["fragpu", "opencl"], colours: ["heat", "root", "grey"] };

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Reads JSON that cannot be trusted.
 * @param {string} json
 * @returns {{fields: Partial<Draft>, isWhole: boolean}} The sound fields, and whether they are all there was.
 */
export function parseDraft(json) {
  /** @type {unknown} */
  let parsed;
  try {
    parsed = JSON.parse(json);
  } catch {
    // It has no fields.
  }
  const given = Object.entries(isRecord(parsed) ? parsed : {});
  const sound = given.filter(([field, value]) => {
    if (!Object.hasOwn(blankDraft, field)) return false;
    const blank = Reflect.get(blankDraft, field);
    if (!isRecord(blank)) return typeof value === typeof blank && (choices[field]?.includes(value) ?? true);
    return isRecord(value) && Object.values(value).every((entry) => typeof entry === "string");
  });
  const fields = Object.fromEntries(sound);
  return { fields, isWhole: sound.length === given.length && "source" in fields };
}

/**
 * Joins two sets of edits of one draft, field by field and entry by entry.
 * @param {Draft} base What both began with.
 * @param {Draft} ours Wins where both changed the same thing.
 * @param {Draft} theirs
 * @returns {{draft: Draft, hasNews: boolean, hasClash: boolean}} News is an edit of theirs that ours lacked.
 */
export function mergeDrafts(base, ours, theirs) {
  let [hasNews, hasClash] = [false, false];
  /** @type {(base: unknown, ours: unknown, theirs: unknown) => unknown} */
  const merge = (base, ours, theirs) => {
    if (isRecord(base) && isRecord(ours) && isRecord(theirs)) {
      const [old, our, their] = [base, ours, theirs].map((record) => new Map(Object.entries(record)));
      const keys = [...new Set([...our.keys(), ...their.keys()])];
      const entries = keys.map((key) => [key, merge(old.get(key), our.get(key), their.get(key))]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (theirs === base || theirs === ours) return ours;
    if (ours === base) hasNews = true;
    else hasClash = true;
    return ours === base ? theirs : ours;
  };
  return { draft: /** @type {Draft} */ (merge(base, ours, theirs)), hasNews, hasClash };
}
