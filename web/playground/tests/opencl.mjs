// OpenCL C: its presets, pasted kernels, their results, and what goes wrong with them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { presets } from "../page/presets.js";
import { home, newVisitor, visit } from "./harness.mjs";

/** @import { Tab } from "./harness.mjs" */

/**
 * @template Value
 * @param {number} length
 * @param {(at: number) => Value} valueAt
 */
const listOf = (length, valueAt) => Array.from({ length }, (_, at) => valueAt(at));

/** @param {number[]} values */
const sumOf = (values) => values.reduce((sum, value) => sum + value);

/**
 * The numbers in a buffer's table, as they are written.
 * @param {Tab} tab
 * @param {string} name
 */
async function tableOf(tab, name) {
  const panel = tab.page.locator(`#buffer-${name}`);
  if ((await panel.getAttribute("open")) === null) await panel.locator("summary").click();
  const text = (await panel.locator("pre:not(:empty)").textContent()) ?? "";
  return [...text.matchAll(/^ *\[\d+\] +(.*)/gm)].flatMap(([, cells]) => cells.split(/ +/));
}

/** @type {(tab: Tab, name: string) => Promise<number[]>} */
const valuesOf = async (tab, name) => (await tableOf(tab, name)).map(Number);

/**
 * Chooses the buffer in the picture, and waits for its first values.
 * @param {Tab} tab
 * @param {string} label
 * @param {string} first
 */
async function show(tab, label, first) {
  await tab.page.selectOption("#shown", { label });
  await tab.page.locator("#first").getByText(first, { exact: true }).waitFor();
}

/**
 * Runs, and checks the message and the input that it blames.
 * @param {Tab} tab
 * @param {Record<string, string>} inputs
 * @param {RegExp} message
 * @param {string | number} place An input's id, or a line of the source.
 */
async function assertRefused(tab, inputs, message, place) {
  await tab.run(inputs, "failed");
  assert.match(await tab.text("#error"), message);
  if (typeof place === "number") assert.equal(await tab.faultyLine(), place);
  else assert.equal(await tab.page.getAttribute("[aria-invalid]", "id"), place);
}

/** @param {number} steps */
function rippleTank(steps) {
  const [width, height] = [224, 192];
  let [before, now] = listOf(2, () => new Float64Array(width * height));
  for (let step = 0; step < steps; ++step) {
    const next = now.map((level, at) => {
      const [x, y] = [at % width, Math.floor(at / width)];
      if ((x === 56 || x === 57) && Math.abs(Math.abs(y - 96) - 18) > 3) return 0;
      const around = [x > 0 ? -1 : 0, x < width - 1 ? 1 : 0, y > 0 ? -width : 0, y < height - 1 ? width : 0];
      const friction = 0.012 * Math.max(16 - Math.min(x, y, width - 1 - x, height - 1 - y), 0);
      const pull = sumOf(around.map((offset) => now[at + offset])) / 4 - level;
      const push = x === 20 && y === 96 ? 4 * Math.sin(0.3 * step) : 0;
      return level + (1 - friction) * (level - before[at]) + pull + push;
    });
    [before, now] = [now, next];
  }
  return now;
}

/** @type {Record<string, (tab: Tab) => Promise<void>>} */
const presetChecks = {
  async opencl(tab) {
    assert.deepEqual(
      await valuesOf(tab, "sum"),
      listOf(1024, (at) => 2 * at),
    );
  },
  async "tiled-product"(tab) {
    const product = listOf(256 * 256, (at) => sumOf(listOf(256, (k) => ((at >> 8) ^ k) * (k ^ (at & 255)))));
    assert.deepEqual(await valuesOf(tab, "c"), product.slice(0, 1024));
    assert.equal(await tab.figure("sum"), sumOf(product));
    assert.match(
      await tab.text("#plan"),
      /runs on the \w+ plan\n +not inverted: it uses local memory \(line \d+\)/,
    );
  },
  async histogram(tab) {
    const bins = listOf(64, () => 0);
    for (let at = 0; at < 65536; ++at) ++bins[((at % 101) + (at % 83) + (at % 73)) >> 2];
    assert.deepEqual(await valuesOf(tab, "bins"), bins);
    const tallest = Math.max(...bins);
    const bars = bins.map((count) => 5 * Math.ceil((256 * count) / tallest));
    assert.equal(await tab.figure("zeros"), 384 * 256 - sumOf(bars));
  },
  async waves(tab) {
    await tab.page.uncheck("#live");
    await tab.page.selectOption("#shown", "next");
    await tab.page.selectOption("#colours", "grey");
    await tab.run({ steps: "100" });
    const levels = rippleTank(100);
    const [least, most] = [Math.min(...levels), Math.max(...levels)];
    const ends = (await tab.text("#range")).split(" to ").map(Number);
    assert.ok(Math.abs(ends[0] - least) + Math.abs(ends[1] - most) < 1e-3, `${ends}`);
    const greys = await tab.pixels();
    const wrong = levels.filter(
      (level, at) => Math.abs((greys[at] & 255) - (255 * (level - least)) / (most - least)) > 1,
    );
    assert.equal(wrong.length, 0);
  },
  async reduction(tab) {
    const strip = (/** @type {number} */ at) => 4 / (1 + ((at + 0.5) / 1024) ** 2) / 1024;
    const areas = listOf(16, (group) => sumOf(listOf(64, (at) => strip(64 * group + at))));
    const lines = areas.map((area, group) => `group ${String(group).padStart(2)} has ${area.toFixed(4)}\n`);
    assert.equal(await tab.text("#printed"), `${lines.join("")}pi is about 3.14159\n`);
  },
};

test("each preset in OpenCL C is right, and nothing of it lingers", async () => {
  const tab = await newVisitor();
  await tab.page.goto(`${home}#opencl`);
  await tab.until("done");
  for (const [name, { language, swap }] of Object.entries(presets)) {
    if (language !== "opencl") continue;
    if (name !== "opencl") await tab.open(name, swap ? "running" : "done");
    await tab.screenshot(name);
    await presetChecks[name](tab);
  }
  await tab.open("rule90", "done");
  assert.equal(
    await tab.page.locator("#printed-panel, #buffers-panel, #plan-panel").filter({ visible: true }).count(),
    0,
  );
});

test("pasted kernels run on guesses, and take structs, vectors, options and local memory", async () => {
  const tab = await visit({ language: "opencl", source: "" });
  await tab.run({
    kernel: `kernel void flip(global const uchar* in, global uchar* out, const unsigned int width, int height) {
      int x = get_global_id(0), y = get_global_id(1);
      out[y * width + x] = in[(height - 1 - y) * width + x];
    }`,
  });
  await tab.assertPictureOf(listOf(128 * 128, (at) => (127 - (at >> 7)) ^ (at & 127)));

  await tab.run({ kernel: "kernel void keep(global uchar4* in) {}", globalSize: "2" });
  await tab.run({ "argument-in": "(uchar4)(i, 2, 3, 0)" });
  assert.deepEqual([...(await tab.pixels())], [0xff030200, 0xff030201]);
  await assertRefused(tab, { "argument-in": "2 * uvec4(i, 2, 3, 0)" }, /takes no GLSL vector/, "argument-in");

  await tab.run({
    kernel: `typedef struct { char tag; float3 at; long id; } Body;
      typedef struct { short turn; double gain; } Rule;
      kernel void move(global Body* bodies, constant int2* __proto__, Rule rule, float3 wind, local int* ids) {
        int i = get_global_id(0);
        ids[get_local_id(0)] = __proto__[i].y;
        barrier(CLK_LOCAL_MEM_FENCE);
        bodies[i].tag += rule.turn;
        bodies[i].at += (float)rule.gain * wind;
        bodies[i].id = (bodies[i].id << SHIFT) + ids[1 - get_local_id(0)];
      }`,
    buildOptions: "-D SHIFT=60",
    globalSize: "2",
  });
  await tab.run({
    "argument-bodies": "{-i, 0.5, max(i, 0), 7, i + 1}",
    "argument-__proto__": "1, 2, 3, 4",
    "argument-rule": "-3, 0.5",
    "argument-wind": "(float3)(2, 4, 6)",
  });
  const bodies = [
    ["-3", 1.5, 2, 10, 2n ** 60n + 4n],
    ["-4", 1.5, 3, 10, 2n ** 61n + 2n],
  ];
  assert.deepEqual(await tableOf(tab, "bodies"), bodies.flat().map(String));
  await show(tab, "bodies.at.y", "2, 3");
  assert.equal(await tab.figure("step"), 1);
  await tab.screenshot("opencl-structs");

  await tab.reach(() => tab.page.click("#advance"), "done");
  assert.equal(await tab.text("#first"), "4, 5");
  await assertRefused(
    tab,
    { "argument-rule": "40000, 1" },
    /40000, but takes whole numbers/,
    "argument-rule",
  );
  await assertRefused(
    tab,
    { "argument-rule": "1", "argument-bodies": "1, 2" },
    /5 for an element, or all 10/,
    "argument-bodies",
  );
});

test("kernels share buffers, which last from step to step", async () => {
  const source = `kernel void look(read_only image2d_t picture) {}
    kernel void add(global const int* a, global int* b, int step) { b[get_global_id(0)] += a[get_global_id(0)] + step; }
    kernel void other(global float* a) {}`;
  const tab = await visit({ language: "opencl", source, globalSize: "2" });
  await assertRefused(tab, {}, /image/, 1);
  await tab.page.selectOption("#kernels", "add");
  await tab.run({ steps: "1" });
  await tab.run({ "argument-a": "1, 10", "argument-b": "0", swap: "a, b", steps: "5" });
  let [a, b] = [
    [0, 0],
    [1, 10],
  ];
  for (let step = 0; step < 5; ++step) [a, b] = [b, a.map((value, at) => value + b[at] + step)];
  assert.deepEqual([await valuesOf(tab, "a"), await valuesOf(tab, "b")], [a, b]);

  await tab.page.check("#repeats");
  await tab.run({ "argument-step": "0", swap: "", steps: "" }, "running");
  await tab.reach(() => tab.page.click("#pause"), "paused");
  const steps = await tab.figure("step");
  assert.deepEqual(await valuesOf(tab, "b"), [steps, 10 * steps]);

  await assertRefused(tab, { swap: "a, c" }, /the swap has 'c', but the buffers are a, b/, "swap");
  await assertRefused(tab, { swap: "a, b", "size-b": "3" }, /the same type and size/, "swap");
  await tab.page.selectOption("#kernels", "*");
  await assertRefused(tab, { kernel: source.replace(/.*/, "") }, /share their arguments by name/, "kernels");
});

test("mistakes and faults in OpenCL C show at their lines and inputs", async () => {
  const source = "kernel void f(global int* x, local int* tile) {\n x[get_global_id(0)] = 1;\n}";
  const tab = await visit({ language: "opencl", source, globalSize: "8" });
  await assertRefused(tab, { "size-x": "7" }, /work-item 7 of 'f' writes element 7 of 'x', which has 7/, 2);
  await assertRefused(tab, { "size-x": "67108864", "size-tile": "8193" }, /room for 8,192/, "size-tile");
  await assertRefused(tab, { kernel: source.replace("int*", "long*") }, /page's 256 MiB/, "size-x");
  await assertRefused(
    tab,
    { "size-x": "", "size-tile": "", localSize: "3" },
    /\(3\) must divide/,
    "localSize",
  );
  await assertRefused(tab, { localSize: "", globalSize: "1e9" }, /up to 67,108,864/, "globalSize");
  await assertRefused(tab, { globalSize: "8", buildOptions: "-O3" }, /not a build option/, "buildOptions");
  await assertRefused(tab, { buildOptions: "", kernel: `\n#include "x.h"` }, /no files to #include/, 2);
  await assertRefused(tab, { kernel: source.replace("= 1", "= y") }, /'y' is not declared/, 2);
  const diverging = source.replace("\n}", "\n if (get_global_id(0) < 3) barrier(CLK_LOCAL_MEM_FENCE);\n}");
  await assertRefused(tab, { kernel: diverging }, /only some items of its group reach/, 3);
});

test("OpenCL C keeps to the page's limits, and long work gives way", async () => {
  /** @param {string} loop */
  const looping = (loop) => `kernel void f(global uint* x, uint turns) {
    uint sum = x[get_global_id(0)];
    ${loop}
    x[get_global_id(0)] = sum;
  }`;
  const counted = looping("for (uint k = 0; k < turns; ++k) sum = sum * sum + k;");
  const tab = await visit({ language: "opencl", source: counted, globalSize: "1048576" });
  await assertRefused(tab, { "argument-turns": "1e9" }, /about 10\^1\d operations/, "globalSize");
  await assertRefused(tab, { kernel: looping("while (sum != turns) sum |= 1;") }, /can never end/, 3);
  const changing = looping("while (sum != turns) x[get_global_id(0)] = sum += 2;");
  await assertRefused(tab, { kernel: changing, "argument-turns": "1" }, /was stopped here/, 3);

  // Alone, the first group would take all the tickets, and far too many rounds.
  const queue = "kernel void f(global uint* x, uint turns) { while (atomic_inc(x) < turns) {} }";
  await tab.run({ kernel: queue, globalSize: "16384", "argument-turns": "30000" });
  assert.equal(await tab.text("#first"), "46384, 0, 0, 0");

  // A hundred million rounds of the general plan.
  const rounds = looping(`for (uint k = 0; k < turns; ++k) sum += atomic_inc(x);`);
  await tab.run({ kernel: rounds, globalSize: "1", "argument-turns": "1e8" }, "starting");
  await tab.run({ kernel: looping(`printf("%u is <b>bold</b>\\n", sum);`), globalSize: "8192" });
  assert.match(await tab.text("#printed"), /^0 is <b>bold<\/b>\n1 is [^]* left out\]\n$/);
});

test("both languages show what they print, and their GLSL on request", async () => {
  const tab = await visit({
    source: `int gpu(int i) { printf("at %d\\n", i); return i ^ 98765; }`,
    shape: "2",
  });
  await tab.run();
  assert.equal(await tab.text("#printed"), "at 0\nat 1\n");
  const listing = tab.page.locator("#glsl");
  /** @param {string} text The listing draws only the lines in sight. */
  const findAtEnd = async (text) => {
    await listing.locator(".cm-content").press("Control+End");
    await listing.getByText(text).first().waitFor();
  };
  await tab.page.click("#glsl-panel summary");
  await listing.getByText("#version 300 es").waitFor();
  await findAtEnd("98765");

  await tab.page.selectOption("#language", "opencl");
  await tab.run({ kernel: "kernel void f(global int* x) { x[get_global_id(0)] ^= 45678; }" });
  assert.ok(await tab.page.locator("#printed").isHidden());
  await listing.scrollIntoViewIfNeeded();
  await listing.getByText("'f' on the inverted plan: shader 1 of 1").waitFor();
  await tab.screenshot("opencl-glsl");
  await findAtEnd("45678");
});
