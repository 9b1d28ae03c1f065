// Usage: node web/tools/run.mjs PROGRAM.js [ARGUMENT...]
// Runs a program that Emscripten linked with -sEXIT_RUNTIME in a page with one canvas, prints its output,
// and ends with its status. The page opens in headless Chromium, or by the command in FRAGPU_BROWSER.
// A page has no environment, so the variables that choose GoogleTest's shard join the arguments.
import { spawn } from "node:child_process";
import path from "node:path";

import { launch } from "./browser.mjs";
import { serve } from "./serve.mjs";

/**
 * Runs in the page. It reports through the server, so that any browser will do.
 * @param {string} script
 * @param {string[]} args
 */
function runInPage(script, args) {
  /** @type {(route: string, text: unknown) => void} */
  const post = (route, text) => {
    const request = new XMLHttpRequest();
    request.open("POST", route, false); // Waits, to keep the lines in order.
    request.send(String(text));
  };
  /** @type {(line: unknown) => void} */
  const print = (line) => post("print", line);
  /** @type {(reason: unknown) => void} */
  const fail = (reason) => {
    print(reason);
    post("exit", 1);
  };
  const onExit = (/** @type {number} */ status) => post("exit", status);
  Object.assign(window, { Module: { arguments: args, print, printErr: print, onExit } });
  window.addEventListener("error", (event) => fail(event.message));
  window.addEventListener("unhandledrejection", (event) => fail(event.reason));
  const onerror = () => fail(`there is no ${script}`);
  document.body.append(Object.assign(document.createElement("script"), { src: script, onerror }));
}

/**
 * @param {string} url
 * @param {(reason: Error) => void} onFailure
 * @returns {Promise<() => unknown>} What closes the browser.
 */
async function open(url, onFailure) {
  const [command, ...flags] = (process.env.FRAGPU_BROWSER ?? "").split(" ").filter(Boolean);
  if (command) {
    const browser = spawn(command, [...flags, url], { stdio: "ignore" }).on("error", onFailure);
    // A command may hand the page to a running browser and end well.
    browser.on("exit", (status) => status === 0 || onFailure(new Error(`${command} failed`)));
    return () => browser.kill();
  }
  const browser = await launch();
  const page = await browser.newPage();
  page.on("crash", () => onFailure(new Error("the page crashed")));
  browser.on("disconnected", () => onFailure(new Error("Chromium ended")));
  await page.goto(url, { waitUntil: "commit" });
  return () => browser.close();
}

const [program, ...programArguments] = process.argv.slice(2);
if (!program) {
  console.error("usage: run.mjs PROGRAM.js [ARGUMENT...]");
  process.exit(2);
}

for (const name of ["GTEST_TOTAL_SHARDS", "GTEST_SHARD_INDEX"]) {
  if (process.env[name]) programArguments.push(`${name}=${process.env[name]}`);
}

/** @type {(outcome: number | Error) => void} */
let end = () => {};
/** @type {Promise<number | Error>} */
const ended = new Promise((resolve) => (end = resolve));
const call = JSON.stringify([path.basename(program), programArguments]).replaceAll("<", "\\u003c");
const server = await serve(path.dirname(program), 0, {
  "/index.html": () => `<!doctype html><link rel="icon" href="data:,"><canvas id="canvas"></canvas>
    <script>(${runInPage})(...${call})</script>`,
  "/print": (line) => console.log(line),
  "/exit": (status) => end(Number(status)),
});
const close = await open(server.url, end);
const outcome = await ended;
await close();
server.close();
if (outcome instanceof Error) throw outcome;
process.exitCode = outcome;
