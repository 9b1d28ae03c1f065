import { blankDraft } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {{title: string, group: string, file: string, about: string} & Partial<Draft>} Preset */

/** @type {Record<string, Preset>} */
export const presets = {
  julia: {
    title: "Julia set",
    group: "Gallery",
    file: "julia.glsl",
    about: "A kernel that returns a vec4 gives a colour. The argument time is in seconds.",
    shape: "480, 480",
    values: { max_steps: "96" },
    fastMath: true,
  },
  "reaction-diffusion": {
    title: "Reaction and diffusion",
    group: "Gallery",
    file: "reaction_diffusion.glsl",
    about: "Two results: the first is fed back, and the last is shown. Try supply 0.03 and decay 0.062.",
    shape: "192, 192",
    values: {
      supply: "0.0545",
      decay: "0.062",
      state: "vec2(1, random_uniform(5, row / 6, col / 6) < 0.06)",
    },
    feed: "state",
    stepsAFrame: "24",
    fastMath: true,
  },
  life: {
    title: "Life, with embers",
    group: "Gallery",
    file: "life.glsl",
    about: "Each step's result is the next one's cells. A scalar result takes the colour map.",
    shape: "192, 192",
    values: { glow: "0.96", cells: "random_uniform(1, i, 0) < 0.2" },
    feed: "cells",
  },
  "ray-march": {
    title: "Ray marching",
    group: "Gallery",
    file: "ray_march.glsl",
    about: "A kernel can have helper functions, loops and constants.",
    shape: "360, 360",
    values: { cells: "7" },
    fastMath: true,
  },
  opencl: {
    title: "Your own kernel",
    group: "OpenCL C",
    language: "opencl",
    file: "add.cl",
    about: "Paste a kernel over this one. Its fields start with guesses, which follow the global size.",
  },
  "tiled-product": {
    title: "Tiled product",
    group: "OpenCL C",
    language: "opencl",
    file: "tiled_product.cl",
    about: "Local memory and barriers, on WebGL, which has neither. The plan below says how.",
    buildOptions: "-D TILE=16",
    globalSize: "256, 256",
    localSize: "16, 16",
    values: { a: "row ^ col", b: "row ^ col" },
  },
  histogram: {
    title: "Atomic histogram",
    group: "OpenCL C",
    language: "opencl",
    file: "histogram.cl",
    about:
      "One kernel counts with atomics, and the next draws. Try the samples 255 * random_uniform(1, i, 0).",
    kernels: "*",
    globalSize: "65536; 384, 256",
    localSize: "256;",
    sizes: { bins: "64" },
    values: { samples: "i % 101 + i % 83 + i % 73" },
  },
  waves: {
    title: "Waves through two slits",
    group: "OpenCL C",
    language: "opencl",
    file: "waves.cl",
    about: "Buffers last from step to step, and three of them change places. Try slits_apart 70.",
    globalSize: "224, 192",
    values: { before: "0", now: "0", pitch: "0.3", slits_apart: "36" },
    swap: "before, now, next",
    stepsAFrame: "3",
  },
  reduction: {
    title: "Reduction, with printf",
    group: "OpenCL C",
    language: "opencl",
    file: "reduction.cl",
    about: "Sixteen work-groups add up their parts of π, and print them. A second kernel prints the total.",
    kernels: "*",
    globalSize: "1024; 1",
    localSize: "64;",
    sizes: { areas: "16" },
    values: { groups: "16" },
  },
  "vector-add": {
    title: "vector-add",
    group: "Workloads",
    file: "vector_add.glsl",
    about: "1,444,477 sums of random floats, folded into a square. They add up to 144,469,283.87.",
    shape: "1444477",
    values: { a: "@random_a", b: "@random_b" },
  },
  rule90: {
    title: "rule90",
    group: "Workloads",
    file: "automaton.glsl",
    about:
      "A row a step. After 500 steps 64 cells live, as with the workload's 12,800,002 cells. Try rule 30.",
    shape: "1024",
    values: { rule: "90", cells: "i == size_of(gpu) / 2" },
    feed: "cells",
    steps: "500",
  },
  mandelbrot: {
    title: "mandelbrot",
    group: "Workloads",
    file: "mandelbrot.glsl",
    about: "In doubles, which fragpu computes in integers here. 96,618 points never escape, and give 0.",
    shape: "1000, 1000",
    values: { xs: "@x_axis", ys: "@y_axis", max_steps: "100" },
    colours: "root",
  },
  "double-add": {
    title: "double-add",
    group: "Workloads",
    file: "double_add.glsl",
    about: "A row a frame. A hundred additions of 1 + 2⁻⁴⁰ give 100.00000000009095; floats would give 100.",
    shape: "1048576",
    values: { a: "0", b: "1.0000000000009095" },
    feed: "a",
    steps: "100",
    stepsAFrame: "5",
  },
};

/**
 * A file in fragpu's language starts with its parameter list, in a comment.
 * @param {Preset} preset
 * @returns {Promise<Draft>}
 */
export async function loadPreset(preset) {
  const { file } = preset;
  const response = await fetch(new URL(`kernels/${file}`, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(`could not load ${file}; is the playground's server still running?`);
  const text = await response.text();
  const [heading = "", parameters = ""] = /^\/\/ Parameters: (.*)\n/.exec(text) ?? [];
  return {
    ...blankDraft,
    ...Object.fromEntries(Object.entries(preset).filter(([key]) => key in blankDraft)),
    parameters,
    source: text.slice(heading.length),
  };
}
