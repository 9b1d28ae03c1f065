// Usage: node web/tools/run.mjs PROGRAM.js [ARGUMENT...]
// Runs a program that Emscripten linked with -sEXIT_RUNTIME in a page with one canvas, prints its output,
// and ends with its status.
import path from "node:path";

import { launch } from "./browser.mjs";
import { serve } from "./serve.mjs";

const [program, ...programArguments] = process.argv.slice(2);
if (!program) {
  console.error("usage: run.mjs PROGRAM.js [ARGUMENT...]");
  process.exit(2);
}

const server = await serve(path.dirname(program));
const browser = await launch();
try {
  const page = await browser.newPage();
  page.on("console", (message) => {
    if (message.type() === "log" || message.type() === "error") console.log(message.text());
  });
  const body = '<!doctype html><link rel="icon" href="data:,"><canvas id="canvas"></canvas>';
  await page.route(server.url, (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(server.url);
  process.exitCode = await page.evaluate(
    ({ script, args }) =>
      /** @type {Promise<number>} */ (
        new Promise((resolve, reject) => {
          Object.assign(window, { Module: { arguments: args, printErr: console.log, onExit: resolve } });
          window.addEventListener("error", (event) => reject(new Error(event.message)));
          window.addEventListener("unhandledrejection", (event) => reject(new Error(String(event.reason))));
          const onerror = () => reject(new Error(`there is no ${script}`));
          document.body.append(Object.assign(document.createElement("script"), { src: script, onerror }));
        })
      ),
    { script: path.basename(program), args: programArguments },
  );
} finally {
  await browser.close();
  server.close();
}
