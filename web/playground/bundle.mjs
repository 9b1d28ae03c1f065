// Usage: node web/playground/bundle.mjs FOLDER
// Writes the page into the folder, with the packages that it imports and their licences.
import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const page = fileURLToPath(new URL("page", import.meta.url));
const folder = path.resolve(process.argv[2]);

/** @param {string} root A package's folder. */
async function licenceOf(root) {
  const { name, version } = JSON.parse(await readFile(path.join(root, "package.json"), "utf8"));
  const file = (await readdir(root)).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`the package ${name} has no licence file`);
  return `${name} ${version}\n\n${await readFile(path.join(root, file), "utf8")}`;
}

const { metafile } = await build({
  absWorkingDir: page,
  entryPoints: ["main.js", "worker.js", "style.css"],
  // Emscripten writes it into the same folder.
  external: ["./engine.js"],
  outdir: folder,
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  metafile: true,
});
await copyFile(path.join(page, "index.html"), path.join(folder, "index.html"));

const roots = Object.keys(metafile.inputs).flatMap(
  (input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? [],
);
const licences = await Promise.all(
  [...new Set(roots)].sort().map((root) => licenceOf(path.join(page, root))),
);
await writeFile(
  path.join(folder, "licences.txt"),
  ["The playground's page includes these packages.\n", ...licences].join(`\n${"-".repeat(80)}\n`),
);
