// Each preset gives the right picture and figures. Those in OpenCL C are in opencl.mjs.
import assert from "node:assert/strict";
import { test } from "node:test";

import { presets } from "../page/presets.js";
import { home, newVisitor } from "./harness.mjs";

/** @import { Tab } from "./harness.mjs" */

/** @type {Record<string, (tab: Tab) => Promise<void>>} */
const workloadChecks = {
  async "vector-add"(tab) {
    assert.equal(await tab.text("#first"), "116.87144, 96.54628, 165.53079, 148.23895");
    assert.equal(await tab.figure("sum"), 144_469_283.87);
    assert.ok(new Set(await tab.pixels()).size > 200);
  },
  async rule90(tab) {
    assert.equal(await tab.figure("sum"), 64);
    const rows = [Array.from({ length: 1024 }, (_, at) => Number(at === 512))];
    for (let step = 0; step < 500; ++step)
      rows.push(rows[step].map((_, at, row) => row[at - 1] ^ row[at + 1]));
    await tab.assertPictureOf(rows.slice(1).flat());
  },
  async mandelbrot(tab) {
    assert.equal(await tab.figure("zeros"), 96_618);
    const axis = new Float32Array(1000).fill(-2);
    for (let at = 1; at < axis.length; ++at) axis[at] = axis[at - 1] + 0.004;
    const escapes = new Uint8Array(1000 * 1000).map((_, at) => {
      const [x, y] = [axis[Math.floor(at / 1000)], axis[at % 1000]];
      for (let step = 1, re = x, im = y; step <= 100; ++step) {
        if (re * re + im * im > 4) return step;
        [re, im] = [re * re - im * im + x, 2 * re * im + y];
      }
      return 0;
    });
    await tab.assertPictureOf(escapes);
  },
  async "double-add"(tab) {
    const expected = 100 + 100 * 2 ** -40;
    assert.equal(await tab.text("#range"), `${expected} to ${expected}`);
    assert.equal(await tab.figure("not-finite"), 0);
    assert.equal(new Set(await tab.pixels()).size, 20);
  },
};

for (const [name, { group, language }] of Object.entries(presets)) {
  if (language === "opencl") continue;
  test(`the preset ${name} is right`, async () => {
    const tab = await newVisitor();
    await tab.page.goto(`${home}#${name}`);
    if (group === "Workloads") {
      await tab.until("done");
      await workloadChecks[name](tab);
    } else {
      await tab.until("running");
      await tab.reach(() => tab.page.click("#advance"), "paused");
      while ((await tab.figure("step")) < 8 * Number(presets[name].feed !== undefined)) {
        await tab.reach(() => tab.page.click("#advance"), "paused");
      }
      const before = await tab.pixels();
      assert.ok(new Set(before).size > (name === "life" ? 8 : 200));
      assert.equal(await tab.figure("not-finite"), 0);
      await tab.reach(() => tab.page.click("#advance"), "paused");
      assert.ok(
        (await tab.pixels()).some((colour, at) => colour !== before[at]),
        "the picture stands still",
      );
    }
    assert.ok(parseFloat(await tab.text("#time")) > 0);
    await tab.screenshot(name);
  });
}
