/** @import { Numbers, Values } from "./engine.js" */

/**
 * Figures over all components. `least`, `most` and `sum` leave out those that are not finite.
 * @param {Numbers} values
 */
function measure(values) {
  let [least, most, sum, zeros, notFinite] = [Infinity, -Infinity, 0, 0, 0];
  for (let at = 0; at < values.length; ++at) {
    const value = values[at];
    if (!Number.isFinite(value)) {
      ++notFinite;
      continue;
    }
    if (value < least) least = value;
    if (value > most) most = value;
    if (value === 0) ++zeros;
    sum += value;
  }
  return { least, most, sum, zeros, notFinite };
}

/** @typedef {ReturnType<typeof measure> & {first: string[], ends: string[]}} Summary */

/**
 * Integers of 64 bits are rounded in `numbers`, but exact in the summary's text.
 * @param {Values} values
 * @returns {{numbers: Numbers, summary: Summary}}
 */
export function summarise(values) {
  if (values instanceof BigInt64Array || values instanceof BigUint64Array) {
    const numbers = Float64Array.from(values, Number);
    let [least, most] = [values[0], values[0]];
    for (const value of values) [least, most] = [value < least ? value : least, value > most ? value : most];
    const [first, ends] = [values.subarray(0, 4), [least, most]].map((some) => Array.from(some, String));
    return { numbers, summary: { ...measure(numbers), first, ends } };
  }
  const figures = measure(values);
  const [first, ends] = [values.subarray(0, 4), [figures.least, figures.most]].map((some) =>
    Array.from(some, (value) => shortest(value, values instanceof Float32Array)),
  );
  return { numbers: values, summary: { ...figures, first, ends } };
}

/**
 * The fewest digits that give the same number back.
 * @param {number} value
 * @param {boolean} isSingle Whether it is a float rather than a double.
 */
export function shortest(value, isSingle) {
  for (let digits = 1; isSingle && digits <= 9; ++digits) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(value);
}

/**
 * @param {Summary} summary
 * @returns {Record<string, string>} By the id of the element that shows it.
 */
export function describe({ least, most, sum, zeros, notFinite, first, ends }) {
  return {
    first: first.join(", "),
    range: least <= most ? ends.join(" to ") : "none",
    sum: Math.abs(sum) < 1 ? String(sum) : sum.toLocaleString("en", { maximumFractionDigits: 3 }),
    zeros: zeros.toLocaleString("en"),
    "not-finite": notFinite.toLocaleString("en"),
  };
}
