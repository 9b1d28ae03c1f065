// The page on a phone.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.mjs";

/** @import { Tab } from "./harness.mjs" */

/**
 * Waits until the middle and the corners of each element are on the screen, with nothing over them.
 * @param {Tab} tab
 * @param {string[]} selectors
 */
async function untilInSight({ page }, ...selectors) {
  for (const selector of selectors) {
    const element = await page.locator(selector).elementHandle();
    await page.waitForFunction(
      (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
        const points = [
          [left + 5, top + 5],
          [(left + right) / 2, (top + bottom) / 2],
          [right - 5, bottom - 5],
        ];
        return points.every(([x, y]) => element.contains(root.elementFromPoint(x, y)));
      },
      element ?? assert.fail(selector),
    );
  }
}

test("the picture and the error stay in sight while typing, and controls can be touched", async () => {
  const source = `${"// A line\n".repeat(60)}float gpu(int row, int col) {\n    return float(row ^ col) * by;\n}`;
  const phone = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
  const tab = await visit({ source, parameters: "float by", shape: "64, 64" }, phone);
  await tab.reach(() => tab.page.tap("#run"), "done");
  await tab.page.press("#kernel", "Control+End");
  await tab.page.keyboard.type(" float wrong = missing;");
  await tab.run({}, "failed");
  await untilInSight(tab, ".stage", "#error", ".faulty mark");
  await tab.screenshot("phone");

  const small = await tab.page.locator("button, select, input, summary, a").evaluateAll((controls) =>
    controls.flatMap((control) => {
      const { width, height } = (control.closest(".check") ?? control).getBoundingClientRect();
      return width > 0 && Math.min(width, height) < 44 ? control.id || control.textContent : [];
    }),
  );
  assert.deepEqual(small, []);
  assert.ok(
    await tab.page
      .locator("body, header, #sheet")
      .evaluateAll((all) => all.every((each) => each.scrollWidth <= 390)),
  );

  // A keyboard takes half the height.
  await tab.page.setViewportSize({ width: 390, height: 360 });
  await untilInSight(tab, ".stage", "#error", ".faulty mark", "#run");
  assert.ok(Number((await tab.page.locator(".stage").boundingBox())?.height) >= 90);
  await tab.screenshot("phone-keyboard");
  await tab.run({ steps: "many" }, "failed");
  await untilInSight(tab, ".stage", "#error", "#steps");
});
