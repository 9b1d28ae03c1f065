// Usage: node web/benchmark/main.mjs BUILT_FOLDER [--rounds N] [--json FILE]
// Runs page.js in headless Chromium, and prints each contest's medians. scripts/bench-web builds and calls it.
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { launch } from "../tools/browser.mjs";
import { serve } from "../tools/serve.mjs";

const peerScripts = [
  "gpu.js/dist/gpu-browser.min.js",
  "@tensorflow/tfjs-core/dist/tf-core.es2017.min.js",
  "@tensorflow/tfjs-backend-webgl/dist/tf-backend-webgl.es2017.min.js",
];

/** @param {string} name */
const here = (name) => fileURLToPath(new URL(name, import.meta.url));

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      options: { rounds: { type: "string", default: "21" }, json: { type: "string" } },
      allowPositionals: true,
    });
    if (positionals.length !== 1) throw new Error("it takes only these options");
    if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error("--rounds takes a whole number above 0");
    return { folder: positionals[0], rounds: Number(values.rounds), json: values.json };
  } catch (error) {
    console.error(`usage: scripts/bench-web [--rounds N] [--json FILE]\n${error}`);
    process.exit(2);
  }
}

/** @param {number[]} values */
function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The ratio is to the quickest way of using the peer.
 * @param {import("./page.js").Timings} timings
 */
function print({ work, peer, milliseconds }) {
  const { fragpu, ...peerWays } = milliseconds;
  const ratio = Math.min(...Object.values(peerWays).map(median)) / median(fragpu);
  console.log(`\n${work}: ${ratio.toFixed(2)}x ${peer}`);
  for (const [way, times] of Object.entries(milliseconds)) {
    const name = way === "fragpu" ? way : `${peer}, ${way}`;
    const range = `${Math.min(...times).toFixed(1)} to ${Math.max(...times).toFixed(1)}`;
    console.log(`  ${name.padEnd(30)}${median(times).toFixed(1).padStart(8)} ms  (${range})`);
  }
}

const { folder, rounds, json } = readArguments();
const server = await serve(folder);
const browser = await launch();
try {
  const page = await browser.newPage();
  await page.route(server.url, (route) =>
    route.fulfill({ contentType: "text/html", body: "<!doctype html>" }),
  );
  await page.route(`${server.url}page.js`, (route) => route.fulfill({ path: here("page.js") }));
  await page.goto(server.url);
  for (const script of peerScripts) await page.addScriptTag({ path: here(`node_modules/${script}`) });
  /** @type {Awaited<ReturnType<import("./page.js").runContests>>} */
  const { device, timings } = await page.evaluate(
    `import("./page.js").then((page) => page.runContests(${rounds}))`,
  );

  const peers = JSON.parse(await readFile(here("package.json"), "utf8")).dependencies;
  console.log(`Chromium ${browser.version()} on ${device}`);
  for (const [name, version] of Object.entries(peers)) console.log(`${name} ${version}`);
  console.log(`Medians of ${rounds} rounds, from typed arrays to a typed array. Above 1x, fragpu is ahead.`);
  timings.forEach(print);
  if (json)
    await writeFile(json, JSON.stringify({ chromium: browser.version(), device, peers, timings }) + "\n");
} finally {
  await browser.close();
  server.close();
}
