// The page always answers. The long jobs here would take about an hour, so a test ends only if they are abandoned.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.mjs";

/** @import { Tab } from "./harness.mjs" */

const quick = { kernel: "int gpu(int i) { return i; }", shape: "4", parameters: "" };
const long = {
  kernel: `float gpu(int i) {
    float x = float(i);
    for (int a = 0; a < 60 * int(time > 0.0); ++a) for (int b = 0; b < 60; ++b) x = sin(x) + cos(x * x);
    return x;
}`,
  shape: "1000, 1000",
  parameters: "float time",
};

/**
 * Starts the long job, and waits until the status tells of its progress.
 * @param {Tab} tab
 */
async function startLong(tab) {
  await tab.fill(long);
  await tab.page.click("#run");
  await tab.page.locator("#status", { hasText: /^Running step 1: [\d.]+% of a pass, \d+ s$/ }).waitFor();
}

test("a step of an hour gives way to Pause, Stop, an edit and another preset", async () => {
  const tab = await visit({ values: { time: "1" } });
  await startLong(tab);
  await tab.screenshot("progress");
  await tab.reach(() => tab.page.click("#pause"), "paused");
  await tab.reach(() => tab.page.click("#pause"), "starting");
  await tab.reach(() => tab.page.click("#stop"), "stopped");
  await startLong(tab);
  await tab.run(quick);
  assert.equal(await tab.text("#first"), "0, 1, 2, 3");
  await startLong(tab);
  await tab.open("rule90", "done");
  assert.equal(await tab.figure("sum"), 64);
  await tab.open("life", "waiting");
});

test("a cost that comes only with time gives way too", async () => {
  const tab = await visit();
  await tab.run(long, "running");
  await tab.page.locator("#status", { hasText: /^Running step 2: / }).waitFor();
  await tab.run(quick);
  assert.equal(await tab.text("#first"), "0, 1, 2, 3");
});

test("a heavy loop has fewer iterations than a light one, since an element cannot be interrupted", async () => {
  const tab = await visit({ shape: "1" });
  const loop = (/** @type {string} */ body) =>
    `int gpu(int i) { int x = i; for (int k = 0; k < 500000; ++k) { ${body} } return x; }`;
  await tab.run({ kernel: loop("x += k & 1;") });
  assert.equal(await tab.text("#first"), "250000");
  await tab.run({ kernel: loop("x = x * x + k;".repeat(400)) }, "failed");
  assert.match(await tab.text("#error"), /had not ended after [\d,]+ iterations, the limit for this kernel/);
});

test("a frame of 1,000 steps can be paused, and goes on from its step", async () => {
  const source = "int gpu(int i) { return a(i) + 1; }";
  const tab = await visit({ source, parameters: "int a[]", feed: "a", shape: "64, 64", stepsAFrame: "1000" });
  await tab.run({}, "running");
  await tab.reach(() => tab.page.click("#pause"), "paused");
  assert.equal(await tab.figure("sum"), 4096 * (await tab.figure("step")));
  await tab.reach(() => tab.page.click("#advance"), "paused");
  const step = await tab.figure("step");
  assert.equal(step % 1000, 0);
  assert.equal(await tab.figure("sum"), 4096 * step);
});

test("another colour map repaints the same step, and another preset leaves nothing", async () => {
  const source = "int gpu(int i) { return i + step; }";
  const tab = await visit({ source, parameters: "int step", shape: "1, 2", steps: "3" });
  await tab.page.check("#live");
  await tab.run();
  await tab.reach(() => tab.page.click("#advance"), "done");
  await tab.page.selectOption("#colours", "grey");
  assert.deepEqual([...(await tab.pixels())], [0xff000000, 0xffffffff]);
  await tab.page.waitForTimeout(800); // An edit would have begun a run by now.
  assert.deepEqual([await tab.text("#status"), await tab.text("#step")], ["Done", "4"]);

  await tab.run({ shape: "0" }, "failed");
  await tab.page.route("**/kernels/*", () => {});
  await tab.open("julia", "loading");
  for (const id of ["time", "compile-time", "step", "first", "range", "sum", "zeros", "not-finite"])
    assert.equal(await tab.text(`#${id}`), "–");
  assert.deepEqual([await tab.text("#error"), ...(await tab.pixels())], ["", 0]);
});
