// A link carries a whole draft, and is not trusted.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { blankDraft } from "../page/draft.js";
import { draftIn, fragmentFor } from "../page/link.js";
import { home, newVisitor, visit } from "./harness.mjs";

/**
 * Makes a link as the manual describes.
 * @param {unknown} content
 */
const pack = (content) => `link1=${deflateSync(JSON.stringify(content)).toString("base64url")}`;

test("every field comes back from a link", async () => {
  const marked = Object.entries(blankDraft).map(([field, blank]) => [
    field,
    typeof blank === "object" ? { [field]: "π" } : typeof blank === "boolean" || `${field} "😀"\n`,
  ]);
  const draft = { ...Object.fromEntries(marked), language: "opencl", colours: "grey" };
  assert.deepEqual(await draftIn(await fragmentFor(draft)), draft);
  assert.deepEqual(await draftIn(await fragmentFor(blankDraft)), blankDraft);
});

test("a link that is cut, wrong or too large is refused", async () => {
  const good = pack({ source: "int gpu(int i) { return i; }", shape: "4" });
  for (let length = "link1=".length; length < good.length; ++length) {
    await assert.rejects(draftIn(good.slice(0, length)), /damaged or cut short/);
  }
  const source = "";
  for (const wrong of [
    null,
    [],
    "text",
    {},
    { source: 1 },
    { source, values: { a: 1 } },
    { source, language: "c" },
  ]) {
    await assert.rejects(draftIn(pack(wrong)), /damaged/);
  }
  await assert.rejects(draftIn("link1=%"), /damaged/);
  await assert.rejects(draftIn(good.replace("1", "2")), /another version/);
  for (const source of [" ".repeat(2 ** 22), randomBytes(2 ** 16).toString("hex")]) {
    await assert.rejects(draftIn(pack({ source })), /more than the playground takes/);
    await assert.rejects(fragmentFor({ ...blankDraft, source }), /too long for a link/);
  }
});

test("a shared link runs for another visitor, whose own draft it leaves alone", async () => {
  const source = "int gpu(int i) { return a(i) + by; }";
  const author = await visit({ source, parameters: "int by, int a[]", feed: "a", steps: "2" });
  await author.fill({ "argument-by": "5", "argument-a": "i" });
  await author.page.click("#share");
  const link = await author.page.inputValue("#link");
  await author.page.close();

  const own = { "fragpu-playground/life": JSON.stringify({ ...blankDraft, source: "// Mine" }) };
  const tab = await newVisitor(own);
  await tab.page.goto(link);
  await tab.until("done");
  assert.equal(await tab.text("#first"), "10, 11, 12, 13");
  assert.deepEqual(await tab.stored(), own);
  await tab.page.uncheck("#live");
  await tab.run({ "argument-by": "1" });
  assert.equal(await tab.text("#first"), "2, 3, 4, 5");
  assert.equal(tab.page.url(), `${home}#copy-1`);
  assert.equal((await tab.stored())["fragpu-playground/life"], own["fragpu-playground/life"]);

  await tab.reach(() => tab.page.goto(link.slice(0, -9)), "waiting");
  assert.match(await tab.text("#notice"), /damaged or cut short/);
  assert.equal(await tab.page.inputValue("#argument-by"), "1");

  // It meets the page's limits, is only text, and does not start again by itself once it has failed.
  const markup = "<img src=x onerror=alert(1)>";
  const huge = `${home}#${pack({ source, shape: "100000, 100000", feed: markup, steps: markup })}`;
  await tab.reach(() => tab.page.goto(huge), "failed");
  assert.match(await tab.text("#error"), /67,108,864|steps/);
  assert.equal(await tab.page.inputValue("#feed"), markup);
  assert.equal(await tab.page.locator("body img").count(), 0);
  await tab.page.reload();
  await tab.until("waiting");
});
