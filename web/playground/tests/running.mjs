// Running, pausing, and what goes wrong in a run.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.mjs";

test("a kernel of one's own runs as it is typed, with its arguments and feedback", async () => {
  const tab = await visit({ feed: "a" });
  const kernel = "float gpu(int row, int col) { return a(row, col) + by.y * float(step); }";
  await tab.run({ shape: "2, 2", steps: "4", parameters: "float a[][], vec2 by, int step", kernel });
  assert.equal(await tab.text("#first"), "6, 6, 6, 6");
  await tab.page.check("#live");
  await tab.reach(() => tab.page.fill("#argument-by", "0, 0.5"), "done");
  assert.equal(await tab.text("#first"), "3, 3, 3, 3");
  await tab.page.uncheck("#live");
  await tab.page.selectOption("#feed", "");
  await tab.run({ "argument-a": "10 * row + col" });
  assert.equal(await tab.text("#first"), "1.5, 2.5, 11.5, 12.5");
});

test("a colour is shown as it is, with row 0 on top", async () => {
  const tab = await visit({ shape: "2, 2" });
  await tab.run({ parameters: "", kernel: "vec4 gpu(int row, int col) { return vec4(row, col, 0, 1); }" });
  assert.deepEqual([...(await tab.pixels())], [0xff000000, 0xff00ff00, 0xff0000ff, 0xff00ffff]);
});

test("an error that needs a constant's value is marked too", async () => {
  const tab = await visit();
  const kernel = "int gpu(int i) {\n    int table[n - 1];\n    return table.length();\n}";
  await tab.run({ parameters: "const int n", kernel }, "failed");
  assert.match(await tab.text("#error"), /^kernel:2:\d+: error: an array's length is at least 1/);
  await tab.run({ "argument-n": "4" });
  assert.equal(await tab.text("#first"), "3, 3, 3, 3");
});

test("a mistake in any other input marks that input", async () => {
  const tab = await visit();
  await tab.run({ parameters: "int n, float a[]", kernel: "float gpu(int i) { return a(n); }" });
  for (const [id, value, message] of /** @type {const} */ ([
    ["parameters", "int n, flaot a[]", /^parameters:1:8: error: .*flaot/],
    ["argument-a", "1.0 + nothing", /^argument a:1:7: error: 'nothing' is not declared/],
    ["argument-a", "@nothing", /^argument 'a': there is no input '@nothing'/],
    ["argument-n", "1.5", /^argument 'n'.*1\.5/],
    ["argument-n", "many", /'many' is not a number/],
    ["shape", "4, -4", /whole numbers above 0/],
    ["shape", "100000 x 100000", /up to 67,108,864 elements/],
    ["steps", "0", /whole number above 0/],
  ])) {
    const good = await tab.page.inputValue(`#${id}`);
    await tab.run({ [id]: value }, "failed");
    assert.match(await tab.text("#error"), message);
    assert.equal(await tab.page.getAttribute("[aria-invalid]", "id"), id);
    await tab.page.fill(`#${id}`, good);
  }
  await tab.run();
});

test("a lost context is reported, and the next run has a new one", async () => {
  const tab = await visit();
  await tab.page.workers()[0].evaluate(() => {
    WebGL2RenderingContext.prototype.drawArrays = function () {
      this.getExtension("WEBGL_lose_context")?.loseContext();
    };
  });
  await tab.run({ shape: "2", kernel: "int gpu(int i) { return i - 1; }" }, "failed");
  assert.match(await tab.text("#error"), /the browser reset its GPU/);
  await tab.run();
  assert.equal(await tab.text("#first"), "-1, 0");
});

test("an endless loop is a message, and the corrected kernel draws", async (context) => {
  const tab = await visit();
  await tab.open("julia", "running");
  const good = await tab.kernel();
  const loop = good.split("\n").findIndex((line) => line.includes("for (")) + 1;
  for (const [what, condition] of [
    ["everywhere", "step >= 0"],
    ["inside the set", "dot(z, z) < 64.0"],
    ["at one pixel", "step < max_steps || (row == 301 && col == 77)"],
    ["in a later frame", "step < max_steps || time > 0.1"],
  ]) {
    const start = performance.now();
    await tab.run({ kernel: good.replace("step < max_steps && dot(z, z) < 64.0", condition) }, "failed");
    const seconds = (performance.now() - start) / 1000;
    context.diagnostic(`${what}: ${seconds.toFixed(1)} s`);
    assert.match(
      await tab.text("#error"),
      new RegExp(`^kernel:${loop}:\\d+: error: this loop had not ended`),
    );
    assert.equal(await tab.faultyLine(), loop);
  }
  await tab.run({ kernel: good, "argument-max_steps": "2000", steps: "1" });
  assert.equal(await tab.text("#error"), "");
  assert.ok(new Set(await tab.pixels()).size > 200);
});

test("it pauses and resumes", async () => {
  const tab = await visit({ parameters: "int step" });
  await tab.run({}, "running");
  await tab.reach(() => tab.page.press("#pause", "Space"), "paused");
  await tab.page.waitForTimeout(200); // For the frame that was under way.
  const step = await tab.text("#step");
  await tab.page.waitForTimeout(200);
  assert.equal(await tab.text("#step"), step);
  await tab.reach(() => tab.page.keyboard.press("Space"), "running");
  await tab.page.waitForFunction((old) => document.getElementById("step")?.textContent !== old, step);
});
