// Gives a picture its colours. The page does that, so that another colour map needs nothing of the worker.

/** @import { Picture } from "./painter.js" */

/** A scalar's place in its picture's range is a level from 0 to `top`. */
export const levels = { top: 65533, notFinite: 65534, none: 65535 };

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

/** @type {Map<string, Uint32Array>} */
const tables = new Map();

/**
 * The pixel for each level.
 * @param {string} colours "heat", "root" or "grey".
 */
function tableOf(colours) {
  const known = tables.get(colours);
  if (known) return known;
  const palette = colours === "grey" ? grey : heat;
  const bytes = new Uint8ClampedArray(4 * (levels.none + 1));
  for (let level = 0; level < levels.none; ++level) {
    const share = level / levels.top;
    const colour = palette[Math.round(255 * (colours === "root" ? Math.sqrt(share) : share))];
    bytes.set(level === levels.notFinite ? notFinite : colour, 4 * level);
    bytes[4 * level + 3] = 255;
  }
  const table = new Uint32Array(bytes.buffer);
  tables.set(colours, table);
  return table;
}

/**
 * @param {Picture} picture
 * @param {string} colours The colour map.
 */
export function imageOf({ pixels, width, height }, colours) {
  const image = new ImageData(width, height);
  if (pixels instanceof Uint16Array) {
    const [table, words] = [tableOf(colours), new Uint32Array(image.data.buffer)];
    for (let at = 0; at < pixels.length; ++at) words[at] = table[pixels[at]];
  } else {
    image.data.set(pixels);
  }
  return image;
}
