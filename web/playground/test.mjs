// Usage: node web/playground/test.mjs BUILT_FOLDER [SCREENSHOT_FOLDER] [--only SUBJECT]...
// Uses the playground in headless Chromium, as a visitor would. A subject is a file in tests/.
import { readdirSync } from "node:fs";
import path from "node:path";

import { subjects } from "./tests/harness.mjs";

const all = readdirSync(new URL("tests", import.meta.url))
  .filter((file) => file.endsWith(".mjs") && file !== "harness.mjs")
  .map((file) => path.basename(file, ".mjs"));

// Loaded together, so that the run cannot end between two files.
await Promise.all((subjects ?? all).map((subject) => import(`./tests/${subject}.mjs`)));
