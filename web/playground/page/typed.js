// Reads numbers as people type them. What could mean two things is refused, with both spelt out.
import { sizeOf } from "./painter.js";
import { Problem } from "./problem.js";

/** @typedef {number | "time" | "step"} Term */

const maxElements = 2 ** 26;

/**
 * Turns full-width and typographic signs into ASCII, one for one, so that columns stay as they were.
 * @param {string} text
 */
function plain(text) {
  return text
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .replace(/\u3001/g, ",")
    .replace(/\u2019/g, "'")
    .replace(/\s/g, " ");
}

/** @param {string} text */
const withoutBrackets = (text) => text.trim().replace(/^[([{](.*)[)\]}]$/, "$1");

/**
 * Reads 1000, 1e3, 1_000 or 1'000. Anything else is NaN, as is 0.
 * @param {string} word
 */
function countOf(word) {
  const digits = /^\d{1,3}([_']\d{3})+$/.test(word) ? word.replace(/\D/g, "") : word;
  const count = /^(\d+|\d+(\.\d+)?e\+?\d+)$/i.test(digits) ? Number(digits) : NaN;
  return count >= 1 && count === Math.floor(count) ? count : NaN;
}

/**
 * A whole number above 0, or NaN. Where only one is wanted, separators between thousands are plain enough.
 * @param {string} text
 */
export const parseCount = (text) => countOf(plain(text).trim().replace(/[, ]/g, "_"));

/** @param {string} digits */
const isPowerOfTwo = (digits) => 2 ** Math.round(Math.log2(Number(digits))) === Number(digits);

/**
 * Finds what may be one number with separators, such as 1,444,477 or 262,144. Hardly anybody means one by
 * 480,480 or 64,128, or where the kernel takes so many axes.
 * @param {string} text
 * @param {number} axes
 */
function findThousands(text, axes) {
  const runs = text.match(/(?<![\d.]|\d[, ])\d{1,3}([, .])\d{3}(\1\d{3})*(?![\de]|[,.]\d| +\d)/gi) ?? [];
  return runs.find((run) => {
    const groups = run.split(/\D/);
    if (run.includes(".") || groups.some((group) => /^0\d/.test(group))) return true;
    if (text.match(/\d+/g)?.length === axes || groups.slice(1).every(isPowerOfTwo)) return false;
    return groups[0].length < 3 || isPowerOfTwo(groups.join(""));
  });
}

/**
 * @param {string} typed
 * @param {string} field
 * @param {string} noun What messages call it.
 * @param {number} axes How many the kernel is known to take, or 0.
 */
export function parseShape(typed, field = "shape", noun = "the shape", axes = 0) {
  const text = withoutBrackets(plain(typed)).trim().replace(/,$/, "");
  const refuse = (/** @type {string} */ reason) => new Problem(`${noun} ${reason}`, field);
  if (text === "") throw refuse("is empty; give one to four whole numbers above 0, such as 480, 640");
  const thousands = findThousands(text, axes);
  if (thousands) {
    const groups = thousands.split(/\D/);
    const asAxes = groups.some((group) => /^0/.test(group))
      ? ""
      : `, or ${groups.join(", ")} for ${groups.length} axes`;
    throw refuse(`'${thousands}' seems to have thousands separators; write ${groups.join("")}${asAxes}`);
  }
  const shape = text.split(/ *[,x×✕] *| +/i).map(countOf);
  if (shape.length > 4 || shape.some(Number.isNaN)) {
    const unit = /\d *(?!e\d|x\b|x\d)(\p{L}+)$/iu.exec(text)?.[1];
    if (unit) throw refuse(`counts elements, in digits alone, so it cannot have '${unit}'`);
    throw refuse(`'${typed}' is not one to four whole numbers above 0, such as 480, 640`);
  }
  if (sizeOf(shape) > maxElements)
    throw refuse(`is too large: the playground takes up to ${maxElements.toLocaleString("en")} elements`);
  return shape;
}

/**
 * @param {string} word
 * @returns {Term} NaN if it is none.
 */
function termOf(word) {
  if (word === "time" || word === "step") return word;
  if (word === "true" || word === "false") return Number(word === "true");
  return word === "" ? NaN : Number(/^0x/i.test(word) ? word : word.replace(/(?<=[\d.])(u|f|lf)$/i, ""));
}

/**
 * The value of a scalar, vector or matrix.
 * @param {string} name
 * @param {string} typed
 * @param {number} components How many numbers it takes. The engine refuses too few.
 * @returns {Term[]}
 */
export function parseTerms(name, typed, components) {
  const text = withoutBrackets(plain(typed).replace(/^ *[a-z]+\d(?=\()/, "")).trim();
  const refuse = (/** @type {string} */ reason) =>
    new Problem(`argument '${name}'${reason}`, `argument ${name}`);
  const terms = text.split(/ *, *| +/).map((word) => {
    const term = termOf(word);
    if (Number.isNaN(term)) throw refuse(`: '${word}' is not a number, true, false, time or step`);
    return term;
  });
  if (terms.length <= components) return terms;

  const takes = ` takes ${components === 1 ? "one number" : `${components} numbers`}`;
  const meanings = [];
  if (components === 1 && /^-?[1-9]\d{0,2}([, ]\d{3})+$/.test(text)) meanings.push(text.replace(/[, ]/g, ""));
  const pointed = text.replace(/(?<=\d),(?=\d)/g, ".");
  const mended = pointed.split(/ *, *| +/);
  if (mended.length === components && !mended.map(termOf).some(Number.isNaN)) meanings.push(pointed);
  if (meanings.length === 0) throw refuse(`${takes}, but '${text}' has ${terms.length}`);
  throw refuse(
    `${takes}, and a ${text.includes(",") ? "comma" : "space"} ends a number; write ${meanings.join(" or ")}`,
  );
}

/**
 * What fills an array, as the engine takes it.
 * @param {string} typed
 */
export const parseFill = (typed) => plain(typed).replaceAll("×", "*").trim();
