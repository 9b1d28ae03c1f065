// The editor, and the marks of errors in it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.mjs";

test("an error is marked at its place, which the keyboard can reach", async () => {
  const tab = await visit();
  await tab.run({ kernel: "// Two\nfloat gpu(int i) {\n    return /* 😀 */ 1.0 + missing;\n}" }, "failed");
  assert.match(await tab.text("#error"), /^kernel:3:26: error: 'missing' is not declared\n/);
  assert.equal(await tab.text(".line:nth-child(3).faulty mark"), "missing");
  assert.equal(await tab.text(".faulty .reason"), "'missing' is not declared");
  await tab.screenshot("error");
  await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.press("Enter");
  await tab.page.keyboard.type("2.0");
  await tab.run();
  assert.equal(await tab.text("#first"), "3, 3, 3, 3");
  assert.equal(await tab.text("#error"), "");
  assert.equal(await tab.page.locator(".faulty, [aria-invalid]").count(), 0);
});

test("markup in a kernel and in an error stays text", async () => {
  const tab = await visit();
  const markup = "</textarea><img src=x onerror=alert(1)><script>alert(2)</script><b>&amp;</b>";
  await tab.run({ kernel: `// ${markup}\n#error ${markup}\n` }, "failed");
  assert.equal(await tab.text(".line:first-child"), `// ${markup}`);
  assert.ok((await tab.text("#error")).includes(`\n#error ${markup}\n`));
  assert.ok((await tab.text(".faulty")).startsWith(`#error ${markup}`));
  assert.equal(await tab.page.locator("body :is(img, script, b)").count(), 0);
  await tab.run({ shape: markup }, "failed");
  assert.ok((await tab.text("#error")).includes(markup));
  assert.equal(await tab.page.locator("body :is(img, script, b)").count(), 0);
});
