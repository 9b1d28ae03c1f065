// Turns results into pictures.

/** @import { Values } from "./engine.js" */
/** @import { Job } from "./job.js" */
/** @typedef {{least: number, most: number}} Range */

/** Larger results are sampled. */
const maxSide = 2048;
const maxHistory = { columns: 1024, rows: 512 };

/**
 * 256 colours, evenly between the stops.
 * @param {number[][]} stops
 */
function gradient(stops) {
  return Array.from({ length: 256 }, (_, level) => {
    const place = (level / 255) * (stops.length - 1);
    const below = Math.min(Math.floor(place), stops.length - 2);
    return stops[below].map((from, channel) => from + (stops[below + 1][channel] - from) * (place - below));
  });
}

// prettier-ignore
const heat = gradient([[6, 6, 20], [52, 22, 110], [160, 44, 120], [240, 96, 70], [255, 184, 72], [255, 250, 215]]);
// prettier-ignore
const grey = gradient([[0, 0, 0], [255, 255, 255]]);
const notFinite = [0, 255, 170];

/**
 * @param {string} colours "heat", "root" or "grey".
 * @param {Range} range
 * @returns {(value: number) => number[]}
 */
function colourMap(colours, { least, most }) {
  const palette = colours === "grey" ? grey : heat;
  return (value) => {
    if (!Number.isFinite(value)) return notFinite;
    // Halves, because the span of two doubles can overflow.
    const share = (value / 2 - least / 2) / (most / 2 - least / 2) || 0;
    return palette[Math.round(255 * (colours === "root" ? Math.sqrt(share) : share))];
  };
}

/**
 * The last axis runs across. A lone axis is folded into a square.
 * @param {number[]} shape
 * @param {number} size
 */
function gridOf(shape, size) {
  const columns = shape.length > 1 ? shape[shape.length - 1] : Math.ceil(Math.sqrt(size));
  return { columns, rows: Math.ceil(size / columns) };
}

/**
 * Scalars take the colour map. Vectors are red, green, blue and alpha, from 0 to 1.
 * @param {Values} values
 * @param {number} components Of an element.
 * @param {{columns: number, rows: number}} grid
 * @param {(value: number) => number[]} colourOf
 */
function draw(values, components, { columns, rows }, colourOf) {
  const stride = Math.ceil(Math.max(columns, rows) / maxSide);
  const image = new ImageData(Math.ceil(columns / stride), Math.ceil(rows / stride));
  const { data, width, height } = image;
  const scale = values instanceof Uint8Array ? 1 : 255;
  for (let y = 0, out = 0; y < height; ++y) {
    for (let x = 0; x < width; ++x, out += 4) {
      const at = (y * columns + x) * stride * components;
      if (at >= values.length) return image;
      data[out + 3] = 255;
      if (components === 1) {
        const colour = colourOf(values[at]);
        for (let channel = 0; channel < 3; ++channel) data[out + channel] = colour[channel];
      } else {
        for (let channel = 0; channel < components; ++channel)
          data[out + channel] = values[at + channel] * scale;
      }
    }
  }
  return image;
}

/** Paints the latest frame of a job. */
class Snapshot {
  #job;
  /** @type {Values} */
  #values = new Float32Array();
  #range = { least: 0, most: 0 };

  /** @param {Job} job */
  constructor(job) {
    this.#job = job;
  }

  /**
   * @param {Values} values
   * @param {Range} range
   */
  add(values, range) {
    this.#values = values;
    this.#range = range;
  }

  paint() {
    const { setup, size, colours } = this.#job;
    const components = this.#values.length / size;
    const image = draw(this.#values, components, gridOf(setup.shape, size), colourMap(colours, this.#range));
    return { image, isHistory: false };
  }
}

/** Paints a row for each frame of a job, and scrolls once it is full. */
class Timeline {
  #job;
  #stride;
  #grid;
  #cells;
  #filled = 0;
  #range = { least: Infinity, most: -Infinity };

  /** @param {Job} job */
  constructor(job) {
    this.#job = job;
    this.#stride = Math.ceil(job.size / maxHistory.columns);
    const rows = Math.min(Math.ceil(job.steps / job.stepsAFrame), maxHistory.rows);
    this.#grid = { columns: Math.ceil(job.size / this.#stride), rows };
    this.#cells = new Float64Array(rows * this.#grid.columns);
  }

  /**
   * @param {Values} values
   * @param {Range} range
   */
  add(values, { least, most }) {
    const { columns, rows } = this.#grid;
    if (this.#filled === rows) this.#cells.copyWithin(0, columns);
    else ++this.#filled;
    // The largest of each stretch, so that a lone live cell among millions still shows.
    const row = this.#cells.subarray((this.#filled - 1) * columns, this.#filled * columns).fill(-Infinity);
    for (let at = 0; at < values.length; ++at) {
      const column = Math.floor(at / this.#stride);
      row[column] = Math.max(row[column], values[at]);
    }
    this.#range = { least: Math.min(least, this.#range.least), most: Math.max(most, this.#range.most) };
  }

  paint() {
    const cells = this.#cells.subarray(0, this.#filled * this.#grid.columns);
    return { image: draw(cells, 1, this.#grid, colourMap(this.#job.colours, this.#range)), isHistory: true };
  }
}

/** @typedef {Snapshot | Timeline} Painter */

/**
 * Scalars along one axis that change from step to step are shown over time.
 * @param {Job} job
 * @param {Values} values Of any frame.
 * @returns {Painter}
 */
export function painterFor(job, values) {
  const isRow = job.setup.shape.length === 1 && values.length === job.size;
  return isRow && !job.isStill ? new Timeline(job) : new Snapshot(job);
}
