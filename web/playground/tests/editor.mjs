// The editor, and the marks of errors in it.
import assert from "node:assert/strict";
import { test } from "node:test";

import { home, visit } from "./harness.mjs";

test("an error is marked at its place, which the keyboard can reach", async () => {
  const tab = await visit();
  const { keyboard } = tab.page;
  const padding = "// Far from the top\n".repeat(500);
  await tab.fill({ kernel: `${padding}float gpu(int i) {\n    return /* 😀 */ 1.0 + missing;\n}` });
  await keyboard.press("Control+Home");
  await tab.run({}, "failed");
  assert.match(await tab.text("#error"), /'missing' is not declared\n/);
  assert.equal(await tab.faultyLine(), 502);
  assert.equal(await tab.text(".faulty mark"), "missing");
  assert.equal(await tab.page.getAttribute(".faulty", "data-reason"), "'missing' is not declared");
  assert.ok((await tab.page.locator(".cm-line").count()) < 200, "lines out of sight are laid out");
  await tab.screenshot("error");

  // The mark moves with its line.
  await keyboard.press("Control+Home");
  await keyboard.press("Enter");
  assert.equal(await tab.faultyLine(), 503);

  await keyboard.press("Tab");
  assert.equal(await tab.page.evaluate(() => document.activeElement?.id), "shape");
  await tab.page.press("#go-to-error", "Enter");
  await keyboard.type("2.0");
  await tab.run();
  assert.equal(await tab.text("#first"), "3, 3, 3, 3");
  assert.equal(await tab.text("#error"), "");
  assert.equal(await tab.page.locator(".faulty, [aria-invalid]").count(), 0);
  assert.equal(await tab.kernel(), `\n${padding}float gpu(int i) {\n    return /* 😀 */ 1.0 + 2.0;\n}`);
});

test("markup in a kernel and in an error stays text", async () => {
  const markup = "</div><img src=x onerror=alert(1)><script>alert(2)</script><b>&amp;</b>";
  const tab = await visit({ source: `// ${markup}\n#error ${markup}\n` });
  await tab.run({}, "failed");
  assert.equal(await tab.text(".cm-line:first-child"), `// ${markup}`);
  assert.ok((await tab.text("#error")).includes(`#error ${markup}\n`));
  assert.equal(await tab.text(".faulty"), `#error ${markup}`);
  assert.equal(await tab.page.locator("body :is(img, script, b)").count(), 0);
  await tab.run({ shape: markup }, "failed");
  assert.ok((await tab.text("#error")).includes(markup));
  assert.equal(await tab.page.locator("body :is(img, script, b)").count(), 0);
});

test("it indents, colours by language, and undoes within one draft", async () => {
  const tab = await visit({ source: "" });
  const { keyboard } = tab.page;
  await tab.page.focus("#kernel");
  await keyboard.type("vec2 f() {\nfloat2 a;\n}");
  const typed = "vec2 f() {\n    float2 a;\n}";
  assert.equal(await tab.kernel(), typed);
  const coloured = () => tab.page.locator(".cm-line span", { hasText: "2" }).allTextContents();
  await tab.page.locator(".cm-line span", { hasText: "vec2" }).waitFor();
  assert.deepEqual(await coloured(), ["vec2"]);
  await tab.page.selectOption("#language", "opencl");
  await tab.page.locator(".cm-line span", { hasText: "float2" }).waitFor();
  assert.deepEqual(await coloured(), ["float2"]);
  await tab.page.selectOption("#language", "fragpu");

  await tab.fill({ kernel: "pasted" });
  await keyboard.press("Control+z");
  assert.equal(await tab.kernel(), typed);
  await tab.page.selectOption("#preset", "rule90");
  await tab.page.waitForURL(/#rule90/);
  const preset = await tab.kernel();
  await keyboard.press("Control+z");
  assert.equal(await tab.kernel(), preset);
  assert.equal(await tab.page.getAttribute("#reset", "aria-disabled"), "true");

  const licences = await (await fetch(`${home}licences.txt`)).text();
  assert.match(licences, /@codemirror\/view [\d.]+\n\nMIT License/);
});
