// The pacer, on a stand-in for WebGL whose clock moves only by the cost of what is drawn.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Pacer } from "../page/pacer.js";

/** @import { TestContext } from "node:test" */

/**
 * Draws three times, and checks that each pixel is drawn once in each.
 * @param {TestContext} context
 * @param {object} device
 * @param {(x: number, y: number, draw: number) => number} device.costOf A pixel's milliseconds.
 * @param {number} [device.latency] Those that a wait takes with nothing to wait for.
 * @param {string} [device.source]
 * @returns {number[]} The milliseconds of work behind each wait.
 */
function waitsFor(context, { costOf, latency = 0.2, source = "while (true) {" }) {
  const [width, height] = [301, 199];
  const drawn = new Uint8Array(width * height);
  const waits = /** @type {number[]} */ ([]);
  let [now, queued, draw, isScissored, box] = [0, 0, 0, false, [0, 0, 0, 0]];
  const ignored = ["compileShader", "linkProgram", "useProgram", "viewport", "drawArraysInstanced"];
  const gl = {
    ...Object.fromEntries(
      [...ignored, "getParameter", "bindFramebuffer", "bindBuffer"].map((n) => [n, Object]),
    ),
    getAttachedShaders: () => [{}],
    getShaderSource: () => source,
    enable: () => (isScissored = true),
    disable: () => (isScissored = false),
    scissor: (/** @type {number[]} */ ...given) => (box = given),
    drawArrays() {
      const [left, bottom, across, down] = isScissored ? box : [0, 0, width, height];
      for (let y = bottom; y < Math.min(bottom + down, height); ++y) {
        for (let x = left; x < Math.min(left + across, width); ++x) {
          ++drawn[y * width + x];
          queued += costOf(x, y, draw);
        }
      }
    },
    readPixels() {
      waits.push(queued);
      [now, queued] = [now + queued + latency, 0];
    },
  };
  const clock = context.mock.method(performance, "now", () => now);
  Object.assign(globalThis, { WebGL2RenderingContext: { prototype: gl } });
  try {
    const pacer = new Pacer(() => {});
    const [paced, program] = [WebGL2RenderingContext.prototype, {}];
    paced.linkProgram(program);
    paced.useProgram(program);
    paced.viewport(0, 0, width, height);
    for (; draw < 3; ++draw) {
      paced.drawArrays(paced.TRIANGLE_STRIP, 0, 4);
      assert.ok(!isScissored && drawn.every((count) => count === draw + 1));
    }
    pacer.finish();
  } finally {
    clock.mock.restore();
    Reflect.deleteProperty(globalThis, "WebGL2RenderingContext");
  }
  return waits;
}

test("a draw of a minute goes in short parts, wherever its cost lies", (context) => {
  /** @type {Record<string, (x: number, y: number, draw: number) => number>} */
  const costs = {
    everywhere: () => 1,
    "in the middle": (x, y) => Number(Math.hypot(x - 150, y - 100) < 50),
    "in the last rows": (_x, y) => Number(y > 170),
    "only in a later draw": (_x, _y, draw) => Number(draw === 2),
  };
  for (const [where, costOf] of Object.entries(costs))
    assert.ok(Math.max(...waitsFor(context, { costOf })) < 1000, where);
  assert.ok(Math.max(...waitsFor(context, { costOf: () => 1, source: "" })) < 60);
});

test("a quick draw is seldom waited for, even where a wait is slow", (context) => {
  const costOf = () => 1e-5;
  assert.ok(waitsFor(context, { costOf }).length <= 12);
  assert.ok(waitsFor(context, { costOf, source: "" }).length <= 6);
  assert.ok(waitsFor(context, { costOf, latency: 100 }).length <= 40);
});
