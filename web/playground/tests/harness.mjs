// What the tests share: a server, a browser, and tabs that use the page as a visitor would.
import assert from "node:assert/strict";
import path from "node:path";
import { after, afterEach } from "node:test";
import { parseArgs } from "node:util";

import { launch } from "../../tools/browser.mjs";
import { serve } from "../../tools/serve.mjs";
import { blankDraft } from "../page/draft.js";

/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Draft } from "../page/draft.js" */

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", multiple: true } },
});
const [folder, screenshots] = positionals;
export const subjects = values.only;

// The page is served from below the root, as it must work under any path.
const server = await serve(path.dirname(path.resolve(folder)));
export const home = new URL(`${path.basename(path.resolve(folder))}/`, server.url).href;
const browser = await launch(["--disable-gpu-compositing"]);

/** @type {BrowserContext[]} */
const visitors = [];
/** @type {string[]} */
const mishaps = [];

afterEach(async () => {
  for (const visitor of visitors.splice(0)) await visitor.close();
  assert.deepEqual(mishaps.splice(0), []);
});
after(async () => {
  await browser.close();
  server.close();
});

/** One tab. A test fails if the tab logs an error, shows an alert, or asks for anything from elsewhere. */
export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => mishaps.push(error.message));
    page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
    page.on("request", (request) => request.url().startsWith(home) || mishaps.push(request.url()));
    page.on("dialog", (dialog) => (dialog.type() === "alert" ? mishaps.push("an alert") : dialog.accept()));
  }

  /** @param {string} selector */
  async text(selector) {
    return (await this.page.locator(selector).textContent()) ?? "";
  }

  /** @param {string} id */
  async figure(id) {
    return Number((await this.text(`#${id}`)).replaceAll(",", ""));
  }

  /** The editor's whole text. It is copied out, since only the lines in sight are in the page. */
  async kernel() {
    await this.page.press("#kernel", "Control+a");
    return this.page.locator("#kernel").evaluate((editor) => {
      const clipboardData = new DataTransfer();
      editor.dispatchEvent(new ClipboardEvent("copy", { clipboardData }));
      return clipboardData.getData("text/plain");
    });
  }

  /** The number of the line that the editor marks as wrong. */
  async faultyLine() {
    await this.page.click("#go-to-error");
    await this.page.locator(".faulty").waitFor();
    return Number(await this.text(".cm-activeLineGutter"));
  }

  /**
   * Replaces the text of the inputs with these ids. The editor's is "kernel".
   * @param {Record<string, string>} inputs
   */
  async fill({ kernel, ...others }) {
    if (kernel !== undefined) {
      await this.page.press("#kernel", "Control+a");
      await this.page.locator("#kernel").evaluate((editor, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
      }, kernel);
    }
    for (const [id, value] of Object.entries(others)) await this.page.fill(`#${id}`, value);
  }

  /** @returns {Promise<Record<string, string>>} What each input holds, by its id. */
  inputs() {
    return this.page
      .locator("input, select")
      .evaluateAll((/** @type {HTMLInputElement[]} */ inputs) =>
        Object.fromEntries(inputs.map(({ id, value }) => [id, value])),
      );
  }

  /** @returns {Promise<Record<string, string>>} The stored drafts, by their keys. */
  stored() {
    return this.page.evaluate(() =>
      Object.fromEntries(
        Object.entries(localStorage).filter(([key]) => key.startsWith("fragpu-playground/")),
      ),
    );
  }

  /**
   * Waits until this tab finds some text in a stored draft.
   * @param {string} name
   * @param {string} text
   */
  async untilStored(name, text) {
    const key = `fragpu-playground/${name}`;
    await this.page.waitForFunction(({ key, text }) => localStorage.getItem(key)?.includes(text), {
      key,
      text,
    });
  }

  /**
   * Waits until the page is in a state, which it may be already.
   * @param {string} state
   */
  until(state) {
    return this.page.locator(`body[data-state=${state}]`).waitFor();
  }

  /**
   * Does something that starts a run, and waits for the state that follows.
   * @param {() => Promise<unknown>} action
   * @param {string} state
   */
  async reach(action, state) {
    const watch = await this.page.evaluateHandle((wanted) => {
      const reached = new Promise((resolve) => {
        new MutationObserver(() => {
          const now = document.body.dataset.state ?? "";
          if ([wanted, "failed", "done"].includes(now)) resolve(now);
        }).observe(document.body, { attributeFilter: ["data-state"] });
      });
      return { reached };
    }, state);
    await action();
    assert.equal(await watch.evaluate(({ reached }) => reached), state, await this.text("#error"));
  }

  /**
   * Fills the inputs in, and presses Ctrl+Enter.
   * @param {Record<string, string>} inputs
   */
  async run(inputs = {}, state = "done") {
    await this.fill(inputs);
    await this.reach(() => this.page.keyboard.press("Control+Enter"), state);
  }

  /**
   * @param {string} preset
   * @param {string} state
   */
  open(preset, state) {
    return this.reach(() => this.page.selectOption("#preset", preset), state);
  }

  /** The picture's pixels, one number each. */
  async pixels() {
    const base64 = await this.page.locator("#picture").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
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
  async assertPictureOf(values) {
    const colours = await this.pixels();
    assert.equal(colours.length, values.length);
    const colourOf = new Map(Array.from(colours, (colour, at) => [values[at], colour]));
    assert.equal(new Set(colourOf.values()).size, colourOf.size);
    assert.equal(colours.filter((colour, at) => colour !== colourOf.get(values[at])).length, 0);
  }

  /** @param {string} name */
  async screenshot(name) {
    if (screenshots) await this.page.screenshot({ path: `${screenshots}/${name}.png` });
  }
}

/**
 * A blank tab of a new visitor, who leaves when the test ends.
 * @param {Record<string, string>} stored What is in the visitor's localStorage.
 * @param {BrowserContextOptions} options
 */
export async function newVisitor(stored = {}, options = {}) {
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const visitor = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    storageState: { cookies: [], origins: [{ origin: new URL(home).origin, localStorage }] },
    ...options,
  });
  visitors.push(visitor);
  return new Tab(await visitor.newPage());
}

/**
 * Opens the page on a small draft of the preset "life", which waits to be run. "Run as I type" is off.
 * @param {Partial<Draft>} fields
 * @param {BrowserContextOptions} options
 */
export async function visit(fields = {}, options = {}) {
  const draft = { ...blankDraft, source: "int gpu(int i) { return i; }", shape: "4", ...fields };
  const tab = await newVisitor({ "fragpu-playground/life": JSON.stringify(draft) }, options);
  await tab.page.goto(`${home}#life`);
  await tab.until("waiting");
  await tab.page.uncheck("#live");
  return tab;
}
