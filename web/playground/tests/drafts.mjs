// No edit is lost.
import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.mjs";

test("a draft that names f64, as older ones do, still runs", async () => {
  const tab = await visit();
  const draft = {
    source: "f64 gpu(int i) { return f64_add(a(i), b(i)); }",
    parameters: "f64 a[], f64 b[]",
    values: { a: "0", b: "to_f64(1.0000000000009095lf)" },
    shape: "64",
    feed: "a",
    steps: "100",
    stepsAFrame: "5",
    colours: "heat",
    fastMath: false,
  };
  await tab.page.evaluate(
    (saved) => localStorage.setItem("fragpu-playground/double-add", saved),
    JSON.stringify(draft),
  );
  await tab.page.reload();
  await tab.page.locator("[data-state=waiting]").waitFor();
  await tab.open("double-add", "done");
  assert.equal(await tab.kernel(), draft.source);
  assert.equal(await tab.text("#range"), "100.00000000009095 to 100.00000000009095");
});

test("edits outlast a change of preset and a reload, until they are reset", async () => {
  const tab = await visit();
  await tab.run({ kernel: "float gpu(int i) { return 7.0; }", steps: "1" });
  await tab.open("vector-add", "done");
  await tab.open("life", "done");
  await tab.page.reload();
  await tab.page.locator("[data-state=waiting]").waitFor();
  await tab.run();
  assert.equal(await tab.text("#range"), "7 to 7");
  await tab.reach(() => tab.page.click("#reset"), "running");
  assert.match(await tab.kernel(), /Conway/);
});
