// A static file server for this machine alone.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";

const contentTypes = new Map([
  [".css", "text/css; charset=utf-8"],
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".mjs", "text/javascript; charset=utf-8"],
  [".json", "application/json"],
  [".png", "image/png"],
  [".svg", "image/svg+xml"],
  [".wasm", "application/wasm"],
]);

/**
 * Serves a folder on the loopback address.
 * @param {string} folder
 * @param {number} port 0 takes any free one.
 * @param {Record<string, (body: string) => string | void>} routes What answers some paths instead of a file.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(folder, port = 0, routes = {}) {
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      // Normalising from the root drops every "..".
      const name = path.posix.normalize(decodeURIComponent(pathname)).replace(/\/$/, "/index.html");
      const route = routes[name];
      const body = route ? (route(await text(request)) ?? "") : await readFile(path.join(folder, name));
      const type = contentTypes.get(path.extname(name)) ?? "text/plain; charset=utf-8";
      response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve, reject) =>
    server.once("error", reject).listen(port, "127.0.0.1", () => resolve(null)),
  );
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}/`, close: () => server.close().closeAllConnections() };
}
