/** @import { Values } from "./engine.js" */

/**
 * Figures over all components. `least`, `most` and `sum` leave out those that are not finite.
 * @param {Values} values
 */
export function summarise(values) {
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
  const isSingle = values instanceof Float32Array;
  return { least, most, sum, zeros, notFinite, isSingle, first: Array.from(values.subarray(0, 4)) };
}

/** @typedef {ReturnType<typeof summarise>} Summary */

/**
 * The fewest digits that give the same number back.
 * @param {number} value
 * @param {boolean} isSingle Whether it is a float rather than a double.
 */
function shortest(value, isSingle) {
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
export function describe({ least, most, sum, zeros, notFinite, isSingle, first }) {
  return {
    first: first.map((value) => shortest(value, isSingle)).join(", "),
    range: least <= most ? `${shortest(least, isSingle)} to ${shortest(most, isSingle)}` : "none",
    sum: Math.abs(sum) < 1 ? String(sum) : sum.toLocaleString("en", { maximumFractionDigits: 3 }),
    zeros: zeros.toLocaleString("en"),
    "not-finite": notFinite.toLocaleString("en"),
  };
}
