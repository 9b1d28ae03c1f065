// Usage: node web/playground/test.mjs BUILT_FOLDER [SCREENSHOT_FOLDER]
// Uses the playground in headless Chromium, as a visitor would.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";

import { launch } from "../tools/browser.mjs";
import { serve } from "../tools/serve.mjs";
import { presets } from "./page/presets.js";

const [folder, screenshots] = process.argv.slice(2);
const server = await serve(folder);
const browser = await launch(["--disable-gpu-compositing"]);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
page.setDefaultTimeout(120_000);

/** @type {string[]} */
const mishaps = [];
page.on("pageerror", (error) => mishaps.push(error.message));
page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
page.on("request", (request) => request.url().startsWith(server.url) || mishaps.push(request.url()));
page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : mishaps.push("an alert")));
afterEach(() => assert.deepEqual(mishaps.splice(0), []));
after(async () => {
  await browser.close();
  server.close();
});
await page.goto(`${server.url}#life`);

/** @param {string} selector */
const text = async (selector) => (await page.locator(selector).textContent()) ?? "";

/** @param {string} id */
const figure = async (id) => Number((await text(`#${id}`)).replaceAll(",", ""));

/** @param {string} name */
const screenshot = (name) =>
  screenshots && page.screenshot({ path: `${screenshots}/${name}.png`, fullPage: true });

/**
 * Does something that starts a run, and waits for the state that follows.
 * @param {() => Promise<unknown>} action
 * @param {string} state
 */
async function reach(action, state) {
  const watch = await page.evaluateHandle((wanted) => {
    const reached = new Promise((resolve) => {
      new MutationObserver(() => {
        if ([wanted, "failed", "done"].includes(document.body.dataset.state ?? "")) resolve(null);
      }).observe(document.body, { attributes: true });
    });
    return { reached };
  }, state);
  await action();
  await watch.evaluate(({ reached }) => reached);
  assert.equal(await page.getAttribute("body", "data-state"), state, await text("#error"));
}

/**
 * Types into the inputs with these ids, and presses Ctrl+Enter.
 * @param {Record<string, string>} inputs
 * @param {string} state
 */
async function run(inputs, state = "done") {
  for (const [id, value] of Object.entries(inputs)) await page.fill(`#${id}`, value);
  await reach(() => page.keyboard.press("Control+Enter"), state);
}

/**
 * @param {string} name
 * @param {string} state
 */
const open = (name, state) => reach(() => page.selectOption("#preset", name), state);

/** The picture's pixels, one number each. */
async function pixels() {
  const base64 = await page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const bytes = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    const rows = Array.from({ length: canvas.height }, (_, row) =>
      String.fromCharCode(...bytes.slice(4 * row * canvas.width, 4 * (row + 1) * canvas.width)),
    );
    return btoa(rows.join(""));
  });
  return new Uint32Array(Uint8Array.from(Buffer.from(base64, "base64")).buffer);
}

/**
 * Checks that two pixels have the same colour exactly where the values are the same.
 * @param {ArrayLike<number>} values
 */
async function assertPictureOf(values) {
  const colours = await pixels();
  assert.equal(colours.length, values.length);
  const colourOf = new Map(Array.from(colours, (colour, at) => [values[at], colour]));
  assert.equal(new Set(colourOf.values()).size, colourOf.size);
  assert.equal(colours.filter((colour, at) => colour !== colourOf.get(values[at])).length, 0);
}

/** @type {Record<string, () => Promise<void>>} */
const workloadChecks = {
  async "vector-add"() {
    assert.equal(await text("#first"), "116.87144, 96.54628, 165.53079, 148.23895");
    assert.equal(await figure("sum"), 144_469_283.87);
    assert.ok(new Set(await pixels()).size > 200);
  },
  async rule90() {
    assert.equal(await figure("sum"), 64);
    const rows = [Array.from({ length: 1024 }, (_, at) => Number(at === 512))];
    for (let step = 0; step < 500; ++step)
      rows.push(rows[step].map((_, at, row) => row[at - 1] ^ row[at + 1]));
    await assertPictureOf(rows.slice(1).flat());
  },
  async mandelbrot() {
    assert.equal(await figure("zeros"), 96_618);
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
    await assertPictureOf(escapes);
  },
  async "double-add"() {
    const expected = 100 + 100 * 2 ** -40;
    assert.equal(await text("#range"), `${expected} to ${expected}`);
    assert.equal(await figure("not-finite"), 0);
    assert.equal(new Set(await pixels()).size, 20);
  },
};

for (const [name, { group }] of Object.entries(presets)) {
  test(`the preset ${name} is right`, async () => {
    if (group === "Workloads") {
      await open(name, "done");
      await workloadChecks[name]();
    } else {
      await open(name, "running");
      await reach(() => page.click("#advance"), "paused");
      while ((await figure("step")) < 8 * Number(presets[name].feed !== undefined)) {
        await reach(() => page.click("#advance"), "paused");
      }
      const before = await pixels();
      assert.ok(new Set(before).size > (name === "life" ? 8 : 200));
      assert.equal(await figure("not-finite"), 0);
      await reach(() => page.click("#advance"), "paused");
      assert.ok(
        (await pixels()).some((colour, at) => colour !== before[at]),
        "the picture stands still",
      );
    }
    assert.ok(parseFloat(await text("#time")) > 0);
    await screenshot(name);
  });
}

test("a kernel of one's own runs as it is typed, with its arguments and feedback", async () => {
  await page.uncheck("#live");
  const kernel = "float gpu(int row, int col) { return a(row, col) + by.y * float(step); }";
  await run({ shape: "2, 2", steps: "4", parameters: "float a[][], vec2 by, int step", kernel });
  assert.equal(await text("#first"), "6, 6, 6, 6");
  await page.check("#live");
  await reach(() => page.fill("#argument-by", "0, 0.5"), "done");
  assert.equal(await text("#first"), "3, 3, 3, 3");
  await page.uncheck("#live");
  await page.selectOption("#feed", "");
  await run({ "argument-a": "10 * row + col" });
  assert.equal(await text("#first"), "1.5, 2.5, 11.5, 12.5");
});

test("a colour is shown as it is, with row 0 on top", async () => {
  await run({ parameters: "", kernel: "vec4 gpu(int row, int col) { return vec4(row, col, 0, 1); }" });
  assert.deepEqual([...(await pixels())], [0xff000000, 0xff00ff00, 0xff0000ff, 0xff00ffff]);
});

test("an error is marked at its place, which the keyboard can reach", async () => {
  await run({ kernel: "// Two\nfloat gpu(int i) {\n    return /* 😀 */ 1.0 + missing;\n}" }, "failed");
  assert.match(await text("#error"), /^kernel:3:26: error: 'missing' is not declared\n/);
  assert.equal(await text(".line:nth-child(3).faulty mark"), "missing");
  assert.equal(await text(".faulty .reason"), "'missing' is not declared");
  await screenshot("error");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.type("2.0");
  await run({});
  assert.equal(await text("#first"), "3, 3, 3, 3");
  assert.equal(await text("#error"), "");
  assert.equal(await page.locator(".faulty, [aria-invalid]").count(), 0);
});

test("an error that needs a constant's value is marked too", async () => {
  const kernel = "int gpu(int i) {\n    int table[n - 1];\n    return table.length();\n}";
  await run({ parameters: "const int n", kernel }, "failed");
  assert.match(await text("#error"), /^kernel:2:\d+: error: an array's length is at least 1/);
  await run({ "argument-n": "4" });
  assert.equal(await text("#first"), "3, 3, 3, 3");
  await page.fill("#argument-n", "1");
});

test("a mistake in any other input marks that input", async () => {
  await run({ parameters: "int n, float a[]", kernel: "float gpu(int i) { return a(n); }" });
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
    const good = await page.inputValue(`#${id}`);
    await run({ [id]: value }, "failed");
    assert.match(await text("#error"), message);
    assert.equal(await page.getAttribute("[aria-invalid]", "id"), id);
    await page.fill(`#${id}`, good);
  }
  await run({});
});

test("markup in a kernel and in an error stays text", async () => {
  const markup = "</textarea><img src=x onerror=alert(1)><script>alert(2)</script><b>&amp;</b>";
  await run({ kernel: `// ${markup}\n#error ${markup}\n` }, "failed");
  assert.equal(await text(".line:first-child"), `// ${markup}`);
  assert.ok((await text("#error")).includes(`\n#error ${markup}\n`));
  assert.ok((await text(".faulty")).startsWith(`#error ${markup}`));
  assert.equal(await page.locator("body :is(img, script, b)").count(), 0);
  await run({ shape: markup }, "failed");
  assert.ok((await text("#error")).includes(markup));
  assert.equal(await page.locator("body :is(img, script, b)").count(), 0);
});

test("a lost context is reported, and the next run has a new one", async () => {
  await page.workers()[0].evaluate(() => {
    WebGL2RenderingContext.prototype.drawArrays = function () {
      this.getExtension("WEBGL_lose_context")?.loseContext();
    };
  });
  await run({ shape: "2", kernel: "int gpu(int i) { return i - 1; }" }, "failed");
  assert.match(await text("#error"), /reset the context/);
  await run({});
  assert.equal(await text("#first"), "-1, 0");
});

test("an endless loop is a message within seconds, and the corrected kernel draws", async (context) => {
  await open("julia", "running");
  const good = await page.inputValue("#kernel");
  const loop = good.split("\n").findIndex((line) => line.includes("for (")) + 1;
  for (const [what, condition] of [
    ["everywhere", "step >= 0"],
    ["inside the set", "dot(z, z) < 64.0"],
    ["at one pixel", "step < max_steps || (row == 301 && col == 77)"],
    ["in a later frame", "step < max_steps || time > 0.1"],
  ]) {
    const start = performance.now();
    await run({ kernel: good.replace("step < max_steps && dot(z, z) < 64.0", condition) }, "failed");
    const seconds = (performance.now() - start) / 1000;
    context.diagnostic(`${what}: ${seconds.toFixed(1)} s`);
    assert.ok(seconds < 20, `${what} took ${seconds} s`);
    assert.match(await text("#error"), new RegExp(`^kernel:${loop}:\\d+: error: this loop had not ended`));
    assert.match(await text(`.line:nth-child(${loop}).faulty`), /for \(/);
  }
  await run({ kernel: good, "argument-max_steps": "2000", steps: "1" });
  assert.equal(await text("#error"), "");
  assert.ok(new Set(await pixels()).size > 200);
});

test("a draft that names f64, as older ones do, still runs", async () => {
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
  await page.evaluate(
    (saved) => localStorage.setItem("fragpu-playground/double-add", saved),
    JSON.stringify(draft),
  );
  await page.reload();
  await page.locator("[data-state=waiting]").waitFor();
  await open("double-add", "done");
  assert.equal(await page.inputValue("#kernel"), draft.source);
  assert.equal(await text("#range"), "100.00000000009095 to 100.00000000009095");
});

test("edits outlast a change of preset and a reload, until they are reset", async () => {
  await open("life", "running");
  await run({ kernel: "float gpu(int i) { return 7.0; }", steps: "1" });
  await open("vector-add", "done");
  await open("life", "done");
  await page.reload();
  await page.locator("[data-state=waiting]").waitFor();
  await run({});
  assert.equal(await text("#range"), "7 to 7");
  await reach(() => page.click("#reset"), "running");
  assert.match(await page.inputValue("#kernel"), /Conway/);
});

test("it pauses and resumes, and fits a phone", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await reach(() => page.press("#pause", "Space"), "paused");
  await page.waitForTimeout(200); // For the frame that was under way.
  const step = await text("#step");
  await page.waitForTimeout(200);
  assert.equal(await text("#step"), step);
  await reach(() => page.keyboard.press("Space"), "running");
  await page.waitForFunction((old) => document.getElementById("step")?.textContent !== old, step);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await screenshot("phone");
});
