// Usage: node web/playground/serve.mjs BUILT_FOLDER [PORT]
// Serves the playground until interrupted, and prints its address.
import { serve } from "../tools/serve.mjs";

// Browsers keep drafts by address, so the same port is tried each time.
const usualPort = 8000;

const [folder, port] = process.argv.slice(2);
try {
  const server = await (port
    ? serve(folder, Number(port))
    : serve(folder, usualPort).catch(() => serve(folder)));
  console.log(`The playground is at ${server.url} (Ctrl+C stops it)`);
} catch (error) {
  console.error(`fragpu: could not serve the playground: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
