// No edit is lost.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { blankDraft, mergeDrafts } from "../page/draft.js";
import { home, newVisitor, Tab, visit } from "./harness.mjs";

const sevens = "int gpu(int i) { return 7; }";

/**
 * Chooses a draft that has not been seen to finish.
 * @param {Tab} tab
 * @param {string} name
 */
const openIdle = (tab, name) => tab.open(name, "waiting");

test("the drafts that version 0.1 stored open whole, and run", async () => {
  // The localStorage of that version's page, after a line was added to each preset. Never change it.
  const stored = JSON.parse(readFileSync(new URL("drafts-0.1.json", import.meta.url), "utf8"));
  const tab = await newVisitor(stored);
  await tab.page.goto(`${home}#life`);
  await tab.until("waiting");
  await tab.page.uncheck("#live");
  assert.equal(Object.keys(stored).length, 8);
  for (const [key, text] of Object.entries(stored)) {
    await openIdle(tab, key.split("/")[1]);
    const { source, values, fastMath, ...fields } = JSON.parse(text);
    const shown = await tab.inputs();
    assert.equal(await tab.kernel(), source);
    assert.equal(await tab.page.isChecked("#fastMath"), fastMath);
    for (const [id, value] of Object.entries({ ...fields, language: "fragpu" }))
      assert.equal(shown[id], value);
    for (const [name, value] of Object.entries(values)) assert.equal(shown[`argument-${name}`], value);
  }
  assert.deepEqual(await tab.stored(), stored);

  // These two name f64, which today's presets do not.
  await openIdle(tab, "double-add");
  await tab.run({ shape: "64" });
  assert.equal(await tab.text("#range"), "100.00000000009095 to 100.00000000009095");
  await openIdle(tab, "mandelbrot");
  await tab.run({ shape: "2, 2", "argument-xs": "3 * i", "argument-ys": "0" });
  assert.equal(await tab.text("#first"), "0, 0, 1, 1");
});

test("edits outlast a change of preset in mid-typing, a reload, and a Reset that is undone", async () => {
  const tab = await visit();
  await tab.page.check("#live");
  await tab.fill({ kernel: sevens });
  await tab.page.selectOption("#preset", "rule90");
  await tab.page.waitForURL(/#rule90/);
  assert.match(await tab.kernel(), /automaton/);
  await tab.page.selectOption("#preset", "life");
  await tab.page.waitForURL(/#life/);
  assert.equal(await tab.kernel(), sevens);
  assert.ok(!("fragpu-playground/rule90" in (await tab.stored())));
  // The edit may have had time to run, and then runs again now.
  await tab.page.locator("[data-state=waiting], [data-state=done]").waitFor();

  // What has finished runs on loading, and what was edited since does not.
  await tab.run();
  await tab.page.reload();
  await tab.until("done");
  assert.equal(await tab.text("#first"), "7, 7, 7, 7");
  await tab.page.uncheck("#live");
  await tab.fill({ shape: "3" });
  await tab.page.reload();
  await tab.until("waiting");

  await tab.page.click("#reset");
  await tab.page.locator("#notice", { hasText: "was reset" }).waitFor();
  assert.match(await tab.kernel(), /Conway/);
  assert.deepEqual(await tab.stored(), {});
  await tab.reach(() => tab.page.click("#notice >> text=Undo"), "waiting");
  assert.equal(await tab.kernel(), sevens);
  assert.equal(await tab.page.inputValue("#shape"), "3");
});

test("a parameter that is removed and typed back keeps its value and its feedback", async () => {
  const parameters = "int constructor, int cells[]";
  const source = "int gpu(int i) { return cells(i) + constructor; }";
  const tab = await visit({ parameters, source, values: { cells: "10 * i" }, feed: "cells", steps: "3" });
  await tab.run({ parameters: "int constructor" }, "failed");
  assert.equal(await tab.page.locator("#argument-cells").count(), 0);
  await tab.fill({ parameters });
  await tab.page.reload();
  await tab.until("waiting");
  await tab.run();
  assert.equal(await tab.text("#first"), "3, 13, 23, 33");
});

test("two tabs on one preset keep each other's edits", async () => {
  const first = await visit();
  const second = new Tab(await first.page.context().newPage());
  // A tab that is told of nothing stands for one that the browser had put to sleep.
  await second.page.addInitScript(() =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await second.page.goto(`${home}#life`);
  await second.until("waiting");
  await second.page.uncheck("#live");

  await first.fill({ kernel: sevens });
  await second.untilStored("life", "return 7");
  await second.fill({ shape: "2" });
  assert.equal(await second.kernel(), sevens);
  await first.page.locator("#notice", { hasText: "another tab" }).waitFor();
  assert.equal(await first.page.inputValue("#shape"), "2");
  assert.equal(await first.kernel(), sevens);

  await first.fill({ kernel: "// First" });
  await second.untilStored("life", "First");
  await second.fill({ kernel: "// Second" });
  assert.match(await second.text("#notice"), /Its version is in Copy 1/);
  await first.page.locator("#kernel", { hasText: "// Second" }).waitFor();
  await second.reach(() => second.page.click("#notice >> text=Open"), "waiting");
  assert.equal(await second.kernel(), "// First");

  await openIdle(second, "life");
  await second.page.click("#reset");
  await first.page.click("#notice >> text=Keep it");
  await first.untilStored("life", "Second");
});

test("edits of different arguments merge, whatever their names", () => {
  const withValues = (/** @type {string} */ json) => ({ ...blankDraft, values: JSON.parse(json) });
  assert.deepEqual(
    mergeDrafts(
      withValues('{"a": "1", "b": "1"}'),
      withValues('{"a": "2", "b": "1", "toString": "4"}'),
      withValues('{"a": "1", "b": "3", "__proto__": "5"}'),
    ),
    {
      draft: withValues('{"a": "2", "b": "3", "toString": "4", "__proto__": "5"}'),
      hasNews: true,
      hasClash: false,
    },
  );
});

test("a damaged draft keeps its sound fields, and all its text in a copy", async () => {
  const cut = '{"source":"int gpu(int i) { ret';
  const mistyped = JSON.stringify({ source: sevens, shape: 4, values: null, steps: "2" });
  const tab = await newVisitor({ "fragpu-playground/life": cut, "fragpu-playground/rule90": mistyped });
  await tab.page.goto(`${home}#life`);
  await tab.until("waiting");
  assert.match(await tab.text("#notice"), /damaged.*Copy 1/);
  assert.match(await tab.kernel(), /Conway/);
  await openIdle(tab, "rule90");
  const { shape, steps } = await tab.inputs();
  assert.deepEqual([await tab.kernel(), shape, steps], [sevens, "1024", "2"]);
  await openIdle(tab, "copy-1");
  assert.equal(await tab.kernel(), cut);
  await openIdle(tab, "copy-2");
  assert.equal(await tab.kernel(), mistyped);
});

test("full storage is reported, and the edits stay in the page until there is room", async () => {
  const tab = await visit();
  await tab.page.evaluate(() => {
    for (let size = 2 ** 24, filler = ""; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  const longer = `${sevens} // and a comment`;
  await tab.fill({ kernel: longer });
  assert.ok(await tab.page.isVisible("#unsaved"));
  await tab.page.selectOption("#preset", "rule90");
  await tab.page.waitForURL(/#rule90/);
  await tab.page.selectOption("#preset", "life");
  await tab.page.waitForURL(/#life/);
  assert.equal(await tab.kernel(), longer);

  await tab.page.evaluate(() => localStorage.removeItem("filler"));
  await tab.fill({ shape: "2" });
  assert.ok(await tab.page.isHidden("#unsaved"));
  await tab.untilStored("life", "and a comment");
});

test("storage that is off is reported, and leaving asks first", async () => {
  const tab = await newVisitor();
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await tab.page.goto(`${home}#rule90`);
  await tab.page.locator("#kernel", { hasText: "automaton" }).waitFor();
  await tab.page.uncheck("#live");
  await tab.fill({ kernel: sevens });
  assert.ok(await tab.page.isVisible("#unsaved"));
  const [dialog] = await Promise.all([tab.page.waitForEvent("dialog"), tab.page.reload()]);
  assert.equal(dialog.type(), "beforeunload");
});
