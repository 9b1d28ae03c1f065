import { existsSync } from "node:fs";
import path from "node:path";

import { chromium } from "playwright-core";

/** @returns {string} */
function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, "chromium"));
  const found = process.env.FRAGPU_CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("there is no chromium on the PATH; install it, or set FRAGPU_CHROMIUM");
  return found;
}

/**
 * Starts headless Chromium with WebGL 2 on SwiftShader, which needs no GPU.
 * @param {string[]} flags
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launch(flags = []) {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      // A software device is slow enough to be taken for a hung one.
      "--disable-gpu-watchdog",
      "--disable-quic",
      ...flags,
    ],
  });
}
