// Turns results into pictures.
import { levels } from "./colours.js";

/** @import { Numbers } from "./engine.js" */
/** @import { Job } from "./job.js" */
/** @typedef {{least: number, most: number}} Range */
/**
 * @typedef {object} Picture
 * @property {Uint16Array | Uint8ClampedArray} pixels A level for each scalar, or four bytes for each vector.
 * @property {number} width
 * @property {number} height
 * @property {boolean} isHistory Whether a row is a frame.
 */

/** Larger results are sampled. */
const maxSide = 2048;
const maxHistory = { columns: 1024, rows: 512 };

/** @param {number[]} shape */
export const sizeOf = (shape) => shape.reduce((size, extent) => size * extent);

/**
 * @param {number} value
 * @param {Range} range
 */
function levelOf(value, { least, most }) {
  if (!Number.isFinite(value)) return levels.notFinite;
  // Halves, because the span of two doubles can overflow.
  return Math.round(levels.top * ((value / 2 - least / 2) / (most / 2 - least / 2) || 0));
}

/**
 * The last axis runs across. A lone axis is folded into a square.
 * @param {number[]} shape
 */
function gridOf(shape) {
  const columns = shape.length > 1 ? shape[shape.length - 1] : Math.ceil(Math.sqrt(shape[0]));
  return { columns, rows: Math.ceil(sizeOf(shape) / columns) };
}

/**
 * Scalars are placed in the range. Vectors are red, green, blue and alpha, from 0 to 1.
 * @param {Numbers} values
 * @param {number} components Of an element.
 * @param {{columns: number, rows: number}} grid
 * @param {Range} range
 */
function draw(values, components, { columns, rows }, range) {
  const stride = Math.ceil(Math.max(columns, rows) / maxSide);
  const [width, height] = [Math.ceil(columns / stride), Math.ceil(rows / stride)];
  const pixels =
    components === 1
      ? new Uint16Array(width * height).fill(levels.none)
      : new Uint8ClampedArray(4 * width * height);
  const scale = values instanceof Uint8Array ? 1 : 255;
  const channels = Math.min(components, 4);
  for (let y = 0, out = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x, ++out) {
      const at = (y * columns + x) * stride * components;
      if (at >= values.length) break;
      if (components === 1) {
        pixels[out] = levelOf(values[at], range);
      } else {
        pixels[4 * out + 3] = 255;
        for (let channel = 0; channel < channels; ++channel)
          pixels[4 * out + channel] = values[at + channel] * scale;
      }
    }
  }
  // A kernel that leaves every alpha at 0 has no use for it.
  if (channels === 4 && !pixels.some((byte, at) => at % 4 === 3 && byte > 0)) {
    for (let at = 3; at < pixels.length; at += 4) pixels[at] = 255;
  }
  return { pixels, width, height };
}

/** Paints the latest frame of a job. */
class Snapshot {
  #shape;
  /** @type {Numbers} */
  #values = new Float32Array();
  #range = { least: 0, most: 0 };

  /** @param {number[]} shape */
  constructor(shape) {
    this.#shape = shape;
  }

  /**
   * @param {Numbers} values
   * @param {Range} range
   */
  add(values, range) {
    this.#values = values;
    this.#range = range;
  }

  /** @returns {Picture} */
  paint() {
    const components = this.#values.length / sizeOf(this.#shape);
    return { ...draw(this.#values, components, gridOf(this.#shape), this.#range), isHistory: false };
  }
}

/** Paints a row for each frame of a job, and scrolls once it is full. */
class Timeline {
  #stride;
  #grid;
  #cells;
  #filled = 0;
  #isLastRowWhole = true;
  #range = { least: Infinity, most: -Infinity };

  /**
   * @param {Job} job
   * @param {number} size
   */
  constructor(job, size) {
    this.#stride = Math.ceil(size / maxHistory.columns);
    const rows = Math.min(Math.ceil(job.steps / job.stepsAFrame), maxHistory.rows);
    this.#grid = { columns: Math.ceil(size / this.#stride), rows };
    this.#cells = new Float64Array(rows * this.#grid.columns);
  }

  /**
   * @param {Numbers} values
   * @param {Range} range
   * @param {boolean} isWhole False for a frame that was paused halfway. The next values take its row.
   */
  add(values, { least, most }, isWhole) {
    const { columns, rows } = this.#grid;
    if (this.#isLastRowWhole && this.#filled === rows) this.#cells.copyWithin(0, columns);
    else if (this.#isLastRowWhole) ++this.#filled;
    this.#isLastRowWhole = isWhole;
    // The largest of each stretch, so that a lone live cell among millions still shows.
    const row = this.#cells.subarray((this.#filled - 1) * columns, this.#filled * columns).fill(-Infinity);
    for (let at = 0; at < values.length; ++at) {
      const column = Math.floor(at / this.#stride);
      row[column] = Math.max(row[column], values[at]);
    }
    this.#range = { least: Math.min(least, this.#range.least), most: Math.max(most, this.#range.most) };
  }

  /** @returns {Picture} */
  paint() {
    const cells = this.#cells.subarray(0, this.#filled * this.#grid.columns);
    return { ...draw(cells, 1, this.#grid, this.#range), isHistory: true };
  }
}

/** @typedef {Snapshot | Timeline} Painter */

/**
 * Scalars along one axis that change from step to step are shown over time.
 * @param {Job} job
 * @param {number[]} shape
 * @param {number} components Of all elements.
 * @returns {Painter}
 */
export function painterFor(job, shape, components) {
  const isRow = shape.length === 1 && components === shape[0];
  return isRow && !job.isStill ? new Timeline(job, shape[0]) : new Snapshot(shape);
}
